#pragma once

#include "core/animation/track.h"

namespace inbetween {

/// A track laid out for playback: all components of a key lie side by side, so a sample reads one or two lines of
/// memory where the curves would need a dozen. It agrees with the curves within rounding, and exactly at keys.
class PlaybackTrack {
public:
    PlaybackTrack() = default;
    /// `stored` gives the components that have no keys. It stays empty unless the curves share their times, have no
    /// noise, are stepped, straight or unweighted cubics, and are not packed, which a second copy would undo.
    PlaybackTrack(const Track& track, const Vec4& stored);

    /// Nothing if it is empty, or if the curves carry on past their keys to this time. One thread calls it at a time.
    std::optional<Vec4> sample(double time) const;

private:
    struct Knot {
        Vec4 value;
        double time;
        Interpolation interpolation;
    };

    /// How far the inner control points of a cubic span lie from its first value.
    struct Bend {
        Vec4 leave;
        Vec4 arrive;
    };

    /// A copy of all that lies between two knots. In a large scene the knots are seldom in the processor's cache.
    struct Span {
        Vec4 from;
        Vec4 to;
        Bend bend;
        double start = 0;
        double end = 0;
        Interpolation interpolation = Interpolation::Step;
    };

    /// Copies out the span that holds a time, which past the keys is endless. Gives false if the curves go on there.
    bool seek(double time) const;
    bool add(const Track& track, std::size_t key, const Vec4& stored);

    mutable Span span_{Vec4::Zero(), Vec4::Zero(), {Vec4::Zero(), Vec4::Zero()}};
    mutable std::uint32_t place_ = 0; ///< Of the span's first knot.
    bool isRotation_ = false;
    bool holds_ = true;
    std::vector<Knot> knots_;
    std::vector<Bend> bends_; ///< Up to the last cubic span.
};

} // namespace inbetween
