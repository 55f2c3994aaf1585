#include "core/math/arc_length.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// By five-point Gauss-Legendre quadrature, inside one span.
double gaussLength(const Spline& spline, double from, double to) {
    constexpr std::array nodes{0.0, 0.5384693101056831, -0.5384693101056831, 0.906179845938664, -0.906179845938664};
    constexpr std::array weights{128.0 / 225, 0.4786286704993665, 0.4786286704993665, 0.2369268850561891,
                                 0.2369268850561891};
    const double half = (to - from) / 2;
    double sum = 0;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        sum += weights[index] * spline.derivative(from + half * (1 + nodes[index]), 1).norm();
    }
    return sum * half;
}

} // namespace

ArcLengthTable::ArcLengthTable(const Spline& spline) {
    for (std::size_t span = 0; span < spline.spanCount(); ++span) {
        const auto from = static_cast<double>(span);
        divide(spline, from, from + 1, 0, 1);
    }
}

void ArcLengthTable::divide(const Spline& spline, double from, double to, double estimate, int depth) {
    constexpr int mostDepth = 16;
    const double middle = (from + to) / 2;
    const std::array halves{gaussLength(spline, from, middle), gaussLength(spline, middle, to)};
    const bool unsure = std::abs(halves[0] + halves[1] - estimate) * (to - from) > 1e-10 * estimate;
    for (const auto& [start, end, length] : {std::array{from, middle, halves[0]}, {middle, to, halves[1]}}) {
        if (depth < leastDepth || (unsure && depth < mostDepth)) {
            divide(spline, start, end, length, depth + 1);
        } else if (length != 0) {
            pieces_.push_back({start, end, length_, length});
            length_ += length;
        }
    }
}

double ArcLengthTable::distanceAt(const Spline& spline, double parameter) const {
    const auto piece = std::ranges::upper_bound(pieces_, parameter, {}, &Piece::to);
    if (piece == pieces_.end()) {
        return length_;
    }
    return piece->start + (parameter > piece->from ? gaussLength(spline, piece->from, parameter) : 0);
}

// Newton's steps, kept inside a bracket because the speed may vanish.
double ArcLengthTable::parameterAt(const Spline& spline, double distance) const {
    const Piece& piece = *std::prev(std::ranges::upper_bound(pieces_, std::max(distance, 0.0), {}, &Piece::start));
    const double wanted = std::clamp(distance - piece.start, 0.0, piece.length);
    double low = piece.from;
    double high = piece.to;
    double parameter = std::lerp(low, high, wanted / piece.length);
    for (int step = 0; step < 40; ++step) {
        const double error = gaussLength(spline, piece.from, parameter) - wanted;
        if (std::abs(error) <= 1e-11 * piece.length) {
            break;
        }
        (error < 0 ? low : high) = parameter;
        const double next = parameter - error / spline.derivative(parameter, 1).norm();
        parameter = next > low && next < high ? next : (low + high) / 2;
    }
    return std::min(parameter, piece.to - justBefore);
}

} // namespace inbetween
