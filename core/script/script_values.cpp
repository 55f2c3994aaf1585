#include "core/script/script_values.h"

#include "core/commands/framework/argument_text.h"
#include "core/io/project/saved_animation.h"
#include "core/io/project/saved_values.h"
#include "core/script/python_text.h"

#include <charconv>

namespace inbetween {
namespace {

/// The shortest decimal near a number that passes a test.
template <class Test>
std::optional<double> shortestNear(double number, const Test& test) {
    std::array<char, 32> text{};
    for (int digits = 1; digits <= std::numeric_limits<double>::max_digits10; ++digits) {
        double rounded = 0;
        std::from_chars(text.begin(),
                        std::to_chars(text.begin(), text.end(), number, std::chars_format::general, digits).ptr,
                        rounded);
        if (test(rounded)) {
            return rounded;
        }
    }
    return std::nullopt;
}

[[noreturn]] void refuseKind(const char* english, const Json& given) {
    constexpr std::size_t longest = 60;
    const std::string text = pythonLiteral(given);
    throw BadArgument(english, text.size() > longest ? compactText(text.substr(0, longest) + "…") : text);
}

const std::string& decodeText(const Json& json) {
    if (!json.is_string()) {
        refuseKind("%1 is not a text.", json);
    }
    return json.get_ref<const std::string&>();
}

struct ValueEncoder {
    const ObjectNames& names;
    const Property& property;

    Json operator()(bool value) const { return value; }
    Json operator()(int value) const {
        return property.choices.empty() ? Json(value) : Json(property.choices.at(value).key);
    }
    Json operator()(float value) const { return encodeNumber(property, value); }
    Json operator()(const Vec3& value) const { return encodeNumbers(property, Numbers<Vec3>::read(value, 0), 3); }
    Json operator()(const Colour& value) const { return (*this)(value.rgb); }
    Json operator()(const Quat& value) const { return encodeNumbers(property, value.coeffs(), 4); }
    Json operator()(const std::string& value) const { return value; }
    Json operator()(ObjectId value) const { return names.referenceTo(value); }
    Json operator()(const Component& value) const { return names.addressOf(value); }
    Json operator()(const Shared<Curve>& value) const { return value ? saveCurve(*value) : Json(); }
    Json operator()(const Shared<Footage>& value) const { return value ? Json(value->name) : Json(); }
    Json operator()(const Shared<MeasuredBrdf>& value) const { return value ? Json(value->name) : Json(); }
    Json operator()(const ObjectList& value) const {
        Json list = Json::array();
        std::ranges::transform(value, std::back_inserter(list), *this);
        return list;
    }
    Json operator()(const Weights& value) const {
        Json list = Json::object();
        std::ranges::for_each(value, [&](const Weight& weight) { list[weight.name] = saveFloat(weight.value); });
        return list;
    }
    /// By their ids, unless those are their places.
    Json operator()(const Vectors& value) const {
        const bool isInOrder =
            std::ranges::all_of(value, [&](const Element& own) { return own.id == &own - value.data(); });
        Json list = isInOrder ? Json::array() : Json::object();
        for (const auto& [id, vector] : value) {
            (isInOrder ? list[id] : list[std::to_string(id)]) = (*this)(vector);
        }
        return list;
    }
    Json operator()(const Texture& value) const { return value.picture ? savePlacing(value) : Json(); }
    template <class Other>
    Json operator()(const Other&) const {
        return {};
    }
};

struct ValueDecoder {
    const Document& document;
    const Property& property;
    const Json& json;

    void operator()(bool& value) const {
        if (!json.is_boolean()) {
            refuseKind("%1 is neither true nor false.", json);
        }
        value = json.get<bool>();
    }
    void operator()(int& value) const {
        value = property.choices.empty() ? static_cast<int>(numberInRange(property, decodeNumber(json)))
                                         : std::get<int>(parseValue(document, property, decodeText(json), value));
    }
    void operator()(float& value) const { value = numberInRange(property, decodeNumber(json)); }
    void operator()(Vec3& value) const { value = decodeNumbers(property, json, 3).head<3>(); }
    void operator()(Colour& value) const { (*this)(value.rgb); }
    void operator()(Quat& value) const { value.coeffs() = decodeNumbers(property, json, 4); }
    void operator()(std::string& value) const { value = decodeText(json); }
    void operator()(ObjectId& value) const { value = decodeObject(document, json); }
    void operator()(ObjectList& value) const { value = ObjectList(decodeObjects(document, json)); }
    void operator()(Component& value) const { value = decodeAddress(document, json); }
    void operator()(Shared<Curve>& value) const {
        Warnings repairs;
        value = json.is_null() ? Shared<Curve>() : Shared(loadCurve(json, translate("the curve"), repairs));
        if (!repairs.empty()) {
            throw BadArgument(repairs.front());
        }
    }
    void operator()(Vectors& list) const {
        list.clear();
        for (const auto& item : json.items()) {
            list.push_back({static_cast<int>(std::clamp<double>(parseNumber(item.key()), 0, Property::largest)),
                            decodeNumbers(property, item.value(), 3).head<3>()});
        }
    }
    void operator()(Texture& value) const {
        if (json.is_null()) {
            value.picture = {};
            return;
        }
        Json placing = savePlacing(value);
        placing.erase("reading");
        placing.erase("secondUvs");
        placing.update(json);
        loadPlacing(placing, value);
    }
    template <class Other>
    void operator()(Other&) const {
        throw BadArgument("%1 cannot be typed.", inQuotes(property.key));
    }
};

Json runsOfKeys(const Rate& rate, const KeyList& keys, std::span<const double> times) {
    // Keys are found again to within `sameTime`, so their frames need few digits.
    const auto frameOf = [&](std::size_t key) { return std::round(rate.frameAt(keys.timeAt(key)) * 1e5) / 1e5; };
    std::vector<std::pair<std::size_t, std::size_t>> runs;
    if (!times.empty() && times.size() == keys.size()) {
        runs.emplace_back(0, keys.size() - 1);
    } else {
        forEachChosen(keys, times, [&](std::size_t key) {
            runs.empty() || runs.back().second + 1 != key ? void(runs.emplace_back(key, key))
                                                          : void(++runs.back().second);
        });
    }
    Json list = Json::array();
    for (const auto& [first, last] : runs) {
        list.push_back(first == last ? Json(frameOf(first)) : Json::array({frameOf(first), frameOf(last)}));
    }
    return list;
}

} // namespace

Json encodeValue(const ObjectNames& names, const Property& property, const Value& value) {
    return std::visit(ValueEncoder{names, property}, value);
}

Value decodeValue(const Document& document, const Property& property, const Json& json, Value current) {
    std::visit(ValueDecoder{document, property, json}, current);
    return current;
}

Json encodeNumber(const Property& property, float number) {
    const double factor = property.displayFactor();
    return shortestNear(number * factor, [&](double shown) { return static_cast<float>(shown / factor) == number; })
        .value_or(0);
}

Json encodeNumbers(const Property& property, const Vec4& numbers, int count) {
    const Vec4 shown = property.readable(numbers);
    if (property.is<Quat>() && property.fromReadable(shown) != numbers) {
        return saveFloats({numbers.data(), 4});
    }
    Json list = Json::array();
    for (const float number : shown.head(std::min(count, 3))) {
        list.push_back(encodeNumber(property, number));
    }
    return count == 1 ? list[0] : list;
}

Vec4 decodeNumbers(const Property& property, const Json& json, int count) {
    Vec4 numbers = Vec4::Zero();
    if (property.is<Quat>() && json.is_array() && json.size() == 4) {
        std::ranges::transform(json, numbers.data(), [](const Json& own) { return float(decodeNumber(own)); });
        return numbers;
    }
    if (std::cmp_not_equal(json.size(), std::min(count, 3))) {
        throw BadArgument(
            translateCount("%2 takes %1 number.", "%2 takes %1 numbers.", std::min(count, 3), inQuotes(property.key)));
    }
    std::ranges::transform(json, numbers.data(),
                           [&](const Json& own) { return numberInRange(property, decodeNumber(own)); });
    return property.fromReadable(numbers);
}

double decodeNumber(const Json& json) {
    if (!json.is_number() || !(std::abs(json.get<double>()) < largestSavedNumber)) {
        refuseKind("%1 is not a number.", json);
    }
    return json.get<double>();
}

Json encodeTime(const Rate& rate, double time) {
    const auto frame = shortestNear(rate.frameAt(time), [&](double own) { return rate.timeOf(own) == time; });
    return frame ? Json(*frame) : Json{{"seconds", time}};
}

double decodeTime(const Rate& rate, const Json& json) {
    const double time = json.contains("seconds") ? decodeNumber(json.at("seconds")) : rate.timeOf(decodeNumber(json));
    if (std::abs(time) > rate.timeOf(FrameRange::limit)) {
        throw BadArgument("No frame lies further from zero than %1.", FrameRange::limit);
    }
    return time;
}

ObjectId decodeObject(const Document& document, const Json& json) {
    if (json.is_number_integer()) {
        const auto id = loadId<ObjectId>(json);
        return document.objects.find(id) ? id : throw BadArgument("The object with the id %1 is gone.", id.value);
    }
    if (!json.is_null() && !json.is_string()) {
        refuseKind("%1 is not an object.", json);
    }
    return json.is_null() ? ObjectId() : parseObject(document, decodeText(json));
}

ObjectIds decodeObjects(const Document& document, const Json& json) {
    ObjectIds objects;
    std::ranges::transform(json, std::back_inserter(objects), std::bind_front(decodeObject, std::cref(document)));
    return objects;
}

Component decodeAddress(const Document& document, const Json& json) {
    if (json.is_array() && json.size() == 2) {
        return parseAddressOn(document, decodeObject(document, json[0]), decodeText(json[1]));
    }
    return json.is_null() ? Component() : parseAddress(document, decodeText(json));
}

Json encodeClip(const Document& document, ClipId clip) {
    const Clip* own = document.findClip(clip);
    if (!own) {
        return {};
    }
    return parseClip(document, own->name) == clip ? Json(own->name) : Json(clip.value);
}

ClipId decodeClip(const Document& document, const Json& json) {
    return json.is_number_integer() ? document.clip(loadId<ClipId>(json)).id : parseClip(document, decodeText(json));
}

Json encodeKeys(const ObjectNames& names, const Draft& draft, const KeySelection& keys) {
    Json list = Json::array();
    for (const auto& [channel, times] : keys) {
        const Track* track = draft.clip().layer(draft.focus.layer).find(channel);
        std::vector<Json> runs(track && draft.document.findProperty(channel) ? track->shownComponents() : 0);
        for (std::size_t component = 0; component < runs.size(); ++component) {
            runs[component] = runsOfKeys(draft.document.rate, track->curves[component].keys, times.at(component));
        }
        const bool areAlike = std::ranges::all_of(runs, [&](const Json& own) { return own == runs.front(); });
        for (int component = 0; component < std::min<int>(std::ssize(runs), areAlike ? 1 : 3); ++component) {
            if (!runs[component].empty()) {
                list.push_back(Json::array({names.addressOf({channel, component}, !areAlike), runs[component]}));
            }
        }
    }
    return list;
}

KeySelection decodeKeys(const Draft& draft, const Json& json) {
    KeySelection keys;
    for (const Json& entry : json) {
        const Json& written = entry.at(0);
        const Component address = decodeAddress(draft.document, written);
        const Track* track = draft.clip().layer(draft.focus.layer).find(address.channel);
        if (!track) {
            refuseKind("%1 has no keys.", written);
        }
        const bool isOne = address.index > 0 || decodeText(written.back()).ends_with(".x");
        const int end = std::min(track->shownComponents(), isOne ? address.index + 1 : 3);
        for (int component = address.index; component < end; ++component) {
            for (const Json& run : entry.at(1)) {
                chooseBetween(keys, address.channel, *track, component, decodeTime(draft.document.rate, run.front()),
                              decodeTime(draft.document.rate, run.back()));
            }
        }
    }
    return keys;
}

} // namespace inbetween
