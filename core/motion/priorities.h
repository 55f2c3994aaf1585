#pragma once

#include <Eigen/Core>

#include <span>
#include <vector>

namespace inbetween {

/// One row of a Jacobian, and what its product with a step is to be.
struct TaskRow {
    Eigen::VectorXf row;
    float error;
    bool isBound = false; ///< The product may also be more.
};

using TaskLevel = std::vector<TaskRow>;

/// A step that does the tasks of each level as well as it can without disturbing those of the levels before, and is
/// otherwise near `preferred`: prioritised damped least squares (Baerlocher and Boulic 2004). A bound takes part only
/// once a step would break it.
Eigen::VectorXf prioritisedStep(std::span<const TaskLevel> levels, const Eigen::VectorXf& preferred);

} // namespace inbetween
