#include "core/dynamics/elastic/cloth.h"

#include "core/base/parallel.h"
#include "core/geometry/neighbour_grid.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

std::vector<Vec3d> inDoubles(std::span<const Vec3> points) {
    std::vector<Vec3d> places(points.size());
    std::ranges::transform(points, places.begin(), [](const Vec3& point) -> Vec3d { return point.cast<double>(); });
    return places;
}

class Fabric final : public Elastic {
public:
    /// `mobility` is 1 for a free point, and 0 for one that is held fast.
    Fabric(const ClothTopology& weave, const ClothSolver::SolverInput& input, std::vector<double> mobility, double step)
        : weave_(&weave), input_(&input), mobility_(std::move(mobility)),
          inertia_(input.settings.weight * weave.area / static_cast<double>(weave.rest.size()) / (step * step)) {}

    void beginTick(Masses& masses, double seconds) override {
        blow(masses, seconds);
        damp(masses, seconds);
        if (input_->settings.collidesWithItself) {
            findFolds(masses, seconds);
        }
    }

    [[gnu::flatten]] void relax(std::span<Vec3d> places) override {
        const ClothSettings& settings = input_->settings;
        const double sag = 10 * settings.weight * earthGravity / settings.stretch;
        for (const auto& [point, pin, length] : weave_->tethers) {
            const Vec3d arm = places[point] - places[pin];
            const double most = length * (1 + sag * length);
            if (const double squared = arm.squaredNorm(); squared > most * most) {
                places[point] -= mobility_[point] * (1 - most / std::sqrt(squared)) * arm;
            }
        }
        // Bend and shear are weak enough to be solved in alternate steps, each at twice its stiffness.
        bends_ = !bends_;
        if (bends_) {
            relaxRibs(places, 2 * 4e-3 * settings.bend / (weave_->edge * weave_->edge));
        } else {
            relaxThreads(places, weave_->shear, 2.0 * settings.shear);
        }
        // A sudden pull travels about one spring in each Gauss-Seidel pass, so high strain needs more passes.
        const double bearable = std::max(200.0 / settings.stretch, 0.012);
        for (int pass = 0; pass < mostPasses; ++pass) {
            if (relaxThreads(places, weave_->stretch, settings.stretch) < bearable) {
                break;
            }
        }
        for (const auto& [from, to, squaredLength] : folds_) {
            const Vec3d arm = places[from] - places[to];
            if (const double squared = arm.squaredNorm(); squared < squaredLength) {
                const Vec3d shift = 0.25 * (squaredLength - squared) / (squaredLength + squared) * arm;
                places[from] += mobility_[from] * shift;
                places[to] -= mobility_[to] * shift;
            }
        }
    }

private:
    static constexpr int mostPasses = 24;

    double softnessOf(double stiffness) const { return inertia_ / std::max(stiffness, 1e-9); }

    /// Gives about the largest strain that it took out.
    double relaxThreads(std::span<Vec3d> places, std::span<const ClothTopology::Thread> threads,
                        double stiffness) const {
        const double softness = softnessOf(stiffness);
        const std::span<const double> mobility = mobility_;
        double most = 0;
        for (const auto [from, to, squaredLength] : threads) {
            const double firstMobility = mobility[from];
            const double secondMobility = mobility[to];
            const Vec3d arm = places[from] - places[to];
            const double squared = arm.squaredNorm();
            // The first factor is the strain, to first order and with no square root.
            const double share =
                (squared - squaredLength) / ((squared + squaredLength) * (firstMobility + secondMobility + softness));
            places[from] -= firstMobility * share * arm;
            places[to] += secondMobility * share * arm;
            most = std::max(most, share * (firstMobility + secondMobility));
        }
        return most;
    }

    void relaxRibs(std::span<Vec3d> places, double stiffness) const {
        const double factor = 1 / (2 + softnessOf(stiffness));
        for (const auto& [middle, first, second, share, rise] : weave_->bend) {
            const Vec3d arm = places[middle] - (1 - share) * places[first] - share * places[second];
            const Vec3d shift = (rise > 0 ? 1 - rise / (arm.norm() + 1e-12) : 1) * factor * arm;
            places[middle] -= mobility_[middle] * shift;
            places[first] += mobility_[first] * (1 - share) * shift;
            places[second] += mobility_[second] * share * shift;
        }
    }

    /// Air presses across the cloth by the square of its speed, and rubs a little along it.
    void blow(Masses& masses, double seconds) const {
        std::vector<Vec3d> normals(masses.places.size(), Vec3d::Zero());
        for (const auto& [a, b, c] : weave_->triangles) {
            const Vec3d area = (masses.places[b] - masses.places[a]).cross(masses.places[c] - masses.places[a]);
            normals[a] += area;
            normals[b] += area;
            normals[c] += area;
        }
        const double pressure = 0.4 * input_->settings.air / input_->settings.weight * seconds;
        parallelFor(normals.size(), 1024, [&](std::size_t index) {
            const Push push = input_->environment.forces.at(masses.places[index].cast<float>());
            Vec3d& velocity = masses.velocities[index];
            velocity = push.advanced(velocity.cast<float>(), 0, static_cast<float>(seconds)).cast<double>();
            const Vec3d flow = push.wind.cast<double>() - velocity;
            const Vec3d normal = normals[index].normalized();
            const double across = pressure * std::abs(flow.dot(normal));
            const double along = 0.04 * pressure * flow.norm();
            velocity += across / (1 + across) * flow.dot(normal) * normal +
                        along / (1 + along) * (flow - flow.dot(normal) * normal);
        });
    }

    /// Neighbours share their velocities, which keeps the momentum of the whole.
    void damp(Masses& masses, double seconds) const {
        const double share = 0.5 * (1 - std::exp(-200 * input_->settings.damping * seconds));
        for (const ClothTopology::Thread& thread : weave_->stretch) {
            const Vec3d shift = share * (masses.velocities[thread.from] - masses.velocities[thread.to]);
            masses.velocities[thread.from] -= mobility_[thread.from] * shift;
            masses.velocities[thread.to] += mobility_[thread.to] * shift;
        }
    }

    /// Broad phase of self-collision: the pairs that may touch in a tick. Points are spheres too large to pass between
    /// others.
    void findFolds(const Masses& masses, double seconds) {
        constexpr std::size_t mostNear = 12;
        const auto gap = static_cast<float>(0.9 * weave_->edge);
        std::vector<Vec3> ahead(masses.places.size());
        for (std::size_t index = 0; index < ahead.size(); ++index) {
            ahead[index] = (masses.places[index] + seconds / 2 * masses.velocities[index]).cast<float>();
            requireTame(ahead[index]);
        }
        const NeighbourGrid grid(ahead, 1.35F * gap);
        folds_.clear();
        for (Index own = 0; own < ahead.size(); ++own) {
            const std::size_t first = folds_.size();
            grid.forEachNear(ahead[own], [&](Index other) {
                if (other > own && (weave_->rest[own] - weave_->rest[other]).squaredNorm() > 2 * gap * gap) {
                    folds_.push_back({own, other, gap * gap});
                }
                return folds_.size() < first + mostNear;
            });
        }
    }

    const ClothTopology* weave_;
    const ClothSolver::SolverInput* input_;
    std::vector<double> mobility_;
    double inertia_; ///< A point's mass over the square of the step.
    std::vector<ClothTopology::Thread> folds_;

    bool bends_ = false;
};

class ClothStepper final : public FrameStepper {
public:
    ClothStepper(ClothSolver& cloth, const ClothSolver::SolverInput& from, std::array<std::vector<Vec3>, 2> targets,
                 float seconds, int ticks)
        : cloth_(&cloth), from_(&from), targets_(std::move(targets)), frame_(seconds, ticks, 1, 1) {
        prepare();
    }

    void tick(int index, const Obstacles& obstacles) override {
        Masses& masses = cloth_->masses;
        frame_.skin = obstacles.isEmpty() ? std::span<const EmbeddedPoint>() : riders_;
        masses.twins.resize(std::min(masses.twins.size(), frame_.skin.size()));
        frame_.tick(index, masses, *fabric_, obstacles);
        if (cloth_->torn.mesh && from_->tearsAt && cloth_->torn.tear(*cloth_->weave, masses, *from_->tearsAt)) {
            cloth_->weave = Shared(ClothTopology(*cloth_->torn.mesh, cloth_->torn.mesh->points.copy(), {}));
            prepare();
        }
    }

private:
    void prepare() {
        const ClothTopology& weave = *cloth_->weave;
        const ClothSettings& settings = from_->settings;
        // One pass leaves a thread stretched by the fall, during a step, of all the points that hang from it.
        const double longestStep = weave.edge * std::sqrt(0.006 / (earthGravity * weave.span)) / settings.quality;
        frame_ = {static_cast<float>(frame_.seconds), frame_.ticks, std::min(longestStep, 0.002),
                  static_cast<int>(200 * settings.quality)};
        riders_ = ridersOn(weave.rest.size());
        std::vector<double> mobility(riders_.size());
        for (Index point = 0; point < riders_.size(); ++point) {
            const Index origin = cloth_->torn.originOf(point);
            const float pin = from_->pinOf(origin, settings);
            mobility[point] = pin >= heldFast ? 0 : 1;
            if (pin > 0) {
                frame_.ties.push_back(
                    {riders_[point], targets_[0][origin].cast<double>(), targets_[1][origin].cast<double>(), pin});
            }
        }
        frame_.radius = settings.thickness;
        frame_.friction = settings.friction;
        frame_.mass = settings.weight * weave.area / static_cast<double>(riders_.size());
        fabric_ = std::make_unique<Fabric>(weave, *from_, std::move(mobility), frame_.step());
    }

    ClothSolver* cloth_;
    const ClothSolver::SolverInput* from_;
    std::array<std::vector<Vec3>, 2> targets_;
    ElasticFrame frame_;
    std::vector<EmbeddedPoint> riders_;
    std::unique_ptr<Fabric> fabric_;
};

} // namespace

ClothSolver ClothSolver::start(const SolverInput& input) {
    // Tethers would bear the load that is to tear it, and would hold its pieces.
    const Shared weave(ClothTopology(*input.shape.mesh, input.shape.points(),
                                     input.tearsAt ? std::span<const float>() : input.pins.span()));
    return {weave,
            {inDoubles(weave->rest), std::vector<Vec3d>(weave->rest.size(), Vec3d::Zero())},
            input.tearsAt ? TornSheet(*input.shape.mesh, weave->rest) : TornSheet()};
}

std::unique_ptr<FrameStepper> ClothSolver::begin(const SolverInput& from, const SolverInput& to, float seconds,
                                                 int ticks) {
    std::array<std::vector<Vec3>, 2> targets = targetsOf(from, to, pointCount());
    if (from.settings.enabled) {
        return std::make_unique<ClothStepper>(*this, from, std::move(targets), seconds, ticks);
    }
    std::vector<Vec3d> places(masses.places.size());
    for (Index point = 0; point < places.size(); ++point) {
        places[point] = targets[1][torn.originOf(point)].cast<double>();
    }
    masses.lead(places, seconds);
    return nullptr;
}

} // namespace inbetween
