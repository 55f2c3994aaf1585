#pragma once

#include "core/document/settings.h"
#include "core/math/rotation.h"

namespace inbetween {

/// The first six are the Euler orders, in the same order.
enum class RotationMode : std::uint8_t { XYZ, XZY, YXZ, YZX, ZXY, ZYX, Quaternion, AxisAngle };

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

    bool usesEuler() const { return rotationMode < RotationMode::Quaternion; }
    bool usesQuaternion() const { return rotationMode == RotationMode::Quaternion; }
    bool usesAxisAngle() const { return rotationMode == RotationMode::AxisAngle; }
    EulerOrder order() const { return usesEuler() ? static_cast<EulerOrder>(rotationMode) : EulerOrder::XYZ; }

    Quat rotation() const;
    /// Writes the fields of the current mode, with the values nearest to those they hold.
    void setRotation(const Quat& turn);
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
