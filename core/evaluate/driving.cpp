#include "core/evaluate/driving.h"

#include "core/base/error.h"
#include "core/evaluate/values.h"

namespace inbetween {
namespace {

const Driver* workingDriver(const Document& document, const Component& target) {
    const Feature* feature = driverOf(document, target);
    const Driver* driver = feature ? feature->settings.as<Driver>() : nullptr;
    return driver && isWorking(document, *driver) ? driver : nullptr;
}

} // namespace

const Feature* driverOf(const Document& document, const Component& target) {
    const Object* object = document.objects.find(target.channel.object);
    if (!object) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(object->features, [&](const Feature& feature) {
        const auto* driver = feature.settings.as<Driver>();
        return driver && driver->target == target;
    });
    return found == object->features.end() ? nullptr : &*found;
}

bool isWorking(const Document& document, const Driver& driver) {
    const auto exists = [&](const Component& component) {
        const Property* property = document.findProperty(component.channel);
        return property && component.index < property->shownComponents();
    };
    return exists(driver.source) && exists(driver.target) && (!driver.factor.channel.object || exists(driver.factor)) &&
           driver.curve && !driver.curve->keys.empty();
}

bool isDriven(const Document& document, const Component& target) {
    return workingDriver(document, target) != nullptr;
}

float componentAt(const Document& document, const Request& request, const Component& component) {
    const Property& property = *document.findProperty(component.channel);
    if (const Driver* driver = workingDriver(document, component)) {
        return std::clamp(sample(*driver->curve, driverInput(document, request, *driver)), property.minimum,
                          property.maximum);
    }
    return property.readable(undrivenNumbersAt(document, request, component.channel))[component.index];
}

double driverInput(const Document& document, const Request& request, const Driver& driver) {
    const float factor =
        document.findProperty(driver.factor.channel) ? componentAt(document, request, driver.factor) : 1;
    return factor * componentAt(document, request, driver.source) *
           document.findProperty(driver.source.channel)->displayFactor();
}

Vec4 withDrivers(const Document& document, const Request& request, const Channel& channel, const Vec4& numbers) {
    if (!document.object(channel.object).find<Driver>()) {
        return numbers;
    }
    const Property& property = *document.findProperty(channel);
    std::optional<Vec4> driven;
    for (int index = 0; index < property.shownComponents(); ++index) {
        if (workingDriver(document, {channel, index})) {
            driven = driven.value_or(property.readable(numbers));
            (*driven)[index] = componentAt(document, request, {channel, index});
        }
    }
    return driven ? property.fromReadable(*driven) : numbers;
}

} // namespace inbetween
