#pragma once

#include "core/math/spline.h"

namespace inbetween {

/// Between a spline's parameter and the distance along it. Each span is halved until Gauss's rule gives a piece the
/// length of its two halves (Guenter and Parent 1990). Every call takes the spline that it was made from.
class ArcLengthTable {
public:
    /// Spans are always halved this often: on a symmetric S curve the two estimates can agree and both be wrong.
    static constexpr int leastDepth = 3;

    explicit ArcLengthTable(const Spline& spline);

    double length() const { return length_; }
    double distanceAt(const Spline& spline, double parameter) const;
    /// The result lies on a span of non-zero length. The spline's own length must not be zero.
    double parameterAt(const Spline& spline, double distance) const;

private:
    struct Piece {
        double from;
        double to;
        double start; ///< The distance at `from`.
        double length;
    };

    void divide(const Spline& spline, double from, double to, double estimate, int depth);

    std::vector<Piece> pieces_; ///< Each has non-zero length.
    double length_ = 0;
};

} // namespace inbetween
