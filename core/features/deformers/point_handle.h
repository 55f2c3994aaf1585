#pragma once

#include "core/base/parallel.h"
#include "core/features/framework/deformer.h"
#include "core/math/rotation.h"

namespace inbetween {

/// Pulls and turns the part of a mesh that lies within a radius of a place.
struct PointHandle : Deformer {
    Vec3 offset = Vec3::Zero();
    Vec3 turn = Vec3::Zero();
    Vec3 centre = Vec3::Zero();
    float radius = 0.5F;

    void fit(const Box& box) {
        centre = {box.center().x(), box.max().y(), box.center().z()};
        radius = roomyBox(box, 0.5F).sizes().maxCoeff();
    }

    /// Points are weighed where they are at rest, so that the handle holds the same part whatever moves it.
    void deform(std::span<Vec3> points, const DeformContext& context) const {
        parallelFor(points.size(), 4096, [&](std::size_t index) {
            const Vec3 arm = context.mesh.points[index] - centre;
            if (const float weight = fadeOut(arm.norm() / radius); weight > 0) {
                points[index] += weight * offset + (fromEuler(weight * turn, EulerOrder::XYZ) * arm - arm);
            }
        });
    }

    Handles handles() const {
        Handles handles;
        handles.addPoint("offset", offset, centre);
        handles.addPoint("centre", centre, -radius * Vec3::UnitX());
        handles.addDial("radius", Affine(Eigen::Translation3f(centre)), radius * Vec3::UnitX(),
                        [](const Vec3& place) { return place.norm(); });
        handles.wires.addCurve(1, [this](float share) -> Vec3 { return centre + share * offset; });
        for (const int axis : {1, 2}) {
            handles.wires.addCurve(48, [&](float share) -> Vec3 {
                return centre + Eigen::AngleAxisf(2 * pi * share, Vec3::Unit(axis)) * (radius * Vec3::UnitX());
            });
        }
        return handles;
    }

    static Schema describe() {
        using P = PointHandle;
        return deformerSchema<P>(
            "pointHandle", "Point handle",
            {property<&P::offset>("offset", "Pull", "How far it is moved").in(Unit::Metres).inPose(),
             property<&P::turn>("turn", "Turn", "How far it is turned").in(Unit::Radians).inPose(),
             property<&P::centre>("centre", "Centre", "Where it holds the mesh").in(Unit::Metres),
             property<&P::radius>("radius", "Radius", "How far from the centre its effect fades away")
                 .in(Unit::Metres)
                 .atLeast(1e-6F)});
    }
};

} // namespace inbetween
