#include "ui/outliner/outliner.h"

#include "core/commands/objects.h"
#include "core/edit/links/links.h"
#include "core/evaluate/values.h"
#include "core/features/rig/body_role.h"
#include "ui/editing/selecting.h"
#include "ui/session/display.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QMenu>
#include <QPainter>

#include <unordered_set>
#include <utility>

namespace inbetween {
namespace {

/// To follow the object's name, or nothing.
QString problemOf(const Frame& frame, ObjectId object) {
    const auto found = std::ranges::find(frame.problems, object, &Problem::object);
    return found == frame.problems.end() ? QString() : ": " + toQt(found->message);
}

} // namespace

Outliner::Outliner(Workspace& workspace) : workspace_(&workspace), session_(&workspace.session) {
    setObjectName("outliner");
    setMinimumWidth(160);
    session_->watch(this, Change::File, [this] { opened_.clear(); });
    session_->watch(this, Change::Hierarchy | Change::File, [this] { rebuild(); });
    session_->watch(this, Change::Objects, [this] { revealActive(); });
    // Keyed visibility changes with the time; during playback the eyes can wait.
    session_->watch(this, sceneChanges, [this] {
        if (!workspace_->playback.playing()) {
            update();
        }
    });
    connect(&workspace.playback, &Playback::toggled, this, qOverload<>(&QWidget::update));
    workspace.actions.replace("object.rename", [this] { rename(session_->active()); });
}

void Outliner::search(const QString& text) {
    search_ = text.trimmed();
    rebuild();
}

void Outliner::rebuild() {
    const Document& document = session_->document();
    const ObjectIds order = hierarchyOrder(document);
    std::unordered_set<ObjectId> found;
    std::unordered_set<ObjectId> parents;
    for (const ObjectId id : order) {
        parents.insert(document.object(id).parent);
        if (!search_.isEmpty() && toQt(document.object(id).name).contains(search_, Qt::CaseInsensitive)) {
            for (ObjectId above = id; above && found.insert(above).second;) {
                above = document.object(above).parent;
            }
        }
    }
    rows_.clear();
    std::unordered_map<ObjectId, int> childDepths{{ObjectId(), 0}};
    for (const ObjectId id : order) {
        const Object& object = document.object(id);
        const auto depth = childDepths.find(object.parent);
        if (depth == childDepths.end() || (!search_.isEmpty() && !found.contains(id))) {
            continue;
        }
        const bool isInRig =
            object.kind == ObjectKind::Joint || object.find<RigControl>() || document.links.contains(id);
        const bool open = !search_.isEmpty() || opened_.try_emplace(id, !isInRig).first->second;
        rows_.push_back({id, depth->second, parents.contains(id) ? std::optional(open) : std::nullopt});
        if (open) {
            childDepths[id] = rows_.back().depth + 1;
        }
    }
    setRowCount(static_cast<int>(rows_.size()));
}

std::optional<int> Outliner::rowOf(ObjectId object) const {
    const auto found = std::ranges::find(rows_, object, &Row::id);
    return found == rows_.end() ? std::nullopt : std::optional(static_cast<int>(found - rows_.begin()));
}

void Outliner::revealActive() {
    const ObjectId active = session_->active();
    if (active && !rowOf(active)) {
        for (ObjectId above = active; (above = session_->document().object(above).parent);) {
            opened_[above] = true;
        }
        rebuild();
    }
    if (const std::optional<int> row = rowOf(active)) {
        reveal(*row);
    }
    update();
}

QRect Outliner::arrowRect(int row) const {
    // Deep chains indent less, so that their names stay in sight.
    const int depth = rows_[row].depth;
    return {std::min(12 * std::min(depth, 4) + 5 * std::max(depth - 4, 0), width() / 2), rowRect(row).top(), 18,
            theme::rowHeight};
}

QRect Outliner::nameRect(int row) const {
    return {arrowRect(row).topRight() + QPoint(22, 0), lockRect(row).bottomLeft()};
}

QRect Outliner::eyeRect(int row) const {
    return {width() - 28, rowRect(row).top(), 20, theme::rowHeight};
}

QRect Outliner::lockRect(int row) const {
    return eyeRect(row).translated(-20, 0);
}

ObjectId Outliner::objectAt(const QPointF& at) const {
    return isRow(rowAt(at.y())) ? rows_[rowAt(at.y())].id : ObjectId();
}

std::optional<Drag> Outliner::press(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::LeftButton) {
        return std::nullopt;
    }
    const int row = rowAt(pointer.at.y());
    if (!isRow(row)) {
        session_->select({});
        return std::nullopt;
    }
    const ObjectId id = rows_[row].id;
    const ObjectIds affected = afterRightClick(session_->selection(), id);
    if (eyeRect(row).contains(pointer.at.toPoint())) {
        const bool show = !transformAt(session_->document(), session_->request(), id).visible;
        session_->perform({SetVisible{ObjectList(affected), show}, show ? translate("Show") : translate("Hide")});
    } else if (lockRect(row).contains(pointer.at.toPoint())) {
        const bool lock = !session_->document().object(id).locked;
        session_->perform({SetLocked{ObjectList(affected), lock}, lock ? translate("Lock") : translate("Unlock")});
    } else if (rows_[row].open && arrowRect(row).contains(pointer.at.toPoint())) {
        for (const ObjectId own : pointer.shift() ? withDescendants(session_->document(), {&id, 1}) : ObjectIds{id}) {
            opened_[own] = !*rows_[row].open;
        }
        rebuild();
    } else {
        return dragToParent(row);
    }
    return std::nullopt;
}

void Outliner::clickRow(int row, const Pointer& pointer) {
    const std::optional<int> anchor = rowOf(session_->active());
    if (!pointer.shift() || !anchor) {
        session_->select(afterClick(session_->selection(), rows_[row].id, pointer.control()));
        return;
    }
    ObjectIds between;
    for (int step = 0; step <= std::abs(row - *anchor); ++step) {
        between.push_back(rows_[row < *anchor ? *anchor - step : *anchor + step].id);
    }
    session_->select(afterBox(session_->selection(), between, pointer));
}

Drag Outliner::dragToParent(int row) {
    return {
        [this](const Pointer& pointer) {
            scrollBy(pointer.at.y() - std::clamp<double>(pointer.at.y(), 0, height()));
            dropTarget_ = rect().contains(pointer.at.toPoint()) ? std::optional(objectAt(pointer.at)) : std::nullopt;
            showHint(uiText("Drop on an object to put it there, or on empty space to take it out · Escape: cancel"));
            update();
        },
        [this, row, id = rows_[row].id](const Pointer& pointer) {
            const std::optional<ObjectId> parent = std::exchange(dropTarget_, std::nullopt);
            if (!pointer.moved || parent == id) {
                clickRow(row, pointer);
            } else if (parent) {
                opened_[*parent] = true;
                session_->run({SetParent{ObjectList(afterRightClick(session_->selection(), id)), *parent},
                               *parent ? "" : translate("Unparent")});
            }
        },
        [this] { dropTarget_.reset(); }};
}

bool Outliner::doubleClick(const Pointer& pointer) {
    const int row = rowAt(pointer.at.y());
    const bool onName = isRow(row) && nameRect(row).contains(pointer.at.toPoint());
    if (onName) {
        rename(rows_[row].id);
    }
    return onName;
}

void Outliner::rename(ObjectId object) {
    revealActive();
    if (const std::optional<int> row = rowOf(object)) {
        editInPlace(
            *this, nameRect(*row).adjusted(-4, 0, 40, 0), toQt(session_->document().object(object).name),
            [this, object](const QString& name) { session_->perform(RenameObject{object, name.toStdString()}); });
    }
}

QString Outliner::hover(const Pointer&) {
    return uiText("Click: select · Ctrl: add · Shift: range · Drag onto another: parent · Double-click: rename");
}

QString Outliner::tipAt(const QPointF& at) const {
    const int row = rowAt(at.y());
    if (!isRow(row)) {
        return {};
    }
    if (eyeRect(row).contains(at.toPoint())) {
        return workspace_->actions.action("object.hide")->toolTip();
    }
    return lockRect(row).contains(at.toPoint())
               ? workspace_->actions.action("object.lock")->toolTip()
               : toQt(session_->document().object(rows_[row].id).name) + problemOf(session_->frame(), rows_[row].id);
}

void Outliner::fillMenu(QMenu& menu, const Pointer& pointer) {
    session_->select(afterRightClick(session_->selection(), objectAt(pointer.at)));
    workspace_->actions.fill(*menu.addMenu(uiText("Add")), addCommands());
    workspace_->actions.fillWithEnabled(menu, QStringList{"-", "view.frameSelection"} + objectCommands());
}

void Outliner::paintRow(QPainter& painter, int row, bool selected) const {
    const Row& own = rows_[row];
    const Object& object = session_->document().object(own.id);
    const double opacity = session_->frame().find(own.id)->visible ? 1 : 0.45;
    if (selected) {
        painter.fillRect(rowRect(row), theme::faded(theme::selection, own.id == session_->active() ? 0.22F : 0.12F));
    }
    if (own.open) {
        paintIcon(painter, *own.open ? "open" : "closed", arrowRect(row), 0.7);
    }
    const auto link = session_->document().links.find(own.id);
    const bool fails = !problemOf(session_->frame(), own.id).isEmpty() ||
                       (link != session_->document().links.end() && link->second.isMissing());
    paintIcon(painter, fails ? "warning" : iconOf(object), arrowRect(row).translated(18, 0), opacity * 0.8);
    const QColor usual = isOverridden(session_->document(), own.id) ? theme::overridden : theme::text;
    const QColor plain = fails ? theme::warning : usual;
    QFont font = painter.font();
    font.setItalic(bool(session_->document().linkOf(own.id)));
    painter.setFont(font);
    painter.setPen(theme::faded(selected ? theme::selection : plain, static_cast<float>(opacity)));
    paintName(painter, nameRect(row), toQt(object.name));
    const bool visible = transformAt(session_->document(), session_->request(), own.id).visible;
    paintIcon(painter, visible ? "shown" : "hidden", eyeRect(row), visible ? 0.45 : 1);
    paintIcon(painter, object.locked ? "locked" : "unlocked", lockRect(row), object.locked ? 1 : 0.2);
    if (dropTarget_ == own.id) {
        painter.setPen(theme::focus);
        painter.drawRect(rowRect(row).adjusted(0, 0, -1, -1));
    }
}

void Outliner::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::well);
    const std::unordered_set<ObjectId> selected(session_->selection().begin(), session_->selection().end());
    for (auto [row, end] = rowsInSight(); row < end; ++row) {
        paintRow(painter, row, selected.contains(rows_[row].id));
    }
    if (dropTarget_ == ObjectId()) {
        painter.setPen(theme::focus);
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
    if (rows_.empty()) {
        paintAdvice(painter, rect(),
                    search_.isEmpty() ? uiText("Click + to add a shape, or drop a model on the window.")
                                      : uiText("No object has that name."));
    }
}

QWidget* makeOutlinerPanel(Workspace& workspace) {
    auto* outliner = new Outliner(workspace);
    QToolButton* add = menuButton({}, uiText("Add an object"),
                                  [&workspace](QMenu& menu) { workspace.actions.fill(menu, addCommands()); });
    add->setIcon(theme::icon("plus"));
    QLineEdit* search =
        searchField(uiText("Search objects"), [outliner](const QString& text) { outliner->search(text); });
    QWidget* panel = inColumn({inRow({search, add}, theme::gap), outliner});
    outliner->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    return panel;
}

} // namespace inbetween
