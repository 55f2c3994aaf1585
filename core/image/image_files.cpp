#include "core/image/image_files.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/image/orientation.h"
#include "core/image/tiles.h"
#include "core/image/tone.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include <algorithm>
#include <cstring>

namespace inbetween {

namespace {

void refuseHugePicture(const Picture& picture, std::int64_t width, std::int64_t height) {
    constexpr std::int64_t mostPixels = std::int64_t{16384} * 16384;
    if (width > mostPixels || height > mostPixels || width * height > mostPixels) {
        throw Error("%1 passes the limit of 16384 x 16384 pixels.", inQuotes(picture.name));
    }
}

/// Whether stb can decode it within the limit on size. It is asked again here since a project may hold any bytes.
bool isDecodable(const Picture& picture) try {
    int width = 0;
    int height = 0;
    const bool known = stbi_info_from_memory(picture.file.data(), static_cast<int>(picture.file.size()), &width,
                                             &height, nullptr) != 0;
    refuseHugePicture(picture, width, height);
    return known;
} catch (const Error&) {
    return false;
}

bool isExr(const Picture& picture) {
    return picture.file.size() >= 4 && Imf::isImfMagic(reinterpret_cast<const char*>(picture.file.data()));
}

Raster<Vec3> decodeExr(const Picture& picture) try {
    Imf::StdISStream stream;
    stream.str({picture.file.begin(), picture.file.end()});
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i window = file.dataWindow();
    refuseHugePicture(picture, window.size().x + 1, window.size().y + 1);
    Raster<Imf::Rgba> halves(window.size().x + 1, window.size().y + 1, {0, 0, 0});
    file.setFrameBuffer(Imf::ComputeBasePointer(halves.pixels.data(), window), 1, halves.width);
    file.readPixels(window.min.y, window.max.y);
    Raster<Vec3> light(halves.width, halves.height, Vec3::Zero());
    std::ranges::transform(halves.pixels, light.pixels.begin(), [](const Imf::Rgba& own) -> Vec3 {
        return Vec3(own.r, own.g, own.b).unaryExpr([](float level) {
            return level > 0 ? std::min(level, float{HALF_MAX}) : 0;
        });
    });
    return light;
} catch (const std::exception& failure) {
    throw Error("%1 is a damaged EXR file: %2", inQuotes(picture.name), failure.what());
}

/// Nothing if it is damaged.
std::optional<Raster<Vec3>> decodeLevels(const Picture& picture) {
    // On a truncated HDR file stb reads zero-length runs for ever. Padding that decodes as overlong runs makes it fail.
    std::vector<std::uint8_t> padded = picture.file.copy();
    padded.resize(padded.size() + 4096, 0xFF);
    int width = 0;
    int height = 0;
    const std::unique_ptr<float, decltype(&stbi_image_free)> levels(
        isDecodable(picture)
            ? stbi_loadf_from_memory(padded.data(), static_cast<int>(padded.size()), &width, &height, nullptr, 3)
            : nullptr,
        stbi_image_free);
    if (!levels || width == 0 || height == 0) {
        return std::nullopt;
    }
    Raster<Vec3> light(width, height, Vec3::Zero());
    std::copy_n(levels.get(), 3 * light.pixels.size(), light.pixels.front().data());
    return light;
}

bool isHdr(const Picture& picture) {
    return stbi_is_hdr_from_memory(picture.file.data(), static_cast<int>(picture.file.size())) != 0;
}

bool isWebp(const Picture& picture, int* width = nullptr, int* height = nullptr) {
    return !picture.file.empty() && WebPGetInfo(picture.file.data(), picture.file.size(), width, height) != 0;
}

/// Nothing if it is damaged.
std::optional<Pixels> decodeBytes(const Picture& picture) {
    if (!isWebp(picture) && !isDecodable(picture)) {
        return std::nullopt;
    }
    int width = 0;
    int height = 0;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> bytes(
        isWebp(picture) ? WebPDecodeRGBA(picture.file.data(), picture.file.size(), &width, &height)
                        : stbi_load_from_memory(picture.file.data(), static_cast<int>(picture.file.size()), &width,
                                                &height, nullptr, 4),
        isWebp(picture) ? WebPFree : stbi_image_free);
    if (!bytes || width == 0 || height == 0) {
        return std::nullopt;
    }
    Pixels pixels(width, height, {});
    std::memcpy(pixels.pixels.data(), bytes.get(), pixels.pixels.size() * sizeof(Rgba8));
    return pixels;
}

template <class To, class From, class Convert>
Raster<To> converted(const Raster<From>& from, const To& fill, Convert&& convert) {
    Raster<To> to(from.width, from.height, fill);
    std::ranges::transform(from.pixels, to.pixels.begin(), convert);
    return to;
}

void appendBytes(void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
}

} // namespace

Shared<Picture> makePicture(std::string name, std::string_view bytes) {
    Picture picture{std::move(name), Buffer(std::vector<std::uint8_t>(bytes.begin(), bytes.end()))};
    int width = 0;
    int height = 0;
    if (isExr(picture)) {
        decodeExr(picture);
    } else if (!isWebp(picture, &width, &height) &&
               stbi_info_from_memory(picture.file.data(), static_cast<int>(bytes.size()), &width, &height, nullptr) ==
                   0) {
        throw Error("%1 is not a PNG, JPEG, WebP, TGA, BMP, GIF, HDR or EXR picture.", inQuotes(picture.name));
    }
    refuseHugePicture(picture, width, height);
    if (isHdr(picture) && !decodeLevels(picture)) {
        throw Error("%1 is a damaged HDR file, or one that is cut short.", inQuotes(picture.name));
    }
    return Shared(std::move(picture));
}

Shared<Picture> readPicture(const std::filesystem::path& path) {
    const Shared<Picture> picture = makePicture(path.filename(), readFile(path));
    const int orientation = exifOrientationOf(picture->file);
    return orientation == 1 ? picture : makePicture(picture->name, encodeJpeg(upright(decode(*picture), orientation)));
}

Shared<Picture> resolved(const Shared<Picture>& picture) {
    return picture->source ? picture->source->read() : picture;
}

Raster<Vec3> decodeLight(const Picture& picture) {
    if (!isExr(picture) && !isHdr(picture)) {
        std::array<float, 256> linear{};
        std::ranges::generate(linear, [byte = 0.0F]() mutable { return decodeSrgb(byte++ / 255); });
        return converted<Vec3>(decode(picture), Vec3::Zero(),
                               [&](const Rgba8& own) { return Vec3(linear[own[0]], linear[own[1]], linear[own[2]]); });
    }
    const auto magenta = [] { return Raster<Vec3>(1, 1, {1, 0, 1}); };
    try {
        return isExr(picture) ? decodeExr(picture) : decodeLevels(picture).value_or(magenta());
    } catch (const Error&) {
        return magenta();
    }
}

Raster<float> decodeGrey(const Picture& picture) {
    if (isExr(picture) || isHdr(picture)) {
        return converted(decodeLight(picture), 0.0F, [](const Vec3& own) { return std::min(own.x(), 1e6F); });
    }
    if (isWebp(picture) || !picture.tiles.empty()) {
        return converted(decode(picture), 0.0F, [](const Rgba8& own) { return static_cast<float>(own[1]) / 255; });
    }
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> words(
        isDecodable(picture) ? stbi_load_16_from_memory(picture.file.data(), static_cast<int>(picture.file.size()),
                                                        &width, &height, nullptr, 1)
                             : nullptr,
        stbi_image_free);
    if (!words || width == 0 || height == 0) {
        throw Error("%1 is damaged.", inQuotes(picture.name));
    }
    Raster<float> levels(width, height, 0);
    std::ranges::transform(std::span(words.get(), levels.pixels.size()), levels.pixels.begin(),
                           [](stbi_us word) { return static_cast<float>(word) / 65535; });
    return levels;
}

Pixels decode(const Picture& picture, Encoding encoding) {
    if (picture.pixels) {
        return *picture.pixels;
    }
    if (picture.source) {
        try {
            return decode(*picture.source->read(), encoding);
        } catch (const Error&) {
            return {1, 1, {255, 0, 255, 255}};
        }
    }
    if (!picture.tiles.empty()) {
        return atlasOf(picture.tiles,
                       [&](const PictureTile& tile) { return decode({picture.name, tile.file}, encoding); });
    }
    if (!isExr(picture) && !isHdr(picture)) {
        return decodeBytes(picture).value_or(Pixels(1, 1, {255, 0, 255, 255}));
    }
    const Raster<Vec3> light = decodeLight(picture);
    if (encoding == Encoding::Srgb) {
        return toDisplay(lightImageOf(light, {light.width, light.height, 1}), {});
    }
    return converted(light, Rgba8{}, [](const Vec3& own) {
        const Eigen::Vector3<std::uint8_t> bytes = (255 * own.cwiseMin(1)).array().round().cast<std::uint8_t>();
        return Rgba8{bytes[0], bytes[1], bytes[2], 255};
    });
}

std::string encodePng(const Pixels& pixels) {
    std::string file;
    stbi_write_png_to_func(appendBytes, &file, pixels.width, pixels.height, 4, pixels.pixels.data(), 0);
    return file;
}

std::string encodeJpeg(const Pixels& pixels) {
    std::string file;
    stbi_write_jpg_to_func(appendBytes, &file, pixels.width, pixels.height, 4, pixels.pixels.data(), 92);
    return file;
}

std::string encodeExr(int width, int height, std::span<const ExrChannel> channels,
                      const std::map<std::string, std::string>& attributes) {
    Imf::Header header(width, height);
    for (const auto& [name, text] : attributes) {
        header.insert(name, Imf::StringAttribute(text));
    }
    Imf::FrameBuffer buffer;
    for (const ExrChannel& channel : channels) {
        header.channels().insert(channel.name, Imf::Channel(Imf::FLOAT));
        buffer.insert(channel.name,
                      Imf::Slice::Make(Imf::FLOAT, channel.first, header.dataWindow(), channel.stride * sizeof(float)));
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(buffer);
        file.writePixels(height);
    }
    return stream.str();
}

} // namespace inbetween
