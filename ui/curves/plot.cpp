#include "ui/curves/plot.h"

#include "core/base/memo.h"
#include "core/base/parallel.h"
#include "core/math/rotation.h"
#include "ui/widgets/theme.h"

#include <mutex>

namespace inbetween {
namespace {

bool shapesCurve(const Curve& curve, std::size_t index, bool outgoing) {
    const bool atEnd = index == (outgoing ? curve.keys.size() - 1 : 0);
    const Key& from = curve.keys[outgoing || atEnd ? index : index - 1];
    return from.interpolation == Interpolation::Bezier &&
           (!atEnd || (outgoing ? curve.after : curve.before) == Extrapolation::Linear);
}

/// A weighted handle is drawn at its true length, and the others at one that is easy to hold.
QPointF handleOffset(const PlottedCurve& plotted, const PlotScale& scale, std::size_t index, bool outgoing) {
    constexpr double plainLength = 40;
    const Key& key = plotted.curve().keys[index];
    const Handle& handle = outgoing ? key.out : key.in;
    const double seconds = (outgoing ? 1.0 : -1.0) * handle.weight * handleSpan(plotted.curve().keys, index, outgoing);
    const QPointF offset(seconds * scale.time.pixelsPerSecond,
                         -seconds * handle.slope * plotted.fit.factor * scale.pixelsPerUnit);
    return key.weighted ? offset : offset * plainLength / std::max(std::hypot(offset.x(), offset.y()), 1e-9);
}

} // namespace

double PlottedCurve::heightAt(double time) const {
    if (!track->isRotation()) {
        return fit.heightOf(sample(curve(), time));
    }
    const Vec3 near = sampleNumbers(*readable, time, Vec4::Zero()).head<3>();
    return fit.heightOf(toEuler(sampleRotation(*track, time), EulerOrder::XYZ, near)[component]);
}

QColor colourOfHue(int hue) {
    return hue < 3 ? theme::axes.at(hue) : theme::driven;
}

namespace {

/// It is remembered, since a long take is slow to read through.
std::pair<float, float> valueRangeOf(const PlottedCurve& plotted) {
    using Range = std::pair<float, float>;
    static Memo<Range> ranges([](const Range&) -> std::size_t { return 100; });
    return ranges.get(Fingerprint().add(plotted.revision).add(plotted.component), [&] {
        Range range(HUGE_VALF, -HUGE_VALF);
        const KeyList& keys = plotted.curve().keys;
        for (std::size_t index = 0; index < keys.size(); ++index) {
            range = {std::min(range.first, keys.valueAt(index)), std::max(range.second, keys.valueAt(index))};
        }
        return range;
    });
}

} // namespace

PlotBox boundsOfKeys(std::span<const PlottedCurve> curves, bool onlyChosen) {
    PlotBox box;
    std::mutex extending;
    parallelRanges(curves.size(), 1 + curves.size() / 8, [&](std::size_t begin, std::size_t end) {
        PlotBox own;
        for (const PlottedCurve& plotted : curves.subspan(begin, end - begin)) {
            const KeyList& keys = plotted.curve().keys;
            if (keys.size() > 4096 && plotted.revision != Revision::None &&
                (!onlyChosen || plotted.chosen.size() == keys.size())) {
                const auto [low, high] = valueRangeOf(plotted);
                own.extend(Eigen::Vector2d(keys.front().time, plotted.fit.heightOf(low)));
                own.extend(Eigen::Vector2d(keys.back().time, plotted.fit.heightOf(high)));
            } else if (!onlyChosen || !plotted.chosen.empty()) {
                plotted.forEachKey(-HUGE_VAL, HUGE_VAL, [&](const Key& key, bool chosen) {
                    if (chosen || !onlyChosen) {
                        own.extend(Eigen::Vector2d(key.time, plotted.fit.heightOf(key.value)));
                    }
                });
            }
        }
        const std::scoped_lock lock(extending);
        box.extend(own);
    });
    return box;
}

std::vector<PlottedHandle> handlesOf(std::span<const PlottedCurve> curves, const PlotScale& scale) {
    constexpr std::size_t mostKeys = 120;
    std::vector<PlottedHandle> handles;
    std::size_t count = 0;
    for (const PlottedCurve& plotted : curves) {
        if (count += plotted.chosen.size(); count > mostKeys) {
            return {};
        }
        for (const double time :
             plotted.track->isRotation() || plotted.track->locked ? std::span<const double>() : plotted.chosen) {
            const std::optional<std::size_t> index = keyAt(plotted.curve().keys, time);
            for (const bool outgoing : {false, true}) {
                if (index && shapesCurve(plotted.curve(), *index, outgoing)) {
                    const QPointF key = plotted.pointOf(scale, plotted.curve().keys[*index]);
                    handles.push_back(
                        {&plotted, *index, outgoing, key, key + handleOffset(plotted, scale, *index, outgoing)});
                }
            }
        }
    }
    return handles;
}

} // namespace inbetween
