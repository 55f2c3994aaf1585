#pragma once

#include "core/animation/track.h"

namespace inbetween {

/// A track laid out for playback: all components of a key lie side by side, so a sample reads one or two lines of
/// memory where the curves would need a dozen. It agrees with the curves within rounding, and exactly at keys.
class PackedTrack {
public:
    PackedTrack() = default;
    /// `stored` gives the components that have no keys. It stays empty unless the curves share their times, have no
    /// noise, and are stepped, straight or unweighted cubics.
    PackedTrack(const Track& track, const Vec4& stored);

    /// Nothing if it is empty, or if the curves carry on past their keys to this time. One thread calls it at a time.
    std::optional<Vec4> sample(double time) const;

    /// Asks for the memory that a sample near the last one will read.
    void prefetch() const {
        if (span_ + 1 < knots_.size()) {
            __builtin_prefetch(&knots_[span_]);
            __builtin_prefetch(&knots_[span_ + 1].time);
        }
        if (span_ < bends_.size()) {
            __builtin_prefetch(&bends_[span_]);
        }
    }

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

    bool add(const Track& track, std::size_t key, const Vec4& stored);

    std::vector<Knot> knots_;
    std::vector<Bend> bends_;        ///< Up to the last cubic span.
    mutable std::uint32_t span_ = 0; ///< Where the search starts.
    bool isRotation_ = false;
    bool holds_ = true;
};

} // namespace inbetween
