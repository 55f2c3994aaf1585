#pragma once

#include "core/base/topology_cache.h"
#include "core/base/translation.h"
#include "core/document/settings.h"
#include "core/features/framework/presentation.h"
#include "core/features/scene/material.h"
#include "core/image/warp.h"

namespace inbetween {

enum class WarpMethod : std::uint8_t { Lines, Net };
enum class MorphUse : std::uint8_t { Colour, Glow, Backdrop };

/// Gives its material a picture between two others. Its points are UVs, with a Z of zero.
struct ImageMorph {
    static constexpr Presentation presentation{.panel = "panel.morph",
                                               .removable = true,
                                               .exportNote =
                                                   translatable("The image morph of %1 stays at its first picture.")};

    Texture first{};
    Texture second{};
    float amount = 0.5F;
    WarpMethod method = WarpMethod::Lines;
    MorphUse use = MorphUse::Colour;
    int size = 1024;
    int cells = 5;
    Vectors firstLines{}; ///< Line n runs from the point 2n to 2n + 1.
    Vectors secondLines{};
    Vectors firstNet{}; ///< How far each point that has been moved is from rest, row by row.
    Vectors secondNet{};

    bool isBackdrop() const { return use == MorphUse::Backdrop; }
    bool usesNet() const { return method == WarpMethod::Net; }

    /// By their numbers. Only those that are whole in both pictures count.
    std::map<int, LinePair> lines() const;
    Raster<Vec4> net() const;

    /// Null until it has both pictures.
    Shared<Picture> pictureAt(TopologyCache& cache) const;
    void shade(Material& material, const ShadingContext& context) const;

    void adapt(const ImageMorph& before);
    void check() const;
    static Schema describe();
};

} // namespace inbetween
