#include "core/dynamics/soft_body.h"

#include "core/math/affine.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// Moduli are divided by the density throughout, so masses are volumes.
class Flesh final : public Elastic {
public:
    Flesh(const Filling& filling, const SoftBodySolver::SolverInput& input, double step)
        : filling_(&filling), input_(&input) {
        double volume = 0;
        std::ranges::for_each(filling.tetrahedra, [&](const Filling::Tetrahedron& own) { volume += own.volume; });
        inertia_ = volume / static_cast<double>(filling.nodes.size()) / (step * step);
        // A shear wave must take a few steps to cross a cell.
        const double weight = earthGravity * filling.span;
        shear_ = std::min(input.settings.firmness * weight, 0.04 * std::pow(filling.cell / step, 2));
        bulk_ = std::max(30 * shear_, 150 * weight);
    }

    void beginTick(Masses& masses, double seconds) override {
        for (std::size_t node = 0; node < masses.places.size(); ++node) {
            const Push push = input_->environment.forces.at(masses.places[node].cast<float>());
            masses.velocities[node] =
                push.advanced(masses.velocities[node].cast<float>(), 0.3F * push.windiness, static_cast<float>(seconds))
                    .cast<double>();
        }
        dampRipples(masses, 0.5 * (1 - std::exp(-100 * input_->settings.damping * seconds)));
        dampWobble(masses, 1 - std::exp(-20 * std::pow(input_->settings.damping, 2) * seconds));
    }

    [[gnu::flatten]] void relax(std::span<Vec3d> places) override {
        for (const auto& [nodes, inverseRest, volume] : filling_->tetrahedra) {
            const Vec3d& origin = places[nodes[0]];
            Eigen::Matrix3d edges;
            for (int edge = 0; edge < 3; ++edge) {
                edges.col(edge) = places[nodes[edge + 1]] - origin;
            }
            const Eigen::Matrix3d strain = edges * inverseRest;
            Eigen::Matrix3d cofactors;
            for (int axis = 0; axis < 3; ++axis) {
                cofactors.col(axis) = strain.col((axis + 1) % 3).cross(strain.col((axis + 2) % 3));
            }
            const double size = strain.norm() + 1e-12;
            const Eigen::Vector2d errors(size, strain.col(0).dot(cofactors.col(0)) - 1 - shear_ / bulk_);
            // The gradients at the last three nodes. The first node's is minus their sum.
            const Eigen::Matrix3d ofShape = strain * inverseRest.transpose() / size;
            const Eigen::Matrix3d ofVolume = cofactors * inverseRest.transpose();
            const Vec3d shapeSum = ofShape.rowwise().sum();
            const Vec3d volumeSum = ofVolume.rowwise().sum();
            const double shared = ofShape.cwiseProduct(ofVolume).sum() + shapeSum.dot(volumeSum);
            Eigen::Matrix2d system;
            system << ofShape.squaredNorm() + shapeSum.squaredNorm() + inertia_ / (shear_ * volume), shared, shared,
                ofVolume.squaredNorm() + volumeSum.squaredNorm() + inertia_ / (bulk_ * volume);
            const Eigen::Vector2d amounts = system.inverse() * errors;
            places[nodes[0]] += amounts[0] * shapeSum + amounts[1] * volumeSum;
            for (int edge = 0; edge < 3; ++edge) {
                places[nodes[edge + 1]] -= amounts[0] * ofShape.col(edge) + amounts[1] * ofVolume.col(edge);
            }
        }
    }

private:
    /// Neighbours share their speeds toward each other, which leaves any rigid motion as it is.
    void dampRipples(Masses& masses, double share) const {
        for (const Filling::Tetrahedron& own : filling_->tetrahedra) {
            for (int corner = 0; corner < 4; ++corner) {
                const Index from = own.nodes[corner];
                const Index to = own.nodes[(corner + 1) % 4];
                const Vec3d arm = masses.places[from] - masses.places[to];
                const Vec3d shift = share * arm.dot(masses.velocities[from] - masses.velocities[to]) /
                                    (arm.squaredNorm() + 1e-30) * arm;
                masses.velocities[from] -= shift;
                masses.velocities[to] += shift;
            }
        }
    }

    /// Takes velocities part of the way to those of a rigid body with the same momentum and spin.
    static void dampWobble(Masses& masses, double share) {
        const auto count = static_cast<Eigen::Index>(masses.places.size());
        const auto places = Eigen::Matrix3Xd::Map(masses.places.front().data(), 3, count);
        auto velocities = Eigen::Matrix3Xd::Map(masses.velocities.front().data(), 3, count);
        const Vec3d centre = places.rowwise().mean();
        const Vec3d drift = velocities.rowwise().mean();
        Vec3d momentum = Vec3d::Zero();
        Eigen::Matrix3d inertia = 1e-12 * Eigen::Matrix3d::Identity();
        for (Eigen::Index node = 0; node < count; ++node) {
            const Vec3d arm = places.col(node) - centre;
            momentum += arm.cross(velocities.col(node) - drift);
            inertia += arm.squaredNorm() * Eigen::Matrix3d::Identity() - arm * arm.transpose();
        }
        const Vec3d spin = inertia.inverse() * momentum;
        for (Eigen::Index node = 0; node < count; ++node) {
            velocities.col(node) += share * (drift + spin.cross(places.col(node) - centre) - velocities.col(node));
        }
    }

    const Filling* filling_;
    const SoftBodySolver::SolverInput* input_;
    double inertia_; ///< A node's mass over the square of the step.
    double shear_;
    double bulk_;
};

} // namespace

SoftBodySolver SoftBodySolver::start(const SolverInput& input) {
    const Shared filling(Filling(input.shape, input.settings.cells));
    return {filling, {filling->nodes, std::vector<Vec3d>(filling->nodes.size(), Vec3d::Zero())}};
}

void SoftBodySolver::step(const SolverInput& from, const SolverInput& to, float seconds) {
    const auto [before, after] = targetsOf(from, to, pointCount());
    const SoftBodySettings& settings = from.settings;
    if (!settings.enabled) {
        const Eigen::Affine3d carried = (to.shape.world * safeInverse(from.shape.world)).cast<double>();
        std::vector<Vec3d> targets(masses.places.size());
        std::ranges::transform(masses.places, targets.begin(),
                               [&](const Vec3d& place) -> Vec3d { return carried * place; });
        masses.lead(targets, seconds);
        return;
    }
    const double longestStep =
        filling->cell * std::sqrt(std::min(0.04 / settings.firmness, 0.0015) / (earthGravity * filling->span));
    ElasticFrame frame(seconds, std::min(longestStep, 0.002), 200);
    for (const Index point : filling->knots) {
        if (const float pin = from.pinOf(point, settings); pin > 0) {
            frame.ties.push_back(
                {filling->points[point], before[point].cast<double>(), after[point].cast<double>(), pin});
        }
    }
    frame.skin = filling->skin;
    frame.radius = static_cast<float>(filling->cell / 20);
    frame.friction = settings.friction;
    Flesh flesh(*filling, from, frame.step());
    frame.run(masses, flesh, Obstacles(from.environment, to.environment, seconds));
}

} // namespace inbetween
