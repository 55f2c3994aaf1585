#pragma once

#include "ui/state/workspace.h"
#include "ui/timeline/row_switches.h"
#include "ui/widgets/row_area.h"

#include <QMenu>
#include <QPainter>

namespace inbetween {

/// The names of the timeline's rows, with their switches.
class ChannelTree : public RowArea {
public:
    static constexpr int standardWidth = 220;

    explicit ChannelTree(Workspace& workspace);

    QRect arrowRect(int row) const;
    QRect switchRect(int row, TrackSwitch which) const;
    QRect warningRect(int row) const;

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    QString tipAt(const QPointF& at) const override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintEvent(QPaintEvent* event) override;

private:
    const ChannelRow* rowUnder(const QPointF& at) const;
    std::optional<TrackSwitch> switchAt(const QPointF& at) const;
    bool isOnWarning(const QPointF& at) const;
    bool isOnArrow(const QPointF& at) const;
    void paintRow(QPainter& painter, int row) const;
    void paintSwitches(QPainter& painter, int row) const;

    Workspace* workspace_;
    EditorSession* session_;
    ChannelList* channels_;
};

} // namespace inbetween
