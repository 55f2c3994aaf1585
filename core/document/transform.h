#pragma once

#include "core/document/settings.h"
#include "core/math/rotation.h"

namespace inbetween {

/// The first six are the Euler orders, in the same order.
enum class RotationMode : std::uint8_t { XYZ, XZY, YXZ, YZX, ZXY, ZYX, Quaternion, AxisAngle };

/// What an object takes of its parent's scale. Its position follows that scale in every case.
enum class ScaleInheritance : std::uint8_t {
    Full,        ///< The plain product of matrices, which shears a turned child of an unevenly scaled parent.
    Aligned,     ///< The parent's scale acts along the child's own axes.
    Compensated, ///< Maya's segment scale compensation: the parent's own scale is taken out.
};

/// The first feature of every spatial object.
struct Transform {
    static constexpr FeatureId id{1};

    Vec3 position = Vec3::Zero();
    RotationMode rotationMode = RotationMode::XYZ;
    Vec3 euler = Vec3::Zero();
    Quat quaternion = Quat::Identity();
    Vec3 axis = Vec3::UnitY();
    float angle = 0;
    Vec3 scale = Vec3::Ones();
    Vec3 pivot = Vec3::Zero();
    bool visible = true;
    ScaleInheritance inheritance = ScaleInheritance::Full;
    /// The keyed rotation acts between these two, as it does between Maya's joint orientation and rotation axis.
    Quat preRotation = Quat::Identity();
    Quat postRotation = Quat::Identity();

    bool usesEuler() const { return rotationMode < RotationMode::Quaternion; }
    bool usesQuaternion() const { return rotationMode == RotationMode::Quaternion; }
    bool usesAxisAngle() const { return rotationMode == RotationMode::AxisAngle; }
    EulerOrder order() const { return usesEuler() ? static_cast<EulerOrder>(rotationMode) : EulerOrder::XYZ; }

    bool hasPreRotation() const { return !preRotation.vec().isZero(0); }
    bool hasPostRotation() const { return !postRotation.vec().isZero(0); }

    /// What the fields of the current mode hold.
    Quat keyedRotation() const;
    /// The same, between the pre-rotation and the post-rotation.
    Quat rotation() const;
    /// Writes the fields of the current mode, with the values nearest to those they hold.
    void setRotation(const Quat& whole);
    /// The keys of the properties that hold the rotation in the current mode.
    std::vector<std::string> rotationProperties() const;
    /// Scale and rotation about the pivot, then position.
    Affine matrix() const;

    static Schema describe();
};

inline Channel transformChannel(ObjectId object, std::string property) {
    return {object, Transform::id, std::move(property)};
}

} // namespace inbetween
