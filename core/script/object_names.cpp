#include "core/script/object_names.h"

namespace inbetween {
namespace {

/// The shortest that `parseAddressOn` takes for a channel.
std::string channelText(const Object& object, const Channel& channel) {
    const Feature* own = object.feature(channel.feature);
    if (!own) {
        return {};
    }
    const Schema& schema = own->settings.schema();
    const auto first = [&](const auto& test) {
        const auto found = std::ranges::find_if(
            object.features, [&](const Feature& feature) { return test(feature.settings.schema()); });
        return found == object.features.end() ? nullptr : &*found;
    };
    std::string feature(schema.key);
    if (first([&](const Schema& other) { return other.key == schema.key; }) != own) {
        feature += "#" + std::to_string(own->id.value);
    }
    const Property* property = schema.find(channel.property);
    if (!property) {
        return feature;
    }
    const bool isPlain = first([&](const Schema& other) { return other.find(channel.property); }) == own &&
                         !first([&](const Schema& other) { return other.key == channel.property; });
    const bool isList = property->is<Weights>() || property->is<Vectors>() || channel.element != 0;
    return (isPlain ? "" : feature + ".") + channel.property +
           (isList ? "[" + std::to_string(channel.element) + "]" : "");
}

} // namespace

bool ObjectNames::follow(const Document& document) {
    bool hasChanged = false;
    const auto count = [this](const Object* object, int change) {
        if (object) {
            bearers_[object->name].all += change;
            bearers_[object->name].spatial += isSpatial(object->kind) ? change : 0;
        }
    };
    document.objects.forEachChangeSince(objects_, [&](ObjectId, const Object* then, const Object* now) {
        count(then, -1);
        count(now, 1);
        hasChanged = hasChanged || !then || !now || then->name != now->name ||
                     !std::ranges::equal(then->features, now->features, {}, &Feature::id, &Feature::id);
    });
    objects_ = document.objects;
    return hasChanged;
}

bool ObjectNames::isTaken(const std::string& name) const {
    return bearers_.contains(name) && bearers_.at(name).all > 0;
}

Json ObjectNames::referenceTo(ObjectId id) const {
    const Object* object = objects_.find(id);
    if (!object) {
        return {};
    }
    const Bearers& bearers = bearers_.at(object->name);
    const bool isSure = !object->name.empty() && (isSpatial(object->kind) ? bearers.spatial : bearers.all) == 1;
    return isSure ? Json(object->name) : Json(id.value);
}

Json ObjectNames::addressOf(const Component& address, bool namesFirst) const {
    const Object* object = objects_.find(address.channel.object);
    std::string rest = object ? channelText(*object, address.channel) : "";
    if (rest.empty()) {
        return {};
    }
    if (address.index > 0 || namesFirst) {
        rest += {'.', std::string_view("xyzw").at(address.index)};
    }
    const Json reference = referenceTo(address.channel.object);
    bool isSure = reference.is_string() && object->name.find('/') == std::string::npos;
    for (std::size_t dot = rest.find('.'); dot != std::string::npos; dot = rest.find('.', dot + 1)) {
        isSure = isSure && !isTaken(object->name + "." + rest.substr(0, dot));
    }
    return isSure ? Json(object->name + "." + rest) : Json::array({reference, rest});
}

} // namespace inbetween
