#pragma once

#include "core/image/picture.h"

namespace inbetween {

/// Decodes a texture's picture, and applies its `Reading`.
Pixels pixelsOf(const Texture& texture, Encoding encoding);

/// Where one channel of a new picture comes from. With no picture there, it is `factor` throughout.
struct ChannelSource {
    Texture texture{};
    int channel = 0;
    float factor = 1; ///< It multiplies the linear number.
};

/// Packs channels into one PNG or JPEG, for a format that lays its maps out differently. The result has the UV
/// placement of the first source with a picture, and reuses that picture if it needs no change. It has no picture if no
/// source has one.
Texture repacked(const std::array<ChannelSource, 4>& sources, Encoding encoding);

/// The same for all of one texture, with a factor for each of its colours.
Texture repacked(const Texture& texture, Encoding encoding, const Vec3& factors = Vec3::Ones());

/// The same for one of its channels, as a grey picture.
Texture greyOf(const Texture& texture, int channel, float factor = 1);

/// ".png" or ".jpg", or nothing for any other kind of file.
std::string_view commonExtensionOf(const Picture& picture);

} // namespace inbetween
