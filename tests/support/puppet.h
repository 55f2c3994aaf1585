#pragma once

#include "core/edit/characters/control_rig.h"
#include "core/edit/characters/markers.h"
#include "core/features/generators/stored_mesh.h"
#include "core/geometry/isosurface.h"
#include "tests/support/stage.h"

namespace inbetween {

/// A bare figure of capsules, 1.8 m tall, whose joints are known. It faces +Z.
struct Puppet : Stage3d {
    struct Build {
        float armDrop = 0; ///< From level.
        bool hasFingers = false;
        bool inPieces = false; ///< Each capsule is a mesh of its own.
        float spacing = 0.025F;
    };

    explicit Puppet(const Build& build) {
        document.clips.front().range = {1, 24};
        std::vector<Capsule> capsules{
            {{-0.05F, 0.99F, 0}, {0.05F, 0.99F, 0}, 0.12F}, {{0, 1.05F, 0}, {0, 1.3F, 0}, 0.12F},
            {{-0.05F, 1.3F, 0}, {-0.05F, 1.38F, 0}, 0.12F}, {{0.05F, 1.3F, 0}, {0.05F, 1.38F, 0}, 0.12F},
            {{0, 1.4F, 0}, {0, 1.65F, 0}, 0.05F},           {{0, 1.68F, 0.01F}, {0, 1.7F, 0.01F}, 0.1F}};
        addSide(capsules, build, "Left", 1);
        addSide(capsules, build, "Right", -1);
        for (std::size_t first = 0; first < (build.inPieces ? capsules.size() : 1); ++first) {
            const std::span<const Capsule> own =
                std::span(capsules).subspan(first, build.inPieces ? 1 : capsules.size());
            meshes.push_back(addObject(document, spatialObject("Flesh", ObjectKind::Mesh)));
            addFeature(document, meshes.back(),
                       StoredMesh{Shared(surfaceOf(own, std::min(build.spacing, own.front().radius / 1.5F)))});
        }
    }

    /// Gives the root joint.
    ObjectId rig(const RigOptions& options = {}) {
        const ObjectId root = proposeSkeleton(document, at(1), meshes).root;
        acceptMarkers(document, at(1), root);
        buildControlRig(document, at(1), root, options);
        return root;
    }
    ObjectId named(const std::string& name) const { return objectNamed(document, name); }

    ObjectIds meshes;
    std::map<std::string, Vec3> joints;

private:
    struct Capsule {
        Vec3 from;
        Vec3 to;
        float radius;
    };

    void addSide(std::vector<Capsule>& capsules, const Build& build, const std::string& side, float sign) {
        const Vec3 hip = joints[side + "UpperLeg"] = {0.095F * sign, 0.94F, 0};
        const Vec3 knee = joints[side + "LowerLeg"] = {0.11F * sign, 0.51F, 0.02F};
        const Vec3 ankle = joints[side + "Foot"] = {0.125F * sign, 0.08F, 0};
        const Vec3 way(sign * std::cos(build.armDrop), -std::sin(build.armDrop), 0);
        const Vec3 shoulder = joints[side + "UpperArm"] = {0.19F * sign, 1.43F, 0};
        const Vec3 elbow = joints[side + "LowerArm"] = shoulder + 0.28F * way;
        const Vec3 wrist = joints[side + "Hand"] = elbow + 0.27F * way;
        capsules.insert(capsules.end(), {{hip, knee, 0.07F},
                                         {knee, ankle, 0.05F},
                                         {{ankle.x(), 0.04F, -0.02F}, {ankle.x(), 0.04F, 0.16F}, 0.04F},
                                         {{0, 1.43F, 0}, shoulder, 0.055F},
                                         {shoulder, elbow, 0.047F},
                                         {elbow, wrist, 0.036F}});
        if (!build.hasFingers) {
            capsules.push_back({wrist, wrist + 0.17F * way, 0.033F});
            return;
        }
        capsules.push_back({wrist + 0.03F * way, wrist + 0.1F * way + Vec3(0, 0, 0.09F), 0.012F});
        for (const float across : {-0.03F, 0.0F, 0.03F}) {
            const Vec3 knuckle = wrist + 0.09F * way + Vec3(0, 0, across);
            capsules.insert(capsules.end(), {{wrist, knuckle, 0.02F},
                                             {knuckle, knuckle + 0.1F * way + Vec3(0, 0, across / 2), 0.011F}});
        }
    }

    static Mesh surfaceOf(std::span<const Capsule> capsules, float spacing) {
        Box box;
        std::ranges::for_each(capsules, [&](const Capsule& own) { box.extend(own.from).extend(own.to); });
        const Vec3 margin = Vec3::Constant(std::ranges::max(capsules, {}, &Capsule::radius).radius + 2 * spacing);
        SparseField field(spacing);
        field.add({box.min() - margin, box.max() + margin}, [&](const Vec3& place) {
            float depth = -1;
            for (const auto& [from, to, radius] : capsules) {
                const float share = std::clamp((place - from).dot(to - from) / (to - from).squaredNorm(), 0.0F, 1.0F);
                depth = std::max(depth, radius - (from + share * (to - from) - place).norm());
            }
            return std::max(depth + spacing, 0.0F);
        });
        return field.surfaceAt(spacing);
    }
};

/// With fingers, and rigged. It is made once.
inline const Puppet& riggedPuppet() {
    static const Puppet made = [] {
        Puppet puppet({.armDrop = radians(30), .hasFingers = true, .inPieces = true, .spacing = 0.04F});
        puppet.rig();
        return puppet;
    }();
    return made;
}

} // namespace inbetween
