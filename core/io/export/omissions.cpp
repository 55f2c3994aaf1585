#include "core/io/export/omissions.h"

#include "core/evaluate/values.h"
#include "core/features/framework/catalogue.h"

namespace inbetween {

namespace {

/// What no model format has.
void noteWhatModelsLack(const Document& document, const Frame& first, std::span<const ClipId> clips,
                        Warnings& leftOut) {
    const auto note = [&](bool applies, const char* english, const std::string& name = {}) {
        if (applies) {
            warnOnce(leftOut, english, inQuotes(name));
        }
    };
    note(first.world.surroundings == Surroundings::Studio, "The studio lighting was left out.");
    note(first.world.hasFog(), "The fog was left out.");
    note(first.output.isToon(), "The toon look was left out.");
    for (const auto& [id, object] : document.objects) {
        const auto* material = object.find<Material>();
        for (const Feature& feature : object.features) {
            const char* sentence = typeOf(feature).presentation.exportNote;
            note(sentence != nullptr, sentence, object.name);
        }
        note(material && material->hasPattern(), "The pattern of %1 was left out.", object.name);
        note(material && material->isToon(), "The toon look of %1 was left out.", object.name);
        note(material && material->scatters(), "The subsurface of %1 was left out.", object.name);
    }
    for (const ClipId id : clips) {
        const Clip& clip = document.clip(id);
        std::ranges::for_each(clip.sounds,
                              [&](const Sound& sound) { note(true, "The sound %1 was left out.", sound.name); });
        note(!clip.markers.empty(), "The markers and camera cuts of %1 were left out.", clip.name);
    }
}

/// Of the keys and drivers of materials and the like. `counts` picks those that the format cannot animate.
void noteStillValues(const Document& document, ClipId clip, const std::string& format,
                     const std::function<bool(const Object&, const Channel&)>& counts, Warnings& leftOut) {
    for (const auto& [id, object] : document.objects) {
        for (const Channel& channel : animatedChannels(document, clip, id)) {
            if (counts(object, channel)) {
                warnOnce(leftOut, "%1 cannot animate %2 of %3.", format,
                         translate(document.findProperty(channel)->label), inQuotes(object.name));
            }
        }
    }
}

void noteLostWorld(const World& world, Warnings& leftOut) {
    if (world.usesColour() || world.usesPicture()) {
        warnOnce(leftOut,
                 world.usesColour() ? "The world's colour was left out." : "The world's panorama was left out.");
    }
}

} // namespace

void noteWhatGltfLacks(const Document& document, const Frame& first, std::span<const ClipId> clips, Warnings& leftOut) {
    noteLostWorld(first.world, leftOut);
    noteWhatModelsLack(document, first, clips, leftOut);
    for (const auto& [id, object] : document.objects) {
        const std::string name = inQuotes(object.name);
        if (const auto* material = object.find<Material>(); material && material->isPhong()) {
            warnOnce(leftOut, "The Phong highlight of %1 became a roughness.", name);
        }
        if (const auto* camera = object.find<Camera>(); camera && camera->blurs()) {
            warnOnce(leftOut, "The depth of field of %1 was left out.", name);
        }
        if (const auto* light = object.find<Light>(); light && !first.find(id)->visible) {
            warnOnce(leftOut, "%1 was left out, since it is hidden.", name);
        } else if (light && light->isArea()) {
            warnOnce(leftOut, "The area light %1 became a wide spot.", name);
        }
    }
    const auto isBeyondGltf = [&](const Object& object, const Channel& channel) {
        const Settings& settings = document.findFeature(channel)->settings;
        return channel.property == "visible" || object.kind == ObjectKind::Scene || settings.as<Material>() ||
               settings.as<Camera>() || settings.as<Light>();
    };
    std::ranges::for_each(clips, [&](ClipId clip) { noteStillValues(document, clip, "glTF", isBeyondGltf, leftOut); });
}

void noteWhatFbxLacks(const Document& document, const Frame& first, std::span<const ClipId> clips, Warnings& leftOut) {
    noteLostWorld(first.world, leftOut);
    noteWhatModelsLack(document, first, clips, leftOut);
    for (const auto& [id, object] : document.objects) {
        const std::string name = inQuotes(object.name);
        if (const auto* material = object.find<Material>();
            material && (material->isGlass() || material->hasCoat() || material->hasSheen())) {
            warnOnce(leftOut, "The glass, coat or sheen of %1 was left out. glTF carries those.", name);
        }
        if (const auto* light = object.find<Light>(); light && light->isArea()) {
            warnOnce(leftOut, "The size of the area light %1 was left out.", name);
        }
    }
    const auto isBeyondFbx = [&](const Object& object, const Channel& channel) {
        const Settings& settings = document.findFeature(channel)->settings;
        const std::set<std::string_view> kept{"focalLength", "height",    "focusDistance", "intensity",
                                              "colour",      "coneAngle", "emission"};
        return object.kind == ObjectKind::Scene ||
               ((settings.as<Material>() || settings.as<Camera>() || settings.as<Light>()) &&
                !kept.contains(channel.property));
    };
    std::ranges::for_each(clips, [&](ClipId clip) { noteStillValues(document, clip, "FBX", isBeyondFbx, leftOut); });
}

void noteWhatObjLacks(const Document& document, const Frame& first, ClipId clip, Warnings& leftOut) {
    noteLostWorld(first.world, leftOut);
    noteWhatModelsLack(document, first, {&clip, 1}, leftOut);
    for (const auto& [id, object] : document.objects) {
        if (object.kind == ObjectKind::Camera || object.kind == ObjectKind::Light) {
            warnOnce(leftOut, "%1 was left out, since OBJ has no cameras or lights.", inQuotes(object.name));
        } else if (const auto* material = object.find<Material>(); material && material->isGlass()) {
            warnOnce(leftOut, "The glass of %1 was left out. glTF carries it.", inQuotes(object.name));
        }
    }
    noteStillValues(
        document, clip, "OBJ", [](const Object& object, const Channel&) { return object.kind == ObjectKind::Material; },
        leftOut);
}

void noteWhatUsdLacks(const Document& document, const Frame& first, ClipId clip, Warnings& leftOut) {
    noteWhatModelsLack(document, first, {&clip, 1}, leftOut);
    for (const auto& [id, object] : document.objects) {
        if (const auto* material = object.find<Material>(); material && material->isGlass()) {
            warnOnce(leftOut, "In other programs, the glass of %1 is an opacity.", inQuotes(object.name));
        }
    }
    noteStillValues(
        document, clip, "USD", [](const Object& object, const Channel&) { return object.kind == ObjectKind::Scene; },
        leftOut);
}

} // namespace inbetween
