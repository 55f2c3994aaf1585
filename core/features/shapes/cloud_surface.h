#pragma once

#include "core/features/framework/building.h"
#include "core/math/affine.h"
#include "core/procedural/distance_grid.h"
#include "core/procedural/point_cloud.h"

namespace inbetween {

/// A surface through the points of another object.
struct CloudSurface {
    static constexpr Presentation presentation{.icon = "implicit"};

    ObjectId source{};
    int cells = 64;
    float bridge = 2.5F;

    void check() const { DistanceGrid::check(Vec3::Constant(static_cast<float>(cells)), 1); }

    std::shared_ptr<const PointCloud> cloudIn(const FeatureContext& context, TopologyCache& cache) const {
        const Operand operand = operandOf(context, source, translatable("Choose a cloud of points."));
        return cache.get(Fingerprint().add('o').add(operand.mesh->points.revision()).add(operand.placing), [&] {
            std::vector<Vec3> points = operand.mesh->points.copy();
            transformPoints(points, operand.placing);
            return PointCloud(std::move(points));
        });
    }

    Built build(const BuildContext& context) const { return {cloudIn(context, context.cache)->surface(cells, bridge)}; }

    /// The ball that closes the holes, at its true size, resting on top of the cloud.
    Handles handles(const FeatureContext& context) const {
        TopologyCache cache;
        const auto cloud = cloudIn(context, cache);
        const Vec3 top(cloud->bounds().center().x(), cloud->bounds().max().y(), cloud->bounds().center().z());
        const Vec3 radius = cloud->spacing() * Vec3::UnitY();
        Handles handles;
        handles.wires.addBall(bridge * cloud->spacing());
        transformPoints(handles.wires.points, Affine(Eigen::Translation3f(top + bridge * radius)));
        addRuler(handles, "bridge", {top, 2 * radius}, bridge);
        return handles;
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
