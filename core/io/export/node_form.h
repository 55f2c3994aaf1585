#pragma once

#include "core/document/object.h"
#include "core/math/affine.h"

namespace inbetween {

/// Nodes that together give any matrix, the outermost first. A shear is a stretch between two turns.
std::vector<Trs> stillNodesOf(const Affine& matrix);

/// How an object's transform becomes a glTF node's translation, rotation and scale.
struct NodeForm {
    explicit NodeForm(const Object& object);

    Trs folded{};             ///< Its offset, if that scales evenly.
    std::vector<Trs> above{}; ///< Otherwise the still nodes that stand for its offset.
    Vec3 pivot; ///< Unless it is zero, the node that moves lies at it, and a still one under that moves back.

    Trs of(const Transform& transform) const;
};

/// A node's matrix at one moment, in parts that can be blended: translation, rotation, stretch and mirrors, from the
/// outermost in. It is a polar decomposition (Shoemake and Duff 1992), so it keeps any shear.
struct NodePose {
    explicit NodePose(const Trs& parts);
    /// The mirrors are those of `scale`, if they give the matrix's handedness.
    NodePose(const Affine& matrix, const Vec3& scale);

    Vec3 translation;
    Quat rotation;
    Mat3 stretch; ///< Symmetric.
    Vec3 mirrors = Vec3::Ones();

    float shear() const { return (stretch - Mat3(stretch.diagonal().asDiagonal())).cwiseAbs().maxCoeff(); }
    /// Without the shear.
    Trs trs() const { return {translation, rotation, stretch.diagonal().cwiseProduct(mirrors)}; }
};

/// Three nodes for each pose, which keep its shear: the translation and rotation, the stretch along turned axes, and
/// the turn back. The axes turn as little as they can from one pose to the next.
std::array<std::vector<Trs>, 3> shearingNodesOf(std::span<const NodePose> poses);

} // namespace inbetween
