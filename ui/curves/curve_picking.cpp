#include "ui/curves/curve_picking.h"

#include <QLineF>

namespace inbetween {
namespace {

constexpr double pickReach = 7;

template <class T>
std::optional<T> nearestOf(std::span<const T> things, QPointF T::* place, const QPointF& at) {
    const auto distance = [&](const T& thing) { return QLineF(thing.*place, at).length(); };
    const auto nearest = std::ranges::min_element(things, {}, distance);
    return nearest != things.end() && distance(*nearest) <= pickReach ? std::optional(*nearest) : std::nullopt;
}

} // namespace

KeySelection PickedKey::selection() const {
    KeySelection one;
    one[*owner->channel][owner->component] = sharedTimes({time});
    return one;
}

std::optional<PickedKey> pickKey(std::span<const PlottedCurve> curves, const PlotScale& scale, const QPointF& at) {
    std::optional<PickedKey> found;
    double nearest = pickReach;
    for (const PlottedCurve& plotted : curves) {
        plotted.forEachKey(scale.time.timeAt(at.x() - pickReach), scale.time.timeAt(at.x() + pickReach),
                           [&](const Key& key, bool chosen) {
                               const double distance = QLineF(plotted.pointOf(scale, key), at).length() -
                                                       (chosen ? 1 : 0) - (plotted.chosen.empty() ? 0 : 0.5);
                               if (distance <= nearest) {
                                   nearest = distance;
                                   found = {&plotted, key.time};
                               }
                           });
    }
    return found;
}

std::optional<PlottedHandle> pickHandle(std::span<const PlottedHandle> handles, const QPointF& at) {
    return nearestOf(handles, &PlottedHandle::end, at);
}

const PlottedCurve* pickCurve(std::span<const PlottedCurve> curves, const PlotScale& scale, const QPointF& at) {
    const PlottedCurve* found = nullptr;
    double nearest = pickReach - 2;
    for (const PlottedCurve& plotted : curves) {
        const auto yAt = [&](double x) { return scale.yOf(plotted.heightAt(scale.time.timeAt(x))); };
        const double before = yAt(at.x() - 1);
        const double after = yAt(at.x() + 1);
        const double rise = std::min(std::abs(after - before) / 2, 20.0);
        if (const double distance = std::abs((before + after) / 2 - at.y()) / std::hypot(1.0, rise);
            distance <= nearest) {
            nearest = distance;
            found = &plotted;
        }
    }
    return found;
}

KeySelection keysWithin(std::span<const PlottedCurve> curves, const PlotScale& scale, const QRectF& box) {
    KeySelection inside;
    for (const PlottedCurve& plotted : curves) {
        std::vector<double> times;
        plotted.forEachKey(scale.time.timeAt(box.left()), scale.time.timeAt(box.right()), [&](const Key& key, bool) {
            if (const double y = plotted.pointOf(scale, key).y(); y >= box.top() && y <= box.bottom()) {
                times.push_back(key.time);
            }
        });
        if (!times.empty()) {
            inside[*plotted.channel][plotted.component] = sharedTimes(std::move(times));
        }
    }
    return inside;
}

KeySelection keysOf(std::span<const PlottedCurve> curves) {
    KeySelection all;
    for (const PlottedCurve& plotted : curves) {
        chooseBetween(all, *plotted.channel, *plotted.track, plotted.component, -HUGE_VAL, HUGE_VAL);
    }
    return all;
}

QRectF scaleBoxRect(const PlotBox& bounds, const PlotScale& scale) {
    constexpr double margin = 14;
    return QRectF(scale.pointOf(bounds.min().x(), bounds.max().y()), scale.pointOf(bounds.max().x(), bounds.min().y()))
        .adjusted(-margin, -margin, margin, margin);
}

std::vector<BoxGrip> gripsOf(const PlotBox& bounds, const PlotScale& scale) {
    std::vector<BoxGrip> grips;
    if (bounds.isEmpty()) {
        return grips;
    }
    const QRectF box = scaleBoxRect(bounds, scale);
    const int across = bounds.sizes().x() > sameTime ? 1 : 0;
    const int upward = bounds.sizes().y() * scale.pixelsPerUnit > 1 ? 1 : 0;
    for (int x = -across; x <= across; ++x) {
        for (int y = -upward; y <= upward; ++y) {
            if (x != 0 || y != 0) {
                grips.push_back({{x, y}, box.center() + QPointF(x * box.width(), -y * box.height()) / 2});
            }
        }
    }
    return grips;
}

std::optional<BoxGrip> pickGrip(std::span<const BoxGrip> grips, const QPointF& at) {
    return nearestOf(grips, &BoxGrip::at, at);
}

} // namespace inbetween
