#pragma once

#include "core/features/shapes/building.h"
#include "core/math/affine.h"
#include "core/procedural/distance_grid.h"
#include "core/procedural/point_cloud.h"

namespace inbetween {

/// A surface through the points of another object.
struct CloudSurface {
    ObjectId source{};
    int cells = 64;
    float bridge = 2.5F;

    void check() const { DistanceGrid::check(Vec3::Constant(static_cast<float>(cells)), 1); }

    Built build(const BuildContext& context) const {
        const Operand cloud = operandOf(context, source, "a cloud of points");
        std::vector<Vec3> points = cloud.mesh->points.copy();
        transformPoints(points, cloud.placing);
        return {surfaceOfCloud(points, cells, bridge)};
    }

    static Schema describe() {
        using C = CloudSurface;
        return schema<C>(
            "cloudSurface", "Cloud surface",
            {property<&C::source>("source", "Points", "A scan, particles, or any mesh").naming({ObjectKind::Mesh}),
             property<&C::cells>("cells", "Cells", "The most along its longest side").between(4, 1e4F),
             property<&C::bridge>("bridge", "Bridge", "More closes wider holes, and less keeps narrower creases")
                 .between(1, 20)});
    }
};

} // namespace inbetween
