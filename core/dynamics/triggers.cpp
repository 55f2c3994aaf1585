#include "core/dynamics/triggers.h"

#include "core/dynamics/obstacles.h"
#include "core/geometry/bvh.h"
#include "core/geometry/half_edges.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

PlacedMesh foreseenAfter(const PlacedMesh& before, const PlacedMesh& now) {
    PlacedMesh next{now.mesh, now.world * safeInverse(before.world) * now.world};
    if (now.mesh && before.mesh && before.mesh->points != now.mesh->points &&
        before.mesh->points.size() == now.mesh->points.size()) {
        std::vector<Vec3> points = now.mesh->points.copy();
        std::ranges::transform(points, before.mesh->points, points.begin(),
                               [](const Vec3& own, const Vec3& was) -> Vec3 { return 2 * own - was; });
        Mesh moved = *now.mesh;
        moved.points = Buffer(std::move(points));
        next.mesh = Shared(std::move(moved));
    }
    return next;
}

/// Whether a point or an edge of one mesh meets a face of another, as each goes from where it is to where it is
/// foreseen.
bool runsInto(const std::array<PlacedMesh, 2>& one, const std::array<PlacedMesh, 2>& other) {
    // Solvers keep things a little apart, and gravity adds to what is foreseen.
    constexpr float nearEnough = 0.02F;
    const std::vector<Vec3> starts = one[0].points();
    const std::vector<Vec3> ends = one[1].points();
    const Box box = boundsOf(starts).extend(boundsOf(ends));
    if (box.exteriorDistance(boundsOf(other[0].points()).extend(boundsOf(other[1].points()))) > nearEnough) {
        return false;
    }
    const Obstacles faces({{}, {{0, other[0]}}}, {{}, {{0, other[1]}}}, 1);
    for (std::size_t point = 0; point < ends.size(); ++point) {
        if (Vec3 end = ends[point]; faces.keepClear(starts[point], end, nearEnough, 0, 1)) {
            return true;
        }
    }
    return std::ranges::any_of(edgesOf(*one[1].mesh), [&](const Edge& edge) {
        Vec3 end = ends[edge.high];
        return faces.sweep(ends[edge.low], end, 0, 1, 1).has_value();
    });
}

bool isHappening(const TriggerSolver::Watch& before, const TriggerSolver::Watch& now) {
    if (!now.mover || !before.mover) {
        return now.isDue;
    }
    const std::array mover{*now.mover, foreseenAfter(*before.mover, *now.mover)};
    const std::array other{now.other, foreseenAfter(before.other, now.other)};
    if (now.other.mesh) {
        return runsInto(mover, other) || runsInto(other, mover);
    }
    const Vec3 start = safeInverse(other[0].world) * mover[0].world.translation();
    const Vec3 end = safeInverse(other[1].world) * mover[1].world.translation();
    const Box region(Vec3::Constant(-0.5F), Vec3::Constant(0.5F));
    return region.contains(end) || (end != start && entryInto(region, start, end - start).value_or(2) <= 1);
}

} // namespace

TriggerSolver TriggerSolver::start(const SolverInput& input) {
    TriggerSolver state;
    // What holds from the start has not happened.
    for (const Watch& watch : input.watches) {
        if (watch.mover && isHappening(watch, watch)) {
            state.holding.insert(watch.id);
        }
    }
    state.step(input, input, 0);
    return state;
}

void TriggerSolver::step(const SolverInput& from, const SolverInput& to, float /*seconds*/) {
    for (std::size_t index = 0; index < to.watches.size(); ++index) {
        const Watch& watch = to.watches[index];
        if (!watch.repeats && firings->contains(watch.id)) {
            continue;
        }
        if (!isHappening(from.watches[index], watch)) {
            holding.erase(watch.id);
        } else if (holding.insert(watch.id).second) {
            Firings more = *firings;
            more[watch.id].push_back(to.nextTime);
            firings = Shared(std::move(more));
        }
    }
}

} // namespace inbetween
