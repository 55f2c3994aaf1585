#include "core/features/simulation/rope_body.h"

#include "core/features/simulation/collider.h"
#include "core/features/simulation/rod_properties.h"
#include "core/features/simulation/solver_input_reader.h"
#include "core/math/affine.h"
#include "core/procedural/loft.h"

namespace inbetween {
namespace {

constexpr int ropeSides = 8;

Vec3 aroundRope(int side) {
    const float angle = 2 * pi * static_cast<float>(side) / ropeSides;
    return {std::cos(angle), std::sin(angle), 0};
}

} // namespace

RopeSolver::SolverInput Rope::input(SolverInputReader& reader, ObjectId object) {
    const Rope& rope = *reader.settingsOf<Rope>(object);
    RopeSolver::SolverInput input{reader.environmentOf(object), rope, reader.worldOf(object)};
    if (rope.end) {
        input.end = reader.worldOf(rope.end);
        input.endId = reader.isHosting() && reader.settingsOf<RigidBody>(rope.end) ? rope.end.value : 0;
    }
    // It could never get clear of what it is tied inside.
    std::erase_if(input.environment.barriers, [&](const Barrier& barrier) {
        return barrier.id == rope.end.value || barrier.id == reader.parentOf(object).value;
    });
    return input;
}

Geometry Rope::produce(const DeformContext& context) const {
    const Simulated<Rope> solved(context.query, context.object);
    if (!solved.before) {
        return {};
    }
    const auto rings = static_cast<int>(solved.before->rods.pointsEach);
    // A straight tube, whose points say which ring and side they are.
    const auto tube = context.cache.get(Fingerprint().add('r').add(rings), [&] {
        return Loft{ropeSides, rings, true, false, true, radians(60)}.mesh(
            [](int side, int ring) -> Vec3 { return aroundRope(side) + ring * Vec3::UnitZ(); });
    });
    const Affine world = context.query.worldOf(context.object);
    const Vec3 size(radius, std::copysign(radius, world.linear().determinant()), 0);
    std::vector<Vec3> points = tube->points.copy();
    for (Vec3& point : points) {
        const auto placeIn = [&, ring = static_cast<std::size_t>(std::lround(point.z()))](const Rods& rods) -> Vec3 {
            const Rods::Turn& next = rods.frames[std::min(ring + 1, rods.pointsEach - 1)];
            return rods.masses.places[ring].cast<float>() +
                   (ring == 0 ? next : rods.frames[ring].slerp(0.5, next)).cast<float>() * size.cwiseProduct(point);
        };
        point = solved.between(placeIn(solved.before->rods), placeIn(solved.after->rods));
    }
    transformPoints(points, safeInverse(world));
    return withPoints(*tube, std::move(points));
}

Wires Rope::outline(const FeatureContext&) {
    Wires wires;
    wires.addBall(0.06F);
    return wires;
}

Schema Rope::describe() {
    using R = Rope;
    return schema<R>(
        "rope", "Rope",
        withRodProperties<R>(
            {property<&R::end>("end", "Far end",
                               "What holds it, or a rigid body that hangs from it. With none, it is loose"),
             property<&R::length, R>("length", "Length", "It is never less than the way between its ends at the start")
                 .in(Unit::Metres)
                 .between(0.01F, 1000)
                 .unkeyed(),
             property<&R::radius, R>("radius", "Radius", "Half its thickness").in(Unit::Metres).between(1e-3F, 1),
             property<&R::segments, R>("segments", "Segments", "More bend more tightly, and take longer")
                 .between(2, 1000)
                 .unkeyed(),
             property<&R::weight, R>("weight", "Weight", "Of each metre").in(Unit::Kilograms).between(1e-3F, 1000),
             frictionProperty<R>(), pushesBackProperty<R>()}));
}

} // namespace inbetween
