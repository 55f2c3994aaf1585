#include "ui/inspector/inspector.h"

#include "core/commands/objects.h"
#include "core/edit/drivers.h"
#include "core/edit/links/links.h"
#include "core/edit/objects.h"
#include "core/edit/rig/character.h"
#include "core/edit/values.h"
#include "core/features/framework/catalogue.h"
#include "ui/inspector/editors.h"
#include "ui/inspector/key_button.h"
#include "ui/inspector/path_editors.h"
#include "ui/inspector/stack_editors.h"
#include "ui/session/display.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QFrame>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPointer>
#include <QPushButton>
#include <QScrollBar>

namespace inbetween {
namespace {

/// A few screens of them, which is more than all but the rarest objects have.
constexpr std::size_t rowsAtOnce = 100;

/// Of a list of vectors, only the element of the last selected point has a row.
std::vector<std::pair<const Property*, int>> shownRows(const Feature& feature, const Points& points = {}) {
    const Settings& settings = feature.settings;
    std::vector<std::pair<const Property*, int>> rows;
    for (const Property& property : settings.schema().properties) {
        for (const int element : settings.shows(property) ? settings.elements(property) : std::vector<int>()) {
            if ((!property.is<Vectors>() && !property.pointwise) ||
                (!points.empty() && points.back().feature == feature.id && points.back().element == element)) {
                rows.emplace_back(&property, element);
            }
        }
    }
    return rows;
}

} // namespace

Inspector::Inspector(Workspace& workspace) : workspace_(&workspace), session_(&workspace.session) {
    setObjectName("inspector");
    setWidgetResizable(true);
    setFocusPolicy(Qt::ClickFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(288);
    const auto buildWhatComes = [this] {
        if (!unbuilt_.empty() && verticalScrollBar()->value() + height() >= verticalScrollBar()->maximum()) {
            buildMore(rowsAtOnce / 2);
            refresh();
        }
    };
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, buildWhatComes, Qt::QueuedConnection);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, buildWhatComes, Qt::QueuedConnection);
    pace_.setSingleShot(true);
    connect(&pace_, &QTimer::timeout, this, [this] { refresh(); });
    session_->watch(
        this, Change::Document | Change::Objects | Change::Clip | Change::Layer | Change::Mode | Change::Simulation,
        [this] { refresh(); });
    session_->watch(this, Change::Time, [this] {
        if (!workspace_->playback.playing()) {
            refresh();
        } else if (!pace_.isActive()) {
            pace_.start(100);
        }
    });
}

ObjectId Inspector::subject() const {
    return session_->active() ? session_->active() : Document::scene;
}

Inspector::Section Inspector::sectionOf(ObjectId object, const Feature& feature) const {
    Section section{
        uiText(feature.settings.schema().label), object, feature.id, {}, shownRows(feature, session_->focus().points)};
    const FeatureType& type = typeOf(feature);
    section.removable = type.presentation.removable;
    section.mayFail = type.mayFail();
    std::erase_if(section.rows, [&](const auto& row) {
        return feature.id == Transform::id && isLocked(session_->document().object(object), row.first->key);
    });
    section.traces = type.trace != nullptr;
    section.rank = static_cast<Section::Rank>(type.presentation.category);
    section.panel = toQt(type.presentation.panel);
    for (const auto& [property, element] : section.rows) {
        if (property->is<Weights>()) {
            section.labels << channelLabel(session_->document(),
                                           {object, feature.id, std::string(property->key), element});
        }
    }
    if (const char* title = type.presentation.title) {
        const Property* named = type.schema->find(type.presentation.titledBy);
        const Value value = named ? feature.settings.get(*named) : session_->document().object(object).name;
        const auto* address = std::get_if<Component>(&value);
        section.title =
            uiText(title, address ? numberLabel(session_->document(), *address) : toQt(std::get<std::string>(value)));
    }
    return section;
}

void Inspector::addMaterialSections(std::vector<Section>& sections, const ObjectList& materials) const {
    const std::size_t slot = materialList_.slot < materials.size() ? materialList_.slot : 0;
    const Object* material = materials.empty() ? nullptr : session_->document().objects.find(materials[slot]);
    const Section plain{.title = materials.size() > 1 ? uiCount("%1 material", "%1 materials", materials.size())
                                                      : uiText("Material"),
                        .slot = slot,
                        .materials = materials.size() > 1 ? materials : ObjectList()};
    if (!material) {
        sections.push_back(plain);
        return;
    }
    for (const Feature& feature : material->features) {
        Section& section = sections.emplace_back(plain);
        if (&feature == material->features.data()) {
            section.object = materials[slot];
            section.feature = feature.id;
            section.rows = shownRows(feature);
        } else {
            section = sectionOf(materials[slot], feature);
        }
    }
}

std::vector<Inspector::Section> Inspector::sections() const {
    const Document& document = session_->document();
    const ObjectId layer = session_->focus().layer;
    std::vector<Section> found;
    for (const ObjectId id : layer&& layer != subject() ? ObjectIds{layer, subject()} : ObjectIds{subject()}) {
        for (const Feature& feature : document.object(id).features) {
            if (const auto materialsOf = typeOf(feature).slotMaterials) {
                const auto first = std::ssize(found);
                addMaterialSections(found, materialsOf(feature.settings.data()));
                std::for_each(found.begin() + first, found.end(),
                              [](Section& section) { section.rank = Section::Rank::Other; });
            } else {
                found.push_back(sectionOf(id, feature));
            }
        }
    }
    for (const IkChain& chain : session_->index().chains(subject())) {
        if (chain.top != subject()) {
            found.push_back(sectionOf(chain.top, *document.object(chain.top).feature(chain.feature)));
        }
    }
    std::erase_if(found, [](const Section& section) { return section.rows.empty() && !section.slot; });
    std::ranges::stable_sort(found, {}, &Section::rank);
    return found;
}

void Inspector::refresh() {
    materialList_ = subject_ == subject() ? materialList_ : MaterialListState();
    if (std::vector<Section> now = sections(); now != sections_ || subject_ != subject()) {
        const auto isNew = [this](const Section& section) {
            return std::ranges::none_of(sections_, [&](const Section& old) {
                return (old.object == section.object && old.feature == section.feature) || (old.slot && section.slot);
            });
        };
        const auto added = static_cast<std::size_t>(std::ranges::find_if(now, isNew) - now.begin());
        const bool reveals = subject_ == subject() && added < now.size();
        const int scrolled = subject_ == subject() ? verticalScrollBar()->value() : 0;
        sections_ = std::move(now);
        subject_ = subject();
        rebuild();
        while (!unbuilt_.empty() && (widget()->sizeHint().height() < scrolled + height() ||
                                     (reveals && std::cmp_less(widget()->layout()->count(), added + 4)))) {
            buildMore(rowsAtOnce);
        }
        // The new page has its size only after the next layout.
        QTimer::singleShot(0, this, [this, page = QPointer(widget()), scrolled, reveals, added] {
            verticalScrollBar()->setValue(scrolled);
            if (reveals && page == widget()) {
                ensureWidgetVisible(page->layout()->itemAt(static_cast<int>(added) + 1)->widget(), 0, 0);
            }
        });
    }
    for (const std::function<void()>& refresher : refreshers_) {
        refresher();
    }
}

QWidget* Inspector::keep(Editor editor) {
    refreshers_.push_back(std::move(editor.refresh));
    return editor.widget;
}

void Inspector::rebuild() {
    refreshers_.clear();
    QWidget* page = inColumn({makeHeader()});
    unbuilt_.clear();
    for (const Section& section : sections_) {
        unbuilt_.emplace_back([this, section, column = static_cast<QBoxLayout*>(page->layout())] {
            column->insertWidget(column->count() - 2, makeSection(section)); // Above the buttons and the space.
        });
    }
    QPushButton* slider = pushButton(uiText("Add slider"), [this] { session_->perform(AddSlider{subject_}); });
    slider->setToolTip(uiText("A number of your own, which can be keyed and can drive other properties"));
    slider->setFocusPolicy(Qt::NoFocus);
    QToolButton* constrain =
        menuButton(uiText("Constrain"), uiText("Make it follow a path or another object"),
                   [this](QMenu& menu) { workspace_->actions.fill(menu, {"follow.attach", "constraint."}); });
    QToolButton* deform =
        menuButton(uiText("Deform"), uiText("Add to the stack that shapes the mesh"), [this](QMenu& menu) {
            workspace_->actions.fill(menu, {"subdivision.smooth", "-", "lattice.", "-", "deform.", "-", "shape."});
        });
    page->layout()->addWidget(inRow({slider, constrain, deform, nullptr}, 2 * theme::gap));
    deform->setVisible(session_->document().object(subject_).kind == ObjectKind::Mesh);
    constrain->setVisible(isSpatial(session_->document().object(subject_).kind));
    static_cast<QBoxLayout*>(page->layout())->addStretch();
    buildMore(rowsAtOnce);
    if (isAncestorOf(QApplication::focusWidget())) {
        setFocus(); // Qt would pass it to a text field, which would then swallow shortcuts.
    }
    // The edit that brought this about may have come from one of the old widgets, which is still running.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    setWidget(page);
}

void Inspector::buildMore(std::size_t count) {
    for (; count > 0 && !unbuilt_.empty(); --count) {
        const std::function<void()> build = std::move(unbuilt_.front());
        unbuilt_.pop_front();
        build();
    }
}

QWidget* Inspector::makeHeader() {
    if (subject_ == Document::scene) {
        QLabel* advice = plainLabel(uiText("These are the scene's settings. Select an object to see its own."), "hint");
        advice->setWordWrap(true);
        return inRow({advice}, 2 * theme::gap);
    }
    auto* icon = new QLabel;
    icon->setPixmap(theme::icon(iconOf(session_->document().object(subject_))).pixmap(theme::iconSize));
    auto* name = new QLineEdit;
    name->setAccessibleName(uiText("Name"));
    onTextEntered(
        *name, [this, id = subject_](const QString& text) { session_->perform(RenameObject{id, text.toStdString()}); });
    QLabel* others = plainLabel({}, "hint");
    return keep({inRow({icon, name, others}, 2 * theme::gap), [this, name, others] {
                     if (const QString text = toQt(session_->document().object(subject_).name);
                         !name->hasFocus() && name->text() != text) {
                         name->setText(text);
                     }
                     const std::size_t count = session_->selection().size();
                     others->setText(count > 1 ? uiText("and %1 more", count - 1) : "");
                 }});
}

QWidget* Inspector::makeSection(const Section& section) {
    auto* body = new QWidget;
    auto* grid = new QGridLayout(body);
    grid->setContentsMargins(2 * theme::gap, 0, 2 * theme::gap, 2 * theme::gap);
    grid->setHorizontalSpacing(0);
    grid->setVerticalSpacing(theme::gap);
    grid->setColumnMinimumWidth(0, 80);
    grid->setColumnMinimumWidth(1, 20);
    grid->setColumnStretch(2, 1);
    if (section.slot) {
        QWidget* choosers = inColumn({keep(makeMaterialChooser(*session_, subject_, *section.slot))});
        if (!section.materials.empty()) {
            auto* column = static_cast<QBoxLayout*>(choosers->layout());
            column->setSpacing(theme::gap);
            column->insertWidget(0, keep(makeMaterialList(*session_, subject_, materialList_, [this] { refresh(); })));
        }
        grid->addWidget(choosers, 0, 0, 1, 3);
    }
    QLabel* problem = plainLabel({}, "problem");
    problem->setWordWrap(true);
    const auto offered = std::make_shared<Remedy>();
    QPushButton* remedy = pushButton({}, [this, offered, section] {
        session_->perform(
            {SetValue{{{{section.object, section.feature, std::string(offered->property)}}}, Value(offered->choice)},
             translate(offered->label)});
    });
    remedy->setFocusPolicy(Qt::NoFocus);
    grid->addWidget(problem, 1, 0, 1, 3);
    grid->addWidget(remedy, 2, 0, 1, 3);
    std::vector<std::function<void()>> rows;
    for (const auto& [property, element] : section.rows) {
        const PropertyLink link{
            session_, {section.object, section.feature, std::string(property->key), element}, property, section.slot};
        rows.emplace_back([this, grid, link] { addRow(*grid, link); });
    }
    if (section.traces) {
        rows.emplace_back([this, grid, path = section.object] {
            grid->addWidget(keep(makeRailPlot(*session_, path)), grid->rowCount(), 0, 1, 3);
        });
    }
    if (!section.panel.isEmpty()) {
        rows.emplace_back([this, grid, panel = section.panel] {
            grid->addWidget(workspace_->actions.button(panel, true), grid->rowCount(), 0, 1, 3);
        });
    }
    unbuilt_.insert(unbuilt_.begin(), rows.begin(), rows.end());
    refreshers_.emplace_back([this, problem, remedy, offered, object = section.object, feature = section.feature,
                              mayFail = section.mayFail] {
        const std::vector<Problem> problems = mayFail ? session_->frame().problems : std::vector<Problem>();
        const auto own = std::ranges::find_if(
            problems, [&](const Problem& one) { return one.object == object && one.feature == feature; });
        problem->setText(own == problems.end() ? "" : toQt(own->message));
        problem->setVisible(own != problems.end());
        *offered = own == problems.end() ? Remedy() : own->remedy;
        remedy->setText(uiText(offered->label));
        remedy->setVisible(!offered->label.empty());
    });

    QToolButton* heading = iconButton("open", {}, [] {});
    heading->setObjectName("heading");
    heading->setText(plainCaption(fontMetrics().elidedText(section.title, Qt::ElideMiddle, 200)));
    heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* frame = new QFrame;
    frame->setObjectName("section");
    QWidget* title = inRow({heading, nullptr});
    if (section.rank == Section::Rank::Stack) {
        title->layout()->addWidget(keep(makeStackButtons(*session_, section.object, section.feature, section.title)));
    }
    if (section.removable) {
        QToolButton* remove = iconButton("close", uiText("Remove"), [this, section] {
            session_->perform({RemoveFeature{{{section.object, section.feature}}},
                               translate("Remove %1", section.title.toStdString())});
        });
        remove->setAccessibleName(uiText("Remove %1", section.title));
        title->layout()->addWidget(remove);
    }
    inColumn({title, body}, frame);
    const auto showFold = [this, heading, body] {
        body->setVisible(!folded_.contains(heading->text()));
        heading->setIcon(theme::icon(body->isHidden() ? "closed" : "open"));
    };
    connect(heading, &QToolButton::clicked, this, [this, heading, showFold] {
        if (folded_.erase(heading->text()) == 0) {
            folded_.insert(heading->text());
        }
        showFold();
    });
    showFold();
    return frame;
}

void Inspector::addRow(QGridLayout& grid, const PropertyLink& link) {
    const int row = grid.rowCount();
    const bool isLongText = link.property->is<std::string>() && link.property->whole;
    if (link.property->is<Shared<Curve>>() || link.property->is<Pins>() || isLongText) {
        if (isLifeCurve(*link.property) || isLongText) {
            grid.addWidget(plainLabel(uiText(link.property->label)), row, 0, 1, 3);
        }
        grid.addWidget(keep(makeEditor(link)), grid.rowCount(), 0, 1, 3);
        return;
    }
    const QString text =
        link.property->is<Weights>() || link.property->is<Vectors>() ? link.label() : uiText(link.property->label);
    QLabel* label = plainLabel(fontMetrics().elidedText(text, Qt::ElideMiddle, 96));
    label->setToolTip(plainTip(text + ": " + uiText(link.property->tip)));
    QWidget* editor = keep(makeEditor(link));
    editor->setAccessibleName(link.label());
    editor->setToolTip(label->toolTip());
    grid.addWidget(label, row, 0);
    grid.addWidget(editor, row, 2);
    if (link.property->keyable()) {
        grid.addWidget(keep(makeKeyButton(link)), row, 1);
    }
    for (int column = 0; column < (link.property->keyable() ? 3 : 1); ++column) {
        onContextMenu(*grid.itemAtPosition(row, column)->widget(),
                      [link](QMenu& menu) { fillPropertyMenu(menu, link); });
    }
    if (session_->document().linkOf(link.channel.object)) {
        refreshers_.emplace_back([label, link] {
            const QString style = isOverridden(link.session->document(), link.channel)
                                      ? "font-weight: 600; color: " + theme::overridden.name()
                                      : "";
            if (label->styleSheet() != style) {
                label->setStyleSheet(style);
            }
        });
    }
}

} // namespace inbetween
