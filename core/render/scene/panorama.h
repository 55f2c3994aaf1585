#pragma once

#include "core/image/picture.h"

#include <memory>
#include <vector>

namespace inbetween {

/// A latitude-longitude picture of the surroundings, whose middle lies along +X. For sampling, it is cut into patches
/// of equal importance by median cut (Debevec 2005). They fit in the processor's cache, where the picture does not, and
/// evenly spread numbers give evenly spread patches.
class Panorama {
public:
    explicit Panorama(Raster<Vec3> light);
    /// Shared by all who ask for the same picture, for as long as one of them holds it.
    static std::shared_ptr<const Panorama> of(const Shared<Picture>& picture);

    const Raster<Vec3>& light() const { return light_; }
    Vec3 at(const Vec3& direction) const;

    /// A box of turns about the upright axis, from 0 to 1, and of depths, which run from -1 overhead to 1 underfoot.
    /// Equal areas of those are equal solid angles.
    struct Patch {
        Eigen::AlignedBox2f box;
        Vec3 light;    ///< Its mean, which serves any surface that is not polished.
        float density; ///< With which `sample` gives a direction in it.
    };
    const Patch& patchAt(const Vec3& direction) const;

    struct Sample {
        Vec3 direction;
        const Patch* patch;
    };
    Sample sample(const Vec2& random) const;

    /// The brightest part, which methods without rays take for a sun, and the rest as a blend from below to above.
    struct Summary {
        Vec3 toKey = Vec3::Zero();
        Vec3 key = Vec3::Zero(); ///< What a surface that faces it gets.
        Vec3 floor = Vec3::Zero();
        Vec3 ceiling = Vec3::Zero();
    };
    const Summary& summary() const { return summary_; }
    /// All but the key light, as mirrors of roughness 1/4, 1/2 and 3/4 and then a white matt surface show it. They are
    /// small panoramas, one under another.
    Raster<Vec3> prefiltered() const;

private:
    static constexpr int depth = 12;
    static constexpr std::size_t patchCount = 1 << depth;

    struct Cut {
        float place;
        int axis;
    };

    bool isKey(const Sample& sample) const;
    /// The middle of each patch.
    std::vector<Sample> middles() const;
    void sumUp();

    Raster<Vec3> light_;
    Summary summary_;
    std::vector<Cut> cuts_; ///< A binary heap, from 1.
    std::vector<Patch> patches_;
};

} // namespace inbetween
