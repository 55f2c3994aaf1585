#include "core/edit/characters/body_picking.h"

#include "core/edit/rig/flesh.h"
#include "core/features/deformers/skin.h"
#include "core/features/rig/gaze.h"

namespace inbetween {
namespace {

/// The joint that moves a place of a skinned mesh most, or else the mesh itself.
ObjectId carrierOfPlace(const Document& document, const PlacedObject& placed, const Vec3& place) {
    const auto* skin = document.object(placed.id).find<Skin>();
    if (!skin || !placed.cage() || placed.cage()->points.empty()) {
        return placed.id;
    }
    const Vec3 own = safeInverse(placed.world) * place;
    const Buffer<Vec3>& points = placed.cage()->points;
    const Vec3* nearest =
        std::ranges::min_element(points, {}, [&](const Vec3& point) { return (point - own).squaredNorm(); });
    return strongestJoint(*placed.cage(), skin->joints, nearest - points.begin());
}

} // namespace

ObjectId controlOfFlesh(const Document& document, const Frame& frame, ObjectId mesh, const Vec3& place) {
    ObjectId joint = carrierOfPlace(document, *frame.find(mesh), place);
    for (; document.objects.find(joint) && posingObjectOf(document, joint) == joint;
         joint = document.object(joint).parent) {
        if (const ObjectId gaze = gazeFollowedBy(document.object(joint));
            gaze && !document.object(joint).find<GazeReader>()) {
            return gaze;
        }
    }
    if (!document.objects.find(joint)) {
        return {};
    }
    const ObjectId control = posingObjectOf(document, joint);
    const auto* rig = document.object(control).find<RigControl>();
    const Object* top = rig && frame.find(control)->idle ? document.objects.find(rig->switchedBy) : nullptr;
    if (const Ik* ik = top ? top->find<Ik>() : nullptr) {
        return control == rig->switchedBy && ik->pole ? ik->pole : ik->target;
    }
    // The hips are mostly moved as a whole.
    return rig && rig->part == BodyPart::Hips && rig->duty == ControlDuty::Secondary ? document.object(control).parent
                                                                                     : control;
}

} // namespace inbetween
