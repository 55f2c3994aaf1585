#include "core/edit/rig/flesh.h"

#include "core/evaluate/evaluator.h"
#include "core/features/deformers/skin.h"

namespace inbetween {

ObjectId strongestJoint(const Mesh& mesh, const ObjectList& joints, std::size_t point) {
    if (mesh.skin.empty() || mesh.skin.of(point).empty()) {
        return {};
    }
    const Index joint = std::ranges::max(mesh.skin.of(point), {}, &Influence::weight).joint;
    return joint < joints.size() ? joints[joint] : ObjectId();
}

ObjectId jointOver(const Document& document, ObjectId object) {
    while (object && document.object(object).kind != ObjectKind::Joint) {
        object = document.object(object).parent;
    }
    return object;
}

JointFlesh::JointFlesh(const Document& document, const Request& request) {
    const Frame rest = Evaluator().evaluate(document, atRest(request));
    for (const PlacedObject& object : rest.objects) {
        if (const auto* skin = document.object(object.id).find<Skin>(); skin && object.cage()) {
            addSkinned(rest, object, skin->joints);
        }
    }
    for (const PlacedObject& object : rest.objects) {
        const ObjectId joint =
            object.cage() && !document.object(object.id).find<Skin>() ? jointOver(document, object.id) : ObjectId();
        for (const Vec3& point : joint ? object.cage()->points : Buffer<Vec3>()) {
            Held& held = held_[joint];
            const Vec3& place = held.points.emplace_back(object.world * point);
            held.reach = std::max(held.reach, (place - rest.find(joint)->pivot).norm());
        }
    }
}

void JointFlesh::addSkinned(const Frame& rest, const PlacedObject& object, const ObjectList& joints) {
    for (std::size_t point = 0; point < object.cage()->points.size(); ++point) {
        Held& held = held_[strongestJoint(*object.cage(), joints, point)];
        const Vec3 place = held.points.emplace_back(object.world * object.cage()->points[point]);
        ++held.skinned;
        if (object.cage()->skin.empty()) {
            continue;
        }
        for (const Influence& own : object.cage()->skin.of(point)) {
            if (const PlacedObject* joint = own.joint < joints.size() ? rest.find(joints[own.joint]) : nullptr) {
                // A share of a quarter counts in full, since the errors of a point's joints can add up.
                float& reach = held_[joint->id].reach;
                reach = std::max(reach, std::min(1.0F, 4 * own.weight) * (place - joint->pivot).norm());
            }
        }
    }
}

float JointFlesh::reachOf(ObjectId joint) const {
    return held_.contains(joint) ? held_.at(joint).reach : 0;
}

std::span<const Vec3> JointFlesh::pointsOf(ObjectId joint) const {
    return held_.contains(joint) ? held_.at(joint).points : std::span<const Vec3>();
}

Box JointFlesh::around(std::span<const ObjectId> joints, const Affine& axes) const {
    const Affine toAxes = safeInverse(axes);
    Box skinned;
    Box all;
    for (const ObjectId joint : joints) {
        const std::span<const Vec3> points = pointsOf(joint);
        for (std::size_t point = 0; point < points.size(); ++point) {
            (point < held_.at(joint).skinned ? skinned : all).extend(toAxes * points[point]);
        }
    }
    return skinned.isEmpty() ? all : skinned;
}

} // namespace inbetween
