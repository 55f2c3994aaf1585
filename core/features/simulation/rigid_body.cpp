#include "core/features/simulation/rigid_body.h"

#include "core/features/simulation/breakable.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/ragdoll.h"
#include "core/features/simulation/solver_input_reader.h"
#include "core/procedural/assembly.h"

#include <algorithm>

namespace inbetween {

CoupledSolver::SolverInput RigidBody::input(SolverInputReader& reader, ObjectId) {
    CoupledSolver::SolverInput input{{reader.forces()}, readGuests(reader)};
    for (const ObjectId id : reader.having<RigidBody>()) {
        const RigidBody& own = *reader.settingsOf<RigidBody>(id);
        const auto* breakable = reader.settingsOf<Breakable>(id);
        RigidSolver::Body& body = input.bodies.emplace_back(RigidSolver::Body{
            id.value, reader.nameOf(id),
            breakable ? reader.wholeShapeBefore(id, schemaOf<Breakable>()) : reader.shapeOf(id), own});
        if (breakable) {
            body.fracture = *breakable;
        }
        if (own.hasDensity) {
            const double volume = std::abs(signedVolumeOf(*body.shape.mesh) * body.shape.world.linear().determinant());
            body.settings.mass = static_cast<float>(std::clamp(own.density * volume, 1e-3, 1e9));
        }
    }
    for (const ObjectId id : reader.colliders()) {
        const Collider& collider = *reader.settingsOf<Collider>(id);
        input.bodies.push_back({id.value,
                                reader.nameOf(id),
                                reader.shapeOf(id),
                                {collider, collider.hollow ? BodyShape::Mesh : BodyShape::Automatic},
                                true});
    }
    std::ranges::sort(input.bodies, {}, &RigidSolver::Body::id);
    for (const ObjectId id : reader.having<BodyLink>()) {
        if (const BodyLink& link = *reader.settingsOf<BodyLink>(id); link.enabled) {
            input.couplings.push_back({id.value, link, reader.worldOf(id), link.first.value, link.second.value});
        }
    }
    input.ragdolls = readRagdolls(reader);
    return input;
}

Affine RigidBody::place(const Affine& world, const Vec3& pivot, const FeatureContext& context) {
    const Simulated<RigidBody> solved(context.query, context.object);
    const std::uint32_t id = context.object.value;
    if (!solved.hasMoved() || !solved.before->bodies.contains(id) || !solved.after->bodies.at(id).isFree) {
        return world;
    }
    const Affine from = compose(solved.before->bodies.at(id).placed);
    return solved.snapshot.share > 0
               ? mixed(from, compose(solved.after->bodies.at(id).placed), solved.snapshot.share, pivot)
               : from;
}

Schema RigidBody::describe() {
    using B = RigidBody;
    return schema<B>(
        "rigidBody", "Rigid body",
        {property<&B::physics, B>("physics", "Physics",
                                  "While it is off, the keys move the body. It keeps their speed when it goes on"),
         property<&B::shape, B>("shape", "Shape",
                                "What it collides as. Convex fills in hollows, and Mesh is exact but slow")
             .oneOf({{"automatic", "Automatic"},
                     {"box", "Box"},
                     {"sphere", "Sphere"},
                     {"convex", "Convex"},
                     {"mesh", "Mesh"}}),
         property<&B::hasDensity>("byDensity", "Weigh by size", "Whether its mass comes from its volume and a density")
             .unkeyed(),
         massProperty<B>().when<&B::hasMass>(),
         property<&B::density>("density", "Density", "Water's is 1,000, so with less it floats")
             .in(Unit::KilogramsPerCubicMetre)
             .between(1, 25'000)
             .when<&B::isByDensity>(),
         frictionProperty<B>(), bounceProperty<B>(),
         property<&B::air, B>("air", "Air drag", "How soon the air slows it").between(0, 100),
         property<&B::velocity, B>("velocity", "Throw", "The velocity that it gains when physics takes over")
             .in(Unit::MetresPerSecond)
             .between(-200, 200),
         property<&B::spin, B>("spin", "Spin", "The turn for each second that it gains then")
             .in(Unit::RadiansPerSecond)
             .between(-200, 200)});
}

Wires BodyLink::outline(const FeatureContext& context) const {
    SceneQuery& query = context.query;
    if (!query.exists(first) || !query.find<RigidBody>(first)) {
        context.warn(translate("Choose a rigid body for it to hold."));
    }
    const auto round = [](float turns) { return Vec2(std::cos(2 * pi * turns), std::sin(2 * pi * turns)); };
    Wires wires;
    if (isHinge()) {
        wires.addCurve(1, [](float share) { return Vec3(0, 0, share - 0.5F); });
        wires.addCurve(24, [&](float share) { return Vec3(0.12F * round(share).x(), 0.12F * round(share).y(), 0); });
        return wires;
    }
    const Affine toOwn = safeInverse(query.worldOf(context.object));
    const auto endAt = [&](ObjectId body) {
        return query.exists(body) ? Vec3(toOwn * query.pivotOf(body)) : Vec3(Vec3::Zero());
    };
    const Vec3 from = endAt(second);
    const Vec3 span = endAt(first) == from ? Vec3(-Vec3::UnitY()) : Vec3(endAt(first) - from);
    const Vec3 side = span.unitOrthogonal();
    wires.addCurve(120, [&](float share) -> Vec3 {
        return from + share * span +
               0.06F * (round(10 * share).x() * side + round(10 * share).y() * span.normalized().cross(side));
    });
    return wires;
}

Schema BodyLink::describe() {
    using L = BodyLink;
    return schema<L>(
        "bodyLink", "Link",
        {property<&L::kind, L>("kind", "Kind",
                               "A hinge turns about the link's Z. A spring joins the middles of its bodies")
             .oneOf({{"hinge", "Hinge"}, {"spring", "Spring"}}),
         property<&L::first>("first", "Holds", "A rigid body"),
         property<&L::second>("second", "To", "Another rigid body. With none, the first hangs from the link itself"),
         property<&L::limited, L>("limited", "Limit", "Whether it stops at two angles").when<&L::isHinge>(),
         property<&L::low, L>("low", "From", "The least angle")
             .in(Unit::Radians)
             .between(-pi, pi)
             .when<&L::hasLimits>(),
         property<&L::high, L>("high", "Up to", "The greatest angle")
             .in(Unit::Radians)
             .between(-pi, pi)
             .when<&L::hasLimits>(),
         property<&L::motor, L>("motor", "Motor", "The turn for each second. At 0 it swings freely")
             .in(Unit::RadiansPerSecond)
             .between(-100, 100)
             .when<&L::isHinge>(),
         property<&L::stiffness, L>("stiffness", "Stiffness", "How hard it pulls")
             .in(Unit::NewtonsPerMetre)
             .between(0, 1e6F)
             .when<&L::isSpring>(),
         property<&L::damping, L>("damping", "Damping", "How soon it comes to rest")
             .between(0, 1e4F)
             .when<&L::isSpring>(),
         property<&L::length, L>("length", "Length", "At rest").in(Unit::Metres).between(0, 1e4F).when<&L::isSpring>(),
         property<&L::enabled>("enabled", "Enabled", "Key it off to break the link")});
}

} // namespace inbetween
