#include "core/edit/drivers.h"

#include "core/animation/tangents.h"
#include "core/base/error.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/queries/loops.h"
#include "core/features/scene/slider.h"

namespace inbetween {
namespace {

Channel driverChannel(const Document& document, const Component& target, std::string property) {
    return {target.channel.object, driverOf(document, target)->id, std::move(property)};
}

/// A change that is easy to see, in shown units.
double naturalSpan(const Document& document, const Channel& channel) {
    if (const auto* slider = document.findFeature(channel)->settings.as<Slider>()) {
        return std::max(std::abs(slider->maximum - slider->minimum), 0.01F);
    }
    return document.findProperty(channel)->displayFactor() == 1 ? 1 : 90;
}

} // namespace

Shared<Curve> rampCurve(double end) {
    std::vector keys{Key{.time = 0, .value = 0, .interpolation = Interpolation::Linear},
                     Key{.time = end, .value = 1, .interpolation = Interpolation::Linear}};
    std::ranges::sort(keys, {}, &Key::time);
    return Shared(Curve{std::move(keys)});
}

FeatureId addSlider(Document& document, ObjectId object) {
    std::set<std::string> taken;
    for (const Feature& feature : document.object(object).features) {
        if (const auto* slider = feature.settings.as<Slider>()) {
            taken.insert(slider->name);
        }
    }
    return addFeature(document, object, Slider{.name = uniqueName(taken, Slider().name)});
}

FeatureId addDriver(Document& document, const Component& target) {
    const Feature* existing = driverOf(document, target);
    return existing ? existing->id : addFeature(document, target.channel.object, Driver{target});
}

void setDriverSource(Document& document, const EditContext& context, const Component& target, const Component& source) {
    const Document before = document;
    addDriver(document, target);
    const float value = componentAt(document, context.request(), target);
    setStored(document, driverChannel(document, target, "source"), source);
    refuseLoops(document, before);
    const Driver driver = *driverOf(document, target)->settings.as<Driver>();
    if (!driver.curve && document.findProperty(source.channel)) {
        const double input = driverInput(document, context.request(), driver);
        const double rise =
            naturalSpan(document, target.channel) / document.findProperty(target.channel)->displayFactor();
        Curve line{
            {Key{input, value}, Key{input + naturalSpan(document, source.channel), value + static_cast<float>(rise)}},
            Extrapolation::Linear,
            Extrapolation::Linear};
        refreshTangents(line);
        setStored(document, driverChannel(document, target, "curve"), Shared(std::move(line)));
    }
}

void setDrivenKey(Document& document, const EditContext& context, const Component& target, float value) {
    const Driver driver = *driverOf(document, target)->settings.as<Driver>();
    const double input = driverInput(document, context.request(), driver);
    Curve curve = *driver.curve;
    if (!keyAt(curve.keys, input)) {
        const Key key{.time = input, .interpolation = curve.keys[spanAt(curve.keys, input)].interpolation};
        curve.keys.edit().insert(std::ranges::upper_bound(curve.keys, input, {}, &Key::time), key);
    }
    curve.keys[*keyAt(curve.keys, input)].value = value;
    refreshTangents(curve);
    setStored(document, driverChannel(document, target, "curve"), Shared(std::move(curve)));
}

void removeFeature(Document& document, ObjectId object, FeatureId feature) {
    document.update(object, [&](Object& own) {
        std::erase_if(own.features, [&](const Feature& one) { return one.id == feature; });
    });
    forgetChannels(document, object, [feature](const Channel& channel) { return channel.feature == feature; });
}

void forgetChannels(Document& document, ObjectId object, const std::function<bool(const Channel&)>& isGone) {
    const auto within = [&](const Component& own) { return own.channel.object == object && isGone(own.channel); };
    forgetAnimation(document, object, isGone);
    document.update(object, [&](Object& own) {
        std::erase_if(own.features, [&](const Feature& one) {
            return one.settings.as<Driver>() && within(one.settings.as<Driver>()->target);
        });
    });
    for (const auto& [id, other] : Document(document).objects) {
        for (const Feature& one : other.features) {
            if (const auto* driver = one.settings.as<Driver>();
                driver && (within(driver->source) || within(driver->factor))) {
                setStored(document, {id, one.id, "factor"}, Component());
                setStored(document, {id, one.id, "source"}, Component());
            }
        }
    }
}

} // namespace inbetween
