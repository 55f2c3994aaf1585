#pragma once

#include "ui/session/editor_session.h"
#include "ui/widgets/drag.h"

namespace inbetween {

/// Between seconds and the pixels across one widget.
struct TimeScale {
    double origin; ///< The time at the left edge.
    double pixelsPerSecond;

    double xOf(double time) const { return (time - origin) * pixelsPerSecond; }
    double timeAt(double x) const { return origin + x / pixelsPerSecond; }
};

/// The first of 1, 2 or 5 times a power of ten that is at least a positive size.
double roundStep(double least);

enum class TimeUnit : std::uint8_t { Frames, Seconds, Timecode };

/// The stretch of time that the ruler, the timeline and the curve editor all show.
class TimeAxis : public QObject {
    Q_OBJECT

public:
    /// It fits itself to the clip whenever the clip's range changes.
    explicit TimeAxis(EditorSession& session);

    TimeScale scale(int width) const { return {from_, std::max(width, 1) / (to_ - from_)}; }
    std::pair<double, double> shown() const { return {from_, to_}; }
    void show(double from, double to);
    /// With a margin on each side.
    void fit(double from, double to);
    void fitClip();
    void zoom(double factor, double fixedTime);

    /// Round times that are far enough apart for their labels.
    std::vector<double> ticks(int width) const;
    QString label(double time) const;
    /// The nearest frame while snapping is on, or the nearest hundredth of one.
    double snapped(double time) const;
    /// How far a drag has gone in time, or the frames that were typed.
    double shiftOf(const Pointer& pointer, const TimeScale& across) const;

    TimeUnit unit = TimeUnit::Frames;
    bool snap = true;

signals:
    void changed();

private:
    EditorSession* session_;
    double from_ = 0;
    double to_ = 1;
    std::pair<FrameRange, Rate> fitted_;
};

} // namespace inbetween
