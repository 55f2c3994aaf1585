#include "core/edit/characters/body_picking.h"

#include "core/edit/rig/flesh.h"
#include "core/features/deformers/skin.h"

namespace inbetween {

ObjectId controlOfFlesh(const Document& document, const Frame& frame, ObjectId mesh, const Vec3& place) {
    const auto* skin = document.object(mesh).find<Skin>();
    const PlacedObject& placed = *frame.find(mesh);
    if (!skin || !placed.cage() || placed.cage()->points.empty()) {
        return {};
    }
    const Vec3 own = safeInverse(placed.world) * place;
    const Buffer<Vec3>& points = placed.cage()->points;
    const Vec3* nearest =
        std::ranges::min_element(points, {}, [&](const Vec3& point) { return (point - own).squaredNorm(); });
    ObjectId joint = strongestJoint(*placed.cage(), skin->joints, nearest - points.begin());
    while (document.objects.find(joint) && posingObjectOf(document, joint) == joint) {
        joint = document.object(joint).parent;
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
