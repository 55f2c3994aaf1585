#include "core/motion/priorities.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

using RowLevels = std::vector<std::vector<const TaskRow*>>;

/// The part of a row that no row of an orthonormal basis has.
Eigen::VectorXf projectedOff(Eigen::VectorXf row, std::span<const Eigen::VectorXf> basis) {
    for (const Eigen::VectorXf& own : basis) {
        row -= own.dot(row) * own;
    }
    return row;
}

/// Jᵀ(JJᵀ + λ²)⁻¹e is the shortest solution of [J λI]x = e, which Gram-Schmidt on those longer rows gives directly. The
/// damping grows with the error (Sugihara 2011), which calms a goal that is out of reach.
Eigen::VectorXf dampedStep(std::span<const Eigen::VectorXf> rows, const Eigen::VectorXf& errors) {
    const Eigen::Index size = rows.front().size();
    const float damping = std::sqrt(2e-5F + 0.25F * errors.squaredNorm());
    Eigen::VectorXf step = Eigen::VectorXf::Zero(size + errors.size());
    std::vector<Eigen::VectorXf> basis;
    basis.reserve(rows.size());
    for (Eigen::Index index = 0; index < errors.size(); ++index) {
        Eigen::VectorXf row = Eigen::VectorXf::Zero(step.size());
        row.head(size) = rows[index];
        row[size + index] = damping;
        const Eigen::VectorXf& fresh = basis.emplace_back(projectedOff(row, basis).normalized());
        step += (errors[index] - row.dot(step)) / row.dot(fresh) * fresh;
    }
    return step.head(size);
}

Eigen::VectorXf stepThrough(const RowLevels& levels, Eigen::VectorXf step) {
    std::vector<Eigen::VectorXf> taken;
    for (const std::vector<const TaskRow*>& level : levels) {
        std::vector<Eigen::VectorXf> rows;
        Eigen::VectorXf errors(level.size());
        for (const TaskRow* task : level) {
            errors[std::ssize(rows)] = task->error - task->row.dot(step);
            rows.push_back(projectedOff(task->row, taken));
        }
        if (!rows.empty()) {
            step += dampedStep(rows, errors);
        }
        for (const Eigen::VectorXf& row : rows) {
            if (const Eigen::VectorXf fresh = projectedOff(row, taken); fresh.norm() > 2e-3F) {
                taken.emplace_back(fresh.normalized());
            }
        }
    }
    return step;
}

} // namespace

Eigen::VectorXf prioritisedStep(std::span<const TaskLevel> levels, const Eigen::VectorXf& preferred) {
    constexpr int mostRounds = 8;
    RowLevels active(levels.size());
    for (std::size_t level = 0; level < levels.size(); ++level) {
        for (const TaskRow& task : levels[level]) {
            if (!task.isBound) {
                active[level].push_back(&task);
            }
        }
    }
    Eigen::VectorXf step = stepThrough(active, preferred);
    // Only the worst of each level joins in a round, since mending it often mends the others.
    for (int round = 0; round < mostRounds; ++round) {
        bool isBroken = false;
        for (std::size_t level = 0; level < levels.size(); ++level) {
            const auto breach = [&](const TaskRow& task) {
                return std::ranges::count(active[level], &task) > 0 ? 0 : task.error - task.row.dot(step);
            };
            if (const auto worst = std::ranges::max_element(levels[level], {}, breach);
                worst != levels[level].end() && breach(*worst) > 1e-6F) {
                active[level].push_back(&*worst);
                isBroken = true;
            }
        }
        if (!isBroken) {
            break;
        }
        step = stepThrough(active, preferred);
    }
    return step;
}

} // namespace inbetween
