#include "core/features/rig/body_role.h"

#include "core/features/constraints/look_at.h"
#include "core/features/rig/ik.h"

namespace inbetween {

Schema BodyRole::describe() {
    return schema<BodyRole>("role", "Role", roleProperties<BodyRole>());
}

bool RigControl::isIdle(const FeatureContext& context) const {
    if (!context.query.exists(switchedBy)) {
        return false;
    }
    if (part == BodyPart::Head) {
        const auto* look = context.query.find<LookAt>(switchedBy);
        return !look || !look->enabled || look->influence == 0;
    }
    const auto* ik = context.query.find<Ik>(switchedBy);
    return (ik ? ik->blend : 0) == (duty == ControlDuty::Fk ? 1 : 0);
}

Schema RigControl::describe() {
    using C = RigControl;
    std::vector<Property> properties = roleProperties<C>();
    properties.insert(
        properties.end(),
        {property<&C::duty>("duty", "Duty", "How it moves its part")
             .oneOf({{"fk", "FK"}, {"ik", "IK"}, {"secondary", "Secondary"}})
             .unkeyed()
             .unlisted(),
         property<&C::skeleton>("skeleton", "Skeleton", "The root of the joints that it moves")
             .naming({ObjectKind::Joint})
             .unlisted(),
         property<&C::switchedBy>("switchedBy", "Switched by", "The object whose IK or look-at hides it").unlisted()});
    return schema<C>("rigControl", "Rig control", std::move(properties));
}

Schema JointMarkers::describe() {
    using M = JointMarkers;
    return schema<M>(
        "jointMarkers", "Markers",
        {property<&M::mirrored>("mirrored", "Mirror", "Whether a marker that is dragged takes its opposite along")
             .unkeyed(),
         property<&M::meshes>("meshes", "Meshes", "What the skeleton is to be bound to").unlisted()});
}

} // namespace inbetween
