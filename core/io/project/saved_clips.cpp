#include "core/io/project/saved_clips.h"

#include "core/io/project/saved_animation.h"

#include <utility>

namespace inbetween {
namespace {

constexpr std::array<std::string_view, 9> regionKeys{"trunk",        "head",    "leftArm",  "rightArm", "leftFingers",
                                                     "rightFingers", "leftLeg", "rightLeg", "tail"};

template <class T>
void saveIfSet(Json& json, const char* key, const T& value, const T& usual) {
    if (value != usual) {
        json[key] = value;
    }
}

Json saveStrip(const Strip& strip) {
    Json json{{"clip", strip.clip.value}, {"start", strip.start}, {"end", strip.end}, {"travels", strip.travels}};
    const Strip plain;
    saveIfSet(json, "performer", strip.performer.value, plain.performer.value);
    saveIfSet(json, "trigger", strip.trigger.value, plain.trigger.value);
    saveIfSet(json, "offset", strip.offset, plain.offset);
    saveIfSet(json, "speed", strip.speed, plain.speed);
    saveIfSet(json, "trim", strip.trim, plain.trim);
    saveIfSet(json, "fade", strip.fade, plain.fade);
    if (strip.warp) {
        json["warp"] = saveCurve(*strip.warp);
    }
    for (std::size_t region = 0; region < regionKeys.size(); ++region) {
        if ((strip.mask >> region) % 2 == 1) {
            json["mask"].push_back(regionKeys.at(region));
        }
    }
    return json;
}

Strip loadStrip(const Json& json, Warnings& warnings) {
    Strip strip{loadId<ClipId>(json.at("clip")), loadTime(json.at("start")), loadTime(json.at("end")),
                json.value("travels", false), loadId<ObjectId>(json.value("performer", Json(0)))};
    strip.trigger = loadId<ObjectId>(json.value("trigger", Json(0)));
    strip.offset = loadTime(json.value("offset", Json(strip.offset)));
    strip.speed = loadNumber(json.value("speed", Json(strip.speed)), -Strip::fastest, Strip::fastest);
    strip.trim = loadTime(json.value("trim", Json(strip.trim)));
    strip.fade = loadNumber(json.value("fade", Json(strip.fade)), 0, latestSavedTime);
    if (json.contains("warp")) {
        strip.warp = Shared(loadCurve(json.at("warp"), translate("a time warp"), warnings));
    }
    for (const Json& region : listIn(json, "mask")) {
        strip.mask |= 1U << loadChoice(region, regionKeys);
    }
    if (strip.end <= strip.start) {
        throw Error("it ends before it starts.");
    }
    if (std::abs(strip.speed) < 0.99 / Strip::fastest) {
        throw Error("a number is out of range.");
    }
    return strip;
}

Json saveSpeech(const Speech& speech) {
    Json json{{"speaker", speech.speaker.value}, {"transcript", speech.transcript}, {"phonemes", Json::array()}};
    for (const Phoneme& own : speech.phonemes) {
        json["phonemes"].push_back(Json::array({symbolOf(own.phone), own.start, own.end, saveFloat(own.stress)}));
    }
    return json;
}

Speech loadSpeech(const Json& json) {
    std::vector<Phoneme> phonemes;
    for (const Json& own : listIn(json, "phonemes")) {
        const std::optional<Phone> phone = phoneNamed(own.at(0).get<std::string>());
        if (!phone) {
            throw Error("one of its phonemes is not known.");
        }
        const double start = loadNumber(own.at(1), phonemes.empty() ? 0 : phonemes.back().end, SoundEnvelope::whole);
        phonemes.push_back({*phone, start, loadNumber(own.at(2), start, SoundEnvelope::whole),
                            static_cast<float>(loadNumber(own.at(3), 0, Phoneme::strongest))});
    }
    return {loadId<ObjectId>(json.at("speaker")), json.at("transcript").get<std::string>(),
            Buffer(std::move(phonemes))};
}

void saveSounds(Json& parent, std::span<const Sound> sounds, ArrayWriter& arrays) {
    for (const Sound& sound : sounds) {
        Json json{
            {"name", sound.name}, {"file", arrays.save(sound.file)}, {"start", sound.start}, {"muted", sound.muted}};
        const SoundEnvelope plain;
        saveIfSet(json, "from", sound.envelope.from, plain.from);
        saveIfSet(json, "to", sound.envelope.to, plain.to);
        saveIfSet(json, "volume", saveFloat(sound.envelope.volume), saveFloat(plain.volume));
        saveIfSet(json, "fadeIn", sound.envelope.fadeIn, plain.fadeIn);
        saveIfSet(json, "fadeOut", sound.envelope.fadeOut, plain.fadeOut);
        saveIfSet(json, "source", sound.source.value, 0U);
        saveIfSet(json, "trigger", sound.trigger.value, 0U);
        if (sound.speech != Speech()) {
            json["speech"] = saveSpeech(sound.speech);
        }
        parent["sounds"].push_back(std::move(json));
    }
}

Sound loadSound(const Json& json, ArrayReader& arrays) {
    const auto numberOr = [&](const char* key, double usual) {
        return loadNumber(json.value(key, Json(usual)), 0, SoundEnvelope::whole);
    };
    return {json.at("name").get<std::string>(),
            arrays.load<std::uint8_t>(json.at("file")),
            loadTime(json.at("start")),
            json.value("muted", false),
            {numberOr("from", 0), numberOr("to", SoundEnvelope::whole), static_cast<float>(numberOr("volume", 1)),
             numberOr("fadeIn", 0), numberOr("fadeOut", 0)},
            loadId<ObjectId>(json.value("source", Json(0))),
            loadId<ObjectId>(json.value("trigger", Json(0)))};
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
             [&](const Json& strip) { clip.strips.push_back(loadStrip(strip, warnings)); });
    loadEach(json, "markers", translate("A marker of %1 was left out", name), warnings, [&](const Json& marker) {
        clip.markers.push_back({loadTime(marker.at("time")), marker.at("name").get<std::string>(),
                                loadId<ObjectId>(marker.value("camera", Json(0)))});
    });
    loadEach(json, "solo", translate("A solo of %1 was left out", name), warnings,
             [&](const Json& channel) { clip.solo.insert(loadChannel(channel)); });
    clip.isFromFbx = json.value("fromFbx", Json()) == true;
    std::ranges::stable_sort(clip.strips, {}, &Strip::start);
    std::ranges::stable_sort(clip.markers, {}, &Marker::time);
    if (const Json solo = json.value("soloLayer", Json());
        solo.is_number_unsigned() && clip.layers.contains({solo.get<std::uint32_t>()})) {
        clip.soloLayer = {solo.get<std::uint32_t>()};
    }
    const auto addSound = [&](const Json& saved) {
        Sound& sound = clip.sounds.emplace_back(loadSound(saved, arrays));
        if (saved.contains("speech")) {
            orWarn(warnings, translate("The phonemes of %1 were left out", inQuotes(sound.name)),
                   [&] { sound.speech = loadSpeech(saved.at("speech")); });
        }
    };
    loadEach(json, "sounds", translate("A sound of %1 was left out", name), warnings, addSound);
    if (json.contains("sound")) { // Format 1 has one sound in place of the list.
        orWarn(warnings, translate("The sound of %1 was left out", name), [&] { addSound(json.at("sound")); });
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
        json["strips"].push_back(saveStrip(strip));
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
    saveIfSet(json, "soloLayer", clip.soloLayer.value, 0U);
    saveSounds(json, clip.sounds, arrays);
    return json;
}

Clip loadClip(const Json& json, const ProjectSource& source, const Document& document, ArrayReader& arrays,
              Warnings& warnings) {
    Clip clip{.name = "Clip"};
    orWarn(warnings, translate("A clip was renamed"), [&] { clip.name = json.at("name").get<std::string>(); });
    orWarn(warnings, translate("The clip %1 was given a new id", inQuotes(clip.name)),
           [&] { clip.id = loadId<ClipId>(json.at("id")); });
    orWarn(warnings, translate("The range of %1 was reset", inQuotes(clip.name)),
           [&] { clip.range = loadRange(json.at("range")); });
    clip.base = loadTracks(listIn(json, "tracks"), source, document, {}, warnings);
    loadClipParts(json, source, document, arrays, clip, warnings);
    return clip;
}

FrameRange loadRange(const Json& json) {
    const int first = loadInteger(json.at(0), -FrameRange::limit, FrameRange::limit);
    return {first, loadInteger(json.at(1), first, FrameRange::limit)};
}

void saveSequence(Json& project, const Sequence& sequence, ArrayWriter& arrays) {
    for (const auto& [name, clip, camera, range] : sequence.shots) {
        project["shots"].push_back(
            {{"name", name}, {"clip", clip.value}, {"camera", camera.value}, {"range", {range.first, range.last}}});
    }
    saveSounds(project, sequence.sounds, arrays);
}

Sequence loadSequence(const Json& project, const Document& document, ArrayReader& arrays, Warnings& warnings) {
    Sequence sequence;
    loadEach(project, "shots", translate("A shot was left out"), warnings, [&](const Json& shot) {
        sequence.shots.push_back({shot.at("name").get<std::string>(), document.clip(loadId<ClipId>(shot.at("clip"))).id,
                                  loadId<ObjectId>(shot.value("camera", Json(0))), loadRange(shot.at("range"))});
    });
    loadEach(project, "sounds", translate("A sound of the sequence was left out"), warnings,
             [&](const Json& sound) { sequence.sounds.push_back(loadSound(sound, arrays)); });
    return sequence;
}

} // namespace inbetween
