#include "core/dynamics/elastic/voxel_body.h"

#include "core/geometry/neighbour_grid.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

using VoxelNodes = std::array<Index, 8>;

Vec3d middleOfVoxel(const VoxelNodes& nodes, std::span<const Vec3d> places) {
    Vec3d sum = Vec3d::Zero();
    std::ranges::for_each(nodes, [&](Index node) { sum += places[node]; });
    return sum / 8;
}

/// The mean of its four edges along each axis.
Eigen::Matrix3d edgesOfVoxel(const VoxelNodes& nodes, std::span<const Vec3d> places) {
    const auto at = [&](std::size_t corner) -> const Vec3d& { return places[nodes[corner]]; };
    Eigen::Matrix3d edges;
    edges.col(0) = at(1) - at(0) + at(3) - at(2) + at(5) - at(4) + at(7) - at(6);
    edges.col(1) = at(2) - at(0) + at(3) - at(1) + at(6) - at(4) + at(7) - at(5);
    edges.col(2) = at(4) - at(0) + at(5) - at(1) + at(6) - at(2) + at(7) - at(3);
    return edges / 4;
}

/// The rotation of a deformation gradient, by two steps of Higham's iteration. One that is crushed flat has none, and
/// gives that of its first two axes.
Eigen::Matrix3d rotationIn(Eigen::Matrix3d gradient, double volume) {
    if (volume > 0.05) {
        gradient = (gradient + gradient.inverse().transpose()) / 2;
        return (gradient + gradient.inverse().transpose()) / 2;
    }
    gradient.col(0).normalize();
    gradient.col(2) = gradient.col(0).cross(gradient.col(1)).normalized();
    gradient.col(1) = gradient.col(2).cross(gradient.col(0));
    return gradient;
}

class VoxelFlesh final : public Elastic {
public:
    VoxelFlesh(const VoxelBodySolver& body, const VoxelBodySolver::SolverInput& input, double step)
        : body_(&body), input_(&input), inverseRest_(body.filling->edges.inverse()) {
        // The square of the share of a cell that a shear wave crosses in a step.
        const double courant =
            input.settings.firmness * earthGravity * body.filling->span * std::pow(step / body.filling->cell, 2);
        shear_ = std::min(courant, 0.5);
        bulk_ = std::min(15 * courant, 0.5);
    }

    void beginTick(Masses& masses, double seconds) override {
        masses.accelerate(input_->environment.forces, seconds);
        const double share = 1 - std::exp(-60 * input_->settings.damping * seconds);
        for (const VoxelNodes& nodes : body_->mesh->nodesOf) {
            for (std::size_t corner = 0; corner < 4; ++corner) {
                const Index from = nodes[corner];
                const Index to = nodes[7 - corner];
                const Vec3d arm = (masses.places[from] - masses.places[to]).normalized();
                const Vec3d shift = share / 2 * arm.dot(masses.velocities[from] - masses.velocities[to]) * arm;
                masses.velocities[from] -= shift;
                masses.velocities[to] += shift;
            }
        }
        if (!body_->cuts.empty()) {
            findPairs(masses);
        }
    }

    [[gnu::flatten]] void relax(std::span<Vec3d> places) override {
        const Eigen::Matrix3d& rest = body_->filling->edges;
        for (const VoxelNodes& nodes : body_->mesh->nodesOf) {
            const Eigen::Matrix3d gradient = edgesOfVoxel(nodes, places) * inverseRest_;
            const double volume = gradient.determinant();
            const Eigen::Matrix3d turn = rotationIn(gradient, volume);
            // The goal lies further off where the volume is wrong, so that one pull serves both.
            const double swell = 1 + bulk_ / shear_ * std::clamp(1 - volume, -1.0, 1.0) / 3;
            const Eigen::Matrix3d half = swell / 2 * turn * rest;
            const Vec3d middle = middleOfVoxel(nodes, places);
            for (unsigned corner = 0; corner < 8; ++corner) {
                const auto arm = [&](unsigned axis) -> Vec3d {
                    return ((corner >> axis & 1U) == 0 ? -1 : 1) * half.col(axis);
                };
                places[nodes[corner]] += shear_ * (middle + arm(0) + arm(1) + arm(2) - places[nodes[corner]]);
            }
        }
        for (const auto& [first, second, distance] : pairs_) {
            const Vec3d arm = middleOfVoxel(*first, places) - middleOfVoxel(*second, places);
            if (const double squared = arm.squaredNorm(); squared < distance * distance) {
                const Vec3d shift = shear_ / 2 * (distance / std::sqrt(squared + 1e-30) - 1) * arm;
                std::ranges::for_each(*first, [&](Index node) { places[node] += shift; });
                std::ranges::for_each(*second, [&](Index node) { places[node] -= shift; });
            }
        }
    }

private:
    struct Pair {
        const VoxelNodes* first;
        const VoxelNodes* second;
        double distance;
    };

    /// Voxels are balls to those of other pieces, and to those that they were cut from.
    void findPairs(const Masses& masses) {
        const VoxelMesh& mesh = *body_->mesh;
        const VoxelFilling& filling = *body_->filling;
        const double distance = filling.edges.colwise().norm().maxCoeff() * (1 + input_->settings.gap);
        std::vector<Vec3> middles;
        middles.reserve(mesh.exposed.size());
        for (const Index voxel : mesh.exposed) {
            requireTame(middles.emplace_back(middleOfVoxel(mesh.nodesOf[voxel], masses.places).cast<float>()));
        }
        pairs_.clear();
        const NeighbourGrid grid(middles, static_cast<float>(1.2 * distance));
        for (Index own = 0; own < middles.size(); ++own) {
            grid.forEachNear(middles[own], [&, first = mesh.exposed[own]](Index other) {
                if (const Index second = mesh.exposed[other];
                    other > own && mesh.pieces[first] != mesh.pieces[second]) {
                    pairs_.push_back({&mesh.nodesOf[first], &mesh.nodesOf[second], distance});
                }
                return true;
            });
        }
        for (const auto& [link, cut] : body_->cuts) {
            if (const Index above = filling.neighbours[link.first][2 * link.second + 1];
                mesh.pieces[link.first] == mesh.pieces[above]) {
                pairs_.push_back({&mesh.nodesOf[link.first], &mesh.nodesOf[above], distance});
            }
        }
    }

    const VoxelBodySolver* body_;
    const VoxelBodySolver::SolverInput* input_;
    Eigen::Matrix3d inverseRest_;
    double shear_;
    double bulk_;
    std::vector<Pair> pairs_;
};

/// Of a plane's normal in the world, at a voxel.
Vec3d normalAtRest(const VoxelBodySolver& body, Index voxel, const Vec3& normal) {
    const Eigen::Matrix3d gradient =
        edgesOfVoxel(body.mesh->nodesOf[voxel], body.masses.places) * body.filling->edges.inverse();
    return (gradient.transpose() * normal.cast<double>()).normalized();
}

/// A blade that passes through its own cut again finds each voxel on the side where it left it.
std::int8_t sideOfBlade(const VoxelBodySolver& body, Index voxel, float height, const Vec3& normal) {
    const VoxelFilling& filling = *body.filling;
    for (int side = 0; side < 6 && std::abs(height) < filling.cell; ++side) {
        const auto cut = body.cuts.find({side % 2 == 0 ? filling.neighbours[voxel][side] : voxel, side / 2});
        if (const double agreement =
                cut == body.cuts.end() ? 0 : cut->second.normal.dot(normalAtRest(body, voxel, normal));
            std::abs(agreement) > 0.9) {
            return agreement * cut->second.normal.dot(filling.centreOf(voxel) - cut->second.point) < 0 ? -1 : 1;
        }
    }
    return height < 0 ? -1 : 1;
}

/// Cuts the links that run through a blade. A voxel keeps its side for as long as the blade is near, or else one that
/// wobbled across it would be cut off as a crumb.
void cutLinks(VoxelBodySolver& body, std::span<const Vec3> middles, const VoxelBodySolver::Blade& blade) {
    const VoxelFilling& filling = *body.filling;
    const Vec3 scale = blade.world.linear().colwise().norm();
    const Vec3 half = blade.box.sizes().cwiseProduct(scale) / 2;
    int across = 0;
    half.minCoeff(&across);
    const Affine toBlade = Eigen::Scaling(scale) * Eigen::Translation3f(-blade.box.center()) * safeInverse(blade.world);
    const auto reach = static_cast<float>(2 * filling.cell);
    const auto isWithin = [&](const Vec3& place, float margin) {
        Vec3 beyond = place.cwiseAbs() - half;
        beyond[across] = std::abs(place[across]) - reach;
        return beyond.maxCoeff() <= margin;
    };
    const Vec3 normal = toBlade.linear().row(across);
    std::vector<Vec3> places(middles.begin(), middles.end());
    transformPoints(places, toBlade);
    for (Index voxel = 0; voxel < places.size(); ++voxel) {
        if (std::int8_t& side = body.sides[voxel]; !isWithin(places[voxel], reach)) {
            side = 0;
        } else if (side == 0) {
            side = sideOfBlade(body, voxel, places[voxel][across], normal);
        }
    }
    for (Index voxel = 0; voxel < places.size(); ++voxel) {
        for (int axis = 0; axis < 3 && body.sides[voxel] != 0; ++axis) {
            const Index above = filling.neighbours[voxel][2 * axis + 1];
            if (above == VoxelFilling::none || body.sides[above] != -body.sides[voxel] ||
                !isWithin((places[voxel] + places[above]) / 2, 0)) {
                continue;
            }
            const float height = places[voxel][across];
            const double share = std::abs(height) / (std::abs(height) + std::abs(places[above][across]) + 1e-12);
            const Vec3d point = filling.centreOf(voxel) + std::clamp(share, 0.01, 0.99) * filling.edges.col(axis);
            body.cuts.try_emplace({voxel, axis}, LinkCut{point, normalAtRest(body, voxel, normal)});
        }
    }
}

void sweepBlade(VoxelBodySolver& body, const VoxelBodySolver::Blade& from, const VoxelBodySolver::Blade& to,
                int insideSlot) {
    std::vector<Vec3> middles;
    middles.reserve(body.mesh->nodesOf.size());
    for (const VoxelNodes& nodes : body.mesh->nodesOf) {
        middles.emplace_back(middleOfVoxel(nodes, body.masses.places).cast<float>());
    }
    float travel = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = to.box.corner(static_cast<Box::CornerType>(corner));
        travel = std::max(travel, (to.world * point - from.world * point).norm());
    }
    const std::size_t before = body.cuts.size();
    const int steps = stepsWithin(travel, body.filling->cell / 2, 200);
    for (int step = 1; step <= steps; ++step) {
        cutLinks(body, middles,
                 {to.box,
                  mixed(from.world, to.world, static_cast<float>(step) / static_cast<float>(steps), to.box.center())});
    }
    if (body.cuts.size() == before) {
        return;
    }
    const Shared<VoxelMesh> earlier = std::exchange(body.mesh, Shared(VoxelMesh(*body.filling, body.cuts, insideSlot)));
    Masses masses{
        std::vector<Vec3d>(body.mesh->nodeCount), std::vector<Vec3d>(body.mesh->nodeCount), {}, body.masses.areFree};
    for (std::size_t voxel = 0; voxel < middles.size(); ++voxel) {
        for (std::size_t corner = 0; corner < 8; ++corner) {
            const Index node = body.mesh->nodesOf[voxel][corner];
            masses.places[node] = body.masses.places[earlier->nodesOf[voxel][corner]];
            masses.velocities[node] = body.masses.velocities[earlier->nodesOf[voxel][corner]];
        }
    }
    // A point of the surface may be a little under a floor. Its twin starts within the voxel, which never is.
    for (const EmbeddedPoint& point : body.mesh->points) {
        const Vec3d inward =
            (masses.places[point.masses[1]] + masses.places[point.masses[2]] + masses.places[point.masses[3]]) / 3 -
            masses.places[point.masses[0]];
        masses.twins.emplace_back((point.in(masses.places) + inward).cast<float>());
    }
    body.masses = std::move(masses);
}

} // namespace

VoxelBodySolver VoxelBodySolver::start(const SolverInput& input) {
    const Shared filling(VoxelFilling(input.shape, input.settings.cells));
    VoxelBodySolver body{filling, Shared(VoxelMesh(*filling, {}, 0))};
    body.sides.resize(filling->neighbours.size());
    body.masses.places.resize(body.mesh->nodeCount);
    body.masses.velocities.resize(body.mesh->nodeCount, Vec3d::Zero());
    for (Index voxel = 0; voxel < body.sides.size(); ++voxel) {
        for (unsigned corner = 0; corner < 8; ++corner) {
            body.masses.places[body.mesh->nodesOf[voxel][corner]] = filling->cornerOf(voxel, corner);
        }
    }
    return body;
}

std::unique_ptr<FrameStepper> VoxelBodySolver::begin(const SolverInput& from, const SolverInput& to, float seconds,
                                                     int ticks) {
    const VoxelBodySettings& settings = from.settings;
    if (from.blade && to.blade) {
        sweepBlade(*this, *from.blade, *to.blade, settings.insideSlot);
    }
    const double longestStep = filling->cell * std::sqrt(0.04 / (settings.firmness * earthGravity * filling->span));
    auto stepper =
        std::make_unique<ElasticStepper>(masses, ElasticFrame(seconds, ticks, std::min(longestStep, 0.002), 160));
    ElasticFrame& frame = stepper->frame;
    frame.skin = mesh->points;
    frame.radius = static_cast<float>(filling->cell / 20);
    frame.friction = settings.friction;
    frame.mass = settings.mass / static_cast<double>(masses.places.size());
    stepper->elastic = std::make_unique<VoxelFlesh>(*this, from, frame.step());
    return stepper;
}

} // namespace inbetween
