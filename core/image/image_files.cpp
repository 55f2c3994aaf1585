#include "core/image/image_files.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <cstring>

namespace inbetween {

Shared<Picture> makePicture(std::string name, std::string_view bytes) {
    Picture picture{std::move(name), Buffer(std::vector<std::uint8_t>(bytes.begin(), bytes.end()))};
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(picture.file.data(), static_cast<int>(bytes.size()), &width, &height, nullptr) == 0) {
        throw Error(inQuotes(picture.name) + " is not a PNG, JPEG, TGA, BMP or GIF picture.");
    }
    return Shared(std::move(picture));
}

Shared<Picture> readPicture(const std::filesystem::path& path) {
    return makePicture(path.filename(), readFile(path));
}

Pixels decode(const Picture& picture) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> bytes(
        stbi_load_from_memory(picture.file.data(), static_cast<int>(picture.file.size()), &width, &height, nullptr, 4),
        stbi_image_free);
    if (!bytes || width == 0 || height == 0) {
        return {1, 1, {255, 0, 255, 255}};
    }
    Pixels pixels(width, height, {});
    std::memcpy(pixels.pixels.data(), bytes.get(), pixels.pixels.size() * sizeof(Rgba8));
    return pixels;
}

std::string encodePng(const Pixels& pixels) {
    std::string file;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
    };
    stbi_write_png_to_func(append, &file, pixels.width, pixels.height, 4, pixels.pixels.data(), 0);
    return file;
}

std::string encodeExr(int width, int height, std::span<const ExrChannel> channels) {
    Imf::Header header(width, height);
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
