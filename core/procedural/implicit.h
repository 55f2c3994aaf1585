#pragma once

#include "core/geometry/mesh.h"

namespace inbetween {

struct Blob {
    Vec3 centre;
    float radius; ///< As it is alone. A negative one carves into the others.
};

/// Throws an Error if their surface would take too many cells.
void checkBlobs(std::span<const Blob> blobs, float cell, float reach);

/// The surface where the sum of their fields has the level that gives a lone one its radius (Wyvill, McPheeters and
/// Wyvill 1986). Each field fades away at `reach` times that radius.
Mesh surfaceOfBlobs(std::span<const Blob> blobs, float cell, float reach);

} // namespace inbetween
