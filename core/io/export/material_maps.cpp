#include "core/io/export/material_maps.h"

#include "core/base/files.h"
#include "core/base/memo.h"

#include <sstream>

namespace inbetween {

Texture colourAndOpacityOf(const Material& material, const Vec3& tint) {
    const Texture& colour = material.colourMap;
    const Texture& opacity = material.usesAlpha() && material.opacityMap.picture ? material.opacityMap : colour;
    return repacked({{{colour, 0, tint.x()}, {colour, 1, tint.y()}, {colour, 2, tint.z()}, {opacity, 3}}},
                    Encoding::Srgb);
}

std::string fileNameFor(const Picture& picture) {
    constexpr std::size_t longestStem = 40;
    std::string stem = std::filesystem::path(picture.name).stem().string().substr(0, longestStem);
    std::ranges::replace_if(stem, [](unsigned char letter) { return letter > 127 || std::isalnum(letter) == 0; }, '_');
    std::ostringstream name;
    name << stem << '-' << std::hex << (hashOf(picture.file) & 0xFFFFFFFFU) << commonExtensionOf(picture);
    return name.str();
}

std::size_t writePictures(const std::map<std::string, Shared<Picture>>& pictures, const std::filesystem::path& folder) {
    std::size_t bytes = 0;
    for (const auto& [name, picture] : pictures) {
        if (const std::filesystem::path path = folder / name; !exists(path)) {
            std::error_code ignored;
            create_directory(path.parent_path(), ignored);
            writeFileAtomically(path, {reinterpret_cast<const char*>(picture->file.data()), picture->file.size()});
        }
        bytes += picture->file.size();
    }
    return bytes;
}

} // namespace inbetween
