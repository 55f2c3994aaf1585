#pragma once

#include "ui/widgets/drag_area.h"

#include <QPainter>
#include <QPointer>

class QScrollBar;

namespace inbetween {

/// A scrolling list that draws only the rows in sight, however many there are.
class RowArea : public DragArea {
public:
    RowArea();

    QRect rowRect(int row) const;
    /// Gives up its own scroll bar for that of a list beside it, which is at least as tall.
    void scrollWith(RowArea& leader);
    void reveal(int row);

protected:
    void setRowCount(int count);
    /// May lie before the first row or after the last.
    int rowAt(double y) const;
    bool isRow(int row) const { return row >= 0 && row < count_; }
    /// The first row in sight, and the one after the last.
    std::pair<int, int> rowsInSight() const;
    void scrollBy(double pixels);

    void scroll(const Pointer& pointer, const QPointF& notches) override;
    bool event(QEvent* event) override;

private:
    void fitScrollBar();

    QScrollBar* bar_;
    int count_ = 0;
    RowArea* leader_ = this;
    QPointer<RowArea> follower_;
};

/// Draws an icon in the middle of a cell.
void paintIcon(QPainter& painter, const QString& name, const QRect& cell, double opacity = 1);
/// Draws one line of text, shortened to fit.
void paintName(QPainter& painter, const QRect& cell, const QString& name);

} // namespace inbetween
