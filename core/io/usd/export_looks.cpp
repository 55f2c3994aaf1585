#include "core/io/usd/export_looks.h"

#include "core/evaluate/values.h"
#include "core/image/image_files.h"
#include "core/io/export/material_maps.h"
#include "core/io/export/omissions.h"
#include "core/io/import/model_textures.h"

namespace inbetween {

void UsdLooks::add(ObjectId object, std::string_view key, std::span<const float> numbers) {
    values_[object][key].add(numbers);
}

void UsdLooks::add(ObjectId object, std::initializer_list<std::pair<std::string_view, float>> numbers) {
    for (const auto& [key, number] : numbers) {
        add(object, key, {&number, 1});
    }
}

void UsdLooks::follow(const Frame& frame, const Request& request) {
    for (const auto& [id, material] : frame.materials) {
        // UsdPreviewSurface keeps its reflections as it grows clear, so that an opacity stands for glass.
        const float clearness = material.isGlass() ? 0.9F * material.transmission : 0;
        add(id, "colour", {material.colour.rgb.data(), 3});
        add(id, "emission", {material.emitted().data(), 3});
        add(id, {{"metallic", material.isMetal() ? material.metallic : 0},
                 {"roughness", material.apparentRoughness()},
                 {"opacity", (material.usesAlpha() ? material.opacity : 1) * (1 - clearness)},
                 {"cutoff", material.usesCutoff() ? material.cutoff : 0},
                 {"index", material.index},
                 {"coat", material.hasCoat() ? material.coat : 0},
                 {"coatRoughness", material.coatRoughness}});
    }
    for (const auto& [id, world, lens, plate] : frame.cameras) {
        add(id, {{"focalLength", lens.focalLength},
                 {"height", lens.height},
                 {"near", lens.near},
                 {"far", lens.far},
                 {"focusDistance", lens.focusDistance},
                 {"fStop", lens.blurs() ? lens.fStop : 0}});
    }
    for (const PlacedObject& placed : frame.objects) {
        const Feature* feature =
            placed.kind == ObjectKind::Light ? document_->object(placed.id).featureOf<Light>() : nullptr;
        if (feature) { // The frame lists only those that are visible.
            const Light light = *settingsAt(*document_, request, placed.id, feature->id).as<Light>();
            add(placed.id, "colour", {light.colour.rgb.data(), 3});
            add(placed.id, {{"intensity", light.intensity},
                            {"radius", light.radius},
                            {"sunAngle", light.sunAngle},
                            {"coneAngle", light.coneAngle},
                            {"softness", light.softness},
                            {"width", light.width},
                            {"height", light.height}});
        }
    }
}

Json UsdLooks::putValues(ObjectId object, std::span<const double> frames, UsdExchange& exchange) const {
    Json json;
    for (const auto& [key, numbers] : values_.at(object)) {
        json[std::string(key)] = numbers.putInto(exchange, frames);
    }
    return json;
}

std::string UsdLooks::pathOf(const Shared<Picture>& picture) {
    const std::string name = fileNameFor(*picture) + (commonExtensionOf(*picture).empty() ? ".exr" : "");
    return pictures.try_emplace("textures/" + name, picture).first->first;
}

Json UsdLooks::describeMaps(const Material& material) {
    Json maps = Json::object();
    const auto addMap = [&](const char* key, const Texture& texture, const char* channel) {
        if (texture.picture) {
            const Eigen::Matrix<float, 2, 3> placing = placingFromBottom(texture).affine();
            maps[key] = {{"file", pathOf(texture.picture)},
                         {"channel", channel},
                         {"placing", saveFloats({placing.data(), 6})},
                         {"wrap", {texture.wrapU, texture.wrapV}},
                         {"secondUvs", texture.usesSecondUvs},
                         {"bump", material.bump}};
        }
    };
    const Texture colour = colourAndOpacityOf(material);
    addMap("colour", colour, "rgb");
    addMap("opacity", material.usesAlpha() ? colour : Texture(), "a");
    addMap("emission", repacked(material.emissionMap, Encoding::Srgb), "rgb");
    addMap("roughness", greyOf(material.roughnessMap, 1), "r");
    addMap("metallic", material.isMetal() ? greyOf(material.metalTexture(), 2) : Texture(), "r");
    addMap("normal", repacked(material.normalMap, Encoding::Linear), "rgb");
    return maps;
}

Json UsdLooks::putMaterials(const ObjectList& slots, std::span<const double> frames, UsdExchange& exchange) {
    Json places = Json::array();
    for (const ObjectId id : slots) {
        const auto found = first_->materials.find(id);
        if (found != first_->materials.end() && materials_.try_emplace(id, materials_.size()).second) {
            const Material& material = found->second;
            exchange.scene["materials"].push_back(
                {{"name", materialName(*document_, id)},
                 {"values", putValues(id, frames, exchange)},
                 {"maps", describeMaps(material)},
                 {"own", ownValuesOf(Settings::of(material),
                                     {"colour", "emission", "emissionStrength", "metallic", "roughness", "opacity",
                                      "cutoff", "index", "coat", "coatRoughness", "bump"})}});
        }
        places.push_back(materials_.contains(id) ? Json(materials_.at(id)) : Json());
    }
    return places;
}

void UsdLooks::describe(ObjectId object, Json& node, std::span<const double> frames, UsdExchange& exchange) const {
    if (const PlacedCamera* camera = first_->findCamera(object)) {
        node["camera"] = {{"orthographic", camera->lens.isOrthographic()},
                          {"values", putValues(object, frames, exchange)}};
    } else if (const auto* light = document_->object(object).find<Light>(); light && values_.contains(object)) {
        node["light"] = {
            {"type", schemaOf<Light>().find("type")->choices.at(static_cast<std::size_t>(light->type)).key},
            {"values", putValues(object, frames, exchange)}};
    }
}

Json UsdLooks::describeWorld() {
    const World& world = first_->world;
    if (world.usesColour()) {
        return {{"colour", saveFloats({world.colour.rgb.data(), 3})}, {"strength", 1}, {"turn", 0}};
    }
    Shared<Picture> picture = world.usesPicture() ? world.picture.picture : Shared<Picture>();
    if (!picture) {
        return {};
    }
    if (commonExtensionOf(*picture).empty()) { // A package may hold EXR, but not HDR.
        const Raster<Vec3> light = decodeLight(*picture);
        const float* red = light.pixels.front().data();
        picture = makePicture(picture->name, encodeExr(light.width, light.height,
                                                       std::array{ExrChannel{"R", red, 3}, ExrChannel{"G", red + 1, 3},
                                                                  ExrChannel{"B", red + 2, 3}}));
    }
    return {{"colour", {1, 1, 1}}, {"strength", world.strength}, {"turn", world.turn}, {"file", pathOf(picture)}};
}

} // namespace inbetween
