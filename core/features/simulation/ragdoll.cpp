#include "core/features/simulation/ragdoll.h"

#include "core/features/simulation/collider.h"
#include "core/math/affine.h"

namespace inbetween {

std::vector<RagdollInput> readRagdolls(SolverInputReader& reader) {
    std::multimap<ObjectId, ObjectId> carried;
    for (const ObjectId joint : reader.having<RagdollSegment>()) {
        carried.emplace(reader.settingsOf<RagdollSegment>(joint)->carrier, joint);
    }
    std::vector<RagdollInput> ragdolls;
    for (const ObjectId id : reader.having<Ragdoll>()) {
        const Ragdoll& ragdoll = *reader.settingsOf<Ragdoll>(id);
        RagdollInput input{id.value, ragdoll};
        const auto add = [&](ObjectId joint, std::size_t carrier) {
            if (const RagdollSegment& own = *reader.settingsOf<RagdollSegment>(joint); own.enabled) {
                const Affine world = reader.worldOf(joint);
                requireTame(world.translation() + world.linear().rowwise().sum());
                SegmentSettings& settings =
                    input.segments
                        .emplace_back(RagdollInput::Segment{
                            joint.value, carrier, {world.translation(), decompose(world).rotation}, own})
                        .settings;
                settings.axis = own.axis.isZero(1e-6F) ? Vec3::UnitX() : own.axis.normalized();
                settings.axes = unitQuat(own.axes.coeffs());
                settings.neutral = unitQuat(own.neutral.coeffs());
            }
        };
        if (const auto first = std::ranges::find(carried, ragdoll.hips, &std::pair<const ObjectId, ObjectId>::second);
            first != carried.end() && reader.settingsOf<RagdollSegment>(ragdoll.hips)->isSolid()) {
            carried.erase(first);
            add(ragdoll.hips, 0);
        }
        // What hangs from a joint with no mass hangs from that joint's own carrier.
        for (std::size_t index = 0; index < input.segments.size(); ++index) {
            const std::size_t carrier = input.segments[index].settings.mass > 0 ? index : input.segments[index].carrier;
            while (const auto entry = carried.extract(ObjectId{input.segments[index].id})) {
                add(entry.mapped(), carrier);
            }
        }
        if (!input.segments.empty()) {
            ragdolls.push_back(std::move(input));
        }
    }
    return ragdolls;
}

Affine RagdollSegment::place(const Affine& world, const Vec3& /*pivot*/, const FeatureContext& context) {
    const Simulated<RagdollSegment> solved(context.query, context.object);
    const auto placedBy = [&](const RigidSolver& state) -> Affine {
        const auto found = state.joints.find(context.object.value);
        return found == state.joints.end() ? world
                                           : Eigen::Translation3f(found->second.place - world.translation()) *
                                                 turnedTo(world, found->second.rotation, world.translation());
    };
    if (!solved.hasMoved()) {
        return world;
    }
    return solved.snapshot.share > 0
               ? mixed(placedBy(*solved.before), placedBy(*solved.after), solved.snapshot.share, Vec3::Zero())
               : placedBy(*solved.before);
}

Schema Ragdoll::describe() {
    using R = Ragdoll;
    return schema<R>(
        "ragdoll", "Ragdoll",
        {property<&R::strength, R>(
             "strength", "Strength",
             "How well its muscles follow the keys. At 0 it is limp, and at 1 nothing can move it")
             .between(0, 1),
         property<&R::blend, R>("blend", "Blend", "How much of the fall shows. Key it down to 0 to go back to the keys")
             .between(0, 1),
         frictionProperty<R>(), bounceProperty<R>(),
         property<&R::hips>("hips", "Hips", "Its first joint").naming({ObjectKind::Joint}).asOutput().unlisted()});
}

Schema RagdollSegment::describe() {
    using S = RagdollSegment;
    const auto angle = [](Property own) -> Property {
        return std::move(own).in(Unit::Radians).between(-pi, pi).when<&S::isLimited>();
    };
    return schema<S>(
        "ragdollSegment", "Ragdoll segment",
        {property<&S::mass, S>("mass", "Mass", "With none, the joint only goes along with the one that carries it")
             .in(Unit::Kilograms)
             .between(0, 1e5F),
         property<&S::size, S>("size", "Size", "Of the rounded box that collides")
             .in(Unit::Metres)
             .between(1e-3F, 100)
             .when<&S::isSolid>(),
         property<&S::centre, S>("centre", "Centre", "Of that box, from the joint")
             .in(Unit::Metres)
             .between(-100, 100)
             .when<&S::isSolid>(),
         property<&S::kind, S>("limit", "Limit", "How the joint may turn")
             .oneOf({{"free", "Free"}, {"hinge", "Hinge"}, {"ball", "Ball"}})
             .when<&S::isSolid>(),
         angle(property<&S::low, S>("low", "From", "The least bend of a hinge, or twist of a ball")),
         angle(property<&S::high, S>("high", "Up to", "The greatest")),
         property<&S::cone, S>("cone", "Cone", "How far the bone may lean")
             .in(Unit::Radians)
             .between(0, pi)
             .when<&S::isBall>(),
         property<&S::enabled>("enabled", "Enabled", "Whether it is simulated, with all that it carries"),
         property<&S::axis, S>("axis", "Axis", "A hinge's pin, or the middle of a ball's cone").unlisted(),
         property<&S::axes, S>("axes", "Axes", "Of the box").unlisted(),
         property<&S::neutral, S>("neutral", "Neutral", "The rotation that the limit is measured from").unlisted(),
         property<&S::carrier>("carrier", "Carrier", "The joint above it that has mass")
             .naming({ObjectKind::Joint})
             .asOutput()
             .unlisted()});
}

} // namespace inbetween
