#include "ui/inspector/driver_editors.h"

#include "core/edit/drivers.h"
#include "core/evaluate/driving.h"
#include "core/features/framework/driver.h"
#include "core/features/scene/slider.h"
#include "ui/curves/curve_field.h"
#include "ui/editing/edit_slider.h"
#include "ui/inspector/editors.h"
#include "ui/session/display.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QComboBox>

namespace inbetween {
namespace {

Driver driverAt(const PropertyLink& link) {
    return *link.session->document().findFeature(link.channel)->settings.as<Driver>();
}

/// An object's numbers that could drive another, its sliders and measures first.
std::vector<Component> possibleSources(const Document& document, ObjectId id, const Component& target) {
    std::vector<Component> numbers;
    const Object* object = document.objects.find(id);
    for (const Feature& feature : object ? std::span(object->features) : std::span<const Feature>()) {
        for (const Property& property : feature.settings.schema().properties) {
            const int components = feature.settings.shows(property) ? property.shownComponents() : 0;
            for (const int element : feature.settings.elements(property)) {
                for (int component = 0; component < components; ++component) {
                    numbers.push_back({{id, feature.id, std::string(property.key), element}, component});
                }
            }
        }
    }
    std::erase(numbers, target);
    std::ranges::stable_partition(numbers, [&](const Component& own) {
        return document.findFeature(own.channel)->settings.as<Slider>() || document.findProperty(own.channel)->measured;
    });
    return numbers;
}

void chooseSource(const PropertyLink& link, const Component& source) {
    link.session->perform(SetDriverSource{driverAt(link).target, source});
}

} // namespace

Editor makeSourceChooser(const PropertyLink& link) {
    const Editor object = makeObjectChooser(
        *link.session, [](const Object& own) { return own.kind != ObjectKind::Layer; }, uiText("Nothing"),
        [link] { return driverAt(link).source.channel.object; },
        [link](ObjectId id) {
            const std::vector<Component> numbers = possibleSources(link.session->document(), id, driverAt(link).target);
            chooseSource(link, numbers.empty() ? Component() : numbers.front());
        });
    object.widget->setAccessibleName(uiText("Driving object"));
    const auto listed = std::make_shared<std::pair<std::vector<Component>, QStringList>>();
    QComboBox* number =
        comboBox({}, [link, listed](int index) { chooseSource(link, Component(listed->first[index])); });
    number->setAccessibleName(uiText("Driving number"));
    QWidget* both = inColumn({object.widget, number});
    both->layout()->setSpacing(theme::gap);
    return {both, [=] {
                object.refresh();
                const Document& document = link.session->document();
                const Driver driver = driverAt(link);
                listed->first = possibleSources(document, driver.source.channel.object, driver.target);
                QStringList names;
                std::ranges::transform(listed->first, std::back_inserter(names),
                                       [&](const Component& own) { return numberLabel(document, own); });
                if (std::exchange(listed->second, names) != names) {
                    number->clear();
                    number->addItems(names);
                }
                const auto chosen = std::ranges::find(listed->first, driver.source);
                number->setCurrentIndex(
                    chosen == listed->first.end() ? -1 : static_cast<int>(chosen - listed->first.begin()));
                number->setHidden(names.empty());
            }};
}

Editor makeDriverCurve(const PropertyLink& link) {
    auto* field = new CurveField(*link.session, link.channel);
    field->setObjectName("driver curve");
    return {field, [=] {
                const Document& document = link.session->document();
                const Driver driver = driverAt(link);
                const bool works = isWorking(document, driver);
                field->refresh(works ? document.findProperty(driver.target.channel)->displayFactor() : 1,
                               works ? std::optional(driverInput(document, link.session->request(), driver))
                                     : std::nullopt);
            }};
}

Editor withSliderBar(const PropertyLink& link, const Editor& number) {
    auto* bar = new EditSlider(*link.session, [link](double value) {
        return link.setting(Numbers<float>::read(static_cast<float>(value), 0));
    });
    bar->setObjectName("slider bar");
    bar->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    number.widget->setFixedWidth(56);
    return {inRow({bar, number.widget}), [=] {
                number.refresh();
                const auto* slider = link.session->document().findFeature(link.channel)->settings.as<Slider>();
                bar->setLook({slider ? slider->minimum : 0, slider ? slider->maximum : 1, link.numbers()[0]});
            }};
}

void fillDriverMenu(QMenu& menu, const PropertyLink& link) {
    for (int index = 0; index < link.property->shownComponents(); ++index) {
        const Component target{link.channel, index};
        const QString component = componentLabel(*link.property, index);
        if (!driverOf(link.session->document(), target)) {
            menu.addAction(component.isEmpty() ? uiText("Add driver") : uiText("Add driver to %1", component),
                           [link, target] { link.session->perform(AddDriver{target}); });
        }
    }
}

} // namespace inbetween
