#include "ui/inspector/argument_form.h"

#include "ui/inspector/editors.h"
#include "ui/session/display.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace inbetween {
namespace {

QString nameOfArgument(const Property& property, const QString& component = {}) {
    return uiText("Adjust %1 %2", uiText(property.label), component).trimmed();
}

} // namespace

ArgumentForm::ArgumentForm(const EditorSession& session, const Settings& arguments,
                           std::function<void(const Settings&)> onChange)
    : arguments_(arguments), onChange_(std::move(onChange)) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins(2 * theme::gap, 0, 2 * theme::gap, 2 * theme::gap);
    form->setVerticalSpacing(theme::gap);
    for (const Property* property : shownArguments(arguments)) {
        QLabel* label = plainLabel(uiText(property->label));
        label->setMinimumWidth(80);
        label->setToolTip(plainTip(uiText(property->tip)));
        form->addRow(label, editorFor(session, *property));
    }
    showValues(arguments);
}

void ArgumentForm::showValues(const Settings& arguments) {
    arguments_ = arguments;
    std::ranges::for_each(refreshers_, [](const std::function<void()>& own) { own(); });
}

void ArgumentForm::change(const Settings& arguments) {
    arguments_ = arguments;
    onChange_(arguments_);
}

QWidget* ArgumentForm::editorFor(const EditorSession& session, const Property& property) {
    if (property.is<bool>()) {
        return switchFor(property);
    }
    if (property.is<std::string>()) {
        return textFor(property);
    }
    if (!property.is<ObjectId>()) {
        return property.choices.empty() ? fieldsFor(property) : listFor(property);
    }
    const Editor chooser = makeObjectChooser(
        session, [&property](const Object& object) { return property.mayName(object.kind); }, uiText("None"),
        [this, &property] { return std::get<ObjectId>(arguments_.get(property)); },
        [this, &property](ObjectId id) {
            change(arguments_.with(property, id));
            showValues(arguments_);
        });
    chooser.widget->setAccessibleName(nameOfArgument(property));
    refreshers_.push_back(chooser.refresh);
    return chooser.widget;
}

QWidget* ArgumentForm::textFor(const Property& property) {
    auto* field = new QLineEdit;
    field->setAccessibleName(nameOfArgument(property));
    const auto take = [this, field, &property](const QString& text) {
        field->setText(text);
        change(arguments_.with(property, text.toStdString()));
    };
    onTextEntered(*field, take);
    refreshers_.emplace_back(
        [this, field, &property] { field->setText(toQt(std::get<std::string>(arguments_.get(property)))); });
    if (property.editor.empty()) {
        return field;
    }
    return inRow({field,
                  iconButton("file", uiText("Choose a file"),
                             [=, this] { askFileName(this, uiText("Choose a file"), {}, field->text(), take); }),
                  iconButton("folder", uiText("Choose a folder"),
                             [=, this] { askFolder(this, uiText("Choose a folder"), take); })});
}

QWidget* ArgumentForm::switchFor(const Property& property) {
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::NoFocus);
    box->setAccessibleName(nameOfArgument(property));
    connect(box, &QCheckBox::clicked, this, [this, &property](bool on) { change(arguments_.with(property, on)); });
    refreshers_.emplace_back([this, box, &property] { box->setChecked(std::get<bool>(arguments_.get(property))); });
    return box;
}

QWidget* ArgumentForm::listFor(const Property& property) {
    QStringList labels;
    std::ranges::transform(property.choices, std::back_inserter(labels),
                           [](const Choice& choice) { return uiText(choice.label); });
    QComboBox* box = comboBox(labels, [this, &property](int place) { change(arguments_.with(property, place)); });
    box->setAccessibleName(nameOfArgument(property));
    refreshers_.emplace_back([this, box, &property] { box->setCurrentIndex(std::get<int>(arguments_.get(property))); });
    return box;
}

QWidget* ArgumentForm::fieldsFor(const Property& property) {
    NumberField::Format format = formatOf(property);
    double factor = property.displayFactor();
    if (property.unit == Unit::Metres && property.minimum > 0 && property.minimum < 0.001F) { // A tolerance.
        factor = 1000;
        format = {" mm", 2, 0.05, factor * format.minimum, factor * format.maximum};
    }
    QWidget* row = inRow({});
    row->layout()->setSpacing(2);
    const auto shown = std::make_shared<Vec4>(Vec4::Zero());
    for (int component = 0; component < property.shownComponents(); ++component) {
        auto* field = new NumberField(format);
        field->setAccessibleName(nameOfArgument(property, componentLabel(property, component)));
        field->setAccent(property.components > 1 ? theme::axes.at(component) : QColor());
        row->layout()->addWidget(field);
        const auto take = [=, this, &property] {
            (*shown)[component] = static_cast<float>(field->value() / factor);
            change(arguments_.withNumbers(property, 0, property.fromReadable(*shown)));
        };
        connect(field, &NumberField::scrubbed, this, take);
        connect(field, &NumberField::entered, this, take);
        connect(field, &NumberField::cancelled, this, take);
        refreshers_.emplace_back([=, this, &property] {
            *shown = property.readable(arguments_.numbers(property), *shown);
            field->setValue((*shown)[component] * factor);
        });
    }
    return row;
}

std::vector<const Property*> shownArguments(const Settings& arguments) {
    std::vector<const Property*> shown;
    for (const Property& property : arguments.schema().properties) {
        arguments.shows(property) ? shown.push_back(&property) : void();
    }
    return shown;
}

} // namespace inbetween
