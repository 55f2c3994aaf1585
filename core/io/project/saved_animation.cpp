#include "core/io/project/saved_animation.h"

#include "core/animation/tangents.h"
#include "core/base/parallel.h"
#include "core/features/framework/unknown.h"
#include "core/io/project/key_columns.h"

#include <sstream>

namespace inbetween {
namespace {

using namespace std::string_view_literals;

constexpr std::array easingNames{"sine"sv, "cubic"sv, "exponential"sv, "back"sv, "bounce"sv, "elastic"sv};
constexpr std::array blendNames{"rgb"sv, "hsv"sv, "lab"sv};
constexpr std::array purposeNames{"plain"sv, "extreme"sv, "breakdown"sv};
constexpr std::array sideNames{"in"sv, "out"sv, "both"sv};
constexpr std::array extrapolationNames{"hold"sv, "linear"sv, "cycle"sv, "cycleWithOffset"sv, "mirror"sv};

template <class Enum>
void saveUnless(Json& json, const char* key, Enum value, Enum usual, std::span<const std::string_view> names) {
    if (value != usual) {
        json[key] = names[static_cast<std::size_t>(value)];
    }
}

template <class Enum>
Enum loadOr(const Json& json, const char* key, Enum usual, std::span<const std::string_view> names) {
    return json.contains(key) ? static_cast<Enum>(loadChoice(json.at(key), names)) : usual;
}

/// Slopes that follow from the neighbours are not saved, so moving one key changes one line.
void writeKey(const Key& key, Interpolation usual, std::string& text) {
    appendNumber(text += '[', key.time);
    appendNumber(text += ',', key.value);
    const std::size_t bare = text.size();
    const auto field = [&](std::string_view name) -> std::string& {
        return text.append(text.size() == bare ? ",{\"" : ",\"").append(name).append("\":");
    };
    const auto choice = [&](std::string_view name, auto value, auto otherwise,
                            std::span<const std::string_view> names) {
        if (value != otherwise) {
            field(name).append("\"").append(names[static_cast<std::size_t>(value)]) += '"';
        }
    };
    const auto pair = [&](std::string_view name, float in, float out) {
        appendNumber(field(name) += '[', in);
        appendNumber(text += ',', out);
        text += ']';
    };
    const Key plain;
    choice("interpolation", key.interpolation, usual, interpolationNames);
    choice("tangents", key.tangents, plain.tangents, tangentNames);
    choice("easing", key.easing, plain.easing, easingNames);
    choice("side", key.side, plain.side, sideNames);
    choice("purpose", key.purpose, plain.purpose, purposeNames);
    if (isHandSet(key.tangents)) {
        pair("slopes", key.in.slope, key.out.slope);
    }
    if (key.in.weight != Handle::unweighted || key.out.weight != Handle::unweighted) {
        pair("weights", key.in.weight, key.out.weight);
    }
    if (key.weighted) {
        field("weighted") += "true";
    }
    text += text.size() == bare ? "]" : "}]";
}

Key loadKey(const Json& json, Interpolation usual) {
    Key key{loadTime(json.at(0)), loadFloat(json.at(1))};
    key.interpolation = usual;
    if (json.size() < 3) {
        return key;
    }
    const Json& more = json.at(2);
    key.interpolation = loadOr(more, "interpolation", usual, interpolationNames);
    key.tangents = loadOr(more, "tangents", key.tangents, tangentNames);
    key.easing = loadOr(more, "easing", key.easing, easingNames);
    key.side = loadOr(more, "side", key.side, sideNames);
    key.purpose = loadOr(more, "purpose", key.purpose, purposeNames);
    key.weighted = more.value("weighted", false);
    if (more.contains("slopes")) {
        key.in.slope = loadFloat(more.at("slopes").at(0));
        key.out.slope = loadFloat(more.at("slopes").at(1));
    }
    if (more.contains("weights")) {
        key.in.weight = static_cast<float>(loadNumber(more.at("weights").at(0), 0, Handle::longest + 1e-6));
        key.out.weight = static_cast<float>(loadNumber(more.at("weights").at(1), 0, Handle::longest + 1e-6));
    }
    return key;
}

Interpolation commonestInterpolation(const Curve& curve) {
    std::array<std::size_t, interpolationNames.size()> counts{};
    for (const Key& key : curve.keys) {
        ++counts[static_cast<std::size_t>(key.interpolation)];
    }
    return static_cast<Interpolation>(std::ranges::max_element(counts) - counts.begin());
}

void checkTrack(const Document& document, const Channel& channel, const Track& track) {
    const Feature* feature = document.findFeature(channel);
    const Property* property = document.findProperty(channel);
    if (!property && (!feature || (!feature->settings.as<UnknownFeature>() && !feature->settings.as<StrayFeature>()))) {
        throw Error("there is no such property.");
    }
    if (track.curves.size() > 4 || (property && std::ssize(track.curves) != property->components)) {
        throw Error("it has the wrong number of curves.");
    }
    const auto sharesTimes = [&](const Curve& curve) { return curve.keys.hasTimesOf(track.curves[0].keys); };
    if (track.isRotation() && !std::ranges::all_of(track.curves, sharesTimes)) {
        throw Error("the four curves of a quaternion have keys at different times.");
    }
}

/// A quaternion key that lost one of its numbers goes as a whole, and the others stay.
void keepSharedTimes(Track& track) {
    for (Curve& curve : track.curves) {
        std::erase_if(curve.keys.edit(), [&](const Key& key) {
            return std::ranges::any_of(
                track.curves, [&](const Curve& other) { return &other != &curve && !keyAt(other.keys, key.time); });
        });
        refreshTangents(curve);
    }
}

/// Nobody reads or compares the recovery copy, so there every curve takes the quicker form.
enum class Columns : std::uint8_t { IfDense, Always };

/// Keys are most of a project, and are written straight as text. `listOf` makes a value of that.
Json curveWithKeys(const Curve& curve, const Curve* neighbour, Columns columns, Json (*listOf)(std::string_view)) {
    Json json = Json::object();
    const Interpolation usual = curve.keys.empty() ? Interpolation::Bezier : commonestInterpolation(curve);
    saveUnless(json, "interpolation", usual, Interpolation::Bezier, interpolationNames);
    saveUnless(json, "before", curve.before, Extrapolation::Hold, extrapolationNames);
    saveUnless(json, "after", curve.after, Extrapolation::Hold, extrapolationNames);
    if (const std::optional<Noise>& noise = curve.noise) {
        json["noise"] = {{"amplitude", saveFloat(noise->amplitude)},
                         {"frequency", saveFloat(noise->frequency)},
                         {"octaves", noise->octaves},
                         {"seed", noise->seed}};
    }
    if ((columns == Columns::Always || isDense(curve)) && fitsColumns(curve)) {
        saveColumns(curve, neighbour, usual, json);
        return json;
    }
    std::string lines;
    for (const Key& key : curve.keys) {
        writeKey(key, usual, lines += lines.empty() ? "" : ",\n");
    }
    json["keys"] = lines.empty() ? Json::array() : listOf(lines);
    return json;
}

Json curvesOfTrack(const Track& stored, Columns columns) {
    // Each curve is read several times, which is slower while it is packed.
    const std::optional<Track> unpacked = stored.firstKeyed().keys.isPacked() ? std::optional(stored) : std::nullopt;
    const Track& track = unpacked ? *unpacked : stored;
    Json list = Json::array();
    for (const Curve* neighbour = nullptr; const Curve& curve : track.curves) {
        list.push_back(curveWithKeys(curve, std::exchange(neighbour, &curve), columns, writtenItems));
    }
    return list;
}

/// Delimits a track's name in a head. It cannot occur in JSON.
constexpr char nameMark = '\1';

std::string trackName(const Shared<Track>& track) {
    return "track-" + std::to_string(static_cast<std::uint64_t>(track.revision()));
}

Json saveTrack(const Channel& channel, const Shared<Track>& shared, bool isApart) {
    const Track& track = *shared;
    Json json = saveChannel(channel);
    if (track.muted) {
        json["muted"] = true;
    }
    if (track.locked) {
        json["locked"] = true;
    }
    saveUnless(json, "blend", track.blend, ColourBlend::Rgb, blendNames);
    json["curves"] =
        isApart ? writtenItems(nameMark + trackName(shared) + nameMark) : curvesOfTrack(track, Columns::IfDense);
    return json;
}

struct LoadedTrack {
    Channel channel;
    Shared<Track> track;
    Warnings warnings;
};

void loadTrack(const Json& json, const Document& document, ObjectId layerObject, LoadedTrack& loaded) {
    const Channel& channel = loaded.channel = loadChannel(json);
    const std::string owner =
        translate("%1 of %2", inQuotes(channel.property), inQuotes(document.object(channel.object).name));
    orWarn(loaded.warnings, translate("The keys of %1 were left out", owner), [&] {
        Track track{.muted = json.value("muted", false),
                    .locked = json.value("locked", false),
                    .blend = loadOr(json, "blend", ColourBlend::Rgb, blendNames)};
        if (document.object(channel.object).kind == ObjectKind::Layer && channel.object != layerObject) {
            throw Error("they belong to another layer.");
        }
        for (const Json& curve : listIn(json, "curves")) {
            track.curves.push_back(
                loadCurve(curve, owner, loaded.warnings, track.curves.empty() ? nullptr : &track.curves.back()));
        }
        if (track.isRotation() && !loaded.warnings.empty()) {
            keepSharedTimes(track);
        }
        checkTrack(document, channel, track);
        loaded.track = storedTrack(std::move(track));
    });
}

} // namespace

Json saveChannel(const Channel& channel) {
    Json json{{"object", channel.object.value}, {"feature", channel.feature.value}, {"property", channel.property}};
    if (channel.element != 0) {
        json["element"] = channel.element;
    }
    return json;
}

Channel loadChannel(const Json& json) {
    return {loadId<ObjectId>(json.at("object")), loadId<FeatureId>(json.at("feature")),
            json.at("property").get<std::string>(), loadInteger(json.value("element", Json(0)), 0, 1 << 30)};
}

Json saveCurve(const Curve& curve) {
    return curveWithKeys(curve, nullptr, Columns::IfDense,
                         [](std::string_view lines) { return Json::parse("[" + std::string(lines) + "]"); });
}

Curve loadCurve(const Json& json, const std::string& owner, Warnings& warnings, const Curve* neighbour) {
    Curve curve;
    Interpolation usual = Interpolation::Bezier;
    orWarn(warnings, translate("A setting of a curve of %1 was reset", owner), [&] {
        usual = loadOr(json, "interpolation", usual, interpolationNames);
        curve.before = loadOr(json, "before", curve.before, extrapolationNames);
        curve.after = loadOr(json, "after", curve.after, extrapolationNames);
        if (json.contains("noise")) {
            const Json& noise = json.at("noise");
            curve.noise = {loadFloat(noise.at("amplitude")),
                           static_cast<float>(loadNumber(noise.at("frequency"), 0, 1e6)),
                           loadInteger(noise.at("octaves"), 1, 8), loadInteger(noise.at("seed"), 0, 1 << 30)};
        }
    });
    const std::string loss = translate("A key of %1 was left out", owner);
    if (json.contains("values")) {
        orWarn(warnings, translate("A curve of %1 was left out", owner),
               [&] { curve.keys = loadColumns(json, neighbour, usual); });
    }
    curve.keys.edit().reserve(listIn(json, "keys").size());
    for (const Json& key : listIn(json, "keys")) {
        orWarn(warnings, loss, [&] { curve.keys.push_back(loadKey(key, usual)); });
    }
    if (!std::ranges::is_sorted(curve.keys, {}, &Key::time)) {
        std::ranges::stable_sort(curve.keys, {}, &Key::time);
    }
    const auto stacked = std::ranges::unique(curve.keys, {}, &Key::time);
    if (!stacked.empty()) {
        warnOnce(warnings, "A key of %1 was left out: another is at the same time.", owner);
        curve.keys.edit().erase(stacked.begin(), stacked.end());
    }
    refreshTangents(curve);
    return curve;
}

double loadTime(const Json& json) {
    return loadNumber(json, -latestSavedTime, latestSavedTime);
}

std::string curvesText(const Track& track) {
    std::string text;
    for (const Json& curve : curvesOfTrack(track, Columns::Always)) {
        appendItem(text += text.empty() ? "" : ",\n", curve);
    }
    return text;
}

void restoreCurves(ProjectParts& parts) {
    std::string head;
    std::vector<std::string> used;
    std::istringstream pieces(std::move(parts.head));
    for (std::string text, name; std::getline(pieces, text, nameMark);) {
        head += text;
        if (std::getline(pieces, name, nameMark)) {
            head += parts.arrays[name];
            used.push_back(name);
        }
    }
    std::ranges::for_each(used, [&](const std::string& name) { parts.arrays.erase(name); });
    parts.head = std::move(head);
}

Json saveTracks(const Layer& layer, NamedTracks* apart) {
    std::vector<const Tracks::value_type*> all;
    for (const auto& [object, tracks] : layer.tracks) {
        std::ranges::transform(tracks, std::back_inserter(all), [](const Tracks::value_type& entry) { return &entry; });
    }
    Json::array_t list(all.size());
    parallelFor(all.size(), 2, [&](std::size_t index) {
        list[index] = saveTrack(all[index]->first, all[index]->second, apart != nullptr);
    });
    if (apart) {
        std::ranges::for_each(all, [apart](const Tracks::value_type* entry) {
            apart->emplace(trackName(entry->second), &*entry->second);
        });
    }
    return list;
}

Layer loadTracks(std::span<const Json> standIns, const ProjectSource& source, const Document& document,
                 ObjectId layerObject, Warnings& warnings) {
    std::vector<LoadedTrack> loaded(standIns.size());
    parallelFor(loaded.size(), 2, [&](std::size_t index) {
        orWarn(loaded[index].warnings, translate("A track was left out"),
               [&] { loadTrack(source.track(standIns[index]), document, layerObject, loaded[index]); });
    });
    std::map<ObjectId, Tracks> byObject;
    for (auto& [channel, track, own] : loaded) {
        std::ranges::for_each(own, [&](const std::string& warning) { warnOnce(warnings, warning); });
        if (track && track->hasKeys()) {
            byObject[channel.object][channel] = track;
        }
    }
    Layer layer;
    for (auto& [object, tracks] : byObject) {
        layer.tracks.set(object, std::move(tracks));
    }
    return layer;
}

Json saveOverrides(const Overrides& overrides) {
    Json list = Json::array();
    for (const auto& [channel, numbers] : overrides.values) {
        Json json = saveChannel(channel);
        json["clip"] = overrides.clip.value;
        json["time"] = overrides.time;
        json["value"] = saveFloats({numbers.data(), 4});
        list.push_back(std::move(json));
    }
    return list;
}

Overrides loadOverrides(std::span<const Json> list, const Document& document) {
    Overrides overrides;
    for (const Json& json : list) {
        overrides.clip = document.clip(loadId<ClipId>(json.at("clip"))).id;
        overrides.time = loadTime(json.at("time"));
        const Channel channel = loadChannel(json);
        const Property* property = document.findProperty(channel);
        if (!property || !property->keyable()) {
            throw Error("there is no such property.");
        }
        Vec4 numbers;
        loadFloats(json.at("value"), {numbers.data(), 4});
        overrides.values[channel] = property->clamped(numbers);
    }
    return overrides;
}

} // namespace inbetween
