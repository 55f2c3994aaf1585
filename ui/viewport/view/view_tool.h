#pragma once

#include "ui/viewport/view/view.h"
#include "ui/widgets/drag.h"

class QMenu;

namespace inbetween {

/// The mouse in one view.
struct Aim {
    View view;
    Pointer pointer;
    /// Shows an amount beside the mouse. No text hides it.
    std::function<void(const QString&, const QPointF&)> showReadout;

    Vec2 pixel() const { return toVec2(pointer.at); }
};

/// Something that is drawn over the scene and takes the mouse before the gizmo does. Each function says whether the
/// tool took the event; if not, the next tool is asked.
class ViewTool {
public:
    virtual ~ViewTool() = default;

    virtual void draw(Strokes& overlay, const View& view) const = 0;
    /// For what lies among the meshes.
    virtual void drawInScene(Drawing&, const View&) const {}

    virtual std::optional<Drag> press(const Aim& aim) = 0;
    /// Gives the status bar's account of what the mouse would do, or nothing.
    virtual QString hover(const Aim& aim) = 0;
    /// A click or a box that neither a tool's `press` nor the gizmo took.
    virtual bool select(const Aim&, const std::optional<QRectF>& /*box*/) { return false; }

    virtual bool doubleClick(const Aim&) { return false; }
    /// It may add entries and still let others add theirs.
    virtual bool fillMenu(QMenu&, const Aim&) { return false; }
};

} // namespace inbetween
