#include "core/document/transform.h"

namespace inbetween {

Quat Transform::keyedRotation() const {
    if (usesEuler()) {
        return fromEuler(euler, order());
    }
    return usesQuaternion() ? unitQuat(quaternion.coeffs()) : fromAxisAngle({axis, angle});
}

Quat Transform::rotation() const {
    const Quat keyed = keyedRotation();
    return hasPreRotation() || hasPostRotation() ? (preRotation * keyed * postRotation).normalized() : keyed;
}

void Transform::setRotation(const Quat& whole) {
    const Quat turn = hasPreRotation() || hasPostRotation()
                          ? (preRotation.conjugate() * whole * postRotation.conjugate()).normalized()
                          : whole;
    if (usesEuler()) {
        euler = toEuler(turn, order(), euler);
    } else if (usesQuaternion()) {
        quaternion = alignedWith(turn, quaternion);
    } else {
        const AxisAngle nearest = toAxisAngle(turn, {axis, angle});
        axis = nearest.axis;
        angle = nearest.angle;
    }
}

std::vector<std::string> Transform::rotationProperties() const {
    if (usesAxisAngle()) {
        return {"axis", "angle"};
    }
    return {usesEuler() ? "euler" : "quaternion"};
}

[[gnu::flatten]] Affine Transform::matrix() const {
    Affine made = Affine::Identity();
    made.linear() = rotation().toRotationMatrix() * scale.asDiagonal();
    made.translation() = position + (pivot - made.linear() * pivot);
    return made;
}

Schema Transform::describe() {
    using T = Transform;
    return schema<T>(
        "transform", "Transform",
        {property<&T::position>("position", "Position", "Place, measured from the parent").in(Unit::Metres),
         property<&T::euler>("euler", "Rotation", "Turn about each axis").in(Unit::Radians).when<&T::usesEuler>(),
         property<&T::quaternion>("quaternion", "Rotation", "A quaternion, shown as XYZ angles")
             .when<&T::usesQuaternion>(),
         property<&T::axis>("axis", "Axis", "Direction to turn about").when<&T::usesAxisAngle>(),
         property<&T::angle>("angle", "Angle", "Turn about the axis").in(Unit::Radians).when<&T::usesAxisAngle>(),
         property<&T::scale>("scale", "Scale", "Stretch along each of the object's own axes"),
         property<&T::pivot>("pivot", "Pivot", "The point that the object turns and scales about").in(Unit::Metres),
         property<&T::rotationMode>("rotationMode", "Turn by", "How the rotation is held and blended between keys")
             .oneOf({{"xyz", "XYZ"},
                     {"xzy", "XZY"},
                     {"yxz", "YXZ"},
                     {"yzx", "YZX"},
                     {"zxy", "ZXY"},
                     {"zyx", "ZYX"},
                     {"quaternion", "Quaternion"},
                     {"axisAndAngle", "Axis and angle"}}),
         property<&T::preRotation>("preRotation", "Orientation", "A fixed turn of the axes that it rotates about")
             .unkeyed()
             .when<&T::hasPreRotation>(),
         property<&T::postRotation>("postRotation", "Own turn", "A fixed turn that its rotation acts on")
             .unkeyed()
             .when<&T::hasPostRotation>(),
         property<&T::inheritance>("inheritance", "Parent's scale",
                                   "Compensated moves it with its parent's scale, but keeps its size, as for a "
                                   "stretchy limb. Aligned grows it without shear")
             .oneOf({{"inherited", "Inherited"}, {"aligned", "Aligned"}, {"compensated", "Compensated"}}),
         property<&T::visible>("visible", "Visible", "Whether the object and its children are drawn and rendered")});
}

} // namespace inbetween
