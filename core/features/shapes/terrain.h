#pragma once

#include "core/base/parallel.h"
#include "core/features/framework/building.h"
#include "core/procedural/fractals.h"
#include "core/procedural/scattering.h"

namespace inbetween {

/// Hills by midpoint displacement, which may make way for a road.
struct Terrain {
    static constexpr Presentation presentation{.icon = "fractal"};

    float size = 8;
    float height = 1.2F;
    float roughness = 0.5F;
    int depth = 7;
    int seed = 1;
    Colour low{{0.12F, 0.28F, 0.06F}};
    Colour steep{{0.3F, 0.24F, 0.18F}};
    Colour high = Colour::grey(0.95F);
    float snowLine = 0.7F;
    ObjectId road{};
    float clearing = 1;

    bool hasRoad() const { return static_cast<bool>(road); }

    void check() const { refuseFaces(std::pow(4.0, depth)); }

    Built build(const BuildContext& context) const {
        const Raster<float> heights = displacedHeights(depth, roughness, seed);
        const Polyline way = road ? tracedPlan(*railIn(context, road)) : Polyline();
        Raster<Vec3> points(heights.width, heights.height, Vec3::Zero());
        parallelFor(heights.pixels.size(), 1024, [&](std::size_t node) {
            const Vec2 across = size * (Eigen::Array2i(node % heights.width, node / heights.width).cast<float>() /
                                            static_cast<float>(heights.width - 1) -
                                        0.5F);
            Vec3& point = points.pixels[node] = {across.x(), height * heights.pixels[node], across.y()};
            if (road) {
                const Vec3 arm = nearestInPlan(way, point) - point;
                point.y() += arm.y() * fadeOut((std::hypot(arm.x(), arm.z()) / clearing - 0.5F) / 1.5F);
            }
        });
        Mesh mesh = meshOfGrid(points);
        std::vector<Vec3> colours(mesh.points.size());
        for (std::size_t point = 0; point < colours.size(); ++point) {
            const float level = mesh.normals.values[point].y();
            const Vec3 bare = low.rgb + fadeOut((level - 0.7F) / 0.2F) * (steep.rgb - low.rgb);
            colours[point] =
                bare + fadeOut(4 * (snowLine - mesh.points[point].y() / (height + 1e-9F)) + 3 * (1 - level)) *
                           (high.rgb - bare);
        }
        mesh.colours = Buffer(std::move(colours));
        return {mesh};
    }

    Handles handles() const {
        Handles handles;
        addRuler(handles, "size", {Vec3::Zero(), Vec3(0.5F, 0, 0.5F)}, size);
        addRuler(handles, "height", {Vec3(size, 0, size) / -2, Vec3::UnitY()}, height);
        return handles;
    }

    static Schema describe() {
        using T = Terrain;
        return schema<T>(
            "terrain", "Terrain",
            {sizeProperty<&T::size>("size", "Size", "Of each side"),
             sizeProperty<&T::height>("height", "Height", "About that of the hills"),
             property<&T::roughness>("roughness", "Roughness", "Less gives rolling hills, and more gives crags")
                 .between(0, 1),
             seedProperty<&T::seed>(),
             property<&T::depth>("depth", "Depth", "How many times its cells are halved").between(1, 24),
             property<&T::low>("low", "Level ground", "These colours multiply the material's").between(0, 1),
             property<&T::steep>("steep", "Slopes", "The colour of steep ground").between(0, 1),
             property<&T::high>("high", "Peaks", "The colour above the snow line").between(0, 1),
             property<&T::snowLine>("snowLine", "Snow line", "As a share of the height").between(-3, 3),
             property<&T::road>("road", "Road", "A path that the ground is levelled to").naming({ObjectKind::Path}),
             sizeProperty<&T::clearing>("clearing", "Clearing", "The width that is level")
                 .atLeast(1e-3F)
                 .when<&T::hasRoad>()});
    }
};

} // namespace inbetween
