#pragma once

#include "core/image/picture.h"

#include <memory>

namespace inbetween {

/// A picture's linear light at every halving of its size. Unlike a `MipMap` it is not packed, so it is quick to make
/// for each frame of a video, and keeps what is brighter than white.
class Pyramid {
public:
    /// It starts from the first halving that has no more than `mostPixels`.
    explicit Pyramid(Raster<Vec3> light, std::size_t mostPixels = SIZE_MAX);
    /// Shared by all who ask for the same picture, for as long as one of them holds it. Throws an Error if the picture
    /// has a source that cannot be read.
    static std::shared_ptr<const Pyramid> of(const Shared<Picture>& picture, std::size_t mostPixels = SIZE_MAX);

    const Raster<Vec3>& full() const { return levels_.front(); }
    /// Averaged over about `width`, as a share of the picture's height. The edges go on for ever.
    Vec3 at(const Vec2& uv, float width = 0) const;

private:
    std::vector<Raster<Vec3>> levels_;
};

} // namespace inbetween
