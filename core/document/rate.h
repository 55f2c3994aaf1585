#pragma once

#include <cmath>

namespace inbetween {

/// Frames per second, as a fraction. Frame `f` is at `f / fps` seconds.
struct Rate {
    int frames = 24;
    int seconds = 1;

    double fps() const { return static_cast<double>(frames) / seconds; }
    double timeOf(double frame) const { return frame * seconds / frames; }
    double frameAt(double time) const { return time * frames / seconds; }
    int nearestFrame(double time) const { return static_cast<int>(std::lround(frameAt(time))); }
    /// Half way goes to the later frame.
    double snapped(double time) const { return timeOf(static_cast<double>(std::llrint(frameAt(time) + 1e-7))); }
    bool operator==(const Rate&) const = default;

    /// The whole or NTSC rate that a rounded figure stands for, or else the figure to three decimals.
    static Rate near(double fps);
};

/// Both ends are included.
struct FrameRange {
    /// No frame lies further from zero: over four days at 24 frames a second.
    static constexpr int limit = 10'000'000;

    int first = 1;
    int last = 120;

    int count() const { return last - first + 1; }
    bool operator==(const FrameRange&) const = default;
};

} // namespace inbetween
