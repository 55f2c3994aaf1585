#include "core/commands/footage/tracking.h"

#include "core/commands/footage/plates.h"
#include "core/commands/subjects.h"
#include "core/edit/footage/plates.h"
#include "core/edit/footage/tracked_camera.h"
#include "core/edit/objects.h"
#include "core/evaluate/values.h"
#include "core/features/footage/tracking.h"
#include "core/io/video/tracker.h"
#include "core/math/affine.h"
#include "core/tracking/levelling.h"

namespace inbetween {
namespace {

constexpr Requirement trackedCamera{
    translatable("Track a camera first."), [](const Draft& draft, const SceneIndex& index) {
        return std::ranges::any_of(index.ofKind(ObjectKind::Camera),
                                   [&](ObjectId id) { return draft.document.object(id).find<Tracking>(); });
    }};

ObjectId cameraIn(const Draft& draft) {
    const ObjectId camera = plateCameraOf(draft.document, draft.active());
    return camera ? camera : throw Error(translate(needs::plate.reason));
}

ObjectId solvedCameraIn(const Draft& draft) {
    const auto* tracking = draft.document.object(cameraIn(draft)).find<Tracking>();
    return tracking && !tracking->errors.empty() ? cameraIn(draft) : throw Error(translate(trackedCamera.reason));
}

TrackerRequest requestFor(const Draft& draft, TrackerRequest::Task task) {
    const Footage& footage = *draft.document.object(cameraIn(draft)).find<Plate>()->footage;
    if (!footage.file) {
        throw Error("Tracking takes a video. To match a photograph, lay lines along its edges.");
    }
    return {task, *footage.file, footage.fps};
}

/// From the world to the space of a camera's keys.
template <std::size_t Count>
std::array<Vec3, Count> trackedPoints(const Draft& draft, ObjectId camera, const Vectors& points) {
    if (points.size() != Count) {
        throw Error("It takes %1 points, not %2.", Count, points.size());
    }
    std::array<Vec3, Count> own;
    const Affine toOwn = safeInverse(parentSpaceAt(draft.document, draft.request(), camera));
    std::ranges::transform(points, own.begin(), [&](const Element& point) -> Vec3 { return toOwn * point.value; });
    return own;
}

void deleteWithin(Tracking& tracking, int frame, const Eigen::AlignedBox2f& box) {
    std::vector<Vec4> points = tracking.points.copy();
    for (const Tracking::Sighting& own : tracking.sightingsOn(frame)) {
        points[own.track].w() =
            box.contains(own.place) ? static_cast<float>(TrackState::Deleted) : points[own.track].w();
    }
    if (std::ranges::equal(points, tracking.points)) {
        throw Error("No track is there.");
    }
    tracking.points = PointList(std::move(points));
}

} // namespace

void TrackCamera::run(Draft& draft) const {
    Document& document = draft.document;
    if (!file.empty()) {
        AddPlate{.file = file}.run(draft);
    }
    const ObjectId camera = cameraIn(draft);
    if (focalLength > 0) {
        changeFeature<Camera>(document, camera, [this](Camera& lens) { lens.focalLength = focalLength; });
        changeFeature<Plate>(document, camera, [](Plate& plate) { plate.isLensKnown = true; });
    }
    const auto* before = document.object(camera).find<Tracking>();
    const Shared<Footage> footage = document.object(camera).find<Plate>()->footage;
    const bool isFirst = !before || !before->isSolvedFor(*footage);
    if (isFirst) {
        const TrackerReply followed =
            askTracker(requestFor(draft, TrackerRequest::Task::FollowAll), draft.context.progress.part(0, 0.6));
        changeFeature<Tracking>(document, camera, [&](Tracking& tracking) { tracking.add(*footage, followed.tracks); });
    }
    TrackerRequest request = requestFor(draft, TrackerRequest::Task::Solve);
    request.tracks = tracksToSolve(document, camera);
    if (document.object(camera).find<Plate>()->isLensKnown) {
        request.focalLength = document.object(camera).find<Camera>()->focalLength / Camera::sensorHeight;
    }
    const CameraSolution solution = askTracker(request, draft.context.progress.part(isFirst ? 0.6 : 0, 1)).solution;
    keySolution(document, draft.context, camera, solution);
    if (document.object(camera).name.starts_with("Plate camera")) {
        renameObject(document, camera, uniqueName(objectNames(document), "Tracked camera"));
    }
    if (isFirst) {
        ensureCatcher(document);
    }
    const auto fitting = std::ranges::count_if(solution.points, [](const auto& point) { return point.has_value(); });
    const double error = std::round(100 * double{document.object(camera).find<Tracking>()->meanError()}) / 100;
    const double lens = std::round(10 * double{solution.views.front().focalLength} * Camera::sensorHeight) / 10;
    draft.notice =
        solution.isTripod
            ? translate("A camera on a tripod, with a %1 mm lens, fits %2 tracks within %3 pixels.", lens, fitting,
                        error)
            : translate("A moving camera, with a %1 mm lens, fits %2 tracks within %3 pixels.", lens, fitting, error);
    draft.focus.objects = {camera};
}

void ChangeTracks::run(Draft& draft) const {
    const ObjectId camera = cameraIn(draft);
    const Plate plate = *draft.document.object(camera).find<Plate>();
    const int frame = plate.frameAt(draft.context.time);
    const Eigen::AlignedBox2f box(from.head<2>().cwiseMin(to.head<2>()), from.head<2>().cwiseMax(to.head<2>()));
    TrackerRequest request = requestFor(draft, TrackerRequest::Task::FollowOne);
    request.tracks = {{frame, {from.head<2>()}}};
    const TrackerReply followed = action == Action::Add ? askTracker(request, draft.context.progress) : TrackerReply();
    changeFeature<Tracking>(draft.document, camera, [&](Tracking& tracking) {
        if (action == Action::Add) {
            tracking.add(*plate.footage, followed.tracks);
        } else if (action == Action::Delete) {
            deleteWithin(tracking, frame, box);
        } else {
            std::vector<Vec4> masks = tracking.masks.copy();
            masks.emplace_back(box.min().x(), box.min().y(), box.max().x(), box.max().y());
            tracking.masks = PointList(std::move(masks));
        }
    });
}

void SetTrackedFloor::run(Draft& draft) const {
    const ObjectId camera = solvedCameraIn(draft);
    const Vec3 eye = transformAt(draft.document, draft.request(), camera).position;
    Affine levelling = levellingByFloor(trackedPoints<3>(draft, camera, points), eye);
    // Once things have been placed in the shot, the origin and the heading stay as near as they can to where they were.
    if (std::ranges::any_of(hierarchyOrder(draft.document),
                            [&](ObjectId id) { return id != camera && !draft.document.object(id).find<StandIn>(); })) {
        const Vec3 origin = levelling.translation();
        const Vec3 across = levelling.linear().col(0);
        levelling = Eigen::AngleAxisf(std::atan2(across.z(), across.x()), Vec3::UnitY()) *
                    Eigen::Translation3f(-origin.x(), 0, -origin.z()) * levelling;
    }
    transformTracking(draft.document, draft.context, camera, levelling);
}

void SetTrackedScale::run(Draft& draft) const {
    const ObjectId camera = solvedCameraIn(draft);
    const auto [one, other] = trackedPoints<2>(draft, camera, points);
    const float factor = distance / (one - other).norm();
    if (factor < 1e-4F || factor > 1e4F) {
        throw Error("Choose two points that are further apart.");
    }
    transformTracking(draft.document, draft.context, camera, Affine(Eigen::Scaling(factor)));
}

Vectors MatchCamera::pointsOf(const Object& camera, bool upright) {
    using Places = std::array<Vec2, 9>;
    static const Places flat{Vec2(-0.3F, -0.36F), {0.3F, -0.24F}, {-0.36F, -0.2F}, {0.1F, -0.145F}, {-0.1F, -0.4F},
                             {-0.36F, -0.27F},    {0.34F, -0.3F}, {0, -0.2F},      {0, -0.28F}};
    static const Places standing{flat[0],        flat[1],       flat[2],       flat[3], {-0.3F, -0.1F},
                                 {-0.32F, 0.3F}, {0.3F, -0.1F}, {0.32F, 0.3F}, flat[8]};
    const Plate& plate = *camera.find<Plate>();
    Vectors points;
    for (int index = 0; index < std::ssize(flat); ++index) {
        const bool isKept =
            plate.edges.size() == flat.size() && (plate.areEdgesUpright == upright || index < 4 || index == 8);
        const Vec2 place = isKept ? plate.edges[index].head<2>() : (upright ? standing : flat)[index];
        points.push_back({index, {place.x(), place.y(), 0}});
    }
    return points;
}

void MatchCamera::run(Draft& draft) const {
    const ObjectId camera = cameraIn(draft);
    const Vectors given = points.empty() ? pointsOf(draft.document.object(camera), upright) : points;
    if (given.size() != 9) {
        throw Error("It takes %1 points, not %2.", 9, given.size());
    }
    std::vector<Vec4> edges;
    std::ranges::transform(given, std::back_inserter(edges),
                           [](const Element& own) { return Numbers<Vec3>::read(own.value, 0); });
    changeFeature<Plate>(draft.document, camera, [&](Plate& plate) {
        plate.edges = PointList(edges);
        plate.areEdgesUpright = upright;
    });
    const auto at = [&](std::size_t index) -> Vec2 { return edges[index].head<2>(); };
    try {
        if (!matchEdges(draft.document, draft.context, camera,
                        {{at(0), at(1), at(2), at(3)}, {at(4), at(5), at(6), at(7)}, at(8), upright, height})) {
            draft.notice = translate("Lines that do not converge cannot show the focal length, so 35 mm is assumed. To "
                                     "give another, turn on Known lens.");
        }
        ensureCatcher(draft.document);
    } catch (const Error& error) {
        // Lines are laid one end at a time, and pass through arrangements that no camera sees.
        if (!isUnfinished) {
            throw;
        }
        draft.notice = error.what();
    }
}

void addTrackingCommands(TableBuilder& table) {
    table.add(
        {"camera.track",
         "Track the camera",
         "Follows a video's features, and solves the camera that filmed it. With no file, it solves the plate's again.",
         {},
         "track"},
        TrackCamera(),
        {fileProperty<&TrackCamera::file>(),
         property<&TrackCamera::focalLength>("focalLength", "Focal length",
                                             "For a film that is 24 mm high, if it is known; else 0")
             .in(Unit::Millimetres)
             .between(0, 5000)
             .unlisted()});
    const Property from =
        property<&ChangeTracks::from>("from", "From", "A place in the picture: from its middle, in heights").unlisted();
    const Property to = property<&ChangeTracks::to>("to", "To", "The opposite corner").unlisted();
    using enum ChangeTracks::Action;
    table.addTool(
        {"track.add", "Add a track", "Follows the feature at a place, from the playhead on and back.", needs::plate},
        ChangeTracks{Add}, {from});
    table.addTool({"track.delete", "Delete tracks", "Deletes the tracks that are within a rectangle at the playhead.",
                   trackedCamera},
                  ChangeTracks{Delete}, {from, to});
    table.addTool({"track.mask", "Mask a region", "Has solving ignore a rectangle of every frame.", needs::plate},
                  ChangeTracks{Mask}, {from, to});
    table.add(
        {"track.unmask", "Remove the masks", "Has solving use all of the picture.", trackedCamera}, [](Draft& draft) {
            changeFeature<Tracking>(draft.document, cameraIn(draft), [](Tracking& tracking) { tracking.masks = {}; });
        });
    table.addTool({"track.floor", "Set the floor", "Moves a tracked camera so that three points lie on the floor.",
                   trackedCamera},
                  SetTrackedFloor(),
                  {property<&SetTrackedFloor::points>(
                       "places", "Points", "In an empty scene, the first is the origin and the second lies along X")
                       .unlisted()});
    table.addTool({"track.scale", "Set the scale",
                   "Scales a tracked camera's path so that two points are a distance apart.", trackedCamera},
                  SetTrackedScale(),
                  {property<&SetTrackedScale::points>("places", "Points", "Two that were tracked").unlisted(),
                   lengthProperty<&SetTrackedScale::distance>("distance", "Distance", "How far apart they really are")
                       .between(1e-3F, 1e5F)});
    table.addTool(
        {"camera.match", "Match the camera", "Finds a plate's camera from lines along its edges.", needs::plate},
        MatchCamera(),
        {property<&MatchCamera::points>("places", "Points",
                                        "The ends of two lines along X and two at right angles, and then the origin")
             .unlisted(),
         property<&MatchCamera::upright>("upright", "Upright",
                                         "The second pair of lines stands up, and does not lie flat")
             .unlisted(),
         lengthProperty<&MatchCamera::height>("height", "Camera height", "Above the floor").between(0.01F, 1e4F),
         property<&MatchCamera::isUnfinished>("unfinished", "Unfinished",
                                              "Lines that fit no camera are kept, and not refused")
             .unlisted()});
}

} // namespace inbetween
