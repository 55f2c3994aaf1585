#pragma once

#include "core/features/footage/stand_in.h"
#include "core/image/pyramid.h"
#include "core/render/scene/surfaces.h"

namespace inbetween {

/// Photographs that are projected on rough geometry, and blended as in an unstructured lumigraph (Buehler and others
/// 2001): those that saw a point from nearest the viewer's direction, and in most detail, count most.
class Lumigraph {
public:
    /// Throws an Error if a plate cannot be read.
    explicit Lumigraph(std::span<const PlacedCamera> views);

    /// `width` is in metres. `geometry` says which photographs see the point.
    Vec3 at(const SurfacePoint& point, const Vec3& eye, float width, const RayScene& geometry) const;

private:
    struct Photograph {
        PlacedCamera camera;
        std::shared_ptr<const Pyramid> light;
    };

    std::vector<Photograph> photographs_;
};

} // namespace inbetween
