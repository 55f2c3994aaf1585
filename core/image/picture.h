#pragma once

#include "core/base/memo.h"
#include "core/base/shared.h"
#include "core/image/image.h"
#include "core/math/types.h"

#include <string>

namespace inbetween {

/// One file of a set that is numbered by UDIM: 1001 covers the unit square of UVs, 1002 the next along U, and 1011 the
/// next along V.
struct PictureTile {
    static constexpr int first = 1001;
    static constexpr int last = 1999;

    int number = first;
    Buffer<std::uint8_t> file{};

    int column() const { return (number - first) % 10; }
    int row() const { return (number - first) / 10; } ///< From the bottom.
};

struct Picture;

/// Makes a picture only when its pixels are needed, on any thread. Each function throws an Error if a file is missing.
class PictureSource {
public:
    virtual ~PictureSource() = default;

    /// One that has no source.
    virtual Shared<Picture> read() const = 0;
    /// Adds what tells it from all others, in any process, without reading it.
    virtual void identify(Fingerprint& print) const = 0;
};

/// An image file held in memory as it was saved, so that a project keeps it without loss or growth.
struct Picture {
    std::string name;
    Buffer<std::uint8_t> file;
    Shared<Pixels> pixels{};          ///< Replaces the file in a picture that is generated for a frame and never saved.
    std::vector<PictureTile> tiles{}; ///< UDIM tiles, which replace the file and are laid out as one picture.
    std::shared_ptr<const PictureSource> source{}; ///< Replaces the file in a frame of linked footage.
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

enum class Encoding : std::uint8_t { Linear, Srgb };

/// How a picture's numbers are taken. The middle three give one number, in every channel.
enum class Reading : std::uint8_t {
    AsItIs,
    Grey,
    Inverted, ///< White is zero, as when gloss stands for roughness.
    Mask,     ///< Its alpha; or its grey, if it is wholly opaque.
    Height,   ///< Its grey is a height, from which a normal map is made. One that is a normal map stays so.
};
constexpr std::size_t readingCount = 5;

/// A picture and how it lies on a surface. UV (0, 0) is the picture's top left corner.
struct Texture {
    Shared<Picture> picture{}; ///< Null for no texture.
    Vec2 offset = Vec2::Zero();
    Vec2 scale = Vec2::Ones();
    float rotation = 0; ///< Radians, in the sense of glTF's texture transform.
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool smooth = true; ///< False shows texels as squares.
    Reading reading = Reading::AsItIs;
    bool usesSecondUvs = false;

    /// From a mesh's UVs to the picture's.
    Eigen::Affine2f uvTransform() const {
        return Eigen::Translation2f(offset) * Eigen::Rotation2Df(-rotation) * Eigen::Scaling(scale);
    }
    bool operator==(const Texture&) const = default;
};

} // namespace inbetween
