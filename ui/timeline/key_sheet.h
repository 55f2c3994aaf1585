#pragma once

#include "ui/state/key_drags.h"
#include "ui/state/time_view.h"
#include "ui/widgets/row_area.h"

namespace inbetween {

/// The keys of each row of the channel tree, along time.
class KeySheet : public RowArea {
public:
    explicit KeySheet(Workspace& workspace);

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void scroll(const Pointer& pointer, const QPointF& notches) override;
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<double> keyTimeAt(const QPointF& at) const;
    KeySelection keysAt(const QPointF& at) const;
    KeySelection keysWithin(const QRectF& box) const;
    Drag pan();
    HintSink hintSink();
    void paintRowBackdrop(QPainter& painter, const QRect& area, const ChannelRow& row) const;
    void paintContent(QPainter& painter) const;

    Workspace* workspace_;
    EditorSession* session_;
    TimeView view_;
    std::optional<QRectF> box_;
    int paintedTop_ = 0;
};

} // namespace inbetween
