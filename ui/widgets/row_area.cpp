#include "ui/widgets/row_area.h"

#include "ui/widgets/theme.h"

#include <QPainter>
#include <QScrollBar>

#include <cmath>

namespace inbetween {

RowArea::RowArea() : bar_(new QScrollBar(Qt::Vertical, this)) {
    connect(bar_, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
}

QRect RowArea::rowRect(int row) const {
    return {0, row * theme::rowHeight - bar_->value(), width(), theme::rowHeight};
}

void RowArea::scrollWith(RowArea& leader) {
    delete std::exchange(bar_, leader.bar_);
    leader_ = &leader;
    leader.follower_ = this;
    connect(bar_, &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
}

void RowArea::reveal(int row) {
    const QRect place = rowRect(row);
    scrollBy(place.top() < 0 ? place.top() : std::max(0, place.bottom() + 1 - height()));
}

void RowArea::setRowCount(int count) {
    count_ = count;
    leader_->fitScrollBar();
    update();
}

int RowArea::rowAt(double y) const {
    return static_cast<int>(std::floor((y + bar_->value()) / theme::rowHeight));
}

std::pair<int, int> RowArea::rowsInSight() const {
    return {rowAt(0), std::min(count_, rowAt(height()) + 1)};
}

void RowArea::scrollBy(double pixels) {
    bar_->setValue(bar_->value() + static_cast<int>(pixels));
}

void RowArea::scroll(const Pointer&, const QPointF& notches) {
    scrollBy(-notches.y() * 3 * theme::rowHeight);
}

bool RowArea::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::ShowToParent ||
        event->type() == QEvent::HideToParent) {
        leader_->fitScrollBar();
    }
    return DragArea::event(event);
}

void RowArea::fitScrollBar() {
    constexpr int thickness = 2 * theme::gap;
    bar_->setGeometry(width() - thickness, 0, thickness, height());
    const int room = follower_ && !follower_->isHidden() ? follower_->height() : height();
    bar_->setRange(0, std::max(0, count_ * theme::rowHeight - room));
    bar_->setPageStep(room);
    bar_->setVisible(bar_->maximum() > 0);
}

void paintIcon(QPainter& painter, const QString& name, const QRect& cell, double opacity) {
    QRect place(0, 0, theme::iconSize, theme::iconSize);
    place.moveCenter(cell.center());
    painter.setOpacity(opacity);
    theme::icon(name).paint(&painter, place);
    painter.setOpacity(1);
}

void paintName(QPainter& painter, const QRect& cell, const QString& name) {
    painter.drawText(cell, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(name, Qt::ElideMiddle, cell.width()));
}

} // namespace inbetween
