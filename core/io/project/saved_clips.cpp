#include "core/io/project/saved_clips.h"

#include "core/io/project/saved_animation.h"

#include <utility>

namespace inbetween {
namespace {

void loadEach(const Json& clip, const char* list, const std::string& loss, Warnings& warnings,
              const std::function<void(const Json&)>& load) {
    orWarn(warnings, loss, [&] {
        for (const Json& item : listIn(clip, list)) {
            orWarn(warnings, loss, [&] { load(item); });
        }
    });
}

Strip loadStrip(const Json& json) {
    const Strip strip{loadId<ClipId>(json.at("clip")), loadTime(json.at("start")), loadTime(json.at("end")),
                      json.value("travels", false)};
    if (strip.end <= strip.start) {
        throw Error("it ends before it starts.");
    }
    return strip;
}

void loadClipParts(const Json& json, const ProjectSource& source, const Document& document, ArrayReader& arrays,
                   Clip& clip, Warnings& warnings) {
    const std::string name = inQuotes(clip.name);
    loadEach(json, "layers", translate("A layer of %1 was left out", name), warnings, [&](const Json& layer) {
        const auto id = loadId<ObjectId>(layer.at("object"));
        const bool taken =
            std::ranges::any_of(document.clips, [id](const Clip& other) { return other.layers.contains(id); });
        if (taken || document.object(id).kind != ObjectKind::Layer) {
            throw Error("its settings are missing.");
        }
        clip.layers[id] = loadTracks(listIn(layer, "tracks"), source, document, id, warnings);
    });
    loadEach(json, "strips", translate("A strip of %1 was left out", name), warnings,
             [&](const Json& strip) { clip.strips.push_back(loadStrip(strip)); });
    loadEach(json, "markers", translate("A marker of %1 was left out", name), warnings, [&](const Json& marker) {
        clip.markers.push_back({loadTime(marker.at("time")), marker.at("name").get<std::string>(),
                                loadId<ObjectId>(marker.value("camera", Json(0)))});
    });
    loadEach(json, "solo", translate("A solo of %1 was left out", name), warnings,
             [&](const Json& channel) { clip.solo.insert(loadChannel(channel)); });
    clip.isFromFbx = json.value("fromFbx", Json()) == true;
    std::ranges::stable_sort(clip.strips, {}, &Strip::start);
    std::ranges::stable_sort(clip.markers, {}, &Marker::time);
    const auto loadSound = [&](const Json& sound) {
        clip.sounds.push_back({sound.at("name").get<std::string>(), arrays.load<std::uint8_t>(sound.at("file")),
                               loadTime(sound.at("start")), sound.value("muted", false)});
    };
    loadEach(json, "sounds", translate("A sound of %1 was left out", name), warnings, loadSound);
    if (json.contains("sound")) { // Format 1 has one sound in place of the list.
        orWarn(warnings, translate("The sound of %1 was left out", name), [&] { loadSound(json.at("sound")); });
    }
}

} // namespace

Json saveClip(const Clip& clip, ArrayWriter& arrays, NamedTracks* apart) {
    Json json{{"id", clip.id.value}, {"name", clip.name}, {"range", {clip.range.first, clip.range.last}}};
    json["tracks"] = saveTracks(clip.base, apart);
    for (const auto& [id, layer] : clip.layers) {
        json["layers"].push_back({{"object", id.value}, {"tracks", saveTracks(layer, apart)}});
    }
    for (const Strip& strip : clip.strips) {
        json["strips"].push_back(
            {{"clip", strip.clip.value}, {"start", strip.start}, {"end", strip.end}, {"travels", strip.travels}});
    }
    for (const Marker& marker : clip.markers) {
        json["markers"].push_back({{"time", marker.time}, {"name", marker.name}, {"camera", marker.camera.value}});
    }
    for (const Channel& channel : clip.solo) {
        json["solo"].push_back(saveChannel(channel));
    }
    if (clip.isFromFbx) {
        json["fromFbx"] = true;
    }
    for (const Sound& sound : clip.sounds) {
        json["sounds"].push_back(
            {{"name", sound.name}, {"file", arrays.save(sound.file)}, {"start", sound.start}, {"muted", sound.muted}});
    }
    return json;
}

Clip loadClip(const Json& json, const ProjectSource& source, const Document& document, ArrayReader& arrays,
              Warnings& warnings) {
    Clip clip{.name = "Clip"};
    orWarn(warnings, translate("A clip was renamed"), [&] { clip.name = json.at("name").get<std::string>(); });
    orWarn(warnings, translate("The clip %1 was given a new id", inQuotes(clip.name)),
           [&] { clip.id = loadId<ClipId>(json.at("id")); });
    orWarn(warnings, translate("The range of %1 was reset", inQuotes(clip.name)), [&] {
        const int first = loadInteger(json.at("range").at(0), -FrameRange::limit, FrameRange::limit);
        clip.range = {first, loadInteger(json.at("range").at(1), first, FrameRange::limit)};
    });
    clip.base = loadTracks(listIn(json, "tracks"), source, document, {}, warnings);
    loadClipParts(json, source, document, arrays, clip, warnings);
    return clip;
}

} // namespace inbetween
