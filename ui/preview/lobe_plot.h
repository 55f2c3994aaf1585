#pragma once

#include "core/features/scene/material.h"
#include "ui/session/editor_session.h"
#include "ui/widgets/drag_area.h"

namespace inbetween {

/// How the active object's material scatters a ray, in the plane that the ray comes in on. A drag turns the ray.
class LobePlot : public DragArea {
public:
    explicit LobePlot(EditorSession& session);

    /// The cube root of the reflected light, for each step from one horizon to the other. Empty with no material.
    std::vector<Vec3> lobe(bool ofFit = false) const;

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    QString hover(const Pointer& pointer) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QPointF origin() const { return {width() / 2.0, height() - 8.0}; }
    std::optional<Material> material() const;

    EditorSession* session_;
    float angle_ = radians(-40); ///< From the normal, clockwise.
};

} // namespace inbetween
