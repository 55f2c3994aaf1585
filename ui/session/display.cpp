#include "ui/session/display.h"

#include "core/features/framework/catalogue.h"
#include "core/features/scene/scene.h"
#include "core/features/scene/slider.h"
#include "ui/widgets/text.h"

namespace inbetween {

QString iconOf(const Object& object) {
    for (const Feature& feature : object.features) {
        if (const std::string_view icon = typeOf(feature).presentation.icon; !icon.empty()) {
            return toQt(icon);
        }
    }
    return toQt(nameOf(object.kind));
}

QString channelLabel(const Document& document, const Channel& channel) {
    const Property* property = document.findProperty(channel);
    if (!property) {
        return toQt(channel.property);
    }
    const Settings& settings = document.findFeature(channel)->settings;
    if (property->is<Weights>() && !property->pointwise) {
        const auto weights = std::get<Weights>(settings.get(*property));
        if (std::cmp_less(channel.element, weights.size())) {
            return toQt(weights[channel.element].name);
        }
    }
    if (property->is<Vectors>() || property->pointwise) {
        return uiText("%1 %2", uiText(property->label), channel.element + 1);
    }
    if (const auto* slider = settings.as<Slider>(); slider && property->keyable()) {
        return toQt(slider->name);
    }
    static const std::map<std::string_view, const char*> common{{"enabled", translatable("%1 enabled")},
                                                                {"strength", translatable("%1 strength")},
                                                                {"influence", translatable("%1 influence")}};
    const auto found = common.find(property->key);
    return found == common.end() ? uiText(property->label) : uiText(found->second, uiText(settings.schema().label));
}

QString componentLabel(const Property& property, int component) {
    return property.components == 1 ? QString() : QString(property.is<Colour>() ? "RGB" : "XYZ").mid(component, 1);
}

QString numberLabel(const Document& document, const Component& number) {
    const Property* property = document.findProperty(number.channel);
    return (channelLabel(document, number.channel) + " " + (property ? componentLabel(*property, number.index) : ""))
        .trimmed();
}

NumberField::Format formatOf(const Property& property) {
    const double factor = property.displayFactor();
    NumberField::Format format{.minimum = property.minimum * factor, .maximum = property.maximum * factor};
    if (factor != 1) {
        return {property.unit == Unit::RadiansPerSecond ? "°/s" : "°", 2, 0.5, format.minimum, format.maximum};
    }
    format.unit = unitSuffixes.at(static_cast<std::size_t>(property.unit));
    format.step = property.unit == Unit::Millimetres ? 0.2 : format.step;
    if (property.is<int>()) {
        format.decimals = 0;
        format.step = property.unit == Unit::PixelCount ? 2 : 0.1;
    } else if (property.is<float>()) {
        format.step = std::max(format.step, std::min(1.0, std::get<float>(property.standard) / 200.0));
    }
    return format;
}

QColor toDisplayColour(const Colour& colour) {
    const Vec3 shown = colour.rgb.cwiseMax(0).cwiseMin(1).unaryExpr(&encodeSrgb).cwiseMin(1);
    return QColor::fromRgbF(shown.x(), shown.y(), shown.z());
}

Colour fromDisplayColour(const QColor& colour) {
    return {Vec3(colour.redF(), colour.greenF(), colour.blueF()).unaryExpr(&decodeSrgb)};
}

QStringList methodLabels() {
    QStringList labels;
    std::ranges::transform(methodCaptions, std::back_inserter(labels),
                           [](std::string_view caption) { return uiText(caption); });
    return labels;
}

} // namespace inbetween
