#include "core/commands/framework/argument_text.h"

#include "core/base/text.h"
#include "core/edit/objects.h"
#include "core/image/image_files.h"
#include "core/io/frames/media.h"
#include "core/io/video/linked_footage.h"
#include "core/math/rotation.h"

#include <charconv>
#include <numeric>

namespace inbetween {
namespace {

/// The number of letters to insert, delete or replace (Levenshtein 1966), in any case.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    const std::string target = lowerCase(to);
    for (const char letter : lowerCase(from)) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replaced = diagonal + (letter == target[column - 1] ? 0 : 1);
            diagonal = std::exchange(row[column], std::min({replaced, row[column] + 1, row[column - 1] + 1}));
        }
    }
    return row.back();
}

/// The objects that "Hero/Hips" names: each part is an object under the one before, however far, or one of its link.
ObjectIds objectsAtPath(const Document& document, std::string_view text) {
    ObjectIds found;
    for (std::size_t slash = text.rfind('/'); slash != std::string_view::npos && slash > 0 && found.empty();
         slash = text.rfind('/', slash - 1)) {
        ObjectIds holders = objectsAtPath(document, text.substr(0, slash));
        for (const auto& [id, object] : document.objects) {
            holders.insert(holders.end(), object.name == text.substr(0, slash) ? 1 : 0, id);
        }
        for (const auto& [id, object] : document.objects) {
            if (object.name == text.substr(slash + 1) && std::ranges::any_of(holders, [&, own = id](ObjectId holder) {
                    return own != holder && (isWithin(document, own, holder) || document.linkOf(own) == holder);
                })) {
                found.push_back(id);
            }
        }
    }
    return found;
}

/// The object whose name is the longest start of the text that ends at a dot, and the rest.
std::pair<ObjectId, std::string_view> splitOffObject(const Document& document, std::string_view text) {
    for (std::size_t dot = text.rfind('.'); dot != std::string_view::npos && dot > 0; dot = text.rfind('.', dot - 1)) {
        bool isNamed = !objectsAtPath(document, text.substr(0, dot)).empty();
        for (const auto& [id, object] : document.objects) {
            isNamed = isNamed || object.name == text.substr(0, dot);
        }
        if (isNamed) {
            return {parseObject(document, text.substr(0, dot)), text.substr(dot + 1)};
        }
    }
    const std::size_t dot = std::min(text.find('.'), text.size());
    return {parseObject(document, text.substr(0, dot)), text.substr(std::min(dot + 1, text.size()))};
}

/// Every way to write a feature or a property of an object. A type that it has again is followed by its feature's id.
std::vector<std::pair<std::string, Channel>> addressesOf(ObjectId id, const Object& object) {
    std::vector<std::pair<std::string, Channel>> features;
    std::vector<std::pair<std::string, Channel>> bare;
    for (const Feature& feature : object.features) {
        const std::string type(feature.settings.schema().key);
        for (const std::string& name : {type, type + "#" + std::to_string(feature.id.value)}) {
            features.emplace_back(name, Channel{id, feature.id});
            for (const Property& property : feature.settings.schema().properties) {
                const Channel channel{id, feature.id, std::string(property.key)};
                features.emplace_back(name + "." + channel.property, channel);
                bare.emplace_back(channel.property, channel);
            }
        }
    }
    features.insert(features.end(), bare.begin(), bare.end());
    if (const auto* transform = object.find<Transform>(); transform && !transform->usesAxisAngle()) {
        features.emplace_back("rotation", transformChannel(id, transform->rotationProperties().front()));
    }
    return features;
}

struct ValueParser {
    const Document& document;
    const Property& property;
    std::string_view text;

    void operator()(bool& value) const {
        constexpr std::array<std::string_view, 4> words{"false", "true", "off", "on"};
        value = placeOfWord(text, words, "%1 is neither true nor false.") % 2 == 1;
    }
    void operator()(int& value) const {
        std::vector<std::string_view> keys;
        std::ranges::transform(property.choices, std::back_inserter(keys), &Choice::key);
        value = keys.empty() ? static_cast<int>(parseNumbers(property, text, 1)[0])
                             : static_cast<int>(placeOfWord(text, keys, "%1 is not one of the choices."));
    }
    void operator()(float& value) const { value = parseNumbers(property, text, 1)[0]; }
    void operator()(Vec3& value) const { value = parseNumbers(property, text, 3).head<3>(); }
    void operator()(Colour& value) const { (*this)(value.rgb); }
    void operator()(Quat& value) const { value.coeffs() = property.fromReadable(parseNumbers(property, text, 3)); }
    void operator()(std::string& value) const { value = text; }
    void operator()(ObjectId& value) const { value = text.empty() ? ObjectId() : parseObject(document, text); }
    void operator()(ObjectList& value) const { value = ObjectList(parseObjects(document, text)); }
    void operator()(Component& value) const { value = parseAddress(document, text); }
    void operator()(Texture& value) const { value.picture = text.empty() ? Shared<Picture>() : readPicture(text); }
    void operator()(Shared<Footage>& value) const {
        Warnings unheard;
        if (text.empty()) {
            value = {};
        } else if (property.editor == "linkedFootage") {
            const bool wasLinked = value && value->file;
            value =
                openFootage(text, {.fps = wasLinked ? value->fps : document.rate.fps(), .isStill = value && !wasLinked},
                            Progress())
                    .footage;
        } else {
            value = readFootage(text, document.rate, Progress(), unheard);
        }
    }
    void operator()(Shared<MeasuredBrdf>& value) const {
        value = text.empty() ? Shared<MeasuredBrdf>() : readMeasuredBrdf(text);
    }
    void operator()(Vectors& list) const {
        list.clear();
        for (const std::string_view point : splitText(text, ';')) {
            list.push_back({static_cast<int>(list.size()), parseNumbers(property, point, 3).head<3>()});
        }
    }
    template <class Other>
    void operator()(Other&) const {
        throw BadArgument("%1 cannot be typed.", inQuotes(property.key));
    }
};

} // namespace

std::size_t placeOfWord(std::string_view word, std::span<const std::string_view> known, const char* missing) {
    if (const auto found = std::ranges::find(known, word); found != known.end()) {
        return found - known.begin();
    }
    const auto nearest =
        std::ranges::min_element(known, {}, [word](std::string_view own) { return editDistance(word, own); });
    const std::string fault = translate(missing, inQuotes(word));
    throw nearest == known.end() ? BadArgument(fault) : BadArgument("%1 The nearest is %2.", fault, inQuotes(*nearest));
}

std::vector<std::string_view> splitText(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; !text.empty() && start <= text.size(); start += parts.back().size() + 1) {
        parts.push_back(text.substr(start, text.find(separator, start) - start));
    }
    return parts;
}

double parseNumber(std::string_view text) {
    double number = 0;
    const std::from_chars_result read = std::from_chars(text.begin(), text.end(), number);
    if (read.ec != std::errc() || read.ptr != text.end() || !std::isfinite(number)) {
        throw BadArgument("%1 is not a number.", inQuotes(text));
    }
    return number;
}

float numberInRange(const Property& property, double shown) {
    const auto number = static_cast<float>(shown / property.displayFactor());
    const float inRange = std::clamp(number, property.minimum, property.maximum);
    if (const float nearest = property.is<int>() ? std::round(inRange) : inRange; nearest != number) {
        throw BadArgument("%1 cannot be %2. The nearest that it can be is %3.", inQuotes(property.key), shown,
                          nearest * property.displayFactor());
    }
    return number;
}

Vec4 parseNumbers(const Property& property, std::string_view text, int count) {
    const std::vector<std::string_view> parts = splitText(text, ',');
    if (std::cmp_not_equal(parts.size(), count)) {
        throw BadArgument(translateCount("%2 takes %1 number, not %3.",
                                         "%2 takes %1 numbers with commas between, not %3.", count,
                                         inQuotes(property.key), inQuotes(text)));
    }
    Vec4 numbers = Vec4::Zero();
    for (int index = 0; index < count; ++index) {
        numbers[index] = numberInRange(property, parseNumber(parts[index]));
    }
    return numbers;
}

ObjectId parseObject(const Document& document, std::string_view text) {
    std::vector<std::string_view> names;
    std::vector<ObjectId> ids;
    std::vector<ObjectId> spatial;
    for (const auto& [id, object] : document.objects) {
        names.emplace_back(object.name);
        ids.push_back(id);
        if (object.name == text && isSpatial(object.kind)) { // A material is often named after its mesh.
            spatial.push_back(id);
        }
    }
    if (std::ranges::count(names, text) == 0) {
        spatial = objectsAtPath(document, text);
        if (std::ranges::any_of(spatial, [&](ObjectId id) { return isSpatial(document.object(id).kind); })) {
            std::erase_if(spatial, [&](ObjectId id) { return !isSpatial(document.object(id).kind); });
        }
    }
    if (spatial.size() > 1) {
        throw BadArgument("Several objects are named %1. Give a path such as Hero/Hips, or an id such as %2 or %3.",
                          inQuotes(text), spatial[0].value, spatial[1].value);
    }
    if (!spatial.empty()) {
        return spatial.front();
    }
    const auto numbered = std::ranges::find(ids, text, [](ObjectId id) { return std::to_string(id.value); });
    if (std::ranges::count(names, text) == 0 && numbered != ids.end()) {
        return *numbered;
    }
    return ids[placeOfWord(text, names, "There is no object named %1.")];
}

std::vector<ObjectId> parseObjects(const Document& document, std::string_view text) {
    const bool isOneName = objectNames(document).contains(std::string(text));
    std::vector<ObjectId> objects;
    for (const std::string_view name : isOneName ? std::vector{text} : splitText(text, ',')) {
        const ObjectId id = parseObject(document, name);
        std::erase(objects, id);
        objects.push_back(id);
    }
    return objects;
}

Component parseAddress(const Document& document, std::string_view text) {
    const auto [object, rest] = splitOffObject(document, text);
    return parseAddressOn(document, object, rest);
}

Component parseAddressOn(const Document& document, ObjectId object, std::string_view rest) {
    int index = 0;
    if (rest.size() > 2 && rest[rest.size() - 2] == '.' && rest.back() >= 'w' && rest.back() <= 'z') {
        index = rest.back() == 'w' ? 3 : rest.back() - 'x';
        rest.remove_suffix(2);
    }
    double element = 0;
    if (const std::size_t bracket = rest.find('['); bracket != std::string_view::npos && rest.ends_with(']')) {
        element = parseNumber(rest.substr(bracket + 1, rest.size() - bracket - 2));
        rest = rest.substr(0, bracket);
    }
    const std::vector<std::pair<std::string, Channel>> addresses = addressesOf(object, document.object(object));
    std::vector<std::string_view> names;
    std::ranges::transform(addresses, std::back_inserter(names),
                           [](const auto& own) { return std::string_view(own.first); });
    Channel channel = addresses[placeOfWord(rest, names, "That object has no feature or property %1.")].second;
    channel.element = static_cast<int>(std::clamp<double>(element, 0, Property::largest));
    return {channel, index};
}

ClipId parseClip(const Document& document, std::string_view name) {
    std::vector<std::string_view> names;
    std::ranges::transform(document.clips, std::back_inserter(names),
                           [](const Clip& clip) { return std::string_view(clip.name); });
    return document.clips[placeOfWord(name, names, "There is no clip named %1.")].id;
}

Value parseValue(const Document& document, const Property& property, std::string_view text, const Value& current) {
    Value value = current;
    std::visit(ValueParser{document, property, text}, value);
    return value;
}

std::string_view typeNameOf(const Property& property) {
    const std::array<std::pair<bool, std::string_view>, 12> names{{{!property.choices.empty(), "choice"},
                                                                   {property.is<bool>(), "boolean"},
                                                                   {property.is<int>(), "integer"},
                                                                   {property.is<float>(), "number"},
                                                                   {property.is<Vec3>(), "vector"},
                                                                   {property.is<Quat>(), "rotation"},
                                                                   {property.is<Colour>(), "colour"},
                                                                   {property.is<Vectors>(), "points"},
                                                                   {property.is<ObjectId>(), "object"},
                                                                   {property.is<ObjectList>(), "objects"},
                                                                   {property.is<Component>(), "address"},
                                                                   {true, "text"}}};
    return std::ranges::find(names, true, &std::pair<bool, std::string_view>::first)->second;
}

std::string_view unitNameOf(const Property& property) {
    constexpr std::array<std::string_view, unitSuffixes.size()> names{"",
                                                                      "metres",
                                                                      "millimetres",
                                                                      "degrees",
                                                                      "pixels",
                                                                      "seconds",
                                                                      "metres per second",
                                                                      "degrees per second",
                                                                      "per second",
                                                                      "kilograms",
                                                                      "kilograms per square metre",
                                                                      "newtons per metre",
                                                                      "frames",
                                                                      "kilograms per cubic metre"};
    return property.is<Quat>() ? "degrees" : names.at(static_cast<std::size_t>(property.unit));
}

} // namespace inbetween
