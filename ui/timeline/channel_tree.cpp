#include "ui/timeline/channel_tree.h"

#include "ui/session/display.h"
#include "ui/state/key_drags.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPaintEvent>

namespace inbetween {
namespace {

constexpr std::array rowSwitches{TrackSwitch::Mute, TrackSwitch::Solo, TrackSwitch::Lock};

} // namespace

ChannelTree::ChannelTree(Workspace& workspace)
    : workspace_(&workspace), session_(&workspace.session), channels_(&workspace.channels) {
    setObjectName("channel tree");
    setFixedWidth(standardWidth);
    const auto refresh = [this] { setRowCount(static_cast<int>(channels_->rows().size())); };
    connect(channels_, &ChannelList::changed, this, refresh);
    refresh();
}

QRect ChannelTree::arrowRect(int row) const {
    const ChannelRow& own = channels_->rows()[row];
    const int above = own.depth - std::max(static_cast<int>(own.kind) - static_cast<int>(ChannelRow::Kind::Object), 0);
    return {16 * own.depth - 10 * above, rowRect(row).top(), 18, theme::rowHeight};
}

QRect ChannelTree::switchRect(int row, TrackSwitch which) const {
    return {width() - 62 + 18 * static_cast<int>(which), rowRect(row).top(), 18, theme::rowHeight};
}

QRect ChannelTree::warningRect(int row) const {
    return switchRect(row, TrackSwitch::Mute).translated(-18, 0);
}

const ChannelRow* ChannelTree::rowUnder(const QPointF& at) const {
    return isRow(rowAt(at.y())) ? &channels_->rows()[rowAt(at.y())] : nullptr;
}

std::optional<TrackSwitch> ChannelTree::switchAt(const QPointF& at) const {
    const ChannelRow* row = rowUnder(at);
    for (const TrackSwitch which : rowSwitches) {
        if (row && row->kind != ChannelRow::Kind::Component &&
            switchRect(rowAt(at.y()), which).contains(at.toPoint())) {
            return which;
        }
    }
    return std::nullopt;
}

bool ChannelTree::isOnWarning(const QPointF& at) const {
    return rowUnder(at) && warningRect(rowAt(at.y())).contains(at.toPoint()) &&
           !gimbalLockedFrames(*session_, *rowUnder(at)).empty();
}

bool ChannelTree::isOnArrow(const QPointF& at) const {
    return rowUnder(at) && rowUnder(at)->open && arrowRect(rowAt(at.y())).contains(at.toPoint());
}

std::optional<Drag> ChannelTree::press(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::LeftButton) {
        return std::nullopt;
    }
    const ChannelRow row = rowUnder(pointer.at) ? *rowUnder(pointer.at) : channels_->summary();
    const bool adds = pointer.shift() || pointer.control();
    if (const std::optional<TrackSwitch> which = switchAt(pointer.at)) {
        toggle(*session_, row, *which);
    } else if (isOnWarning(pointer.at)) {
        session_->run(CureGimbalLock{row.address.channel.object});
    } else if (isOnArrow(pointer.at)) {
        channels_->toggleOpen(row);
    } else {
        session_->selectKeys(adds ? session_->keys() : KeySelection());
        channels_->pick(row, adds);
    }
    return std::nullopt;
}

bool ChannelTree::doubleClick(const Pointer& pointer) {
    const bool onName = rowUnder(pointer.at) && !switchAt(pointer.at) && !isOnArrow(pointer.at);
    if (onName) {
        session_->selectKeys(united(session_->keys(), rowUnder(pointer.at)->keys()));
    }
    return onName;
}

QString ChannelTree::tipAt(const QPointF& at) const {
    if (const std::optional<TrackSwitch> which = switchAt(at)) {
        return std::array{uiText("Mute: its keys do not play"), uiText("Solo: only soloed keys play"),
                          uiText("Lock: its keys cannot be changed")}
            .at(static_cast<std::size_t>(*which));
    }
    return isOnWarning(at)
               ? uiText("The red frames are near gimbal lock. Click to change to a rotation mode that is clear of it")
               : "";
}

QString ChannelTree::hover(const Pointer& pointer) {
    const QString tip = tipAt(pointer.at);
    return tip.isEmpty() ? uiText("Click: show only this row's curves · Shift: add · Double-click: select its keys")
                         : tip;
}

void ChannelTree::fillMenu(QMenu& menu, const Pointer& pointer) {
    if (const ChannelRow* row = rowUnder(pointer.at)) {
        if (const ObjectId object = row->address.channel.object; row->kind == ChannelRow::Kind::Object) {
            menu.addAction(uiText("Select the object"), [this, object] { session_->select({object}); });
            menu.addSeparator();
        }
        if (row->kind == ChannelRow::Kind::Character || row->kind == ChannelRow::Kind::Region) {
            ObjectIds controls;
            std::ranges::transform(row->tracks, std::back_inserter(controls), &ListedTrack::row);
            controls.erase(std::ranges::unique(controls).begin(), controls.end());
            menu.addAction(uiText("Select these controls"), [this, controls] { session_->select(controls); });
            menu.addSeparator();
        }
        session_->selectKeys(row->keys());
        fillKeyMenu(*workspace_, menu, {});
    }
}

void ChannelTree::paintSwitches(QPainter& painter, int row) const {
    constexpr std::array<std::array<const char*, 2>, 3> icons{
        {{"shown", "hidden"}, {"solo", "solo"}, {"unlocked", "locked"}}};
    for (const TrackSwitch which : rowSwitches) {
        const bool on = isOn(*session_, channels_->rows()[row], which);
        if (on) {
            painter.fillRect(switchRect(row, which).adjusted(0, 2, 0, -3),
                             theme::faded(which == TrackSwitch::Solo ? theme::selection : theme::focus, 0.4F));
        }
        paintIcon(painter, icons.at(static_cast<std::size_t>(which)).at(on ? 1 : 0), switchRect(row, which),
                  on ? 1 : 0.25);
    }
}

void ChannelTree::paintRow(QPainter& painter, int row) const {
    const ChannelRow& own = channels_->rows()[row];
    QRect name(arrowRect(row).topRight(), switchRect(row, TrackSwitch::Mute).bottomLeft());
    if (channels_->isPicked(own)) {
        painter.fillRect(rowRect(row).adjusted(0, 0, 0, -1), theme::faded(theme::focus, 0.25F));
    } else if (own.kind <= ChannelRow::Kind::Object) {
        painter.fillRect(rowRect(row).adjusted(0, 0, 0, -1), theme::faded(theme::raised, own.open ? 0.5F : 1));
    }
    if (own.open) {
        paintIcon(painter, *own.open ? "open" : "closed", arrowRect(row), 0.7);
    }
    if (own.kind == ChannelRow::Kind::Object || own.kind == ChannelRow::Kind::Character) {
        paintIcon(painter,
                  own.kind == ChannelRow::Kind::Character
                      ? "character"
                      : iconOf(session_->document().object(own.address.channel.object)),
                  arrowRect(row).translated(18, 0), 0.8);
        name.setLeft(name.left() + 22);
    }
    if (!gimbalLockedFrames(*session_, own).empty()) {
        painter.fillRect(warningRect(row).adjusted(0, 2, 0, -3), theme::warning.darker(140));
        paintIcon(painter, "warning", warningRect(row));
        name.setRight(warningRect(row).left());
    }
    if (own.kind != ChannelRow::Kind::Component) {
        paintSwitches(painter, row);
    }
    const bool plays = own.tracks.empty() || std::ranges::any_of(own.tracks, [this](const ListedTrack& listed) {
                           return !listed.track->muted && session_->clip().plays(*listed.channel);
                       });
    const QColor colour = own.kind == ChannelRow::Kind::Component ? theme::axes.at(own.address.index) : theme::text;
    painter.setPen(plays ? colour : theme::dimText);
    paintName(painter, name, channels_->labelOf(own));
}

void ChannelTree::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::panel);
    for (auto [row, end] = rowsInSight(); row < end; ++row) {
        paintRow(painter, row);
    }
}

} // namespace inbetween
