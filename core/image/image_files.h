#pragma once

#include "core/image/image.h"
#include "core/image/picture.h"

#include <filesystem>
#include <map>
#include <span>

namespace inbetween {

/// Keeps the bytes of a PNG, JPEG, WebP, TGA, BMP, GIF, HDR or EXR file. Throws an Error that names it if they are none
/// of these.
Shared<Picture> makePicture(std::string name, std::string_view bytes);
/// As its camera was held: a photograph whose EXIF data turns or mirrors it is saved again, upright.
Shared<Picture> readPicture(const std::filesystem::path& path);

/// The picture itself, or what its source gives. Throws an Error if that cannot be read.
Shared<Picture> resolved(const Shared<Picture>& picture);

/// A picture that is damaged past its header, or whose source fails, gives one magenta pixel, which shows where it is
/// used. HDR and EXR files hold linear numbers, which get the encoding. All others are given as they were saved.
Pixels decode(const Picture& picture, Encoding encoding = Encoding::Srgb);

/// As linear light, which in HDR and EXR may be brighter than white.
Raster<Vec3> decodeLight(const Picture& picture);

/// The numbers of a grey picture as they were saved, with white at 1. A PNG keeps all of its 16 bits.
Raster<float> decodeGrey(const Picture& picture);

std::string encodePng(const Pixels& pixels);
std::string encodeJpeg(const Pixels& pixels);

/// One channel of an EXR: every `stride`th number from `first`.
struct ExrChannel {
    std::string name;
    const float* first;
    std::size_t stride;
};

std::string encodeExr(int width, int height, std::span<const ExrChannel> channels,
                      const std::map<std::string, std::string>& attributes = {});

} // namespace inbetween
