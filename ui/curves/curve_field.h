#pragma once

#include "ui/curves/plot.h"
#include "ui/session/editor_session.h"
#include "ui/widgets/drag_area.h"

#include <QMenu>

namespace inbetween {

/// Edits a curve that a feature holds, in a small frame that always shows all of it.
class CurveField : public DragArea {
public:
    /// `channel` is the property that holds the curve.
    CurveField(EditorSession& session, const Channel& channel);
    /// For a curve that something else holds. `write` gives the command that replaces it.
    CurveField(EditorSession& session, std::function<Shared<Curve>()> read,
               std::function<Invocation(const Shared<Curve>&)> write);

    /// `factor` turns the curve's values into those shown, and `input` is marked.
    void refresh(double factor, std::optional<double> input);
    PlotScale scale() const;

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<PlottedCurve> plotted() const;
    std::optional<std::size_t> keyUnder(const QPointF& at) const;
    /// `name` is the undo step's.
    Invocation changed(const QString& name, Curve curve) const;
    Invocation changing(const QString& name, const std::function<void(Curve&)>& change) const;
    Drag dragKey(std::size_t index);

    EditorSession* session_;
    std::function<Shared<Curve>()> read_;
    std::function<Invocation(const Shared<Curve>&)> write_;
    Channel channel_; ///< Plots want one, and it names nothing.
    Track track_;     ///< It has the one curve.
    Fit fit_;
    PlotBox shown_;
    std::optional<double> input_;
    std::optional<std::size_t> chosen_;
    mutable double chosenTime_ = 0; ///< What `plotted` points to.
};

} // namespace inbetween
