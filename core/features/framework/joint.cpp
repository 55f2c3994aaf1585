#include "core/features/framework/joint.h"

#include "core/math/affine.h"

namespace inbetween {

Quat Joint::allowed(const Quat& rotation) const {
    const Quat atRest = decompose(Affine(rest)).rotation;
    return atRest * limit()(atRest.conjugate() * rotation);
}

Schema Joint::describe() {
    using J = Joint;
    return schema<J>(
        "joint", "Joint",
        {property<&J::rest>("rest", "Rest pose", "Its place when not posed").unlisted(),
         property<&J::limitKind>("limit", "Limit", "How it may turn from rest, by hand or by IK")
             .oneOf({{"free", "Free"}, {"hinge", "Hinge"}, {"ball", "Ball"}}),
         property<&J::axis>("axis", "Axis", "A hinge's pin, or the middle of a ball's cone, in the joint's own axes")
             .when<&J::isLimited>(),
         property<&J::low>("low", "From", "The least turn about the axis")
             .in(Unit::Radians)
             .between(-2 * pi, 2 * pi)
             .when<&J::isLimited>(),
         property<&J::high>("high", "To", "The greatest turn about the axis")
             .in(Unit::Radians)
             .between(-2 * pi, 2 * pi)
             .when<&J::isLimited>(),
         property<&J::cone>("cone", "Cone", "How far the axis may lean")
             .in(Unit::Radians)
             .between(0, pi)
             .when<&J::isBall>(),
         property<&J::stiffness>("stiffness", "Stiffness", "How much it resists the IK of a long chain").between(0, 1),
         property<&J::pinned>("pinned", "Pinned", "It stays put while other joints are dragged").unkeyed(),
         property<&J::opposite>("opposite", "Opposite",
                                "Its mirror image. With none chosen, the skeleton's shape decides")
             .naming({ObjectKind::Joint})});
}

} // namespace inbetween
