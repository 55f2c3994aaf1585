#include "core/commands/paths.h"

#include "core/commands/subjects.h"
#include "core/edit/paths/following.h"
#include "core/edit/paths/paths.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/framework/catalogue.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

const Path* activePathWithPoints(const Draft& draft) {
    const Path* path = draft.active() ? draft.activeObject()->find<Path>() : nullptr;
    return path && path->hasPoints() ? path : nullptr;
}

/// Its walls are the selection, or else everything.
template <class T>
Settings onFloorAt(const Draft& draft, float height) {
    const bool chosen = std::ranges::any_of(draft.focus.objects, [&](ObjectId id) {
        return !tracerOf(draft.document.object(id)) || draft.document.object(id).find<Path>();
    });
    T settings{
        floorOf(draft.document, draft.context, chosen ? draft.focus.objects : hierarchyOrder(draft.document), height)};
    // Rounding would keep a path beside walls out of doorways.
    settings.rounding = std::is_same_v<T, OffsetPath> ? 0 : settings.rounding;
    return Settings::of(settings);
}

ObjectId startPath(Draft& draft, const DrawPath& drawn) {
    using enum DrawnPath;
    if (drawn.through.empty()) {
        throw Error("A path needs a point to start from.");
    }
    if (drawn.kind == Curve || drawn.kind == Walls) {
        return addPath(draft.document,
                       Settings::of(Path{.type = drawn.kind == Curve ? PathType::Centripetal : PathType::Linear}));
    }
    if (drawn.kind == BesideWalls || drawn.kind == BetweenWalls) {
        return addPath(draft.document,
                       (drawn.kind == BesideWalls ? onFloorAt<OffsetPath>
                                                  : onFloorAt<SkeletonRoute>)(draft, drawn.through.front().value.y()));
    }
    if (!drawn.mesh) {
        throw Error("Click on a mesh.");
    }
    const SurfaceWay way = drawn.kind == AlongEdges ? SurfaceWay::AlongEdges : SurfaceWay::PlaneSection;
    const ObjectId route = addPath(draft.document, Settings::of(SurfaceRoute{.mesh = drawn.mesh, .way = way}));
    // As the mesh's child, its ends go where the mesh goes.
    draft.document.update(route, [&](Object& object) { object.parent = drawn.mesh; });
    return route;
}

struct SmoothPath {
    Smoothing method = Smoothing::Average;
    int amount = 1;

    void run(Draft& draft) const {
        smoothPath(draft.document, draft.context, draft.active(), draft.focus.points, method, amount);
    }
};

constexpr Requirement drawnPath{
    translatable("Select a path that is drawn through points."),
    [](const Draft& draft, const SceneIndex&) { return activePathWithPoints(draft) != nullptr; }};
constexpr Requirement pathOrRoute{
    translatable("Select a drawn path or a route."),
    [](const Draft& draft, const SceneIndex&) { return draft.active() && takesPoints(*draft.activeObject()); }};

void addDrawingCommands(TableBuilder& table) {
    for (const auto& shape :
         {Variant{"circle", "Add circle", PathType::Circle}, {"ellipse", "Add ellipse", PathType::Ellipse}}) {
        table.add({std::string("add.path.") + shape.key, shape.label, "Adds a closed path.", {}, shape.key},
                  [shape](Draft& draft) {
                      draft.focus.objects = {addPath(draft.document, Settings::of(Path{.type = shape.value}))};
                  });
    }
    table.addTool(
        {"path.draw", "Draw path", "Adds points to the end of a path or a route, or starts a new one."}, DrawPath(),
        {lengthProperty<&DrawPath::through>("through", "Through", "Places in the world: x,y,z;x,y,z").unlisted(),
         property<&DrawPath::path>("path", "Path", "Empty for a new one").naming({ObjectKind::Path}).unlisted(),
         property<&DrawPath::kind>("kind", "Kind", "Of a new one")
             .oneOf({{"curve", "Curve"},
                     {"walls", "Walls"},
                     {"besideWalls", "Beside walls"},
                     {"betweenWalls", "Between walls"},
                     {"alongEdges", "Along edges"},
                     {"overMesh", "Over a mesh"}})
             .unlisted(),
         property<&DrawPath::mesh>("mesh", "Mesh", "That a new route runs over").naming({ObjectKind::Mesh}).unlisted(),
         property<&DrawPath::closes>("close", "Close", "Whether its end joins its start").unlisted()});
    table.add({"path.fromView",
               "Add path point from this view",
               "Adds a point that also says which way to face.",
               {},
               "camera"},
              AddFacingPoint(),
              {lengthProperty<&AddFacingPoint::position>("position", "Position", "In the world"),
               property<&AddFacingPoint::rotation>("rotation", "Rotation", "Unturned, it faces along -Z")});
    table.add({"path.close", "Close or open", "Joins the path's end to its start, or parts them.", drawnPath},
              [](Draft& draft) {
                  const Channel closed{draft.active(), draft.activeObject()->featureOf<Path>()->id, "closed"};
                  setNumbers(draft.document, draft.context, closed,
                             Numbers<bool>::read(numbersAt(draft.document, draft.request(), closed)[0] < 0.5F, 0));
              });
    table.add({"path.reverse", "Reverse direction", "Makes the path run the other way.", pathOrRoute},
              [](Draft& draft) { reversePath(draft.document, draft.active()); });
    for (const auto& [key, label, method] : {Variant{"average", "Smooth by averaging", Smoothing::Average},
                                             {"cubic", "Smooth by cubic fit", Smoothing::CubicFit},
                                             {"convolution", "Smooth by convolution", Smoothing::Convolution}}) {
        table.add({std::string("smoothPath.") + key, label, "Evens out the selected points of a path, or all of them.",
                   drawnPath},
                  SmoothPath{method},
                  {(method == Smoothing::Convolution
                        ? property<&SmoothPath::amount>("width", "Width", "In points")
                        : property<&SmoothPath::amount>("passes", "Passes", "How often it is done"))
                       .between(1, 200)});
    }
}

bool selectsPathPoints(const Draft& draft, const SceneIndex&) {
    return activePathWithPoints(draft) && !draft.focus.points.empty();
}

void addPointCommands(TableBuilder& table) {
    const Requirement offsets{
        translatable("Select points of a lattice or a deformer."), [](const Draft& draft, const SceneIndex&) {
            return !draft.focus.points.empty() && draft.focus.points.front().property == offsetsKey;
        }};
    table.add({"point.reset", "Reset points", "Puts the selected points back at rest.", offsets}, [](Draft& draft) {
        for (const Channel& point : draft.focus.points) {
            setNumbers(draft.document, draft.context, point, Vec4::Zero());
        }
    });
    const Requirement points{translatable("Select points of a path."), selectsPathPoints};
    table.add({"point.setFacing", "Set facing", "Gives the selected points a rotation of their own.", points},
              [](Draft& draft) {
                  for (const Channel& point : draft.focus.points) {
                      setFacing(draft.document, draft.context, point);
                  }
              });
    table.add({"point.clearFacing", "Clear facing", "Takes that rotation away.", points},
              [](Draft& draft) { clearElements(draft.document, draft.focus.points, "turns"); });
    const Requirement handles{
        translatable("Select points of a path that has handles."), [](const Draft& draft, const SceneIndex& index) {
            return selectsPathPoints(draft, index) && activePathWithPoints(draft)->hasHandlesOut();
        }};
    table.add({"point.resetHandles", "Reset handles",
               "Lets the selected points' handles follow their neighbours again.", handles},
              [](Draft& draft) {
                  clearElements(draft.document, draft.focus.points, "handlesIn");
                  clearElements(draft.document, draft.focus.points, "handlesOut");
              });
    table.addTool({"point.insert", "Insert point", "Adds a point part of the way along the active path.", pathOrRoute},
                  InsertPoint(),
                  {lengthProperty<&InsertPoint::distance>("distance", "Distance", "From the path's start").atLeast(0)});
    table.addTool({"point.delete",
                   "Delete points",
                   "Removes the selected points, with their keys.",
                   {points.reason, [](const Draft& draft, const SceneIndex&) { return !draft.focus.points.empty(); }}},
                  [](Draft& draft) {
                      if (!tracerOf(*draft.activeObject())) {
                          throw Error("A deformer's points cannot be deleted. Reset points puts them back at rest.");
                      }
                      deletePoints(draft.document, std::exchange(draft.focus.points, {}));
                      draft.choose({});
                  });
}

/// The last selected path, or else the newest of all; and the rest of the selection.
std::pair<ObjectId, ObjectIds> pathAndRiders(const Draft& draft, const ObjectIds& allPaths) {
    ObjectIds riders = draft.spatialSelection();
    ObjectIds paths = riders;
    std::erase_if(paths, [&](ObjectId id) { return draft.document.object(id).kind != ObjectKind::Path; });
    paths = paths.empty() ? allPaths : paths;
    const ObjectId path = paths.empty() ? ObjectId() : paths.back();
    std::erase(riders, path);
    return {path, riders};
}

void attachSelection(Draft& draft) {
    const auto [path, riders] = pathAndRiders(draft, objectsOfKind(draft.document, ObjectKind::Path));
    if (std::ranges::any_of(riders, [&](ObjectId id) {
            return !draft.document.object(id).find<FollowPath>() &&
                   draft.clip().base.find(transformChannel(id, "position"));
        })) {
        draft.notice = translate("The path has replaced the keys of position and rotation. Undo brings them back.");
    }
    attachToPath(draft.document, draft.context, riders, path);
    draft.focus.objects = riders;
    draft.choose({});
}

void addFollowingCommands(TableBuilder& table) {
    const Requirement riders{translatable("Draw a path, and select what is to follow it."),
                             [](const Draft& draft, const SceneIndex& index) {
                                 const auto [path, objects] = pathAndRiders(draft, index.ofKind(ObjectKind::Path));
                                 return path && !objects.empty();
                             }};
    table.add({"follow.attach", "Attach to path",
               "Sends the selected objects along the selected path, or along the newest.", riders, "path"},
              attachSelection);
    table.add({"follow.roll", "Roll like a wheel",
               "Turns the selected objects by the distance that they travel along a path.", needs::object},
              [](Draft& draft) {
                  for (const ObjectId wheel : draft.spatialSelection()) {
                      rollByDistance(draft.document, draft.context, wheel);
                  }
              });
    table.add({"follow.fromMotion", "Turn motion into a path",
               "Replaces the active object's keys of position by a path.", needs::object},
              [](Draft& draft) {
                  motionToPath(draft.document, draft.context, draft.active());
                  draft.choose({});
              });
    constexpr const char* example = "Such as Car.followPath";
    table.addTool({"pin.set", "Add pin", "Makes a follower be at a place on its path on a frame."}, SetPin(),
                  {addressProperty<&SetPin::follower>("feature", example),
                   framesProperty<&SetPin::frame>("frame", "Frame", "When it is there").unlisted(),
                   lengthProperty<&SetPin::distance>("distance", "Distance", "From the path's start")});
    const Property follower = addressProperty<&RetimePin::follower>("feature", example);
    const Property pin = placeProperty<&RetimePin::pin>("pin", "Pin");
    table.addTool({"pin.retime", "Retime pin", "Moves a follower's pin to another frame."}, RetimePin(),
                  {follower, pin, framesProperty<&RetimePin::frame>("frame", "Frame", "When it is there")});
    table.addTool({"pin.remove", "Remove pin", "Removes one of a follower's pins."}, RetimePin{.removes = true},
                  {follower, pin});
}

} // namespace

void DrawPath::run(Draft& draft) const {
    const ObjectId id = path ? path : startPath(draft, *this);
    for (const Element& point : through) {
        appendPoint(draft.document, draft.context, id, point.value);
    }
    if (const Feature* drawn = draft.document.object(id).featureOf<Path>(); drawn && closes) {
        setStored(draft.document, {id, drawn->id, "closed"}, true);
    }
    if (centresPivot) {
        centrePivot(draft.document, id);
    }
    draft.focus.objects = {id};
}

void AddFacingPoint::run(Draft& draft) const {
    const ObjectId path = activePathWithPoints(draft) ? draft.active() : addPath(draft.document, Settings::of(Path()));
    setFacing(draft.document, draft.context, appendPoint(draft.document, draft.context, path, position), rotation);
    draft.focus.objects = {path};
}

void InsertPoint::run(Draft& draft) const {
    draft.focus.points = {insertPoint(draft.document, draft.context, draft.active(), distance)};
}

void SetPin::run(Draft& draft) const {
    settingsOf<FollowPath>(draft, follower);
    setPin(draft.document, draft.context.at(draft.timeOf(frame)), {follower.channel.object, follower.channel.feature},
           distance, reach);
}

void RetimePin::run(Draft& draft) const {
    retimePin(draft.document, {follower.channel.object, follower.channel.feature},
              placeAmong(pin, settingsOf<FollowPath>(draft, follower).pins.size()),
              removes ? std::nullopt : std::optional(draft.timeOf(frame)));
}

void addPathCommands(TableBuilder& table) {
    addDrawingCommands(table);
    addPointCommands(table);
    addFollowingCommands(table);
}

} // namespace inbetween
