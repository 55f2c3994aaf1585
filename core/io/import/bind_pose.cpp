#include "core/io/import/bind_pose.h"

#include "core/document/hierarchy.h"
#include "core/edit/values.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/joint.h"

#include <algorithm>
#include <map>

namespace inbetween {
namespace {

void restAsBound(Document& document, const Object& mesh, ObjectId id,
                 const std::unordered_map<ObjectId, ObjectIds>& children) {
    const Request rest{.clip = document.clips.front().id, .pose = Pose::Rest};
    const Skin& skin = *mesh.find<Skin>();
    std::map<ObjectId, Affine> binds;
    for (std::size_t index = 0; index < std::min(skin.joints.size(), skin.inverseBinds.size()); ++index) {
        binds[skin.joints[index]] = skin.inverseBinds[index];
    }
    ObjectIds joints = depthFirst(children, topmost(document, skin.joints));
    std::erase_if(joints, [&](ObjectId own) { return !binds.contains(own) || !document.object(own).find<Joint>(); });
    const auto placementBy = [&](ObjectId joint) -> Affine { return worldAt(document, rest, joint) * binds[joint]; };
    const auto allAgree = [&](const auto& matrixOf) {
        return std::ranges::all_of(
            joints, [&](ObjectId joint) { return matrixOf(joint).isApprox(matrixOf(joints.front()), 1e-3F); });
    };
    // Bind matrices that are all the same say nothing of where the joints were.
    if (allAgree(placementBy) || allAgree([&](ObjectId joint) { return binds[joint]; })) {
        return;
    }
    // Most files bind in the mesh's space. If the top joint shows that this one does not, that joint stays.
    const Affine meshWorld = worldAt(document, rest, id);
    const Affine byTop =
        placementBy(std::ranges::max(joints, {}, [&](ObjectId own) { return depthFirst(children, {&own, 1}).size(); }));
    const Affine placement = meshWorld.linear().isApprox(byTop.linear(), 0.6F) ? meshWorld : byTop;
    for (const ObjectId joint : joints) {
        const Object& object = document.object(joint);
        const Affine inParent =
            safeInverse(binds[joint] * safeInverse(placement) * worldAt(document, rest, object.parent));
        const Affine local =
            safeInverse(object.offset) * Placer(document, rest).scaleCorrectionOf(joint).undone(inParent);
        setStored(document, {joint, document.object(joint).featureOf<Joint>()->id, "rest"}, Mat4(local.matrix()));
    }
}

} // namespace

void restAtBindPose(Document& document) {
    const Document before = document;
    const auto children = childrenByParent(document);
    for (const auto& [id, object] : before.objects) {
        if (object.find<Skin>()) {
            restAsBound(document, object, id, children);
        }
    }
}

} // namespace inbetween
