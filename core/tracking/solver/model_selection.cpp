#include "core/tracking/solver/model_selection.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/tracking/solver/initial_views.h"

#include <numeric>

namespace inbetween {
namespace {

/// Models are compared by the error that this share of the observations stay within. The rest may be on moving things.
constexpr double stillShare = 0.7;

Reconstruction solveTripod(const Reconstruction& blank, const std::vector<int>& keyframes, const Adjustment& whole) {
    const auto solved = [&](bool zooms) {
        constexpr double hopeless = 0.01; // Of the picture's height.
        Reconstruction scene = blank;
        scene.isTripod = true;
        scene.zooms = zooms;
        scene.views = {{keyframes[0], {}}, {keyframes[1], {}}};
        scene.triangulate();
        adjustBundle(scene, {.tolerance = 10});
        grow(scene, keyframes, {.focalLength = whole.focalLength, .iterations = 6}, {}, 2 * hopeless * scene.pixels);
        for (int round = 0; round < 2 && scene.errorAtShare(0.5) < hopeless * scene.pixels; ++round) {
            adjustAll(scene, whole);
        }
        return scene;
    };
    Reconstruction fixed = solved(false);
    if (fixed.errorAtShare(stillShare) < 0.3) {
        return fixed;
    }
    Reconstruction zooming = solved(true);
    return zooming.errorAtShare(stillShare) < 0.6 * fixed.errorAtShare(stillShare) ? zooming : fixed;
}

/// Keeps a zoom only if it explains much.
void tryZoom(Reconstruction& scene, const Adjustment& whole) {
    Reconstruction zooming = scene;
    zooming.zooms = true;
    const auto helps = [&](double by) {
        return zooming.errorAtShare(stillShare) < by * scene.errorAtShare(stillShare);
    };
    adjustAll(zooming, {.iterations = 3});
    for (int round = 0; round < 2 && helps(0.8); ++round) {
        adjustAll(zooming, whole);
    }
    if (helps(0.6)) {
        scene = std::move(zooming);
    }
}

/// Before a far landscape, only the ground shows that a camera moves. Unlike a passing car, it spans the picture.
bool showsNearGround(const Reconstruction& tripod, const Reconstruction& moving) {
    const int frame = std::next(tripod.views.begin(), std::ssize(tripod.views) / 2)->first;
    std::vector<float> all;
    std::vector<float> near;
    for (const auto& [index, point] : moving.points) {
        if (const auto other = tripod.points.find(index);
            point.isInlier && other != tripod.points.end() && moving.tracks[index].shows(frame)) {
            all.push_back(moving.tracks[index].at(frame).x());
            near.insert(near.end(), other->second.error > 3 * point.error + 1 ? 1 : 0, all.back());
        }
    }
    const auto widthOf = [](std::vector<float>& places) {
        std::ranges::sort(places);
        return places[places.size() * 4 / 5] - places[places.size() / 5];
    };
    return near.size() >= std::max<std::size_t>(all.size() / 12, 8) && widthOf(near) > 0.6F * widthOf(all);
}

/// Of the observations of the tracks that a reconstruction explains.
struct Support {
    explicit Support(const Reconstruction& scene) {
        Vec2d sum = Vec2d::Zero();
        Vec2d squares = Vec2d::Zero();
        for (const auto& [index, point] : scene.points) {
            for (const Vec2& place : point.isInlier ? std::span(scene.tracks[index].places) : std::span<const Vec2>()) {
                sum += place.cast<double>();
                squares += place.cast<double>().cwiseAbs2();
                ++count;
            }
        }
        spread = count > 0 ? std::sqrt((squares / count - (sum / count).cwiseAbs2()).sum()) : 0;
    }

    double count = 0;
    double spread = 0; ///< Their root mean square distance from their middle.
};

} // namespace

Reconstruction fitCamera(const Reconstruction& blank, int frames, const Adjustment& whole,
                         const ProgressSpan& progress) {
    const std::vector<int> keyframes = chooseKeyframes(blank.tracks, frames);
    std::array<Reconstruction, 2> models;
    parallelFor(models.size(), 1, [&](std::size_t index) {
        if (Reconstruction& model = models[index]; index == 0) {
            model = solveTripod(blank, keyframes, whole);
        } else if (model = startMoving(blank, keyframes, !whole.focalLength); !model.views.empty()) {
            grow(model, keyframes, whole, progress);
        }
    });
    auto& [tripod, moving] = models;
    if (tripod.views.size() == keyframes.size() &&
        tripod.errorAtShare(stillShare) < 1.4 * moving.errorAtShare(stillShare) + 0.05 &&
        !showsNearGround(tripod, moving)) {
        return tripod;
    }
    if (moving.errorAtShare(stillShare) > 0.2) {
        tryZoom(moving, whole);
    }
    return moving;
}

void chooseSet(Reconstruction& scene, Reconstruction blank, std::vector<FeatureTrack>& others, int frames,
               const Adjustment& whole) {
    others.assign(scene.tracks.begin(), scene.tracks.end());
    std::ranges::for_each(scene.points,
                          [&](const auto& own) { own.second.isInlier ? others[own.first].places.clear() : void(); });
    const Support own(scene);
    const auto left =
        std::transform_reduce(others.begin(), others.end(), 0.0, std::plus(),
                              [](const FeatureTrack& track) { return static_cast<double>(track.places.size()); });
    if (left < (scene.isTripod ? 0.1 : 0.3) * own.count) {
        return;
    }
    blank.tracks = others;
    try {
        blank = fitCamera(blank, frames, whole, {});
    } catch (const Error&) {
        return; // They do not last through the shot.
    }
    if (scene.isTripod && !blank.isTripod) {
        Reconstruction joint = blank;
        joint.tracks = scene.tracks;
        for (int round = 0; round < 3; ++round) {
            adjustAll(joint, whole);
        }
        if (Support(joint).count > own.count && showsNearGround(scene, joint)) {
            scene = std::move(joint);
            return;
        }
    }
    const Support rival(blank);
    if (rival.count < 0.25 * own.count || blank.errorAtShare(0.5) > 2 * scene.errorAtShare(0.5) + 0.15 ||
        1.2 * rival.spread < own.spread) {
        return;
    }
    if (rival.spread < 1.2 * own.spread) {
        throw Error(
            "Two parts of the footage move against each other, and either could be the set. Mask the one that is not.");
    }
    scene = std::move(blank);
}

} // namespace inbetween
