#pragma once

#include "core/figure/voxel_solid.h"
#include "core/rigging/roles.h"

namespace inbetween {

struct FittedFinger {
    BodyPart part;
    std::array<Vec3, 4> places; ///< Its three joints, and its tip.
};

/// Finds fingers as the parts of a hand that are furthest from the wrist, through the flesh, and that stay apart for
/// some way (the persistent maxima of that distance; Edelsbrunner, Letscher and Zomorodian 2002). A mitten gives a
/// thumb and one finger, and a ball or a fist gives nothing.
std::vector<FittedFinger> fitFingers(std::span<const Facet3> triangles, const Vec3& wrist, const Vec3& tip);

} // namespace inbetween
