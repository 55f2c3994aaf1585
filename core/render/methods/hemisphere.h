#pragma once

#include "core/render/scene/sky.h"

#include <cstdint>
#include <vector>

namespace inbetween {

/// A tiny picture of all that a surface faces. Directions are dropped onto the disc beneath them, where equal areas
/// give equal light (Nusselt's analogue).
class Hemisphere {
public:
    explicit Hemisphere(const Vec3& normal);

    /// Whether a box with this centre and these half sides is all under the horizon.
    bool isBelow(const Vec3& offset, const Vec3& reach) const {
        return offset.dot(axes_.col(2)) + reach.dot(axes_.col(2).cwiseAbs()) <= 0;
    }
    /// A flat thing that looks small from here. `face` is its normal times its area, and its back does not show.
    void draw(const Vec3& offset, const Vec3& face, const Vec3& light);
    /// Nearer things hide those behind, and the sky, if there is one, fills what is left.
    Vec3 mean(const Sky* sky) const;

private:
    struct Splat {
        Vec2 place; ///< On the disc.
        float area;
        std::uint32_t rank; ///< By distance, in eight steps for each doubling.
        Vec3 light;
    };

    Mat3 axes_;
    std::vector<Splat> splats_;
};

} // namespace inbetween
