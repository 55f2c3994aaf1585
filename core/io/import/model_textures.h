#pragma once

#include "core/base/error.h"
#include "core/features/scene/material.h"

namespace inbetween {

/// The pictures that a model names, each read once.
class ModelPictures {
public:
    ModelPictures(std::filesystem::path folder, Warnings& warnings)
        : folder_(std::move(folder)), warnings_(&warnings) {}

    /// From the bytes, if there are any, and otherwise from beside the model, where `<UDIM>` in a name stands for the
    /// numbers of tiles. `placing` is in UVs that count V from the bottom. One that cannot be read gives a warning and
    /// no picture.
    Texture texture(const std::string& written, const Eigen::Affine2f& placing = Eigen::Affine2f::Identity(),
                    std::string_view embedded = {});

private:
    Shared<Picture> read(std::string written, std::string_view embedded) const;

    std::filesystem::path folder_;
    Warnings* warnings_;
    std::map<std::string, Shared<Picture>> pictures_;
};

/// The other way: how a texture is placed, in UVs that count V from the bottom.
Eigen::Affine2f placingFromBottom(const Texture& texture);

// In these formats a map stands in for the value beside it, and does not multiply it. A texture with no picture changes
// nothing.

void setColourMap(Colour& colour, Texture& map, const Texture& texture);
void setNumberMap(float& number, Texture& map, Texture texture, Reading reading = Reading::Grey);
/// It also chooses between cutting out and blending. The colour map, which may be the same picture, comes first.
void setOpacityMap(Material& material, Texture texture);

/// Exporters disagree on which end of the scale is clear, and none means a wholly invisible surface. So zero is opaque.
void setOpacity(Material& material, float opacity);

/// A Phong exponent matches microfacets of slope sqrt(2 / (n + 2)) (Walter and others 2007).
inline float roughnessOfPhong(float exponent) {
    return std::pow(2 / (std::max(exponent, 0.0F) + 2), 0.25F);
}

} // namespace inbetween
