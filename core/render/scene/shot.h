#pragma once

#include "core/base/progress.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/frame.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace inbetween {

/// All that decides one rendered picture. Within it, time runs from 0 to 1 while the shutter is open.
struct Shot {
    std::vector<Frame> moments;        ///< Evenly spaced. There is just one without motion blur.
    std::vector<PlacedCamera> cameras; ///< One for each.
    Output output;

    const Frame& frame() const { return moments.front(); }
    /// Whether what is rendered is laid over a plate or stand-ins. The output's look is then part of its light.
    bool isComposited() const;
    /// What is still to be put on the rendered light, to show it.
    Look look() const { return isComposited() ? Look() : output.look(); }
};

/// In frames. The shutter closes short of the next frame, where a stepped key may jump.
constexpr float longestShutter = 0.99F;

/// Where a time falls among some moments.
struct Between {
    Between(float time, std::size_t count)
        : first(std::min(static_cast<std::size_t>(time * static_cast<float>(count - 1)), count - 2)),
          share(time * static_cast<float>(count - 1) - static_cast<float>(first)) {}

    /// `of` gives a vector or a matrix for a moment.
    template <class Of>
    auto blend(Of&& of) const {
        return ((1 - share) * of(first) + share * of(first + 1)).eval();
    }

    std::size_t first;
    float share;
};

/// The shutter opens at the request's time, or round it over a plate. The camera is `view`, or else the output's, or
/// else the frame's; and the output's keyable settings are replaced by the frame's. It waits for simulations. Throws an
/// Error if there is no camera.
Shot takeShot(Evaluator& evaluator, const Document& document, const Request& request, Output output,
              const std::optional<PlacedCamera>& view, const Progress& progress = {});

/// A shot's first moment, and the one that is `longestShutter` later. The request is the one that the shot was taken
/// by.
Shot takeMotion(Evaluator& evaluator, const Document& document, const Request& request, const Shot& shot,
                const Progress& progress);

/// Shots that would give the same light have the same digest, even if different processes evaluated them.
std::uint64_t digestOf(const Shot& shot);

} // namespace inbetween
