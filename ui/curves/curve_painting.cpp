#include "ui/curves/curve_painting.h"

#include "core/animation/tangents.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QPixmap>

namespace inbetween {
namespace {

/// The curve from one time to another, as far as it is in sight.
QPolygonF traced(const PlottedCurve& plotted, const PlotScale& scale, const QSize& size, double from, double to,
                 double pixelsPerStep) {
    from = std::max(from, scale.time.timeAt(-2));
    to = std::min(to, scale.time.timeAt(size.width() + 2));
    if (from >= to) {
        return {};
    }
    const double step = pixelsPerStep / scale.time.pixelsPerSecond;
    std::vector<double> times;
    for (int index = 0; from + index * step < to; ++index) {
        times.push_back(from + index * step);
    }
    // Corners and steps lie at keys.
    const auto even = std::ssize(times);
    plotted.forEachKey(from + 2 * sameTime, to, [&](const Key& key, bool) {
        if (std::ssize(times) == even || key.time - times.back() > step / 2) {
            times.insert(times.end(), {key.time - 2 * sameTime, key.time});
        }
    });
    std::ranges::inplace_merge(times, times.begin() + even);
    times.push_back(to);

    QPolygonF line;
    for (const double time : times) {
        const QPointF point(scale.time.xOf(time),
                            std::clamp(scale.yOf(plotted.heightAt(time)), -4.0 * size.height(), 5.0 * size.height()));
        if (line.size() > 1 && point.y() == line.back().y() && point.y() == line[line.size() - 2].y()) {
            line.pop_back();
        }
        line << point;
    }
    return line;
}

void paintLine(QPainter& painter, const QSize& size, const PlotScale& scale, const PlottedCurve& plotted,
               const QPen& pen) {
    const KeyList& keys = plotted.curve().keys;
    const double pixelsPerStep = pen.widthF() > 1 ? 2 : 4;
    painter.setPen(pen);
    painter.drawPolyline(traced(plotted, scale, size, keys.front().time, keys.back().time, pixelsPerStep));
    painter.setPen(QPen(theme::faded(pen.color(), 0.45F), 0));
    painter.drawPolyline(traced(plotted, scale, size, -HUGE_VAL, keys.front().time, pixelsPerStep));
    painter.drawPolyline(traced(plotted, scale, size, keys.back().time, HUGE_VAL, pixelsPerStep));
}

const QPixmap& keyDot(const QColor& colour, double radius, double ratio) {
    constexpr int side = 12;
    static std::map<std::tuple<QRgb, double, double>, QPixmap> dots;
    QPixmap& dot = dots[{colour.rgb(), radius, ratio}];
    if (dot.isNull()) {
        dot = QPixmap(QSize(side, side) * ratio);
        dot.setDevicePixelRatio(ratio);
        dot.fill(Qt::transparent);
        QPainter painter(&dot);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme::well);
        painter.setBrush(colour);
        painter.drawEllipse(QPointF(side, side) / 2, radius, radius);
    }
    return dot;
}

void paintKeyDots(QPainter& painter, const QSize& size, const PlotScale& scale, const PlottedCurve& plotted,
                  bool chosenOnes) {
    const KeyList& keys = plotted.curve().keys;
    const bool crowded = keys.size() > 2 && (keys.back().time - keys.front().time) * scale.time.pixelsPerSecond <
                                                12.0 * static_cast<double>(keys.size());
    const QColor plain = plotted.track->locked ? theme::dimText : colourOfHue(plotted.hue()).lighter(135);
    const QPixmap& dot =
        keyDot(chosenOnes ? theme::selection : plain, crowded ? 2.5 : 4, painter.device()->devicePixelRatio());
    QPointF last(-HUGE_VAL, 0);
    plotted.forEachKey(
        scale.time.timeAt(-6), scale.time.timeAt(size.width() + 6),
        [&](const Key& key, bool chosen) {
            const QPointF point = plotted.pointOf(scale, key);
            if (chosen == chosenOnes && (point - last).manhattanLength() > 3 && point.y() > -6 &&
                point.y() < size.height() + 6) {
                painter.drawPixmap(point.toPoint() - dot.rect().center() / dot.devicePixelRatio() - QPoint(1, 1), dot);
                last = point;
            }
        },
        size.width());
}

} // namespace

void paintValueGrid(QPainter& painter, const QSize& size, const PlotScale& scale) {
    const double step = roundStep(28 / scale.pixelsPerUnit);
    painter.setPen(theme::dimText);
    for (auto index = static_cast<std::int64_t>(std::ceil(scale.heightAt(size.height()) / step));
         static_cast<double>(index) * step <= scale.top; ++index) {
        const double height = static_cast<double>(index) * step;
        const int y = static_cast<int>(std::lround(scale.yOf(height)));
        painter.fillRect(0, y, size.width(), 1, index == 0 ? theme::line : theme::panel.lighter(112));
        if (y >= painter.fontMetrics().ascent()) {
            painter.drawText(theme::gap, y - 2, shortNumber(height, 6));
        }
    }
}

void paintCurves(QPainter& painter, const QSize& size, const PlotScale& scale, std::span<const PlottedCurve> curves) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const bool chosenOnes : {false, true}) {
        for (const PlottedCurve& plotted : curves) {
            if (plotted.chosen.empty() != chosenOnes) {
                const QColor colour = plotted.track->muted ? theme::dimText : colourOfHue(plotted.hue());
                // Qt draws its thinnest line many times faster than any other.
                paintLine(painter, size, scale, plotted,
                          QPen(chosenOnes ? colour.lighter(120) : colour, curves.size() > 12 ? 0 : 1.6));
            }
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const bool chosenOnes : {false, true}) {
        for (const PlottedCurve& plotted : curves) {
            paintKeyDots(painter, size, scale, plotted, chosenOnes);
        }
    }
}

void paintGhosts(QPainter& painter, const QSize& size, const PlotScale& scale, std::span<const PlottedCurve> curves) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PlottedCurve& plotted : curves) {
        paintLine(painter, size, scale, plotted, QPen(theme::faded(theme::text, 0.4F), 0));
    }
}

void paintHandles(QPainter& painter, std::span<const PlottedHandle> handles) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PlottedHandle& handle : handles) {
        const Key& key = handle.owner->curve().keys[handle.index];
        painter.setPen(QPen(theme::faded(theme::selection, 0.75F), 1,
                            key.tangents == Tangents::Broken ? Qt::DashLine : Qt::SolidLine));
        painter.drawLine(handle.key, handle.end);
        painter.setPen(theme::selection);
        painter.setBrush(isHandSet(key.tangents) ? theme::selection : theme::well);
        const QRectF knob(handle.end - QPointF(3, 3), QSizeF(6, 6));
        key.weighted ? painter.drawRect(knob) : painter.drawEllipse(knob);
    }
}

} // namespace inbetween
