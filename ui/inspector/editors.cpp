#include "ui/inspector/editors.h"

#include "core/evaluate/values.h"
#include "core/features/framework/deformer.h"
#include "ui/curves/curve_field.h"
#include "ui/editing/edit_drag.h"
#include "ui/editing/media.h"
#include "ui/inspector/code_box.h"
#include "ui/inspector/colour_picker.h"
#include "ui/inspector/driver_editors.h"
#include "ui/inspector/path_editors.h"
#include "ui/inspector/stack_editors.h"
#include "ui/inspector/track_errors.h"
#include "ui/session/display.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFontDatabase>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>

#include <utility>

namespace inbetween {
namespace {

Editor numbersEditor(const PropertyLink& link) {
    const Property& property = *link.property;
    const double factor = property.displayFactor();
    const auto shown = std::make_shared<Vec4>(Vec4::Zero());
    QWidget* row = inRow({});
    row->layout()->setSpacing(2);
    std::vector<NumberField*> fields;
    const int count = property.is<Quat>() ? 3 : std::clamp(property.components, 1, 3);
    for (int component = 0; component < count; ++component) {
        NumberField* field = fields.emplace_back(new NumberField(formatOf(property)));
        field->setAccessibleName((link.label() + " " + componentLabel(property, component)).trimmed());
        field->setAccent(count > 1 ? theme::axes.at(component) : QColor());
        row->layout()->addWidget(field);
        connectEdit(*field, *link.session, [=](double value) {
            (*shown)[component] = static_cast<float>(value / factor);
            return link.setting(SetValue::OneNumber{*shown, component});
        });
    }
    return {row, [=] {
                *shown = link.property->readable(link.numbers(), *shown);
                for (std::size_t component = 0; component < fields.size(); ++component) {
                    fields[component]->setValue((*shown)[static_cast<int>(component)] * factor);
                }
            }};
}

Editor sliderEditor(const PropertyLink& link) {
    return withSliderBar(link, numbersEditor(link));
}

Editor switchEditor(const PropertyLink& link) {
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::NoFocus);
    QObject::connect(box, &QCheckBox::clicked, box,
                     [link](bool on) { link.session->perform(link.setting(Numbers<bool>::read(on, 0))); });
    return {box, [=] { box->setChecked(link.numbers()[0] >= 0.5F); }};
}

Editor choiceEditor(const PropertyLink& link) {
    QComboBox* box = comboBox({}, [link](int index) { link.set(index); });
    for (const auto& [key, choice] : link.property->choices) {
        box->addItem(uiText(choice));
    }
    return {box, [=] { box->setCurrentIndex(std::get<int>(link.stored())); }};
}

Editor textEditor(const PropertyLink& link) {
    auto* field = new QLineEdit;
    onTextEntered(*field, [link](const QString& text) { link.set(text.toStdString()); });
    return {field, [=] {
                if (!field->hasFocus()) {
                    field->setText(toQt(std::get<std::string>(link.stored())));
                }
            }};
}

Editor fontEditor(const PropertyLink& link) {
    const QStringList families = QFontDatabase::families();
    QComboBox* box = comboBox(families, [link, families](int index) { link.set(families[index].toStdString()); });
    return {box, [=] {
                const QString family = toQt(std::get<std::string>(link.stored()));
                box->setPlaceholderText(uiText("%1 (not installed)", family));
                box->setCurrentIndex(static_cast<int>(families.indexOf(family)));
            }};
}

QToolButton* fileButton(const QString& tip) {
    QToolButton* button = iconButton("picture", tip, [] {});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return button;
}

Editor measureEditor(const PropertyLink& link) {
    QLabel* label = plainLabel({}, "hint");
    label->setAlignment(Qt::AlignCenter);
    return {label, [=] { label->setText(shortNumber(link.numbers()[0], 2) + formatOf(*link.property).unit); }};
}

/// Ticks any number of objects in a menu.
Editor listEditor(const PropertyLink& link) {
    const auto listed = [link] {
        ObjectIds ids = std::get<ObjectList>(link.stored()).copy();
        std::erase_if(ids, [&](ObjectId id) { return !link.session->document().objects.find(id); });
        return ids;
    };
    QToolButton* button = menuButton({}, {}, [=](QMenu& menu) {
        const ObjectIds now = listed();
        menu.setStyleSheet("menu-scrollable: 1");
        for (const auto& [id, object] : link.session->document().objects) {
            if (id != link.channel.object && link.property->mayName(object.kind)) {
                addChoice(menu, toQt(object.name), std::ranges::find(now, id) != now.end(), [=, own = id] {
                    ObjectIds ids = listed();
                    if (std::erase(ids, own) == 0) {
                        ids.push_back(own);
                    }
                    link.set(ObjectList(std::move(ids)));
                });
            }
        }
    });
    return {button, [=] { button->setText(uiCount("%1 object", "%1 objects", listed().size())); }};
}

Editor footageEditor(const PropertyLink& link) {
    QToolButton* choose = fileButton(uiText("Choose a picture or video"));
    QObject::connect(choose, &QToolButton::clicked, choose, [choose, link] {
        askForFootage(choose, [link](const QString& file) {
            withFootage(*link.session, file, [link, file](const Shared<Footage>& footage) {
                link.session->run(link.setting(Value(footage), file.toStdString()));
            });
        });
    });
    return {choose, [=] {
                const auto footage = std::get<Shared<Footage>>(link.stored());
                choose->setText(footage ? plainCaption(toQt(footage->name)) : uiText("None"));
            }};
}

/// For a value that has a name, and is typed as a file's path.
template <class T, auto Ask>
Editor fileEditor(const PropertyLink& link) {
    QToolButton* choose = fileButton(uiText(link.property->tip));
    QObject::connect(choose, &QToolButton::clicked, choose, [choose, link] {
        Ask(choose, [link](const QString& file) { link.session->run(link.setting({}, file.toStdString())); });
    });
    QToolButton* clear = iconButton("close", uiText("Remove"), [link] { link.set(Shared<T>()); });
    return {inRow({choose, clear}), [=] {
                const auto value = std::get<Shared<T>>(link.stored());
                choose->setText(value ? plainCaption(toQt(value->name)) : uiText("None"));
                clear->setHidden(!value);
            }};
}

/// How often a texture repeats, how far it is turned and slid, and how it is read.
Editor placingEditor(const PropertyLink& link) {
    struct Part {
        const char* name;
        const char* unit;
        double factor;
        float& (*of)(Texture&);
    };
    static constexpr std::array parts{
        Part{translatable("Repeat across"), "×", 1, [](Texture& own) -> float& { return own.scale.x(); }},
        Part{translatable("Repeat down"), "×", 1, [](Texture& own) -> float& { return own.scale.y(); }},
        Part{translatable("Slide across"), "", 1, [](Texture& own) -> float& { return own.offset.x(); }},
        Part{translatable("Slide down"), "", 1, [](Texture& own) -> float& { return own.offset.y(); }},
        Part{translatable("Turn"), "°", degrees(1), [](Texture& own) -> float& { return own.rotation; }}};
    auto* row = new QWidget;
    auto* grid = new QGridLayout(row);
    grid->setContentsMargins(0, theme::gap, 0, 0);
    grid->setSpacing(2);
    std::vector<NumberField*> fields;
    for (const Part& part : parts) {
        const auto index = static_cast<int>(fields.size());
        if (index % 2 == 0) {
            grid->addWidget(
                plainLabel(std::array{uiText("Repeat"), uiText("Slide"), uiText("Turn")}.at(index / 2), "hint"),
                index / 2, 0);
        }
        NumberField* field = fields.emplace_back(new NumberField({part.unit, 2, 0.01 * part.factor}));
        field->setAccessibleName(link.label() + ": " + uiText(part.name));
        field->setToolTip(uiText(part.name));
        grid->addWidget(field, index / 2, 1 + index % 2);
        connectEdit(*field, *link.session, [link, &part](double value) {
            auto texture = std::get<Texture>(link.stored());
            part.of(texture) = static_cast<float>(value / part.factor);
            return link.setting(Value(texture));
        });
    }
    const auto addChoice = [&](const QString& name, const QStringList& items, void (*choose)(Texture&, int)) {
        QComboBox* box = comboBox(items, [link, choose](int index) {
            auto texture = std::get<Texture>(link.stored());
            choose(texture, index);
            link.set(texture);
        });
        box->setAccessibleName(link.label() + ": " + name);
        const int line = grid->rowCount();
        grid->addWidget(plainLabel(name, "hint"), line, 0);
        grid->addWidget(box, line, 1, 1, 2);
        return box;
    };
    QComboBox* reading = addChoice(
        uiText("Read"),
        {uiText("As it is"), uiText("As grey"), uiText("Inverted"), uiText("As a mask"), uiText("As heights")},
        [](Texture& own, int index) { own.reading = static_cast<Reading>(index); });
    QComboBox* set = addChoice(uiText("UVs"), {uiText("First set"), uiText("Second set")},
                               [](Texture& own, int index) { own.usesSecondUvs = index == 1; });
    return {row, [=] {
                auto texture = std::get<Texture>(link.stored());
                reading->setCurrentIndex(static_cast<int>(texture.reading));
                set->setCurrentIndex(texture.usesSecondUvs ? 1 : 0);
                for (std::size_t index = 0; index < parts.size(); ++index) {
                    fields[index]->setValue(parts[index].of(texture) * parts[index].factor);
                }
            }};
}

Editor textureEditor(const PropertyLink& link) {
    const auto change = [link](const QString& file) { link.session->perform(link.setting({}, file.toStdString())); };
    QToolButton* choose = fileButton(uiText("Choose a picture"));
    QObject::connect(choose, &QToolButton::clicked, choose, [choose, change] {
        askFileToOpen(choose, uiText("Choose a picture"),
                      uiText("Pictures (*.png *.jpg *.jpeg *.webp *.tga *.bmp *.gif *.hdr *.exr)"), change);
    });
    QToolButton* clear = iconButton("close", uiText("Remove the picture"), [change] { change({}); });
    onFileDropped(*choose, change);
    const Editor placing = placingEditor(link);
    return {inColumn({inRow({choose, clear}), placing.widget}), [=] {
                const Shared<Picture> picture = std::get<Texture>(link.stored()).picture;
                choose->setText(picture ? plainCaption(toQt(picture->name)) : uiText("None"));
                clear->setVisible(static_cast<bool>(picture));
                placing.widget->setVisible(picture && link.channel.object != Document::scene && !link.property->whole);
                placing.refresh();
            }};
}

Editor lifeCurveEditor(const PropertyLink& link) {
    auto* field = new CurveField(*link.session, link.channel);
    field->setAccessibleName(link.label());
    field->setFixedHeight(100);
    return {field, [field] { field->refresh(1, std::nullopt); }};
}

Editor meshSummary(const PropertyLink& link) {
    QLabel* label = plainLabel({}, "hint");
    label->setWordWrap(true);
    return {label, [=] {
                const auto mesh = std::get<Shared<Mesh>>(link.stored());
                label->setText(mesh ? uiCount("%1 point", "%1 points", mesh->points.size()) + ", " +
                                          uiCount("%1 face", "%1 faces", mesh->faceCount())
                                    : uiText("Empty"));
            }};
}

} // namespace

Editor makeObjectChooser(const EditorSession& session, const std::function<bool(const Object&)>& lists,
                         const QString& none, const std::function<ObjectId()>& current,
                         const std::function<void(ObjectId)>& choose) {
    const auto listed = std::make_shared<std::pair<Revision, ObjectIds>>();
    QComboBox* box = comboBox({}, [=](int index) { choose(listed->second[index]); });
    return {box, [=, &session] {
                const Document& document = session.history().document();
                if (std::exchange(listed->first, document.objects.revision()) != document.objects.revision()) {
                    listed->second = ObjectIds(1);
                    QStringList names{none};
                    for (const auto& [id, object] : document.objects) {
                        if (lists(object)) {
                            listed->second.push_back(id);
                            const ObjectId link = document.linkOf(id);
                            names << toQt(link ? document.object(link).name + "/" + object.name : object.name);
                        }
                    }
                    box->clear();
                    box->addItems(names);
                }
                const ObjectIds& ids = listed->second;
                box->setCurrentIndex(
                    static_cast<int>((std::ranges::find(ids, current()) - ids.begin()) % std::ssize(ids)));
            }};
}

bool isLifeCurve(const Property& property) {
    return property.is<Shared<Curve>>() && property.editor.empty();
}

Editor makeEditor(const PropertyLink& link) {
    static const std::map<std::string_view, Editor (*)(const PropertyLink&)> byKey{
        {"pattern", makeExpressionBox},
        {"holder", makeHolderChooser},
        {"space", makeSpaceChooser},
        {"driverCurve", makeDriverCurve},
        {"slider", sliderEditor},
        {"font", fontEditor},
        {"linkedFootage", fileEditor<Footage, askForFootage>},
        {"measuredTable", fileEditor<MeasuredBrdf, askForMeasuredTable>},
        {"trackErrors", makeTrackErrors},
        {"words", makeWordsBox},
        {"shapes", [](const PropertyLink& own) { return withShapeTools(own, sliderEditor(own)); }}};
    const Property& property = *link.property;
    if (!property.editor.empty()) {
        return byKey.at(property.editor)(link);
    }
    if (property.is<bool>()) {
        return switchEditor(link);
    }
    if (!property.choices.empty()) {
        return choiceEditor(link);
    }
    if (property.is<Colour>()) {
        return makeColourEditor(link);
    }
    if (property.is<std::string>()) {
        return property.whole ? makeRulesBox(link) : textEditor(link);
    }
    if (property.measured) {
        return measureEditor(link);
    }
    if (property.is<Pins>()) {
        return makeJourneyPlot(link);
    }
    if (property.key == maskKey) {
        return makeMaskEditor(link);
    }
    if (property.is<ObjectList>()) {
        return listEditor(link);
    }
    if (property.is<ObjectId>()) {
        return makeObjectChooser(
            *link.session, [&property](const Object& object) { return property.mayName(object.kind); },
            link.channel.object == Document::scene ? uiText("Automatic") : uiText("None"),
            [link] { return std::get<ObjectId>(link.stored()); }, [link](ObjectId id) { link.set(id); });
    }
    if (property.is<Texture>()) {
        return textureEditor(link);
    }
    if (property.is<Shared<Footage>>()) {
        return footageEditor(link);
    }
    if (property.is<Component>()) {
        return makeSourceChooser(link);
    }
    if (property.is<Shared<Curve>>()) {
        return lifeCurveEditor(link);
    }
    return property.is<Shared<Mesh>>() ? meshSummary(link) : numbersEditor(link);
}

} // namespace inbetween
