#include "core/io/export/material_maps.h"
#include "core/io/usd/import_source.h"

namespace inbetween {
namespace {

/// Sets the properties that a description has values for, and adds tracks for those that change.
template <class T>
T withSampledValues(UsdSource& source, const T& start, const Json& values, std::size_t index, DraftPart part) {
    Settings settings = Settings::of(start);
    for (const auto& item : values.items()) {
        const Property& property = *settings.schema().find(item.key());
        const auto [times, numbers] = source.samplesOf(item.value());
        Vec4 first = Vec4::Zero();
        first.head(numbers.rows()) = numbers.col(0);
        settings = settings.withNumbers(property, 0, first);
        if (property.keyable()) {
            source.addTrack({index, item.key(), 0, {}, part}, times, numbers);
        }
    }
    return *settings.as<T>();
}

Texture textureOfMap(UsdSource& source, const Json& maps, const char* key) {
    if (!maps.contains(key)) {
        return {};
    }
    const Json& map = maps.at(key);
    Eigen::Matrix<float, 2, 3> placing;
    loadFloats(map.at("placing"), {placing.data(), 6});
    Texture texture =
        source.pictures.texture(map.at("file"), Eigen::Affine2f(placing), source.exchange.takeBytes(map, "bytes"));
    texture.wrapU = map.at("wrap").at(0);
    texture.wrapV = map.at("wrap").at(1);
    texture.usesSecondUvs = map.at("secondUvs");
    return texture;
}

/// One channel of a picture, as a picture of its own.
Texture greyOfMap(UsdSource& source, const Json& maps, const char* key) {
    Texture texture = textureOfMap(source, maps, key);
    if (texture.picture) {
        const std::size_t channel = std::string_view("rgba").find(maps.at(key).at("channel").get<std::string>().at(0));
        texture = greyOf(texture, static_cast<int>(channel));
        texture.reading = maps.at(key).at("inverted") ? Reading::Inverted : Reading::Grey;
    }
    return texture;
}

Material materialOfUsd(UsdSource& source, const Json& described, std::size_t index) {
    Material material = *withOwnValues(Settings::of(Material()), described.value("own", Json())).as<Material>();
    Json values = described.at("values");
    if (material.isGlass()) { // The opacity only stood for it.
        values.erase("opacity");
    }
    const Json& maps = described.at("maps");
    if (values.contains("opacity") &&
        (maps.contains("opacity") || source.samplesOf(values.at("opacity")).values.minCoeff() < 1)) {
        material.alphaMode = values.contains("cutoff") ? AlphaMode::Cutout : AlphaMode::Blend;
    }
    material.colourMap = textureOfMap(source, maps, "colour");
    material.emissionMap = textureOfMap(source, maps, "emission");
    material.normalMap = textureOfMap(source, maps, "normal");
    material.roughnessMap = greyOfMap(source, maps, "roughness");
    material.metallicMap = greyOfMap(source, maps, "metallic");
    const bool isInColourMap = maps.contains("opacity") && maps.at("opacity").at("channel") == "a" &&
                               textureOfMap(source, maps, "opacity") == material.colourMap;
    if (maps.contains("opacity") && !isInColourMap) {
        material.opacityMap = greyOfMap(source, maps, "opacity");
    }
    return withSampledValues(source, material, values, index, DraftPart::Material);
}

} // namespace

void readUsdMaterials(UsdSource& source) {
    for (const Json& described : source.exchange.scene.at("materials")) {
        const Material material = materialOfUsd(source, described, source.draft.materials.size());
        source.draft.materials.emplace_back(described.at("name"), material);
    }
}

void readUsdWorld(UsdSource& source) {
    const Json described = source.exchange.scene.value("world", Json());
    if (described.is_null()) {
        return;
    }
    World& world = source.draft.world.emplace(World{.surroundings = Surroundings::Colour});
    loadFloats(described.at("colour"), {world.colour.rgb.data(), 3});
    world.colour.rgb *= described.at("strength").get<float>();
    if (described.contains("file")) {
        world.picture.picture = source.pictures
                                    .texture(described.at("file"), Eigen::Affine2f::Identity(),
                                             source.exchange.takeBytes(described, "bytes"))
                                    .picture;
        world.surroundings = world.picture.picture ? Surroundings::Picture : Surroundings::Colour;
        world.strength = world.colour.rgb.mean();
        world.turn = described.at("turn");
    }
}

void readUsdOptics(UsdSource& source, const Json& described, std::size_t node) {
    if (const Json camera = described.value("camera", Json()); !camera.is_null()) {
        const Camera lens{.projection = camera.at("orthographic") ? Projection::Orthographic : Projection::Perspective,
                          .depthOfField = camera.at("values").contains("fStop")};
        source.draft.nodes[node].camera = withSampledValues(source, lens, camera.at("values"), node, DraftPart::Camera);
    }
    if (const Json light = described.value("light", Json()); !light.is_null()) {
        const Light lamp = *withOwnValues(Settings::of(Light()), {{"type", light.at("type")}}).as<Light>();
        source.draft.nodes[node].light = withSampledValues(source, lamp, light.at("values"), node, DraftPart::Light);
    }
}

} // namespace inbetween
