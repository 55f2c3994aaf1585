#include "core/dynamics/elastic/hair.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

namespace inbetween {
namespace {

constexpr std::size_t hairPoints = GroomSettings::guidePoints;

/// The roots' frames, and the guides as they were combed.
struct PosedGroom {
    PosedGroom(const Groom& groom, const PlacedMesh& placed) {
        const std::vector<Vec3> scalp = placed.points();
        // A mirror turns the triangles' normals inward.
        const Vec3 side(1, 1, placed.world.linear().determinant() < 0 ? -1 : 1);
        for (const Follicle& root : groom.roots) {
            const Quat frame = root.frameOn(scalp);
            frames.push_back(frame.cast<double>());
            for (std::size_t point = 0; point < hairPoints; ++point) {
                requireTame(
                    points.emplace_back(root.placeOn(scalp) + frame * side.cwiseProduct(groom.shapes[points.size()])));
            }
        }
    }

    std::vector<Rods::Turn> frames;
    std::vector<Vec3> points;
};

} // namespace

HairSolver HairSolver::start(const SolverInput& input) {
    const PosedGroom posed(*input.groom, input.scalp);
    HairSolver hair{input.groom, input.scalp.points()};
    for (std::size_t first = 0; first < posed.frames.size(); first += bundleSize) {
        const std::size_t count = std::min(bundleSize, posed.frames.size() - first);
        std::vector<Vec3d> points(count * hairPoints);
        std::ranges::transform(std::span(posed.points).subspan(first * hairPoints, points.size()), points.begin(),
                               [](const Vec3& point) -> Vec3d { return point.cast<double>(); });
        hair.bundles.emplace_back(std::move(points), hairPoints, std::span(posed.frames).subspan(first, count));
    }
    return hair;
}

void HairSolver::step(const SolverInput& from, const SolverInput& to, float seconds) {
    if (to.scalp.mesh->points.size() != scalp.size()) {
        throw Error("The number of the mesh's points changes here, so it cannot be simulated further.");
    }
    const PosedGroom before(*groom, from.scalp);
    const PosedGroom after(*groom, to.scalp);
    scalp = to.scalp.points();
    const Obstacles obstacles(from.environment, to.environment, seconds);
    const HairSettings& settings = from.settings;
    const std::vector<EmbeddedPoint> riders = ridersOn(bundleSize * hairPoints);
    parallelFor(bundles.size(), 1, [&](std::size_t bundle) {
        Rods& rods = bundles[bundle];
        const std::size_t first = bundle * bundleSize;
        ElasticFrame frame(seconds, stepsWithin(seconds, 1.0 / 72, 16), 1.0 / 288, 64);
        frame.radius = static_cast<float>(rods.lengths[1] / 8);
        frame.friction = settings.friction;
        std::vector<EmbeddedPoint> skin;
        for (std::size_t point = 0; point < rods.masses.places.size(); ++point) {
            const auto along = static_cast<float>(point % hairPoints) / (hairPoints - 1);
            const float pin = along == 0 ? 1 : 0.8F * settings.hold * (1 - 0.7F * along);
            const std::size_t own = first * hairPoints + point;
            frame.ties.push_back(
                {riders[point], before.points[own].cast<double>(), after.points[own].cast<double>(), pin});
            if (point % hairPoints > 1) { // Those nearer the root are held clear by it.
                skin.push_back(riders[point]);
            }
        }
        frame.skin = skin;
        RodConstraints constraints(rods, settings, from.environment.forces, frame);
        for (std::size_t guide = first; guide < first + rods.count(); ++guide) {
            constraints.mounts.push_back({before.frames[guide], after.frames[guide]});
        }
        for (int tick = 0; tick < frame.ticks; ++tick) {
            frame.tick(tick, rods.masses, constraints, obstacles);
        }
    });
}

} // namespace inbetween
