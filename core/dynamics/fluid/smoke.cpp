#include "core/dynamics/fluid/smoke.h"

#include "core/base/error.h"
#include "core/dynamics/fluid/poisson.h"
#include "core/geometry/measures.h"
#include "core/math/nearest.h"

namespace inbetween {
namespace {

using GridCell = PaddedGrid::Cell;

template <class Visit>
void forEachCellIn(const SmokeSolver& smoke, const Box& box, const Visit& visit) {
    const auto inGrid = [&](const Vec3& place) -> Eigen::Array3f {
        return ((place - smoke.origin) / smoke.cell).array().max(0).min(smoke.grid.counts.cast<float>() + 1);
    };
    const GridCell first = Eigen::Array3f(inGrid(box.min()).ceil()).cast<int>().max(1);
    const GridCell last = Eigen::Array3f(inGrid(box.max()).floor()).cast<int>().min(smoke.grid.counts);
    for (GridCell at = first; at.z() <= last.z(); ++at.z()) {
        for (at.y() = first.y(); at.y() <= last.y(); ++at.y()) {
            for (at.x() = first.x(); at.x() <= last.x(); ++at.x()) {
                visit(smoke.grid.numberOf(at), smoke.placeOf(at));
            }
        }
    }
}

/// Calls `visit(number, triangle's points)` on the cells whose middles are within a reach of each triangle.
template <class Visit>
void forEachCellNear(const SmokeSolver& smoke, const PlacedMesh& shape, float reach, const Visit& visit) {
    const std::vector<Vec3> points = shape.points();
    for (const Triangle& triangle : shape.mesh->triangles) {
        const std::array<Index, 3> own = pointsOfTriangle(*shape.mesh, triangle);
        const std::array corners{points[own[0]], points[own[1]], points[own[2]]};
        const std::array<Vec3d, 3> exact{corners[0].cast<double>(), corners[1].cast<double>(),
                                         corners[2].cast<double>()};
        const Vec3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
        const Box box = boundsOf(corners);
        forEachCellIn(smoke, {box.min().array() - reach, box.max().array() + reach},
                      [&](int number, const Vec3& place) {
                          if (std::abs(normal.dot(place - corners[0])) <= reach &&
                              (nearestOnTriangle(exact, place.cast<double>()).cast<float>() - place).norm() <= reach) {
                              visit(number, own);
                          }
                      });
    }
}

/// The cells that barriers pass through or shut in.
struct SolidCells {
    SolidCells(const SmokeSolver& smoke, const Environment& from, const Environment& to, float seconds)
        : isOpen(smoke.grid.size(), 1) {
        for (const Barrier& barrier : to.barriers) {
            const auto earlier = std::ranges::find(from.barriers, barrier.id, &Barrier::id);
            const bool isKnown = earlier != from.barriers.end() &&
                                 earlier->shape.mesh->points.size() == barrier.shape.mesh->points.size();
            const PlacedMesh& before = isKnown ? earlier->shape : barrier.shape;
            // No two neighbours then lie on opposite sides of a triangle.
            forEachCellNear(smoke, barrier.shape, 0.51F * smoke.cell,
                            [&](int number, const std::array<Index, 3>& points) {
                                isOpen[number] = 0;
                                const Vec3 travel = barrier.shape.world * barrier.shape.mesh->points[points[0]] -
                                                    before.world * before.mesh->points[points[0]];
                                if (!travel.isZero(0)) {
                                    velocities[number] = travel / (smoke.cell * seconds);
                                }
                            });
        }
        if (!to.barriers.empty()) {
            closePockets(smoke.grid);
        }
    }

    void closePockets(const PaddedGrid& grid) {
        std::vector<float> reached(grid.size(), 1);
        grid.forEachCell([&](int number, const GridCell&) { reached[number] = 0; });
        const auto spread = [&](int number) {
            const auto [row, slab] = std::pair(grid.strides.y(), grid.strides.z());
            const float near = reached[number - 1] + reached[number + 1] + reached[number - row] +
                               reached[number + row] + reached[number - slab] + reached[number + slab];
            return reached[number] < isOpen[number] && near > 0 && (reached[number] = 1) > 0;
        };
        const int first = grid.numberOf({1, 1, 1});
        const int last = grid.numberOf(grid.counts);
        for (bool isGrowing = true; std::exchange(isGrowing, false);) {
            for (int step = 0; step <= last - first; ++step) {
                isGrowing = spread(first + step) || isGrowing;
                isGrowing = spread(last - step) || isGrowing;
            }
        }
        isOpen = std::move(reached);
    }

    float flowOf(int number, int axis) const {
        const auto found = velocities.find(number);
        return found == velocities.end() ? 0 : found->second[axis];
    }

    std::vector<float> isOpen;
    std::unordered_map<int, Vec3> velocities; ///< Of those that move.
};

std::vector<Vec4> flowAtMiddles(const SmokeSolver& smoke) {
    std::vector<Vec4> middles(smoke.grid.size(), Vec4::Zero());
    smoke.grid.forEachCell([&](int number, const GridCell&) {
        const auto mean = [&](int axis) {
            return (smoke.flow[axis][number] + smoke.flow[axis][number + smoke.grid.strides[axis]]) / 2;
        };
        middles[number] = {mean(0), mean(1), mean(2), 0};
    });
    return middles;
}

/// Semi-Lagrangian, along paths found by the midpoint rule. What the air holds is then corrected by MacCormack's method
/// (Selle and others 2008), which keeps wisps from blurring.
void advect(SmokeSolver& smoke, float seconds) {
    const PaddedGrid& grid = smoke.grid;
    const std::vector<Vec4> middles = flowAtMiddles(smoke);
    std::vector<Vec4> travels(grid.size(), Vec4::Zero());
    std::vector<Vec4> ahead(grid.size(), Vec4::Zero());
    grid.forEachCell([&](int number, const GridCell& cell) {
        const Vec3 place = cell.cast<float>();
        travels[number] = seconds * grid.sample(middles.data(), place - seconds / 2 * middles[number].head<3>(), 0);
        ahead[number] = grid.sample(smoke.contents.data(), place - travels[number].head<3>());
    });
    grid.forEachCell([&](int number, const GridCell& cell) {
        Vec4& own = smoke.contents[number];
        if (ahead[number].sum() < 1e-4F) {
            own.setZero();
            return;
        }
        const Vec4 back = grid.sample(ahead.data(), cell.cast<float>().matrix() + travels[number].head<3>());
        // The correction is limited, or it would ring at sharp edges.
        own = ahead[number] + ((own - back) / 2).cwiseMax(-0.6F * ahead[number]).cwiseMin(0.25F * ahead[number]);
    });
    std::array<std::vector<float>, 3> moved = smoke.flow;
    grid.forEachCell([&](int number, const GridCell& cell) {
        for (int axis = 0; axis < 3; ++axis) {
            const Vec4 travel = (travels[number] + travels[number - (cell[axis] > 1 ? grid.strides[axis] : 0)]) / 2;
            moved[axis][number] =
                grid.sample(smoke.flow[axis].data(), cell.cast<float>().matrix() - travel.head<3>(), 0);
            if (cell[axis] == grid.counts[axis]) {
                moved[axis][number + grid.strides[axis]] = moved[axis][number];
            }
        }
    });
    smoke.flow = std::move(moved);
}

void feed(SmokeSolver& smoke, const SmokeSolver::Source& source, double time, float seconds) {
    const SmokeSourceSettings& settings = source.settings;
    const Vec3 centre = source.shape.world.translation();
    const float radius = std::max(settings.radius, smoke.cell);
    std::map<int, float> shares;
    if (source.shape.mesh) {
        forEachCellNear(smoke, source.shape, 1.6F * smoke.cell,
                        [&](int number, const std::array<Index, 3>&) { shares[number] = 1; });
    } else {
        requireTame(centre);
        forEachCellIn(smoke, {centre.array() - radius, centre.array() + radius}, [&](int number, const Vec3& place) {
            shares[number] = fadeOut(3 * (place - centre).norm() / radius - 2);
        });
    }
    const Vec3 jet = settings.speed / smoke.cell * source.shape.world.linear().col(1).normalized();
    const Vec4 given(settings.smoke, settings.fuel, settings.heat, 0);
    const float rate = settings.smoke + settings.fuel > 0 ? 1 - std::exp(-30 * seconds) : 0;
    for (const auto& [number, share] : shares) {
        const GridCell& strides = smoke.grid.strides;
        const Vec3 place =
            smoke.placeOf({number % strides.y(), number % strides.z() / strides.y(), number / strides.z()});
        // An even source would give a smooth column, so it flickers.
        const Vec3 eddies = eddiesAt(2.5F * place / radius, 3 * time, 0);
        const float weight = rate * share * fadeOut(0.5F + 1.2F * eddies.y());
        smoke.contents[number] += weight * (given - smoke.contents[number]).cwiseMax(0);
        for (int axis = 0; axis < 3; ++axis) {
            float& flow = smoke.flow[axis][number];
            flow += weight / 2 * (jet[axis] + 2 * radius / smoke.cell * eddies[axis] - flow);
        }
    }
}

void burn(SmokeSolver& smoke, const SmokeSettings& settings, std::span<const float> isOpen, float seconds) {
    const Vec4 kept = (-seconds * Eigen::Array4f(settings.fading, 0, settings.cooling, 0)).exp();
    smoke.grid.forEachCell([&](int number, const GridCell&) {
        Vec4& own = smoke.contents[number];
        const float burnt =
            std::min(own[SmokeSolver::Flame], settings.burning * seconds * (0.3F + 0.7F * own[SmokeSolver::Flame]));
        own = isOpen[number] * (own.cwiseProduct(kept) + burnt * Vec4(settings.soot, -1, 0, 0));
        own[SmokeSolver::Heat] = std::max(own[SmokeSolver::Heat], 2 * own[SmokeSolver::Flame]);
    });
}

/// The curl in each cell, and its length.
std::vector<Vec4> vorticityOf(const PaddedGrid& grid, std::span<const Vec4> middles) {
    std::vector<Vec4> curls(grid.size(), Vec4::Zero());
    grid.forEachCell([&](int number, const GridCell& cell) {
        if ((cell > 1).all() && (cell < grid.counts).all()) {
            const auto slope = [&](int axis) -> Vec4 {
                return (middles[number + grid.strides[axis]] - middles[number - grid.strides[axis]]) / 2;
            };
            const Vec3 curl(slope(1).z() - slope(2).y(), slope(2).x() - slope(0).z(), slope(0).y() - slope(1).x());
            curls[number] << curl, curl.norm();
        }
    });
    return curls;
}

/// Buoyancy, vorticity confinement, and the other forces, which are sampled once for each block of eight cells.
void stir(SmokeSolver& smoke, const SmokeSolver::SolverInput& input, float seconds) {
    const PaddedGrid& grid = smoke.grid;
    Forces gravity = input.environment.forces;
    Forces others = gravity;
    std::erase_if(gravity.all, [](const Force& own) { return own.settings.kind != ForceKind::Gravity; });
    std::erase_if(others.all, [](const Force& own) { return own.settings.kind == ForceKind::Gravity; });
    const Vec3 lift = -input.settings.rise / smoke.cell * gravity.at(smoke.placeOf(grid.counts / 2)).acceleration;
    const PaddedGrid blocks((grid.counts + 1) / 2);
    std::vector<Push> pushes(blocks.size());
    blocks.forEachCell(
        [&](int number, const GridCell& block) { pushes[number] = others.at(smoke.placeOf(2 * block)); });

    std::vector<Vec4> changes = flowAtMiddles(smoke);
    const std::vector<Vec4> curls = vorticityOf(grid, changes);
    grid.forEachCell([&](int number, const GridCell& cell) {
        const auto slope = [&](int axis) {
            return curls[number + grid.strides[axis]].w() - curls[number - grid.strides[axis]].w();
        };
        const Vec3 inward(slope(0), slope(1), slope(2));
        const Vec4& own = smoke.contents[number];
        const Push& push = pushes[blocks.numberOf((cell + 1).shiftRight<1>())];
        const Vec3 velocity = changes[number].head<3>();
        const float thickness = std::min(10 * own.sum(), 1.0F);
        const Vec3 acceleration =
            (own[SmokeSolver::Heat] - 0.1F * own[SmokeSolver::Soot]) * lift +
            thickness / smoke.cell * push.acceleration +
            thickness * 8 * input.settings.swirl / (inward.norm() + 1e-6F) * inward.cross(curls[number].head<3>());
        changes[number].head<3>() = seconds * acceleration +
                                    std::min(3 * seconds, 1.0F) * (push.wind / smoke.cell - push.windiness * velocity) -
                                    std::min((push.drag + 0.1F) * seconds, 0.5F) * velocity;
    });
    grid.forEachCell([&](int number, const GridCell& cell) {
        for (int axis = 0; axis < 3; ++axis) {
            const int stride = grid.strides[axis];
            smoke.flow[axis][number] +=
                (changes[number][axis] + changes[number - (cell[axis] > 1 ? stride : 0)][axis]) / 2;
            if (cell[axis] == grid.counts[axis]) {
                smoke.flow[axis][number + stride] += changes[number][axis];
            }
        }
    });
}

/// Calls `visit(flow, axis, cell above, cell below)` on each face of the block's cells.
template <class Visit>
void forEachFace(SmokeSolver& smoke, const Visit& visit) {
    smoke.grid.forEachCell(
        [&](int number, const GridCell& cell) {
            const int outside = static_cast<int>((cell > smoke.grid.counts).count());
            for (int axis = 0; axis < 3; ++axis) {
                if (outside == 0 || (outside == 1 && cell[axis] > smoke.grid.counts[axis])) {
                    visit(smoke.flow[axis][number], axis, number, number - smoke.grid.strides[axis]);
                }
            }
        },
        1);
}

void project(SmokeSolver& smoke, const SolidCells& solids) {
    const std::vector<float>& isOpen = solids.isOpen;
    forEachFace(smoke, [&](float& flow, int axis, int above, int below) {
        if (isOpen[above] * isOpen[below] == 0) {
            flow = solids.flowOf(isOpen[above] == 0 ? above : below, axis);
        }
    });
    std::vector<float> inflow(smoke.grid.size());
    smoke.grid.forEachCell([&](int number, const GridCell&) {
        inflow[number] = -isOpen[number] * smoke.divergenceAt(number);
        smoke.pressure[number] *= isOpen[number];
    });
    float fastest = 1e-3F;
    for (const std::vector<float>& own : smoke.flow) {
        const auto speeds = Eigen::ArrayXf::Map(own.data(), std::ssize(own)).abs();
        requireTame(Vec3(speeds.mean(), speeds.maxCoeff(), 0) * smoke.cell);
        fastest = std::max(fastest, speeds.maxCoeff());
    }
    PoissonSolver(smoke.grid, isOpen).solve(smoke.pressure, std::move(inflow), 3e-4F * fastest);
    forEachFace(smoke, [&](float& flow, int, int above, int below) {
        flow -= isOpen[above] * isOpen[below] * (smoke.pressure[above] - smoke.pressure[below]);
    });
}

} // namespace

SmokeSolver SmokeSolver::start(const SolverInput& input) {
    requireTame(input.box.min().cwiseAbs() + input.box.max().cwiseAbs());
    const float cell = std::max(input.box.sizes().maxCoeff(), 1e-3F) / static_cast<float>(input.settings.cells);
    const GridCell counts = (input.box.sizes() / cell).array().round().max(4).cast<int>();
    if (counts.prod() > SmokeSettings::mostCells) {
        throw Error("The smoke would need %1 cells, and the limit is %2. Lower Cells, or narrow its box.",
                    counts.prod(), SmokeSettings::mostCells);
    }
    SmokeSolver smoke{PaddedGrid(counts), input.box.center() - cell / 2 * (counts + 1).cast<float>().matrix(), cell};
    smoke.pressure.resize(smoke.grid.size());
    smoke.flow.fill(smoke.pressure);
    smoke.contents.resize(smoke.grid.size(), Vec4::Zero());
    return smoke;
}

void SmokeSolver::step(const SolverInput& from, const SolverInput& to, float seconds) {
    const SolidCells solids(*this, from.environment, to.environment, seconds);
    const int steps = stepsWithin(seconds, 1.0 / 23, 8);
    const float length = seconds / static_cast<float>(steps);
    for (int taken = 0; taken < steps; ++taken) {
        advect(*this, length);
        for (const Source& source : to.sources) {
            feed(*this, source, to.environment.forces.time, length);
        }
        burn(*this, from.settings, solids.isOpen, length);
        stir(*this, from, length);
        project(*this, solids);
    }
}

} // namespace inbetween
