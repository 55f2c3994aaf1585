#pragma once

#include "core/base/shared.h"
#include "core/image/image.h"
#include "core/math/types.h"

#include <string>

namespace inbetween {

/// An image file held in memory as it was saved, so that a project keeps it without loss or growth.
struct Picture {
    std::string name;
    Buffer<std::uint8_t> file;
    Shared<Pixels> pixels{}; ///< In place of the file, for one that is made for a frame and never saved.
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

/// A picture and how it lies on a surface. UV (0, 0) is the picture's top left corner.
struct Texture {
    Shared<Picture> picture{}; ///< Null for no texture.
    Vec2 offset = Vec2::Zero();
    Vec2 scale = Vec2::Ones();
    float rotation = 0; ///< Radians, in the sense of glTF's texture transform.
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool smooth = true; ///< False shows texels as squares.

    /// From a mesh's UVs to the picture's.
    Eigen::Affine2f uvTransform() const {
        return Eigen::Translation2f(offset) * Eigen::Rotation2Df(-rotation) * Eigen::Scaling(scale);
    }
    bool operator==(const Texture&) const = default;
};

} // namespace inbetween
