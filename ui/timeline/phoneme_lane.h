#pragma once

#include "core/commands/face/speech.h"
#include "ui/state/time_lane.h"

namespace inbetween {

/// The phonemes of the clip's sounds, in a row for each speaker. They can be dragged and corrected.
class PhonemeLane : public TimeLane {
public:
    explicit PhonemeLane(Workspace& workspace);

    QRectF rectOf(std::size_t sound, std::size_t phoneme) const;

protected:
    std::optional<Drag> grab(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void fillMenu(QMenu& menu, const Pointer& pointer) override;
    void paintContent(QPainter& painter) override;

private:
    /// What a drag from here would do, by no frames yet.
    std::optional<ChangePhoneme> changeAt(const QPointF& at) const;
    /// The sound in this row whose speech is nearest.
    std::optional<std::size_t> soundAt(const QPointF& at) const;

    ObjectIds speakers_;
};

} // namespace inbetween
