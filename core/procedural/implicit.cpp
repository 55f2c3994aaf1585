#include "core/procedural/implicit.h"

#include "core/base/error.h"
#include "core/geometry/isosurface.h"
#include "core/procedural/assembly.h"
#include "core/procedural/distance_grid.h"

namespace inbetween {

void checkBlobs(std::span<const Blob> blobs, float cell, float reach) {
    double cells = 0;
    for (const auto& [centre, radius] : blobs) {
        cells += std::pow(2.0 * reach * std::abs(radius) / cell, 3);
        if (centre.norm() > 4e5F * cell) {
            throw Error("A ball is too far from the others for cells so small.");
        }
    }
    refuseSize("That would need %1 cells, and the limit is %2.", cells, 4 * DistanceGrid::mostNodes);
}

Mesh surfaceOfBlobs(std::span<const Blob> blobs, float cell, float reach) {
    checkBlobs(blobs, cell, reach);
    const auto falloff = [](float squaredShare) {
        const float rest = std::max(1 - squaredShare, 0.0F);
        return rest * rest * rest;
    };
    SparseField field(cell);
    for (const Blob& blob : blobs) {
        if (const float range = reach * std::abs(blob.radius); range > 1e-3F * cell) {
            field.add({blob.centre.array() - range, blob.centre.array() + range},
                      [&, scale = 1 / (range * range)](const Vec3& node) {
                          return std::copysign(falloff((node - blob.centre).squaredNorm() * scale), blob.radius);
                      });
        }
    }
    return field.surfaceAt(falloff(1 / (reach * reach)), 1);
}

} // namespace inbetween
