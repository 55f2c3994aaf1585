#pragma once

#include "core/features/framework/building.h"
#include "core/features/paths/path.h"
#include "core/procedural/fractals.h"

namespace inbetween {

/// A path that grows Koch's peaks on the lines between its points.
struct KochCurve {
    Vectors points{};
    bool closed = true;
    float depth = 3;
    float peak = 1;

    void check() const {
        refuseSize("That would need %1 pieces, and the limit is %2.",
                   static_cast<double>(points.size()) * std::pow(4.0, std::ceil(depth)), 20'000);
    }

    Course trace(const FeatureContext& context) const {
        check();
        if (points.size() < 2) {
            throw Error("It needs two points or more.");
        }
        Outline base{{}, closed};
        std::ranges::transform(points, std::back_inserter(base.points),
                               [](const Element& point) -> Vec3d { return point.value.cast<double>(); });
        return {railOf(Spline(kochCurve(base, depth, peak), SplineType::Linear, closed)
                           .transformed(context.query.worldOf(context.object)))};
    }

    static Schema describe() {
        using K = KochCurve;
        return schema<K>(
            "kochCurve", "Koch curve",
            {property<&K::depth>("depth", "Depth",
                                 "Levels of peaks. The last rises as this passes between whole numbers")
                 .between(0, 24),
             property<&K::peak>("peak", "Peak",
                                "Their height. At 1 all pieces are as long, and below 0 they point inward")
                 .between(-2, 2),
             property<&K::closed>("closed", "Closed", "Whether the last point is joined to the first"),
             property<&K::points>(pointsKey, "Point", "A corner of the shape that it starts from").in(Unit::Metres)});
    }
};

} // namespace inbetween
