#include "core/commands/transforms.h"

#include "core/commands/subjects.h"
#include "core/edit/rig/skeleton.h"
#include "core/edit/transforms.h"
#include "core/evaluate/values.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

Vec3 nearestAmong(std::span<const SnapSurface> surfaces, const Vec3& point) {
    Vec3 best = point;
    float nearest = HUGE_VALF;
    for (const SnapSurface& surface : surfaces) {
        if (const std::optional<NearestPoint> found = surface.bvh->nearest(surface.toOwn * point);
            found && (surface.world * found->point - point).norm() < nearest) {
            best = surface.world * found->point;
            nearest = (best - point).norm();
        }
    }
    return best;
}

Vec3 middleOfSelection(const Draft& draft) {
    Box box;
    if (draft.focus.work.edits(draft.active())) {
        const Shared<Mesh> mesh = storedMeshOf(*draft.activeObject());
        const Affine world = worldAt(draft.document, draft.request(), draft.active());
        std::ranges::for_each(draft.focus.parts->points, [&](Index point) { box.extend(world * mesh->points[point]); });
    } else if (!draft.focus.points.empty()) {
        for (const ControlPoint& point : controlPointsOf(draft.document, draft.request(), draft.active())) {
            box.extend(std::ranges::count(draft.focus.points, point.channel) > 0 ? Box(point.place) : Box());
        }
    } else {
        for (const ObjectId id : draft.spatialSelection()) {
            box.extend(worldAt(draft.document, draft.request(), id) *
                       transformAt(draft.document, draft.request(), id).pivot);
        }
    }
    return box.isEmpty() ? Vec3::Zero() : Vec3(box.center());
}

Vec3 centreOf(const Draft& draft, const GizmoOptions& options) {
    return options.centre ? *options.centre : middleOfSelection(draft);
}

Affine mapAbout(const Vec3& centre, const Mat3& linear) {
    Affine map = Affine::Identity();
    map.linear() = linear;
    map.translation() = centre - linear * centre;
    return map;
}

/// Takes the parts of the edited mesh through a map of the world. Gives false if no mesh is being edited.
bool mapMeshParts(Draft& draft, const GizmoOptions& options, const Affine& map) {
    const MeshWork& work = draft.focus.work;
    if (work.edits(draft.active())) {
        moveMeshPoints(draft.document, draft.context, work, draft.focus.parts->points, map, centreOf(draft, options),
                       options.spread, [&](const Vec3& point) { return nearestAmong(options.surfaces, point); });
    }
    return work.edits(draft.active());
}

/// At rest, takes the selected joints through a map of the world. Gives the selected objects that are left to move.
ObjectIds mapRestJoints(Draft& draft, const Affine& map) {
    ObjectIds objects = draft.spatialSelection();
    if (draft.context.pose == Pose::Rest) {
        moveRestJoints(draft.document, draft.request(), objects, map);
        std::erase_if(objects, [&](ObjectId id) { return draft.document.object(id).kind == ObjectKind::Joint; });
    }
    return objects;
}

} // namespace

SnapSurface::SnapSurface(const PlacedObject& placed)
    : object(placed.id), bvh(bvhOf(*placed.mesh())), world(placed.world), toOwn(safeInverse(placed.world)) {}

void MoveSelection::run(Draft& draft) const {
    const Affine map(Eigen::Translation3f{shift});
    if (mapMeshParts(draft, options, map)) {
        return;
    }
    draft.focus.points.empty() ? moveObjects(draft.document, draft.context, mapRestJoints(draft, map), shift)
                               : movePoints(draft.document, draft.context, draft.focus.points, map, breaksHandles);
}

void RotateSelection::run(Draft& draft) const {
    if (axis.isZero()) {
        throw Error("The axis has no direction.");
    }
    const AxisAngle turn{axis.normalized(), angle};
    const Vec3 centre = centreOf(draft, options);
    const Affine map = mapAbout(centre, fromAxisAngle(turn).toRotationMatrix());
    if (mapMeshParts(draft, options, map)) {
        return;
    }
    if (!draft.focus.points.empty()) {
        turnPoints(draft.document, draft.context, draft.focus.points, centre, fromAxisAngle(turn));
        return;
    }
    const ObjectIds objects = mapRestJoints(draft, map);
    const auto hasGimbals = [&](ObjectId id) { return draft.document.object(id).find<Transform>()->usesEuler(); };
    gimbal&& std::ranges::all_of(objects, hasGimbals)
        ? turnGimbals(draft.document, draft.context, objects, *gimbal, angle)
        : turnObjects(draft.document, draft.context, objects, centre, turn);
}

void ScaleSelection::run(Draft& draft) const {
    const Vec3 centre = centreOf(draft, options);
    const Affine map = mapAbout(centre, axes * factors.asDiagonal() * axes.transpose());
    if (mapMeshParts(draft, options, map)) {
        return;
    }
    draft.focus.points.empty()
        ? scaleObjects(draft.document, draft.context, mapRestJoints(draft, map), centre, axes, factors)
        : movePoints(draft.document, draft.context, draft.focus.points, map);
}

void MovePivots::run(Draft& draft) const {
    movePivots(draft.document, draft.context, mapRestJoints(draft, Affine::Identity()), shift);
}

void MoveObject::run(Draft& draft) const {
    EditContext context = draft.context.at(keyTime.value_or(draft.context.time));
    context.autoKey = context.autoKey || keyTime;
    moveObjects(draft.document, context, ObjectIds{givenOrActiveSpatial(draft, object)}, shift);
}

void PlaceObject::run(Draft& draft) const {
    placeObject(draft.document, draft.context, givenOrActiveSpatial(draft, object), compose({position, rotation}));
}

void addTransformCommands(TableBuilder& table) {
    table.addTool(
        {"transform.move", "Move", "Moves the selected objects, points or parts of a mesh.", needs::selection},
        MoveSelection(), {lengthProperty<&MoveSelection::shift>("shift", "Shift", "In the world")});
    table.addTool({"transform.rotate", "Rotate", "Turns them about their middle.", needs::selection}, RotateSelection(),
                  {property<&RotateSelection::angle>("angle", "Angle", "Anticlockwise, seen from the axis's tip")
                       .in(Unit::Radians),
                   property<&RotateSelection::axis>("axis", "Axis", "In the world")});
    table.addTool({"transform.scale", "Scale", "Stretches them about their middle.", needs::selection},
                  ScaleSelection(), {property<&ScaleSelection::factors>("factors", "Factors", "Along each axis")});
    table.addTool({"transform.movePivot", "Move pivot", "Moves the selected objects' pivots, and leaves the objects.",
                   needs::selection},
                  MovePivots(), {lengthProperty<&MovePivots::shift>("shift", "Shift", "In the world")});
    table.addTool(
        {"transform.moveObject", "Move", "Moves one object."}, MoveObject(),
        {objectProperty<&MoveObject::object>(), lengthProperty<&MoveObject::shift>("shift", "Shift", "In the world")});
    table.addTool({"transform.place", "Place", "Puts one object at a place in the world, with these angles."},
                  PlaceObject(),
                  {objectProperty<&PlaceObject::object>(),
                   lengthProperty<&PlaceObject::position>("position", "Position", "In the world").unlisted(),
                   property<&PlaceObject::rotation>("rotation", "Rotation", "In the world").unlisted()});
}

} // namespace inbetween
