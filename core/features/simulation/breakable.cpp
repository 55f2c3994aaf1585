#include "core/features/simulation/breakable.h"

#include "core/base/error.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/rigid_body.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

/// From the object's own space to the world, for each fragment.
std::vector<Affine> placingsOfPieces(const RigidSolver& state, std::uint32_t id, std::size_t count) {
    const Trs& whole = state.bodies.at(id).placed;
    std::vector<Affine> placings(count, compose(whole));
    if (const auto wreck = state.wrecks.find(id); wreck != state.wrecks.end()) {
        for (const Wreck::Cluster& cluster : wreck->second.clusters) {
            const Affine world = compose({cluster.placing.place, cluster.placing.rotation, whole.scale});
            std::ranges::for_each(cluster.pieces, [&](Index piece) { placings[piece] = world; });
        }
    }
    return placings;
}

} // namespace

Geometry Breakable::remesh(const DeformContext& context) {
    if (!context.query.find<RigidBody>(context.object)) {
        throw Error("Only a rigid body can break.");
    }
    const Simulated<RigidBody> solved(context.query, context.object);
    const std::uint32_t id = context.object.value;
    if (!solved.hasMoved() || !solved.after->wrecks.contains(id)) {
        return {};
    }
    const Fragments& fragments = *solved.after->wrecks.at(id).fragments;
    const std::vector<Affine> before = placingsOfPieces(*solved.before, id, fragments.pieces.size());
    const std::vector<Affine> after = placingsOfPieces(*solved.after, id, fragments.pieces.size());
    const Affine toOwn = safeInverse(context.query.worldOf(context.object));
    std::vector<Vec3> points = fragments.whole.points.copy();
    std::vector<Vec3> normals = fragments.whole.normals.values.copy();
    Index point = 0;
    Index normal = 0;
    for (std::size_t index = 0; index < before.size(); ++index) {
        const Fragments::Piece& piece = fragments.pieces[index];
        const Affine placing = toOwn * mixed(before[index], after[index], solved.snapshot.share, points[point]);
        transformPoints(std::span(points).subspan(point, piece.pointEnd - point), placing);
        point = piece.pointEnd;
        for (const Mat3 turn = normalMatrix(placing.linear()); normal < piece.normalEnd; ++normal) {
            normals[normal] = (turn * normals[normal]).normalized();
        }
    }
    return withPoints(fragments.whole, std::move(points), std::move(normals));
}

Schema Breakable::describe() {
    using B = Breakable;
    return schema<B>(
        "breakable", "Breakable",
        {property<&B::strength, B>("strength", "Strength",
                                   "It breaks at a blow that would change its speed by this much")
             .in(Unit::MetresPerSecond)
             .between(0.05F, 1000),
         property<&B::pieces, B>("pieces", "Pieces", "How many it can break into").between(2, 500).unkeyed(),
         property<&B::focus, B>("focus", "Finer at the blow",
                                "The share of the pieces that crowd round where it is first hit")
             .between(0, 0.95F)
             .unkeyed(),
         property<&B::broken, B>("broken", "Broken", "Key it on to make every bond fail"),
         property<&B::burst, B>("burst", "Burst", "The speed at which the pieces then fly apart")
             .in(Unit::MetresPerSecond)
             .between(0, 100),
         insideSlotProperty<B>(),
         property<&B::seed, B>("seed", "Seed", "Each number gives another").between(0, 1e6F).unkeyed()});
}

} // namespace inbetween
