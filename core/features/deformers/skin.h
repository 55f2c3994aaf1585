#pragma once

#include "core/animation/skinning.h"
#include "core/base/error.h"
#include "core/features/framework/deformer.h"
#include "core/math/affine.h"
#include "core/rigging/skin_weights.h"

namespace inbetween {

enum class SkinMethod : std::uint8_t { Linear, DualQuaternion };

/// Moves a mesh with its joints, by the weights that it carries. The points land where the joints are in the world,
/// whatever the mesh's parent does; the mesh's own transform then acts on top.
struct Skin : Deformer {
    ObjectList joints{};
    Buffer<Affine> inverseBinds{}; ///< From the mesh's points to each joint's space, at the time of binding.

    SkinMethod method = SkinMethod::Linear;

    void deform(std::span<Vec3> points, const DeformContext& context) const {
        if (context.mesh.skin.empty() || joints.size() != inverseBinds.size()) {
            throw Error("The mesh is not bound to these joints.");
        }
        const Buffer<Influence>& influences = context.mesh.skin.influences;
        const auto needed = context.cache.get(Fingerprint().add('j').add(influences.revision()), [&] {
            return influences.empty() ? 0 : std::ranges::max(influences, {}, &Influence::joint).joint + std::size_t{1};
        });
        if (*needed > joints.size()) {
            throw Error("The mesh is weighted to more joints than the skin has.");
        }
        const Affine parentSpace = context.query.parentSpaceOf(context.object);
        const Affine fromWorld = safeInverse(parentSpace);
        std::vector<Affine> matrices;
        matrices.reserve(joints.size());
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            if (!context.query.exists(joints[joint])) {
                throw Error("One of the skin's joints has been deleted.");
            }
            matrices.push_back(
                productOf(productOf(fromWorld, context.query.worldOf(joints[joint])), inverseBinds[joint]));
        }
        if (method == SkinMethod::Linear) {
            blendLinearly(points, matrices, context);
            return;
        }
        const Buffer<float>& shares = context.mesh.dualShares;
        std::vector<Vec3> linear(points.begin(), shares.empty() ? points.begin() : points.end());
        skinPoints(linear, context.mesh.skin, matrices);
        // The joints turn in the world, so an uneven scale of the mesh's space is applied first and taken off after.
        const Vec3 scale = decompose(parentSpace).scale.cwiseAbs();
        const bool isUneven = !scale.isApproxToConstant(scale.x(), 1e-4F);
        const Affine stretch = isUneven ? Affine(parentSpace.linear()) : Affine::Identity();
        const Affine back = safeInverse(stretch);
        std::vector<Vec3> centres;
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            centres.emplace_back(stretch * safeInverse(inverseBinds[joint]).translation());
            matrices[joint] = stretch * matrices[joint] * back;
        }
        transformPoints(isUneven ? points : std::span<Vec3>(), stretch);
        skinByDualQuaternions(points, context.mesh.skin, matrices, centres);
        transformPoints(isUneven ? points : std::span<Vec3>(), back);
        for (std::size_t point = 0; point < linear.size(); ++point) {
            points[point] = linear[point] + shares[point] * (points[point] - linear[point]);
        }
    }

    static void blendLinearly(std::span<Vec3> points, std::span<const Affine> matrices, const DeformContext& context) {
        const Mesh& mesh = context.mesh;
        if (!context.normals || !mesh.hasAuthoredNormals) {
            skinPoints(points, mesh.skin, matrices);
            return;
        }
        const auto ofPoints = context.cache.get(
            Fingerprint().add('n').add(mesh.normals.indices.revision()).add(mesh.cornerPoints.revision()),
            [&] { return normalsOfPoints(mesh); });
        context.normals->resize(mesh.normals.values.size());
        const SkinnedNormals normals{ofPoints.get(), mesh.normals.values, *context.normals};
        skinPoints(points, mesh.skin, matrices, &normals);
    }

    Buffer<float> jointWeights(const Mesh& mesh, ObjectId joint) const {
        const auto* found = std::ranges::find(joints, joint);
        return found == joints.end() ? Buffer<float>() : Buffer(weightsOfJoint(mesh.skin, found - joints.begin()));
    }

    static Schema describe() {
        return deformerSchema<Skin>(
            "skin", "Skinning",
            {property<&Skin::method>("method", "Blend",
                                     "Dual quaternions keep the volume at twisted joints. Game engines blend linearly")
                 .oneOf({{"linear", "Linear"}, {"dualQuaternion", "Dual quaternion"}}),
             property<&Skin::joints>("joints", "Joints", "The joints that move it")
                 .naming({ObjectKind::Joint})
                 .unlisted(),
             property<&Skin::inverseBinds>("inverseBinds", "Bind pose", "Where the joints were bound").unlisted()});
    }
};

} // namespace inbetween
