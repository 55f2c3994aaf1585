#pragma once

#include "core/math/types.h"

namespace inbetween {

/// Brown's radial distortion (1966), with the coefficients that OpenCV calls k1 and k2. Places are on a plane that is
/// one unit in front of the camera, from its axis.
struct LensDistortion {
    float first = 0;
    float second = 0;

    bool isNone() const { return first == 0 && second == 0; }
    float scaleAt(float squaredRadius) const { return 1 + squaredRadius * (first + squaredRadius * second); }

    /// Where the lens shows what a pinhole would show at `ideal`. Far out, where the polynomial would turn back, it
    /// goes on evenly.
    Vec2 distorted(const Vec2& ideal) const { return ideal * scaleAt(std::min(ideal.squaredNorm(), squaredReach())); }

    /// The inverse, by Newton's method on the radius.
    Vec2 undistorted(const Vec2& shown) const {
        const float wanted = shown.norm();
        const float reach = squaredReach();
        float radius = wanted;
        for (int step = 0; step < 8 && !isNone(); ++step) {
            const float squared = std::min(radius * radius, reach);
            const float slope = squared < reach ? slopeAt(squared) : scaleAt(squared);
            const float change = (radius * scaleAt(squared) - wanted) / slope;
            radius -= change;
            if (std::abs(change) < 1e-4F) { // What is left is about its square.
                break;
            }
        }
        return wanted > 0 ? Vec2(shown * (radius / wanted)) : shown;
    }

    /// The square of the radius at which the picture is squeezed to a third.
    float squaredReach() const {
        constexpr float drop = 2.0F / 3;
        const float discriminant = 9 * first * first - 20 * second * drop;
        const float divisor = discriminant < 0 ? 0 : std::sqrt(discriminant) - 3 * first;
        return divisor > 0 ? std::min(2 * drop / divisor, 16.0F) : 16;
    }

private:
    float slopeAt(float squaredRadius) const { return 1 + squaredRadius * (3 * first + 5 * squaredRadius * second); }
};

} // namespace inbetween
