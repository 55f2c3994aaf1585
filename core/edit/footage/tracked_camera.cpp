#include "core/edit/footage/tracked_camera.h"

#include "core/edit/footage/plates.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/footage/tracking.h"
#include "core/math/affine.h"
#include "core/tracking/levelling.h"

namespace inbetween {
namespace {

EditContext onPlateFrame(const Document& document, const EditContext& context, const Plate& plate, int frame) {
    // The start is a float, whose rounding must not take the keys off the project's frames.
    const double time = plate.timeOf(frame);
    const double snapped = document.rate.snapped(time);
    return {context.clip, std::abs(snapped - time) < 1e-3 ? snapped : time};
}

/// A value that never changes has no keys.
void keyEachFrame(Document& document, const EditContext& context, const Channel& channel,
                  std::span<const Vec4> values) {
    const Plate plate = *document.object(channel.object).find<Plate>();
    const EditContext base{context.clip, context.time};
    const bool changes = std::ranges::any_of(values, [&](const Vec4& own) { return own != values.front(); });
    Track track{std::vector<Curve>(document.findProperty(channel)->components)};
    for (int frame = 0; changes && frame < std::ssize(values); ++frame) {
        for (int component = 0; component < std::ssize(track.curves); ++component) {
            track.curves[component].keys.push_back(Key{.time = onPlateFrame(document, context, plate, frame).time,
                                                       .value = values[frame][component],
                                                       .interpolation = Interpolation::Linear});
        }
    }
    refreshTrack(track);
    setTrack(document, base, channel, std::move(track));
    // Other clips then have it where the shot starts.
    const Settings& settings = document.findFeature(channel)->settings;
    const Property& property = *document.findProperty(channel);
    setStored(document, channel, settings.withNumbers(property, 0, values.front()).get(property));
}

void keyPoses(Document& document, const EditContext& context, ObjectId camera, std::span<const Affine> poses) {
    Transform transform = *document.object(camera).find<Transform>();
    std::vector<std::string> keys = transform.rotationProperties();
    keys.emplace_back("position");
    std::vector<std::vector<Vec4>> values(keys.size());
    for (const Affine& pose : poses) {
        transform.position = pose.translation();
        transform.setRotation(decompose(pose).rotation);
        for (std::size_t index = 0; index < keys.size(); ++index) {
            values[index].push_back(schemaOf<Transform>().find(keys[index])->read(&transform, 0));
        }
    }
    for (std::size_t index = 0; index < keys.size(); ++index) {
        keyEachFrame(document, context, transformChannel(camera, keys[index]), values[index]);
    }
}

Affine poseAt(const Document& document, const EditContext& context, ObjectId camera) {
    const Transform transform = transformAt(document, context.request(), camera);
    return compose({transform.position, transform.rotation()});
}

Channel lensChannel(const Document& document, ObjectId camera, const char* key) {
    return {camera, document.object(camera).featureOf<Camera>()->id, key};
}

Affine levellingOf(const Document& document, const EditContext& context, ObjectId camera,
                   const CameraSolution& solution) {
    const Tracking& before = *document.object(camera).find<Tracking>();
    if (before.errors.empty()) {
        return guessedLevelling(solution);
    }
    std::vector<std::optional<Vec3>> points(before.points.size());
    for (std::size_t track = 0; track < points.size(); ++track) {
        if (before.stateOf(track) == TrackState::Solved) {
            points[track] = before.points[track].head<3>();
        }
    }
    const EditContext first = onPlateFrame(document, context, *document.object(camera).find<Plate>(), 0);
    return levellingLike(solution, poseAt(document, first, camera), points);
}

} // namespace

std::vector<FeatureTrack> tracksToSolve(const Document& document, ObjectId camera) {
    const Tracking& tracking = *document.object(camera).find<Tracking>();
    std::vector<FeatureTrack> tracks = tracking.tracks();
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        FeatureTrack longest;
        FeatureTrack run{tracks[index].first};
        for (int frame = run.first; frame <= tracks[index].last() + 1 && tracking.stateOf(index) != TrackState::Deleted;
             ++frame) {
            if (tracks[index].shows(frame) && !tracking.isMasked(tracks[index].at(frame))) {
                run.places.push_back(tracks[index].at(frame));
            } else if (FeatureTrack ended = std::exchange(run, {frame + 1});
                       ended.places.size() > longest.places.size()) {
                longest = std::move(ended);
            }
        }
        tracks[index] = std::move(longest);
    }
    return tracks;
}

void keySolution(Document& document, const EditContext& context, ObjectId camera, CameraSolution solution) {
    transform(solution, levellingOf(document, context, camera, solution));
    std::vector<Affine> poses;
    std::vector<Vec4> focalLengths;
    std::vector<Vec4> errors;
    for (const SolvedView& view : solution.views) {
        poses.push_back(compose({view.position, view.rotation}));
        focalLengths.emplace_back(view.focalLength * Camera::sensorHeight, 0, 0, 0);
        errors.emplace_back(view.error, 0, 0, 0);
    }
    keyPoses(document, context, camera, poses);
    keyEachFrame(document, context, lensChannel(document, camera, "focalLength"), focalLengths);
    changeFeature<Camera>(document, camera, [&](Camera& lens) {
        lens.projection = Projection::Perspective;
        lens.distortion = solution.distortion.first;
        lens.distortion2 = solution.distortion.second;
    });
    changeFeature<Tracking>(document, camera, [&](Tracking& tracking) {
        std::vector<Vec4> points = tracking.points.copy();
        for (std::size_t track = 0; track < points.size(); ++track) {
            if (const std::optional<SolvedPoint>& point = solution.points.at(track)) {
                points[track] << point->position,
                    static_cast<float>(point->hasDepth ? TrackState::Solved : TrackState::Distant);
            } else if (tracking.stateOf(track) != TrackState::Deleted) {
                points[track].w() = static_cast<float>(TrackState::Rejected);
            }
        }
        tracking.points = PointList(std::move(points));
        tracking.errors = PointList(errors);
    });
}

void transformTracking(Document& document, const EditContext& context, ObjectId camera, const Affine& similarity) {
    const Plate plate = *document.object(camera).find<Plate>();
    std::vector<Affine> poses(plate.footage->count());
    for (int frame = 0; frame < std::ssize(poses); ++frame) {
        poses[frame] = similarity * poseAt(document, onPlateFrame(document, context, plate, frame), camera);
    }
    keyPoses(document, context, camera, poses);
    changeFeature<Tracking>(document, camera, [&](Tracking& tracking) {
        std::vector<Vec4> points = tracking.points.copy();
        for (Vec4& point : points) {
            point.head<3>() =
                (similarity * Vec3(point.head<3>())).cwiseMax(-Property::largest).cwiseMin(Property::largest);
        }
        tracking.points = PointList(std::move(points));
    });
}

bool matchEdges(Document& document, const EditContext& context, ObjectId camera, const EdgeMatch& match) {
    const Object& object = document.object(camera);
    const bool isTracked = object.find<Tracking>() && !object.find<Tracking>()->errors.empty();
    const bool isKnown = isTracked || object.find<Plate>()->isLensKnown;
    Camera lens = *settingsAt(document, context.request(), camera, object.featureOf<Camera>()->id).as<Camera>();
    const float focalLength = (isKnown ? lens : Camera()).focalLength / Camera::sensorHeight;
    const auto straightened = [&](ParallelLines ends) {
        std::ranges::for_each(
            ends, [&](Vec2& end) { end = focalLength * lens.lensDistortion().undistorted(end / focalLength); });
        return ends;
    };
    const MatchedView view =
        viewFromLines(straightened(match.across), straightened(match.other), match.isUpright, focalLength, isKnown);
    lens.focalLength = view.focalLength * Camera::sensorHeight;
    const Vec3 toOrigin = view.rotation * lens.rayAt(match.origin).direction;
    if (toOrigin.y() > -0.005F) {
        throw Error("The origin lies on the floor, so it must be below the horizon.");
    }
    const Affine pose = compose({toOrigin * (match.height / toOrigin.y()), view.rotation});
    if (isTracked) {
        transformTracking(document, context, camera, pose * poseAt(document, context, camera).inverse(Eigen::Isometry));
    } else {
        keyPoses(document, context, camera, {&pose, 1});
        keyEachFrame(document, context, lensChannel(document, camera, "focalLength"),
                     std::array{Vec4(lens.focalLength, 0, 0, 0)});
    }
    return view.foundFocalLength || isKnown;
}

} // namespace inbetween
