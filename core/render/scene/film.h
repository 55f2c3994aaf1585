#pragma once

#include "core/image/image.h"
#include "core/render/scene/camera_ray.h"

#include <array>
#include <memory>
#include <vector>

namespace inbetween {

/// Whole pixels, from the top left. The far corner is not included.
using PixelBox = Eigen::AlignedBox2i;

struct BackdropPasses;

/// A rendered picture and its passes, all of one size.
struct RenderPasses {
    Raster<Vec3> light; ///< Premultiplied.
    Raster<float> opacity;
    Raster<Vec3> albedo;
    Raster<Vec3> normal; ///< In the world.
    Raster<float> depth; ///< Along the camera's axis, to the nearest surface; infinite where there is none.
    /// Of the mean of each pixel's three colours. Negative where there were too few samples to tell.
    Raster<float> variance;
    /// Of a shot that is composited. Until then, the light and the opacity are those of what is added alone.
    std::shared_ptr<BackdropPasses> behind{};
};

/// The parts of a composite, which is `added` plus `through` times `backdrop`.
struct BackdropPasses {
    RenderPasses through;     ///< Its light is the share of the backdrop that shows, with any shadows on it.
    Raster<float> changes;    ///< How much of that was due to catchers, before any denoising.
    Raster<Vec4> photographs; ///< Premultiplied by the last number.
    Raster<Vec3> added;       ///< Premultiplied.
    Raster<float> addedOpacity{};
    Raster<Vec3> backdrop{};

    bool hasShadows() const {
        return std::ranges::any_of(changes.pixels, [](float own) { return own > 1e-4F; });
    }
};

/// A square of pixels that are sampled evenly, and whose camera rays are traced as one packet.
class FilmTile {
public:
    static constexpr int side = 4;

    explicit FilmTile(const PixelBox& box) : box_(box) {}

    const PixelBox& box() const { return box_; }
    int samples() const { return samples_; }
    /// Whether it is clean enough to need no more.
    bool isSettled() const { return settled_; }

    /// Whether its grain would show. That is first judged at four samples, and then at each doubling.
    bool isNoisy() const { return noisy_; }

    void add(const Eigen::Vector2i& pixel, const PathSample& path);
    void add(const Eigen::Vector2i& pixel, const CaughtSample& sample);
    /// After one more sample of each pixel. From `leastSamples` on, it settles once doubling them changed it by less
    /// than `noiseLimit`.
    void endPass(float noiseLimit, int leastSamples);
    void develop(RenderPasses& passes, const Eigen::Vector2i& origin) const;

    std::vector<LightCache::Record> records; ///< Waiting for the film's cache.

private:
    struct Sums {
        Vec3 light = Vec3::Zero();
        float opacity = 0;
        Vec3 albedo = Vec3::Zero();
        float depth = std::numeric_limits<float>::infinity();
        Vec3 normal = Vec3::Zero();
        float squares = 0;
        Vec3 earlier = Vec3::Zero(); ///< Its light at half as many samples.
    };

    struct CaughtSums : CaughtSample {
        float squares = 0; ///< Of the differences.
    };

    void developBehind(BackdropPasses& behind, std::size_t own, std::size_t place) const;

    PixelBox box_;
    int samples_ = 0;
    bool settled_ = false;
    bool noisy_ = false;
    std::array<Sums, std::size_t{side} * side> sums_;
    std::vector<CaughtSums> caught_; ///< Empty until a ray meets a stand-in.
};

class BounceMap;

/// The samples so far of some region of a picture.
struct Film {
    Film(int width, int height) : Film({width, height}, {Eigen::Vector2i::Zero(), Eigen::Vector2i(width, height)}) {}
    Film(Eigen::Vector2i whole, const PixelBox& part);

    RenderPasses develop() const;
    /// Of the tiles that are not settled. If all are, it is more than any render asks for.
    int leastSamples() const;

    Eigen::Vector2i size;
    PixelBox region;
    std::vector<FilmTile> tiles;
    bool isComposited = false;
    std::optional<LightCache> cache;
    std::shared_ptr<const BounceMap> bounced;
};

} // namespace inbetween
