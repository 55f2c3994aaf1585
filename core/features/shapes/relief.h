#pragma once

#include "core/features/framework/building.h"
#include "core/image/image_files.h"
#include "core/procedural/fractals.h"

namespace inbetween {

/// The surface that a depth image shows. White is nearest, which is up.
struct Relief {
    static constexpr Presentation presentation{.icon = "implicit"};

    Texture picture{};
    float width = 4;
    float depth = 0.6F;
    bool inverted = false;
    float viewer = 0;
    float tear = 1;
    int cells = 160;

    void check() const { refuseFaces(static_cast<double>(cells) * cells); }

    Built build(const BuildContext& context) const {
        if (!picture.picture) {
            throw Error("Choose a picture whose brightness is depth.");
        }
        const auto levels = context.cache.get(Fingerprint().add('d').add(picture.picture.revision()),
                                              [this] { return decodeGrey(*picture.picture); });
        const auto longer = static_cast<float>(std::max(levels->width, levels->height));
        const Vec2 shape = Vec2(levels->width, levels->height) / longer;
        const Eigen::Array2i counts =
            (shape * std::min(static_cast<float>(cells), longer - 1)).array().round().cast<int>().max(1) + 1;
        Raster<Vec3> points(counts.x(), counts.y(), Vec3::Zero());
        for (int node = 0; node < counts.prod(); ++node) {
            const Eigen::Array2f share =
                Eigen::Array2i(node % counts.x(), node / counts.x()).cast<float>() / (counts - 1).cast<float>();
            const Eigen::Array2i pixel =
                (share * Eigen::Array2f(levels->width - 1, levels->height - 1)).round().cast<int>();
            const float level = levels->at(pixel.x(), pixel.y());
            const float height = depth * (inverted ? 1 - level : level);
            const Vec2 across = (share - 0.5F) * shape.array() * width / shape.x() *
                                (viewer > 0 ? std::max(1 - height / viewer, 0.0F) : 1);
            points.pixels[node] = {across.x(), height, across.y()};
        }
        return {meshOfGrid(points, [this](const std::array<Vec3, 4>& corners) {
            return tear >= 1 || boundsOf(corners).sizes().y() <= tear * depth;
        })};
    }

    Handles handles() const {
        Handles handles;
        addRuler(handles, "width", {Vec3::Zero(), Vec3::UnitX() / 2}, width);
        addRuler(handles, "depth", {Vec3::Zero(), Vec3::UnitY()}, depth);
        return handles;
    }

    static Schema describe() {
        using R = Relief;
        return schema<R>(
            "relief", "Relief",
            {property<&R::picture>("picture", "Depth image", "White is highest").asWhole(),
             sizeProperty<&R::width>("width", "Width", "Size along X"),
             sizeProperty<&R::depth>("depth", "Depth", "From black to white"),
             property<&R::inverted>("inverted", "Invert", "Whether black is highest"),
             sizeProperty<&R::viewer>("viewer", "Seen from", "How far the camera was from black. 0 has no perspective"),
             property<&R::tear>("tear", "Tear at", "It parts at any step of more than this share of the depth")
                 .between(0, 1),
             property<&R::cells>("cells", "Cells", "Along its longer side").between(1, 1e5F)});
    }
};

} // namespace inbetween
