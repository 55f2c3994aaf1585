#include "ui/timeline/channel_tree.h"

#include "ui/state/display.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace inbetween {

ChannelTree::ChannelTree(Workspace& workspace) : session_(&workspace.session), channels_(&workspace.channels) {
    setObjectName("channel tree");
    setFixedWidth(standardWidth);
    const auto refresh = [this] { setRowCount(static_cast<int>(channels_->rows().size())); };
    connect(channels_, &ChannelList::changed, this, refresh);
    refresh();
}

QRect ChannelTree::arrowRect(int row) const {
    const int depth = std::max(0, static_cast<int>(channels_->rows()[row].kind) - 1);
    return {16 * depth, rowRect(row).top(), 18, theme::rowHeight};
}

std::optional<Drag> ChannelTree::press(const Pointer& pointer, Qt::MouseButton button) {
    const int row = rowAt(pointer.at.y());
    if (button != Qt::LeftButton || !isRow(row)) {
        return std::nullopt;
    }
    const ChannelRow& own = channels_->rows()[row];
    if (own.open && arrowRect(row).contains(pointer.at.toPoint())) {
        channels_->toggleOpen(own);
    } else {
        session_->selectKeys(pointer.shift() || pointer.control() ? united(session_->keys(), own.keys()) : own.keys());
    }
    return std::nullopt;
}

bool ChannelTree::doubleClick(const Pointer& pointer) {
    const int row = rowAt(pointer.at.y());
    const bool onObject = isRow(row) && channels_->rows()[row].kind == ChannelRow::Kind::Object &&
                          pointer.at.x() > arrowRect(row).right();
    if (onObject) {
        session_->select({channels_->rows()[row].address.channel.object});
    }
    return onObject;
}

QString ChannelTree::hover(const Pointer&) {
    return "Click: select the row's keys · Shift: add · Double-click an object: select it";
}

void ChannelTree::paintRow(QPainter& painter, int row) const {
    const ChannelRow& own = channels_->rows()[row];
    QRect name(arrowRect(row).topRight(), rowRect(row).bottomRight());
    painter.setPen(own.kind == ChannelRow::Kind::Component ? theme::axes.at(own.address.index) : theme::text);
    if (own.kind <= ChannelRow::Kind::Object) {
        painter.fillRect(rowRect(row).adjusted(0, 0, 0, -1), theme::faded(theme::raised, own.open ? 0.5F : 1));
    }
    if (own.open) {
        paintIcon(painter, *own.open ? "open" : "closed", arrowRect(row), 0.7);
    }
    if (own.kind == ChannelRow::Kind::Object) {
        paintIcon(painter, iconOf(session_->document().object(own.address.channel.object).kind),
                  arrowRect(row).translated(18, 0), 0.8);
        name.setLeft(name.left() + 22);
    }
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
