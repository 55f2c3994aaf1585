#pragma once

#include "core/commands/shots/sequence.h"
#include "ui/shots/shot_thumbnails.h"
#include "ui/state/sound_rows.h"
#include "ui/widgets/drag_area.h"

namespace inbetween {

/// The sequence along its own time: a ruler to scrub, a block for each shot, and its sounds.
class SequenceView : public DragArea {
public:
    explicit SequenceView(Workspace& workspace);

    QRectF rectOf(std::size_t shot) const;
    double xOf(double frame) const;
    const ShotThumbnails& thumbnails() const { return thumbnails_; }

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void scroll(const Pointer& pointer, const QPointF& notches) override;
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Grip {
        std::size_t shot;
        ChangeShot::Action action;
    };

    const Sequence& sequence() const { return session_->document().sequence; }
    /// It fits the sequence as it was before any drag, unless the artist has zoomed.
    TimeScale scale() const;
    SoundRows::Area soundArea() const;
    int frameAt(double x) const;
    std::optional<Grip> gripAt(const QPointF& at) const;
    Drag scrub(const Pointer& pointer);
    Drag dragShot(Grip grip, const Pointer& pressed);
    void fillShotMenu(QMenu& menu, std::size_t shot);
    void paintRuler(QPainter& painter) const;
    void paintShot(QPainter& painter, std::size_t shot) const;

    Workspace* workspace_;
    EditorSession* session_;
    SoundRows sounds_;
    ShotThumbnails thumbnails_;
    std::optional<TimeScale> zoomed_;
};

} // namespace inbetween
