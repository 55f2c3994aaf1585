#pragma once

#include "ui/curves/curve_drags.h"
#include "ui/curves/curve_ghost.h"
#include "ui/curves/curve_painting.h"
#include "ui/curves/plotted_curves.h"
#include "ui/widgets/drag_area.h"

namespace inbetween {

/// The curves, with their keys and handles.
class CurveView : public DragArea {
public:
    explicit CurveView(Workspace& workspace);

    PlotScale scale();
    PlottedCurves& curves() { return curves_; }
    std::vector<PlottedHandle> handles();
    std::vector<BoxGrip> grips();

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void scroll(const Pointer& pointer, const QPointF& notches) override;
    void paintEvent(QPaintEvent* event) override;

private:
    enum class Refit : std::uint8_t { No, IfOutOfSight, Yes };

    void registerActions();
    void askRefit(Refit refit);
    void showHeights(double low, double high);
    void fitHeights(const PlotBox& box);
    void frame(bool onlyChosen);
    bool isCrowded() { return curves_.all().size() > mostSeparateCurves; }
    const PlottedCurve* curveAt(const QPointF& at);
    PlotGesture gesture();
    Drag pan();
    Drag boxSelect();
    void paintContent(QPainter& painter);
    /// Paints the curves that stay, and keeps a picture of those that a lagging drag carries.
    void paintApart(QPainter& painter, const PlotScale& plot);
    void paintScaleBox(QPainter& painter);

    Workspace* workspace_;
    EditorSession* session_;
    PlottedCurves curves_;
    CurveGhost ghost_;
    TimeView view_;
    LaggingPreview preview_;
    QImage carried_;
    double low_ = -1;
    double high_ = 1;
    Refit refit_ = Refit::Yes; ///< Put off until the curves are next needed, since they may be out of sight.
    bool placedByHand_ = false;
    bool showsGhost_ = true;
    std::optional<QRectF> box_;
};

} // namespace inbetween
