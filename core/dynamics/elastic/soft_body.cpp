#include "core/dynamics/elastic/soft_body.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// Moduli are divided by the density throughout, so masses are volumes.
class Flesh final : public Elastic {
public:
    Flesh(SoftBodySolver& body, const SoftBodySolver::SolverInput& input, double step)
        : tetrahedra_(body.bent.empty() ? body.filling->tetrahedra : body.bent), bent_(body.bent), input_(&input) {
        const Filling& filling = *body.filling;
        double volume = 0;
        std::ranges::for_each(filling.tetrahedra, [&](const Filling::Tetrahedron& own) { volume += own.volume; });
        inertia_ = volume / static_cast<double>(filling.nodes.size()) / (step * step);
        // A shear wave must take a few steps to cross a cell.
        const double weight = earthGravity * filling.span;
        shear_ = std::min(input.settings.firmness * weight, 0.04 * std::pow(filling.cell / step, 2));
        bulk_ = std::max(30 * shear_, 150 * weight);
    }

    void beginTick(Masses& masses, double seconds) override {
        masses.accelerate(input_->environment.forces, seconds);
        dampRipples(masses, 0.5 * (1 - std::exp(-100 * input_->settings.damping * seconds)));
        masses.dampWobble(1 - std::exp(-20 * std::pow(input_->settings.damping, 2) * seconds));
        if (input_->settings.yield > 0) {
            std::ranges::for_each(bent_, [&](Filling::Tetrahedron& own) { letYield(own, masses.places); });
        }
    }

    [[gnu::flatten]] void relax(std::span<Vec3d> places) override {
        for (const auto& [nodes, inverseRest, volume] : tetrahedra_) {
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
    /// Von Mises plasticity in logarithmic strain: what passes the limit moves into the rest shape, at constant volume
    /// (Bargteil and others 2007).
    void letYield(Filling::Tetrahedron& own, std::span<const Vec3d> places) const {
        Eigen::Matrix3d edges;
        for (int edge = 0; edge < 3; ++edge) {
            edges.col(edge) = places[own.nodes[edge + 1]] - places[own.nodes[0]];
        }
        const Eigen::Matrix3d gradient = edges * own.inverseRest;
        Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> axes;
        axes.computeDirect(gradient.transpose() * gradient);
        Eigen::Array3d strain = axes.eigenvalues().array().max(1e-4).log() / 2;
        strain -= strain.mean();
        if (const double size = strain.matrix().norm(); size > input_->settings.yield && gradient.determinant() > 0.2) {
            const Vec3d relief = ((input_->settings.yield / size - 1) * strain).exp();
            const Eigen::Matrix3d rest =
                own.inverseRest * axes.eigenvectors() * relief.asDiagonal() * axes.eigenvectors().transpose();
            // An element that is drawn too thin would make the solver unstable, so it hardens.
            own.inverseRest = rest.norm() * std::cbrt(own.volume) < 4 ? rest : own.inverseRest;
        }
    }

    /// Neighbours share their speeds toward each other, which leaves any rigid motion as it is.
    void dampRipples(Masses& masses, double share) const {
        for (const Filling::Tetrahedron& own : tetrahedra_) {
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

    std::span<const Filling::Tetrahedron> tetrahedra_;
    std::span<Filling::Tetrahedron> bent_; ///< The same ones, if they may yield.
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

std::unique_ptr<FrameStepper> SoftBodySolver::begin(const SolverInput& from, const SolverInput& to, float seconds,
                                                    int ticks) {
    const auto [before, after] = targetsOf(from, to, pointCount());
    const SoftBodySettings& settings = from.settings;
    if (!settings.enabled) {
        masses.carry(from.shape.world, to.shape.world, seconds);
        return nullptr;
    }
    const double longestStep =
        filling->cell * std::sqrt(std::min(0.04 / settings.firmness, 0.0015) / (earthGravity * filling->span));
    auto stepper =
        std::make_unique<ElasticStepper>(masses, ElasticFrame(seconds, ticks, std::min(longestStep, 0.002), 200));
    ElasticFrame& frame = stepper->frame;
    for (const Index point : filling->knots) {
        if (const float pin = from.pinOf(point, settings); pin > 0) {
            frame.ties.push_back(
                {filling->points[point], before[point].cast<double>(), after[point].cast<double>(), pin});
        }
    }
    frame.skin = filling->skin;
    frame.radius = static_cast<float>(filling->cell / 20);
    frame.friction = settings.friction;
    frame.mass = settings.mass / static_cast<double>(masses.places.size());
    if (settings.yield > 0 && bent.empty()) {
        bent = filling->tetrahedra;
    }
    stepper->elastic = std::make_unique<Flesh>(*this, from, frame.step());
    return stepper;
}

} // namespace inbetween
