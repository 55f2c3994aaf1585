#include "core/commands/framework/argument_text.h"
#include "core/commands/framework/table_builder.h"
#include "core/commands/values.h"
#include "core/evaluate/values.h"
#include "core/script/script_values.h"
#include "core/script/tool_fields.h"

namespace inbetween {
namespace {

bool isNumeric(const Property& property) {
    return property.read && property.choices.empty();
}

int countOfNumbers(const Property& property) {
    if (property.is<Quat>()) {
        return 4;
    }
    return property.is<Vec3>() || property.is<Colour>() || property.is<Vectors>() ? 3 : 1;
}

void encodeGiven(const void* values, const void*, const EncodingScope& scope, std::string_view, Json& all) {
    const SetValue& set = *static_cast<const SetValue*>(values);
    const Property& property = propertyAt(scope.start, set.address);
    const int count = countOfNumbers(property);
    if (const auto* one = std::get_if<SetValue::OneNumber>(&set.given)) {
        all["property"] = scope.names.addressOf({set.address.channel, one->component}, count > 1);
        // A row shows a whole number, but scrubs through those between.
        const float number = std::clamp(one->shown[one->component], property.minimum, property.maximum);
        all["value"] = encodeNumber(property, property.is<int>() ? std::round(number) : number);
        if (property.is<Quat>()) {
            all["near"] = {encodeNumber(property, one->shown[0]), encodeNumber(property, one->shown[1]),
                           encodeNumber(property, one->shown[2])};
        }
    } else if (const auto* numbers = std::get_if<Vec4>(&set.given)) {
        all["value"] = property.is<bool>() ? Json(numbers->x() >= 0.5F)
                                           : encodeNumbers(property, property.clamped(*numbers), count);
    } else if (const auto* value = std::get_if<Value>(&set.given); value && set.text.empty()) {
        all["value"] = encodeValue(scope.names, property, *value);
        if (isNumeric(property)) {
            all["stored"] = true;
        }
    } else {
        all["value"] = set.text;
    }
}

void decodeGiven(void* values, const Json& given, const Draft& start) {
    SetValue& set = *static_cast<SetValue*>(values);
    const Property& property = propertyAt(start, set.address);
    const int count = countOfNumbers(property);
    if (given.is_string() && !property.is<Component>() && !property.is<ObjectList>() && !property.is<ObjectId>()) {
        set.text = given.get<std::string>();
    } else if (!isNumeric(property)) {
        set.given = decodeValue(start.document, property, given, featureAt(start, set.address).settings.get(property));
    } else if (property.is<bool>()) {
        set.given = Numbers<bool>::read(std::get<bool>(decodeValue(start.document, property, given, false)), 0);
    } else if (given.is_array()) {
        set.given = decodeNumbers(property, given, count);
    } else if (set.address.index < std::min(count, 3)) {
        Vec4 shown = property.readable(numbersAt(start.document, start.request(), set.address.channel));
        shown[set.address.index] = numberInRange(property, decodeNumber(given));
        set.given = SetValue::OneNumber{shown, set.address.index};
    } else {
        throw BadArgument("%1 has no such component.", inQuotes(property.key));
    }
}

/// The angles that a quaternion's row showed, which decide among those that would give it.
void decodeNear(void* values, const Json& given, const Draft& start) {
    SetValue& set = *static_cast<SetValue*>(values);
    if (auto* one = std::get_if<SetValue::OneNumber>(&set.given)) {
        for (int component = 0; component < 3; ++component) {
            one->shown[component] = numberInRange(propertyAt(start, set.address), decodeNumber(given.at(component)));
        }
    }
}

/// Has numbers change the stored value, whatever keys it has.
void decodeStored(void* values, const Json& given, const Draft& start) {
    SetValue& set = *static_cast<SetValue*>(values);
    const Property& property = propertyAt(start, set.address);
    const auto* one = std::get_if<SetValue::OneNumber>(&set.given);
    const Vec4* numbers = one ? &one->shown : std::get_if<Vec4>(&set.given);
    if (numbers && given.get<bool>()) {
        const Vec4 own = one ? property.fromReadable(*numbers) : *numbers;
        set.given = featureAt(start, set.address)
                        .settings.withNumbers(property, set.address.channel.element, own)
                        .get(property);
    }
}

void encodeNothing(const void*, const void*, const EncodingScope&, std::string_view, Json&) {}

} // namespace

std::vector<ToolField> valueFields() {
    return {{"value", encodeGiven, decodeGiven},
            {"near", encodeNothing, decodeNear},
            {"stored", encodeNothing, decodeStored}};
}

} // namespace inbetween
