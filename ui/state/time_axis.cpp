#include "ui/state/time_axis.h"

#include "ui/widgets/text.h"

namespace inbetween {

double roundStep(double least) {
    constexpr std::array multiples{1.0, 2.0, 5.0, 10.0, 20.0};
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    return power * *std::ranges::lower_bound(multiples, least / power);
}

TimeAxis::TimeAxis(EditorSession& session) : session_(&session) {
    session.watch(this, Change::Clip, [this] { fitClip(); });
    session.watch(this, Change::History, [this] {
        const FrameRange range = session_->clip().range;
        const Rate rate = session_->document().rate;
        const bool inSight = from_ <= rate.timeOf(range.first) && rate.timeOf(range.last) <= to_;
        if (fitted_.second != rate || (fitted_.first != range && !inSight)) {
            fitClip();
        }
        fitted_ = {range, rate};
    });
}

void TimeAxis::show(double from, double to) {
    const Rate rate = session_->document().rate;
    const double furthest = rate.timeOf(FrameRange::limit);
    if (to - from >= rate.timeOf(1) && from > -2 * furthest && to < 2 * furthest) {
        from_ = from;
        to_ = to;
        emit changed();
    }
}

void TimeAxis::fit(double from, double to) {
    const double margin = std::max((to - from) * 0.03, session_->document().rate.timeOf(1));
    show(from - margin, to + margin);
}

void TimeAxis::fitClip() {
    const auto [range, rate] = fitted_ = {session_->clip().range, session_->document().rate};
    fit(rate.timeOf(range.first), rate.timeOf(range.last));
}

void TimeAxis::zoom(double factor, double fixedTime) {
    show(fixedTime + (from_ - fixedTime) * factor, fixedTime + (to_ - fixedTime) * factor);
}

std::vector<double> TimeAxis::ticks(int width) const {
    const double spacing = unit == TimeUnit::Timecode ? 96 : 48;
    const Rate rate = session_->document().rate;
    const double least = spacing / scale(width).pixelsPerSecond;
    const bool inFrames = unit == TimeUnit::Frames || (unit == TimeUnit::Timecode && least < 0.4);
    const double second = unit == TimeUnit::Timecode ? rate.timeOf(std::round(rate.fps())) : 1;
    const double step =
        inFrames ? rate.timeOf(roundStep(std::max(1.0, rate.frameAt(least)))) : roundStep(least) * second;
    std::vector<double> times;
    for (auto index = static_cast<std::int64_t>(std::floor(from_ / step)); static_cast<double>(index) * step <= to_;
         ++index) {
        times.push_back(static_cast<double>(index) * step);
    }
    return times;
}

QString TimeAxis::label(double time) const {
    const Rate rate = session_->document().rate;
    if (unit != TimeUnit::Timecode) {
        return unit == TimeUnit::Frames ? shortNumber(rate.frameAt(time), 2) : shortNumber(time, 2) + " s";
    }
    // Non-drop timecode: each second holds the nearest whole number of frames.
    const int frame = rate.nearestFrame(time);
    const auto [seconds, frames] = std::div(std::abs(frame), std::max(1, static_cast<int>(std::lround(rate.fps()))));
    return QString::asprintf("%s%02d:%02d:%02d:%02d", frame < 0 ? "-" : "", seconds / 3600, seconds / 60 % 60,
                             seconds % 60, frames);
}

double TimeAxis::shiftOf(const Pointer& pointer, const TimeScale& across) const {
    const std::optional<double> frames = pointer.amount();
    return frames ? session_->document().rate.timeOf(std::clamp<double>(*frames, -FrameRange::limit, FrameRange::limit))
                  : snapped(pointer.travel().x() / across.pixelsPerSecond);
}

double TimeAxis::snapped(double time) const {
    const Rate rate = session_->document().rate;
    return snap ? rate.snapped(time) : rate.timeOf(std::round(rate.frameAt(time) * 100) / 100);
}

} // namespace inbetween
