#pragma once

#include "ui/viewport/drawing/drawing.h"

namespace inbetween {

/// Chooses how coarsely to draw during playback: no more so than it takes to drop no frame.
class DetailGovernor {
public:
    int coarseness() const { return coarseness_; }
    void reset() { *this = {}; }

    /// A frame has taken some seconds to draw, of those that playback can spare.
    void note(double seconds, double budget) {
        constexpr int patience = 5;
        late_ = seconds > budget ? late_ + 1 : std::max(late_ - 1, 0);
        // The next finer level has three times the triangles.
        early_ = seconds < budget / 3 ? early_ + 1 : 0;
        if (late_ == patience || early_ == 4 * patience) {
            coarseness_ = std::clamp(coarseness_ + (late_ == patience ? 1 : -1), 0, Drawing::mostCoarseness);
            late_ = early_ = 0;
        }
    }

private:
    int coarseness_ = 0;
    int late_ = 0;
    int early_ = 0;
};

} // namespace inbetween
