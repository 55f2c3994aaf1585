#pragma once

#include "core/commands/shapes.h"
#include "ui/session/editor_session.h"
#include "ui/widgets/drag_area.h"

#include <QImage>

namespace inbetween {

/// What the three views of the morph editor share.
struct MorphState {
    std::optional<MorphPlace> place;
    ImageMorph morph;           ///< As it is now.
    std::optional<int> pointed; ///< A line, or a point of the net, which all views light up.
    std::function<void()> repaint;
};

/// One of a morph's two pictures with its marks, or the picture between them.
class MorphView : public DragArea {
public:
    static constexpr int between = 2;

    /// `side` is 0, 1 or `between`. The state must outlive it.
    MorphView(EditorSession& session, MorphState& state, int side);

    void show(const Shared<Picture>& picture);
    QPointF pixelOf(const Vec2& uv) const;

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void scroll(const Pointer& pointer, const QPointF& notches) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF pictureRect() const;
    Vec2 uvOf(const QPointF& pixel) const;
    Vec2 own(const Vec4& pair) const;
    /// The ends of lines, or the points of the net, by their ids.
    std::map<int, Vec2> marks() const;
    /// The marks that a drag from here would move: one, or both ends of a line.
    std::vector<int> marksUnder(const QPointF& pixel) const;
    Drag dragMarks(const std::vector<int>& ids);
    void choosePicture();
    void usePicture(const QString& file);
    void paintLines(QPainter& painter) const;
    void paintNet(QPainter& painter) const;

    EditorSession* session_;
    MorphState* state_;
    int side_;
    Shared<Picture> picture_;
    QImage image_;
    double zoom_ = 1;
    QPointF pan_;
};

} // namespace inbetween
