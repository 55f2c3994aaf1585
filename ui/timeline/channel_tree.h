#pragma once

#include "ui/state/workspace.h"
#include "ui/widgets/row_area.h"

namespace inbetween {

/// The names of the timeline's rows.
class ChannelTree : public RowArea {
public:
    static constexpr int standardWidth = 220;

    explicit ChannelTree(Workspace& workspace);
    QRect arrowRect(int row) const;

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void paintRow(QPainter& painter, int row) const;

    Session* session_;
    ChannelList* channels_;
};

} // namespace inbetween
