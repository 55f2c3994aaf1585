#pragma once

#include "ui/state/workspace.h"
#include "ui/widgets/drag.h"

#include <QPainter>
#include <QPixmap>

namespace inbetween {

/// What every widget along the time axis has in common: the backdrop, the playhead, zooming and panning. What the
/// widget draws is kept as a picture, so that playback redraws only the playhead.
class TimeView : public QObject {
public:
    TimeView(Workspace& workspace, QWidget& widget, std::function<void(QPainter&)> paintContent);

    TimeScale scale() const;
    /// The content has changed. Changes of the document, the keys and the axis need no call.
    void invalidate();
    void paint(QPainter& painter);
    /// Frame lines, with what lies outside the playback range darkened.
    void paintBackdrop(QPainter& painter) const;

    Drag pan() const;
    void zoom(const Pointer& pointer, double notches) const;
    void slide(double notches) const;

private:
    QRect playheadRect() const;

    Workspace* workspace_;
    QWidget* widget_;
    std::function<void(QPainter&)> paintContent_;
    QPixmap content_;
    bool stale_ = true;
    QRect playhead_;
};

} // namespace inbetween
