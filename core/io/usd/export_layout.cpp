#include "core/io/usd/export_layout.h"

#include "core/features/deformers/skin.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

std::set<ObjectId> objectsForUsd(const Document& document, const Frame& first, const ModelExport& job) {
    std::set<ObjectId> wanted;
    const auto want = [&](ObjectId id) {
        while (id && wanted.insert(id).second) {
            id = document.object(id).parent;
        }
    };
    for (const PlacedObject& placed : first.objects) {
        const bool isAid = placed.wires && (placed.kind == ObjectKind::Empty || placed.kind == ObjectKind::Joint);
        if (!isAid && !placed.guide && placed.kind != ObjectKind::Path && placed.kind != ObjectKind::Lattice &&
            !job.leftOut.contains(placed.id)) {
            want(placed.id);
        }
        if (const auto* skin = document.object(placed.id).find<Skin>()) {
            std::ranges::for_each(skin->joints, want);
        }
    }
    return wanted;
}

ObjectId topJointOver(const Document& document, ObjectId joint) {
    for (ObjectId id = joint; id; id = document.object(id).parent) {
        joint = document.object(id).kind == ObjectKind::Joint ? id : joint;
    }
    return joint;
}

/// A mesh is bound to one skeleton, so trees of joints that share a skin are joined. Each top joint leads to another of
/// its skeleton, and the last of them to none.
std::map<ObjectId, ObjectId> joinedTrees(const Document& document) {
    std::map<ObjectId, ObjectId> leaders;
    for (const auto& [id, object] : document.objects) {
        ObjectId first;
        for (const ObjectId joint : object.find<Skin>() ? object.find<Skin>()->joints : ObjectList()) {
            ObjectId top = topJointOver(document, joint);
            while (leaders.contains(top)) {
                top = leaders.at(top);
            }
            first = first ? first : top;
            if (top && top != first) {
                leaders[top] = first;
            }
        }
    }
    return leaders;
}

} // namespace

UsdLayout::UsdLayout(const Document& document, const Frame& first, const ModelExport& job) {
    const std::set<ObjectId> wanted = objectsForUsd(document, first, job);
    const std::map<ObjectId, ObjectId> leaders = joinedTrees(document);
    std::map<ObjectId, std::size_t> skeletons;
    for (const PlacedObject& placed : first.objects) {
        if (!wanted.contains(placed.id)) {
            continue;
        }
        const bool isJoint = placed.kind == ObjectKind::Joint;
        UsdNode node{placed.id, document.object(placed.id).name, nearestAbove(document, placed.id, isJoint)};
        if (isJoint && node.parent) {
            node.skeleton = nodes[*node.parent].skeleton;
        } else if (isJoint) {
            ObjectId leader = placed.id;
            while (leaders.contains(leader)) {
                leader = leaders.at(leader);
            }
            if (skeletons.try_emplace(leader, nodes.size()).second) {
                nodes.push_back({{}, "Skeleton", nearestAbove(document, placed.id, false)});
            }
            node.parent = node.skeleton = skeletons.at(leader);
        }
        nodeOf[placed.id] = nodes.size();
        nodes.push_back(std::move(node));
    }
}

std::optional<std::size_t> UsdLayout::nearestAbove(const Document& document, ObjectId object, bool isJoint) const {
    for (ObjectId id = document.object(object).parent; id; id = document.object(id).parent) {
        if ((document.object(id).kind == ObjectKind::Joint) == isJoint) {
            return nodeOf.at(id);
        }
    }
    return std::nullopt;
}

void UsdLayout::follow(const Frame& frame) {
    for (UsdNode& node : nodes) {
        const UsdNode* parent = node.parent ? &nodes[*node.parent] : nullptr;
        const Affine above = parent ? parent->world : Affine::Identity();
        const PlacedObject* placed = frame.find(node.object);
        node.world = placed ? placed->world : above;
        if (placed && (placed->kind == ObjectKind::Camera || placed->kind == ObjectKind::Light)) {
            node.world = compose({placed->world.translation(), decompose(placed->world).rotation}); // Scale is ignored.
        }
        node.isVisible = placed ? placed->visible : !parent || parent->isVisible;
        node.visibility.add(std::array{node.isVisible || (parent && !parent->isVisible) ? 1.0F : 0.0F});

        Affine local = placed ? safeInverse(above) * node.world : Affine::Identity();
        if (node.skeleton) {
            // UsdSkel holds scales as halves. Each joint is placed from its parent as that will be, so that the error
            // does not add up along a chain.
            Trs parts = decompose(local);
            parts.scale = parts.scale.cast<Eigen::half>().cast<float>();
            Eigen::Vector<float, 10> numbers;
            numbers << parts.translation, parts.rotation.coeffs(), parts.scale;
            node.placing.add({numbers.data(), 10});
            node.world = above * compose(parts);
        } else {
            node.placing.add({local.data(), 16});
        }
    }
}

} // namespace inbetween
