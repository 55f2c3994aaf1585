#include "core/io/import/model_textures.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/image/image_files.h"
#include "core/image/texture_pixels.h"
#include "core/image/tiles.h"
#include "core/io/import/beside.h"

namespace inbetween {

namespace {

/// Between V from the top and V from the bottom, either way.
Eigen::Affine2f flipOfV() {
    return Eigen::Translation2f(0, 1) * Eigen::Scaling(1.0F, -1.0F);
}

std::vector<PictureTile> readTiles(const std::filesystem::path& folder, const std::string& before,
                                   const std::string& after) {
    constexpr int mostSought = 30; // Searches list folders and are slow. Later tiles are looked for beside the first.
    const auto nameOf = [&](int number) { return before + std::to_string(number) + after; };
    std::optional<std::filesystem::path> first;
    for (int number = PictureTile::first; !first && number < PictureTile::first + mostSought; ++number) {
        first = findBeside(folder, nameOf(number));
    }
    std::vector<PictureTile> tiles;
    for (int number = PictureTile::first; first && number <= PictureTile::last; ++number) {
        const std::filesystem::path path = first->parent_path() / std::filesystem::path(nameOf(number)).filename();
        if (std::error_code ignored; is_regular_file(path, ignored)) {
            tiles.push_back({number, makePicture(path.filename(), readFile(path))->file});
        }
    }
    return tiles;
}

} // namespace

Shared<Picture> ModelPictures::read(std::string written, std::string_view embedded) const {
    constexpr std::string_view token = "<udim>";
    std::ranges::replace(written, '\\', '/');
    const std::string name = nameAsUtf8(std::filesystem::path(written).filename().string(), *warnings_);
    if (!embedded.empty()) {
        return makePicture(name, embedded);
    }
    if (const std::size_t at = lowerCase(written).rfind(token); at != std::string::npos) {
        if (auto tiles = readTiles(folder_, written.substr(0, at), written.substr(at + token.size())); !tiles.empty()) {
            return Shared(Picture{.name = name, .tiles = std::move(tiles)});
        }
    } else if (const std::optional<std::filesystem::path> path = findBeside(folder_, written)) {
        return makePicture(name, readFile(*path));
    }
    throw Error("%1 is missing.", inQuotes(written.substr(0, 300)));
}

Texture ModelPictures::texture(const std::string& written, const Eigen::Affine2f& placing, std::string_view embedded) {
    // Two embedded pictures may have one name.
    const auto [entry, isNew] =
        pictures_.try_emplace(written + '\0' + std::to_string(std::hash<std::string_view>()(embedded)));
    try {
        entry->second = isNew ? read(written, embedded) : entry->second;
    } catch (const Error& error) {
        warnOnce(*warnings_, "A texture was left out: %1", error.what());
    }
    if (!entry->second) {
        return {};
    }
    const Vec2 grid = gridOf(entry->second->tiles).cast<float>();
    const Eigen::Affine2f map = flipOfV() * Eigen::Scaling(Vec2(grid.cwiseInverse())) * placing * flipOfV();
    if (!(map.matrix().cwiseAbs().sum() < Property::largest)) {
        return {entry->second};
    }
    const float angle = map(1, 0) == 0 ? 0 : std::atan2(map(1, 0), map(0, 0));
    return {entry->second, map.translation(), (Eigen::Rotation2Df(-angle) * map.linear()).diagonal(), 0 - angle};
}

Eigen::Affine2f placingFromBottom(const Texture& texture) {
    return flipOfV() * texture.uvTransform() * flipOfV();
}

void setColourMap(Colour& colour, Texture& map, const Texture& texture) {
    if (texture.picture) {
        colour = Colour::grey(1);
        map = texture;
    }
}

void setNumberMap(float& number, Texture& map, Texture texture, Reading reading) {
    if (texture.picture) {
        number = 1;
        texture.reading = reading;
        map = std::move(texture);
    }
}

void setOpacityMap(Material& material, Texture texture) {
    if (!texture.picture) {
        return;
    }
    const bool isColours = texture.picture == material.colourMap.picture;
    texture.reading = isColours ? Reading::AsItIs : Reading::Mask;
    const std::vector<Rgba8> texels = pixelsOf(texture, Encoding::Linear).pixels;
    const auto clear = std::ranges::count_if(texels, [](const Rgba8& own) { return own[3] < 16; });
    const auto faint = std::ranges::count_if(texels, [](const Rgba8& own) { return own[3] < 240; }) - clear;
    if (clear + faint > 0) { // A cut-out has faint texels only along its edges.
        material.alphaMode = 2 * faint < clear ? AlphaMode::Cutout : AlphaMode::Blend;
        material.opacity = 1;
        material.opacityMap = isColours ? material.opacityMap : texture;
    }
}

void setOpacity(Material& material, float opacity) {
    if (opacity > 0 && opacity < 1) {
        material.alphaMode = AlphaMode::Blend;
        material.opacity = opacity;
    }
}

} // namespace inbetween
