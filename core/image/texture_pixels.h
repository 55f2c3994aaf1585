#pragma once

#include "core/image/picture.h"

namespace inbetween {

/// A texture's picture, as its reading takes it.
Pixels pixelsOf(const Texture& texture, Encoding encoding);

/// Where one channel of a new picture comes from. With no picture there, it is `factor` throughout.
struct ChannelSource {
    Texture texture{};
    int channel = 0;
    float factor = 1; ///< It multiplies the linear number.
};

/// For a format that lays its maps out otherwise: a PNG or JPEG, to be read as it is, and placed as the first source
/// that has a picture. It is that very picture if that will do, and none if no source has one.
Texture repacked(const std::array<ChannelSource, 4>& sources, Encoding encoding);

/// The same for all of one texture, with a factor for each of its colours.
Texture repacked(const Texture& texture, Encoding encoding, const Vec3& factors = Vec3::Ones());

/// The same for one of its channels, as a grey picture.
Texture greyOf(const Texture& texture, int channel, float factor = 1);

/// ".png" or ".jpg", or nothing for any other kind of file.
std::string_view commonExtensionOf(const Picture& picture);

} // namespace inbetween
