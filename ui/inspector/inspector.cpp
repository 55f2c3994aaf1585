#include "ui/inspector/inspector.h"

#include "core/edit/objects.h"
#include "core/features/material.h"
#include "core/features/surface.h"
#include "ui/inspector/editors.h"
#include "ui/inspector/key_button.h"
#include "ui/state/display.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QLabel>
#include <QMenu>

namespace inbetween {
namespace {

std::vector<std::pair<const Property*, int>> shownRows(const Settings& settings) {
    std::vector<std::pair<const Property*, int>> rows;
    for (const Property& property : settings.schema().properties) {
        const std::size_t count = property.is<Weights>() ? std::get<Weights>(settings.get(property)).size() : 1;
        for (int element = 0; property.listed && settings.shows(property) && std::cmp_less(element, count); ++element) {
            rows.emplace_back(&property, element);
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
    pace_.setSingleShot(true);
    connect(&pace_, &QTimer::timeout, this, [this] { refresh(); });
    session_->watch(this, Change::Document | Change::Objects | Change::Clip | Change::Mode, [this] { refresh(); });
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

std::vector<Inspector::Section> Inspector::sections() const {
    const Document& document = session_->document();
    std::vector<Section> found;
    for (const Feature& feature : document.object(subject()).features) {
        const auto* surface = feature.settings.as<Surface>();
        if (!surface) {
            found.push_back(
                {toQt(feature.settings.schema().label), subject(), feature.id, {}, shownRows(feature.settings)});
            continue;
        }
        const std::size_t count = std::max<std::size_t>(surface->materials.size(), 1);
        for (std::size_t slot = 0; slot < count; ++slot) {
            Section& section = found.emplace_back(
                Section{count > 1 ? "Material " + QString::number(slot + 1) : "Material", {}, {}, slot});
            const Object* material =
                slot < surface->materials.size() ? document.objects.find(surface->materials[slot]) : nullptr;
            if (const Feature* own = material ? material->featureOf<Material>() : nullptr) {
                section = {section.title, surface->materials[slot], own->id, slot, shownRows(own->settings)};
            }
        }
    }
    std::erase_if(found, [](const Section& section) { return section.rows.empty() && !section.slot; });
    return found;
}

void Inspector::refresh() {
    if (std::vector<Section> now = sections(); now != sections_ || subject_ != subject()) {
        sections_ = std::move(now);
        subject_ = subject();
        rebuild();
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
    for (const Section& section : sections_) {
        page->layout()->addWidget(makeSection(section));
    }
    static_cast<QBoxLayout*>(page->layout())->addStretch();
    // The edit that brought this about may have come from one of the old widgets, which is still running.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    setWidget(page);
}

QWidget* Inspector::makeHeader() {
    if (subject_ == Document::scene) {
        QLabel* advice = plainLabel("These are the scene's settings. Select an object to see its own.", "hint");
        advice->setWordWrap(true);
        return inRow({advice}, 2 * theme::gap);
    }
    auto* icon = new QLabel;
    icon->setPixmap(theme::icon(iconOf(session_->document().object(subject_).kind)).pixmap(theme::iconSize));
    auto* name = new QLineEdit;
    name->setAccessibleName("Name");
    onTextEntered(*name, [this, id = subject_](const QString& text) {
        session_->edit("Rename", [&](Draft& draft) { renameObject(draft.document, id, text.toStdString()); });
    });
    QLabel* others = plainLabel({}, "hint");
    return keep({inRow({icon, name, others}, 2 * theme::gap), [this, name, others] {
                     if (const QString text = toQt(session_->document().object(subject_).name);
                         !name->hasFocus() && name->text() != text) {
                         name->setText(text);
                     }
                     const std::size_t count = session_->selection().size();
                     others->setText(count > 1 ? "and " + QString::number(count - 1) + " more" : "");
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
        grid->addWidget(keep(makeMaterialChooser(*session_, subject_, *section.slot)), 0, 0, 1, 3);
    }
    for (const auto& [property, element] : section.rows) {
        addRow(
            *grid,
            {session_, {section.object, section.feature, std::string(property->key), element}, property, section.slot});
    }
    QLabel* problem = plainLabel({}, "problem");
    problem->setWordWrap(true);
    grid->addWidget(problem, grid->rowCount(), 0, 1, 3);
    refreshers_.emplace_back([this, problem, object = section.object, feature = section.feature] {
        const std::vector<Problem>& problems = session_->frame().problems;
        const auto own = std::ranges::find_if(
            problems, [&](const Problem& one) { return one.object == object && one.feature == feature; });
        problem->setText(own == problems.end() ? "" : toQt(own->message));
        problem->setVisible(own != problems.end());
    });

    QToolButton* heading = iconButton("open", {}, [] {});
    heading->setObjectName("heading");
    heading->setText(section.title);
    heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* frame = new QFrame;
    frame->setObjectName("section");
    inColumn({inRow({heading, nullptr}), body}, frame);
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
    const QString text = link.property->is<Weights>() ? link.label() : toQt(link.property->label);
    QLabel* label = plainLabel(fontMetrics().elidedText(text, Qt::ElideMiddle, 96));
    label->setToolTip(plainTip(text + ": " + toQt(link.property->tip)));
    QWidget* editor = keep(makeEditor(link));
    editor->setAccessibleName(link.label());
    editor->setToolTip(label->toolTip());
    grid.addWidget(label, row, 0);
    grid.addWidget(editor, row, 2);
    if (link.property->keyable()) {
        grid.addWidget(keep(makeKeyButton(link)), row, 1);
        for (int column = 0; column < 3; ++column) {
            onContextMenu(*grid.itemAtPosition(row, column)->widget(),
                          [link](QMenu& menu) { fillPropertyMenu(menu, link); });
        }
    }
}

} // namespace inbetween
