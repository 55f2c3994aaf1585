#pragma once

#include "core/document/settings.h"

namespace inbetween {

/// Drawings over the view, on the scene's settings. The keys of `drawing` say which shows, so they are retimed as any
/// others are. No render has them.
struct Sketch {
    static constexpr int pens = 4;
    static constexpr int goesOn = -1;

    int drawing = 0; ///< Zero for none.
    /// X and Y run right and down from the middle of the picture, whose height is 1. Z is the number of the drawing.
    /// W is the pen at the start of a stroke, and `goesOn` after it.
    PointList points{};

    struct Stroke {
        int drawing;
        int pen;
        std::span<const Vec4> points;
    };

    /// They point into the sketch.
    std::vector<Stroke> strokes() const {
        std::vector<Stroke> all;
        for (const Vec4* first = points.begin(); first != points.end(); first += all.back().points.size()) {
            const Vec4* last = std::find_if(first + 1, points.end(), [](const Vec4& own) { return own.w() >= 0; });
            const auto whole = [](float number, float most) {
                return number > 0 ? static_cast<int>(std::min(number, most)) : 0;
            };
            all.push_back({whole(first->z(), 1e6F), whole(first->w(), pens - 1), {first, last}});
        }
        return all;
    }

    static Schema describe() {
        return schema<Sketch>(
            "sketch", "Sketch",
            {property<&Sketch::drawing>("drawing", "Drawing", "Which one shows over the view; 0 for none")
                 .between(0, 1e6F)
                 .inSteps(),
             property<&Sketch::points>("points", "Strokes", "Of all its drawings").unlisted()});
    }
};

} // namespace inbetween
