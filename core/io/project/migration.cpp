#include "core/io/project/migration.h"

#include "core/features/framework/catalogue.h"

#include <boost/algorithm/string/replace.hpp>

namespace inbetween {
namespace {

/// Format 1 saved a choice by its English label. Each such choice's key is that label in camel case.
std::string keyOfLabel(std::string label) {
    boost::replace_all(label, "é", "e");
    if (label.starts_with('+') || label.starts_with('-')) {
        label.replace(0, 1, label.front() == '+' ? "plus " : "minus ");
    }
    std::string key;
    bool startsWord = false;
    for (const unsigned char letter : label) {
        if (std::isalnum(letter) != 0) {
            key += static_cast<char>(startsWord ? std::toupper(letter) : std::tolower(letter));
        }
        startsWord = std::isalnum(letter) == 0;
    }
    return key;
}

void nameChoicesByKey(Json& feature) {
    if (!feature.contains("values") || !feature.value("type", Json()).is_string()) {
        return;
    }
    const FeatureType* type = findFeatureType(feature["type"].get<std::string>());
    for (const auto& item : feature["values"].items()) {
        const Property* property = type ? type->schema->find(item.key()) : nullptr;
        if (property && !property->choices.empty() && item.value().is_string()) {
            item.value() = keyOfLabel(item.value().get<std::string>());
        }
    }
}

} // namespace

Json migratedObject(Json object, int version) {
    if (version < 2 && object.contains("features")) {
        std::ranges::for_each(object["features"], nameChoicesByKey);
    }
    return object;
}

} // namespace inbetween
