#pragma once

#include "core/commands/shots/strips.h"
#include "ui/state/time_lane.h"

#include <QMenu>

namespace inbetween {

/// The other clips that this one plays: a line for each performer's track, and another for its masked strips.
class StripLane : public TimeLane {
public:
    explicit StripLane(Workspace& workspace);

    /// Empty for a strip whose track there is no room for.
    QRectF rectOf(std::size_t index) const;
    /// The names of the tracks, to stand beside it. A click selects a track's performer.
    QWidget* makeHeader();

protected:
    std::optional<Drag> grab(const Pointer& pointer) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintContent(QPainter& painter) override;

private:
    struct Line {
        ObjectId performer;
        bool isMasked = false;

        auto operator<=>(const Line&) const = default;
    };
    struct Grip {
        std::size_t index;
        ChangeStrip::Action action;
    };

    void listLines();
    std::optional<Grip> gripAt(const QPointF& at) const;
    void fillStripMenu(QMenu& menu, std::size_t index);
    QString captionOf(const Strip& strip) const;
    void paintStrip(QPainter& painter, std::size_t index);

    std::vector<Line> lines_;
    std::size_t hidden_ = 0; ///< Lines that there is no room for. The selected performer's are never among them.
};

} // namespace inbetween
