#pragma once

#include "core/base/error.h"
#include "core/deform/along_curve.h"
#include "core/features/deformers/axial_deformers.h"
#include "core/features/framework/constraint.h"
#include "core/math/affine.h"

namespace inbetween {

/// Lays a line through the mesh along a path.
struct CurveDeformer : Axial {
    ObjectId path{};
    SectionMode mode = SectionMode::Column;
    bool stretches = false;
    float slide = 0;

    void deform(std::span<Vec3> points, const DeformContext& context) const {
        requireTarget(context, path, translatable("Choose a path."));
        const Rail& rail = *context.query.courseOf(path).rail;
        const Affine world = context.query.worldOf(context.object);
        const Vec3 axis = world.linear() * (end - start);
        if (axis.isZero(1e-9F)) {
            throw Error("Its start and end are in the same place.");
        }
        const float scale = stretches ? static_cast<float>(rail.length()) / axis.norm() : 1;
        transformPoints(points, world);
        deformAlongCurve(points, rail, {world * start, axis.normalized(), scale, slide, mode});
        transformPoints(points, safeInverse(world));
    }

    Handles handles() const { return withEnds({}); }

    static Schema describe() {
        using C = CurveDeformer;
        return axialSchema<C>(
            "curveDeformer", "Curve",
            {property<&C::path>("path", "Path", "The curve that it is laid along").naming({ObjectKind::Path}),
             property<&C::mode>("mode", "Sections", "A column's turn with the curve, and a ribbon's stay upright")
                 .oneOf({{"column", "Column"}, {"ribbon", "Ribbon"}}),
             property<&C::stretches>("stretches", "Stretch",
                                     "Whether it takes the length of the path, or keeps its own"),
             property<&C::slide>("slide", "Slide", "How far along the path it starts").in(Unit::Metres)});
    }
};

} // namespace inbetween
