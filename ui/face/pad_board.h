#pragma once

#include "core/edit/face/face.h"
#include "ui/session/editor_session.h"
#include "ui/widgets/drag_area.h"

namespace inbetween {

/// A face's pads, laid out as its parts are. A row in which it has no shape is left out.
class PadBoard : public DragArea {
public:
    explicit PadBoard(EditorSession& session);

    /// Null for none. The face must last until the next call.
    void showFace(const Face* face);
    /// Where a pad's point lies for a place from -1 to 1.
    QPointF pixelOf(std::size_t pad, const Vec2& place) const;

    bool mirrors = true;

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF rectOf(std::size_t pad) const;
    std::optional<std::size_t> padAt(const QPointF& at) const;
    /// The part of the square from -1 to 1 in which it has shapes.
    Eigen::AlignedBox2f reachOf(std::size_t pad) const;
    Invocation posing(std::size_t pad, const Vec2& place) const;

    EditorSession* session_;
    const Face* face_ = nullptr;
    std::vector<std::size_t> rows_;
};

} // namespace inbetween
