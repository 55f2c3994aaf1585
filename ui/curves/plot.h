#pragma once

#include "core/animation/track.h"
#include "core/document/channel.h"
#include "ui/state/time_axis.h"

#include <QColor>

namespace inbetween {

/// Between times and heights, and a widget's pixels.
struct PlotScale {
    TimeScale time;
    double top; ///< The height at the top edge.
    double pixelsPerUnit;

    double yOf(double height) const { return (top - height) * pixelsPerUnit; }
    double heightAt(double y) const { return top - y / pixelsPerUnit; }
    QPointF pointOf(double seconds, double height) const { return {time.xOf(seconds), yOf(height)}; }
};

/// Between a curve's values and the heights that it is drawn at.
struct Fit {
    double factor = 1;
    double offset = 0;

    double heightOf(double value) const { return value * factor + offset; }
    double valueAt(double height) const { return (height - offset) / factor; }
};

/// One curve that has keys, as it is drawn.
struct PlottedCurve {
    const Channel* channel;
    const Track* track;
    const Track* readable; ///< The same track, or the angles of a quaternion.
    int component;
    Fit fit{};
    std::span<const double> chosen{};
    Revision revision = Revision::None; ///< Of the track, if the curve is one that is listed.

    const Curve& curve() const { return readable->curves[component]; }
    /// An axis, or 3 for a number that stands alone.
    int hue() const { return track->curves.size() > 1 ? component : 3; }
    double heightAt(double time) const;
    QPointF pointOf(const PlotScale& scale, const Key& key) const {
        return scale.pointOf(key.time, fit.heightOf(key.value));
    }

    /// Calls `visit(key, isChosen)` for the keys from one time to another.
    /// Of more than `most`, it takes an even sample.
    template <class Visit>
    void forEachKey(double from, double to, Visit&& visit, std::ptrdiff_t most = PTRDIFF_MAX) const {
        const KeyList& keys = curve().keys;
        const bool all = chosen.size() == keys.size();
        auto next = all ? chosen.end() : std::ranges::lower_bound(chosen, from - sameTime);
        const auto first =
            keys.front().time >= from ? keys.begin() : std::ranges::lower_bound(keys, from, {}, &Key::time);
        const auto end = keys.back().time <= to ? keys.end() : std::ranges::upper_bound(keys, to, {}, &Key::time);
        const std::ptrdiff_t stride = 1 + (end - first) / most;
        for (auto key = first; key < end; key += std::min(stride, end - key)) {
            while (next != chosen.end() && *next < key->time - sameTime) {
                ++next;
            }
            visit(*key, all || (next != chosen.end() && *next <= key->time + sameTime));
        }
    }
};

QColor colourOfHue(int hue);

/// Times across, and heights upward.
using PlotBox = Eigen::AlignedBox2d;

/// Around all the keys, or only the chosen ones.
PlotBox boundsOfKeys(std::span<const PlottedCurve> curves, bool onlyChosen);

struct PlottedHandle {
    const PlottedCurve* owner;
    std::size_t index;
    bool outgoing;
    QPointF key;
    QPointF end;
};

/// The handles of the chosen keys that shape something. None when there would be too many to tell apart.
std::vector<PlottedHandle> handlesOf(std::span<const PlottedCurve> curves, const PlotScale& scale);

} // namespace inbetween
