#pragma once

#include "core/base/error.h"
#include "core/deform/patch.h"
#include "core/features/framework/deformer.h"

namespace inbetween {

/// Lays a mesh over a bicubic Bézier patch, which at rest is a parallelogram through it.
struct SurfacePatch : Deformer {
    Vectors offsets = restOffsets(16);
    Vec3 corner = Vec3::Zero();
    Vec3 across = Vec3::UnitX();
    Vec3 along = Vec3::UnitY();

    /// Across the box's two longer sides.
    void fit(const Box& box) {
        const Vec3 sizes = roomyBox(box, 1).sizes();
        int thin = 0;
        sizes.cwiseProduct(Vec3(1, 1, 0.99F)).minCoeff(&thin);
        across = sizes.cwiseProduct(Vec3::Unit((thin + 1) % 3));
        along = sizes.cwiseProduct(Vec3::Unit((thin + 2) % 3));
        corner = box.center() - (across + along) / 2;
    }

    Handles handles() const {
        Wires rest{{}, gridEdges({4, 4, 1})};
        for (const float v : {0.0F, 1.0F, 2.0F, 3.0F}) {
            for (const float u : {0.0F, 1.0F, 2.0F, 3.0F}) {
                rest.points.emplace_back(corner + (u * across + v * along) / 3);
            }
        }
        return handlesOfNet(std::move(rest), denseOffsets(offsets, 16));
    }

    void deform(std::span<Vec3> points, const DeformContext&) const {
        if (across.normalized().cross(along.normalized()).isZero(1e-5F)) {
            throw Error("Its two sides lie in one line.");
        }
        Affine flat = Affine::Identity();
        flat.affine() << across, along, across.cross(along).normalized(), corner;
        PatchPoints patch;
        std::ranges::copy(handles().wires.points, patch.begin());
        deformByPatch(points, flat.inverse(), patch);
    }

    static Schema describe() {
        using S = SurfacePatch;
        return deformerSchema<S>(
            "surfacePatch", "Surface patch",
            {offsetsProperty<&S::offsets>(),
             property<&S::corner>("corner", "Corner", "Where the patch starts, at rest").in(Unit::Metres),
             property<&S::across>("across", "Across", "Its first side, at rest").in(Unit::Metres),
             property<&S::along>("along", "Along", "Its second side, at rest").in(Unit::Metres)});
    }
};

} // namespace inbetween
