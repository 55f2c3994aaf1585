#pragma once

#include "core/document/settings.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/presentation.h"

namespace inbetween {

/// On the object that a link's contents hang from. It remembers the box round them, which shows while they are missing.
struct LinkRoot {
    static constexpr Presentation presentation{.icon = "link"};

    Vec3 low{-0.25F, 0, -0.25F};
    Vec3 high{0.25F, 1, 0.25F};
    bool isMissing = false; ///< Not saved: composing the link sets it.

    Wires wires() const {
        if (!isMissing) { // A ring on the ground, to pick the whole link by.
            const float radius = 0.3F * std::min((high - low).norm(), 3.0F);
            Wires ring;
            ring.addCurve(48, [radius](float share) {
                return Vec3(radius * std::cos(2 * pi * share), 0, radius * std::sin(2 * pi * share));
            });
            return ring;
        }
        Wires box = Wires::unitCube();
        const Box unit = boundsOf(box.points);
        for (Vec3& point : box.points) {
            point = low + (point - unit.min()).cwiseQuotient(unit.sizes()).cwiseProduct(high - low);
        }
        return box;
    }

    static Schema describe() {
        return schema<LinkRoot>(
            "link", "Link",
            {property<&LinkRoot::low>("low", "Low corner", "Of the box that stands in for it").unkeyed().unlisted(),
             property<&LinkRoot::high>("high", "High corner", "Of the same box").unkeyed().unlisted()});
    }
};

} // namespace inbetween
