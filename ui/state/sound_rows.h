#pragma once

#include "core/commands/shots/sounds.h"
#include "ui/state/workspace.h"

#include <QMenu>
#include <QPainter>

namespace inbetween {

/// Sounds as rows of waveforms, with handles to trim and fade them: those of the clip, or those of the sequence.
class SoundRows {
public:
    /// Where the rows lie in their widget.
    struct Area {
        QRect rect;
        TimeScale scale;
    };

    SoundRows(Workspace& workspace, bool ofSequence) : workspace_(&workspace), ofSequence_(ofSequence) {}

    const std::vector<Sound>& sounds() const;
    int rowCount() const;
    /// Of the part of each that is heard.
    std::vector<QRectF> rectsIn(const Area& area) const;
    std::size_t indexAt(const Area& area, const QPointF& at) const;
    ChangeSound change(ChangeSound::Action action, std::size_t index, double amount = 0) const;

    /// Nothing where a plain drag is left to scrub.
    std::optional<Drag> grab(const Area& area, const Pointer& pointer) const;
    QString hover(const Area& area, const Pointer& pointer, QWidget& widget) const;
    /// The volume, and then mute and remove.
    void fillMenu(QMenu& menu, std::size_t index) const;
    void paint(QPainter& painter, const Area& area, std::optional<std::size_t> chosen) const;

private:
    std::pair<double, double> spanOf(const Sound& sound) const;
    /// Each sound takes the first row in which it overlaps no other.
    std::vector<int> rows() const;
    std::optional<ChangeSound::Action> actionAt(const Area& area, const Pointer& pointer) const;
    std::array<QPointF, 2> fadeHandles(const Area& area, std::size_t index, const QRectF& place) const;

    Workspace* workspace_;
    bool ofSequence_;
};

} // namespace inbetween
