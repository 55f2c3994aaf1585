#include "core/tracking/solver/bundle_adjustment.h"

#include <ceres/autodiff_cost_function.h>
#include <ceres/loss_function.h>
#include <ceres/manifold.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

namespace inbetween {
namespace {

void holdLens(ceres::Problem& problem, double* lens, const Adjustment& adjustment) {
    std::vector<int> held(adjustment.focalLength ? 0 : 1, 0);
    for (int coefficient = adjustment.coefficients + 1; coefficient < 3; ++coefficient) {
        held.push_back(coefficient);
    }
    if (held.size() == 3) {
        problem.SetParameterBlockConstant(lens);
    } else if (!held.empty()) {
        problem.SetManifold(lens, new ceres::SubsetManifold(3, held));
    }
}

void holdViews(ceres::Problem& problem, Reconstruction& scene, const Adjustment& adjustment) {
    for (auto& [frame, view] : scene.views) {
        const bool isHeld =
            adjustment.views.empty() ? frame == scene.views.begin()->first : !adjustment.views.contains(frame);
        for (const auto& [block, holds] : {std::pair(view.turn.data(), isHeld),
                                           {view.centre.data(), isHeld || scene.isTripod},
                                           {&view.zoom, isHeld || !scene.zooms}}) {
            if (holds && problem.HasParameterBlock(block)) {
                problem.SetParameterBlockConstant(block);
            }
        }
    }
}

} // namespace

double adjustBundle(Reconstruction& scene, const Adjustment& adjustment) {
    ceres::CauchyLoss loss(adjustment.tolerance);
    ceres::Problem::Options ownership;
    ownership.loss_function_ownership = ceres::DO_NOT_TAKE_OWNERSHIP;
    ownership.disable_all_safety_checks = true;
    ceres::Problem problem(ownership);
    for (auto& [index, point] : scene.points) {
        const FeatureTrack& track = scene.tracks[index];
        const auto firstFree = adjustment.views.lower_bound(track.first);
        if (!point.isInlier ||
            (!adjustment.views.empty() && (firstFree == adjustment.views.end() || *firstFree > track.last()))) {
            continue;
        }
        for (auto own = scene.views.lower_bound(track.first); own != scene.views.end() && own->first <= track.last();
             ++own) {
            if (auto& [frame, view] = *own; adjustment.points || adjustment.views.contains(frame)) {
                problem.AddResidualBlock(new ceres::AutoDiffCostFunction<Reprojection, 2, 3, 3, 1, 3, 3>(
                                             new Reprojection{&point, track.at(frame).cast<double>(), scene.pixels}),
                                         &loss, view.turn.data(), view.centre.data(), &view.zoom,
                                         point.parameters.data(), scene.lens.data());
            }
        }
        if (!adjustment.points && problem.HasParameterBlock(point.parameters.data())) {
            problem.SetParameterBlockConstant(point.parameters.data());
        }
    }
    if (problem.NumResidualBlocks() == 0) {
        return 0;
    }
    holdLens(problem, scene.lens.data(), adjustment);
    holdViews(problem, scene, adjustment);
    constexpr std::size_t mostDense = 80;
    ceres::Solver::Options options; // It keeps to one thread, so that the same footage gives the same camera.
    const bool isLarge = adjustment.views.empty() && scene.views.size() > mostDense;
    const ceres::LinearSolverType schur = isLarge ? ceres::SPARSE_SCHUR : ceres::DENSE_SCHUR;
    options.linear_solver_type = adjustment.points ? schur : ceres::DENSE_NORMAL_CHOLESKY;
    options.max_num_iterations = adjustment.iterations;
    options.function_tolerance = adjustment.leastGain;
    options.initial_trust_region_radius = 1e5;
    options.use_nonmonotonic_steps = true; // The focal length and the turns trade off along a narrow, curved valley.
    options.logging_type = ceres::SILENT;
    ceres::Solver::Summary summary;
    ceres::Solve(options, &problem, &summary);
    return summary.final_cost;
}

} // namespace inbetween
