#include "core/features/generators/image_plane.h"

namespace inbetween {

Shared<Mesh> ImagePlane::generate() const {
    const float half = height * (footage ? footage->aspect : 1) / 2;
    Mesh card;
    card.points = Buffer<Vec3>({{-half, 0, 0}, {half, 0, 0}, {half, height, 0}, {-half, height, 0}});
    card.faceStarts = Buffer<std::uint32_t>({0, 4});
    card.cornerPoints = Buffer<std::uint32_t>({0, 1, 2, 3});
    card.uvs = {Buffer<Vec2>({{0, 1}, {1, 1}, {1, 0}, {0, 0}}), card.cornerPoints};
    return Shared(finished(std::move(card)));
}

Material ImagePlane::guideMaterial(double time) const {
    Material material{.colour = {},
                      .metallic = 1,
                      .emission = Colour::grey(1),
                      .alphaMode = opacity < 1 ? AlphaMode::Blend : AlphaMode::Opaque,
                      .opacity = opacity};
    if (footage) {
        material.emissionMap = {
            .picture = footage->frame(footage->indexAt(time - start)), .wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp};
    }
    return material;
}

Schema ImagePlane::describe() {
    return schema<ImagePlane>(
        "reference", "Reference",
        {property<&ImagePlane::footage>("footage", "Shows", "The picture or video, which the project keeps"),
         property<&ImagePlane::height>("height", "Height", "Of the card").in(Unit::Metres).atLeast(0.001F),
         property<&ImagePlane::start>("start", "Starts at", "When the video's first frame shows")
             .in(Unit::Seconds)
             .unkeyed(),
         property<&ImagePlane::opacity>("opacity", "Opacity", "How much of what is behind it is hidden")
             .between(0, 1)});
}

} // namespace inbetween
