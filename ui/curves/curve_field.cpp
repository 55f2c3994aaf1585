#include "ui/curves/curve_field.h"

#include "core/animation/curve_tools.h"
#include "core/animation/tangents.h"
#include "core/commands/values.h"
#include "core/edit/keys/keys.h"
#include "ui/curves/curve_painting.h"
#include "ui/curves/curve_picking.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPaintEvent>

namespace inbetween {

CurveField::CurveField(EditorSession& session, const Channel& channel)
    : CurveField(
          session,
          [&session, channel] {
              const Document& document = session.document();
              return std::get<Shared<Curve>>(
                  document.findFeature(channel)->settings.get(*document.findProperty(channel)));
          },
          [channel](const Shared<Curve>& curve) { return SetValue{{{channel}}, Value(curve)}; }) {}

CurveField::CurveField(EditorSession& session, std::function<Shared<Curve>()> read,
                       std::function<Invocation(const Shared<Curve>&)> write)
    : session_(&session), read_(std::move(read)), write_(std::move(write)) {
    setFixedHeight(140);
}

void CurveField::refresh(double factor, std::optional<double> input) {
    const Shared<Curve> curve = read_();
    track_.curves = {curve ? *curve : Curve()};
    fit_ = {factor};
    input_ = input;
    chosen_ = chosen_ && *chosen_ < track_.curves[0].keys.size() ? chosen_ : std::nullopt;
    if (!dragging()) {
        const PlotBox box = track_.hasKeys() ? boundsOfKeys(plotted(), false) : PlotBox(Eigen::Vector2d::Zero());
        const Eigen::Vector2d half = (box.sizes().array() > 1e-4).select(box.sizes() * 0.7, 1.0);
        shown_ = {box.center() - half, box.center() + half};
    }
    update();
}

PlotScale CurveField::scale() const {
    return {{shown_.min().x(), width() / shown_.sizes().x()}, shown_.max().y(), height() / shown_.sizes().y()};
}

std::vector<PlottedCurve> CurveField::plotted() const {
    if (!track_.hasKeys()) {
        return {};
    }
    chosenTime_ = track_.curves[0].keys.timeAt(chosen_.value_or(0));
    return {{&channel_, &track_, &track_, 0, fit_, std::span(&chosenTime_, chosen_ ? 1 : 0)}};
}

std::optional<std::size_t> CurveField::keyUnder(const QPointF& at) const {
    const std::optional<PickedKey> key = pickKey(plotted(), scale(), at);
    return key ? keyAt(track_.curves[0].keys, key->time) : std::nullopt;
}

Invocation CurveField::changed(const QString& name, Curve curve) const {
    refreshTangents(curve);
    Invocation invocation = write_(Shared(std::move(curve)));
    invocation.name = name.toStdString();
    return invocation;
}

Invocation CurveField::changing(const QString& name, const std::function<void(Curve&)>& change) const {
    Curve curve = track_.curves[0];
    change(curve);
    return changed(name, std::move(curve));
}

Drag CurveField::dragKey(std::size_t index) {
    return editDrag(
        *session_,
        [this, index, plot = scale(), before = track_.curves[0]](const Pointer& pointer) {
            // A key stays between its neighbours.
            const KeyList& keys = before.keys;
            const QPointF travel = pointer.amount() ? QPointF() : pointer.steady - pointer.start;
            const double across =
                pointer.axis == 0 && pointer.amount()
                    ? *pointer.amount()
                    : keys[index].time + (pointer.axis == 1 ? 0 : travel.x()) / plot.time.pixelsPerSecond;
            const double upward =
                pointer.axis != 0 && pointer.amount()
                    ? *pointer.amount()
                    : fit_.heightOf(keys[index].value) - (pointer.axis == 0 ? 0 : travel.y()) / plot.pixelsPerUnit;
            Curve curve = before;
            Key& key = curve.keys[index];
            key.time = std::min(std::max(across, index > 0 ? keys[index - 1].time + 2 * sameTime : -Property::largest),
                                index + 1 < keys.size() ? keys[index + 1].time - 2 * sameTime : Property::largest);
            key.value =
                static_cast<float>(std::clamp<double>(fit_.valueAt(upward), -Property::largest, Property::largest));
            showHint(uiText("X or Y: one axis · Shift: fine · Type the height, or after X the place across"));
            return changed(uiText("Move key"), curve);
        },
        [this](bool) { refresh(fit_.factor, input_); });
}

std::optional<Drag> CurveField::press(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::LeftButton) {
        return std::nullopt;
    }
    if (const std::optional<PlottedHandle> handle = pickHandle(handlesOf(plotted(), scale()), pointer.at)) {
        return editDrag(*session_, [this, held = *handle, plot = scale()](const Pointer& now) {
            const QPointF arm = held.end - held.key + now.travel();
            return changing(uiText("Shape tangent"), [=, factor = fit_.factor](Curve& curve) {
                dragHandle(curve, held.index, held.outgoing, arm.x() / plot.time.pixelsPerSecond,
                           static_cast<float>(-arm.y() / plot.pixelsPerUnit / factor));
            });
        });
    }
    chosen_ = keyUnder(pointer.at);
    update();
    return chosen_ ? std::optional(dragKey(*chosen_)) : std::nullopt;
}

bool CurveField::doubleClick(const Pointer& pointer) {
    const bool adds = track_.hasKeys() && !keyUnder(pointer.at);
    if (adds) {
        const Key key{.time = scale().time.timeAt(pointer.at.x()),
                      .value = static_cast<float>(fit_.valueAt(scale().heightAt(pointer.at.y())))};
        session_->perform(changing(uiText("Add key"), [key](Curve& curve) { mergeKeys(curve.keys, {&key, 1}); }));
    }
    return adds;
}

QString CurveField::hover(const Pointer&) {
    return uiText("Drag: move a key · Double-click: add a key · Right-click: shapes");
}

void CurveField::fillMenu(QMenu& menu, const Pointer& pointer) {
    if (!track_.hasKeys()) {
        return;
    }
    const Curve& now = track_.curves[0];
    const auto offer = [&](const QString& name, bool checked, const std::function<void(Curve&)>& change) {
        addChoice(menu, name, checked, [this, name, change] { session_->perform(changing(name, change)); });
    };
    for (const auto& [name, kind] : {std::pair(uiText("Smooth curve"), Interpolation::Bezier),
                                     {uiText("Linear curve"), Interpolation::Linear},
                                     {uiText("Stepped curve"), Interpolation::Step}}) {
        offer(name, now.keys.front().interpolation == kind, [wanted = kind](Curve& curve) {
            for (Key& key : curve.keys) {
                key = Key{.time = key.time, .value = key.value, .interpolation = wanted};
            }
        });
    }
    menu.addSeparator();
    for (const auto& [name, mode] : {std::pair(uiText("Hold beyond the keys"), Extrapolation::Hold),
                                     {uiText("Run straight beyond the keys"), Extrapolation::Linear},
                                     {uiText("Cycle beyond the keys"), Extrapolation::Cycle}}) {
        offer(name, now.after == mode, [wanted = mode](Curve& curve) { curve.before = curve.after = wanted; });
    }
    if (const std::optional<std::size_t> index = keyUnder(pointer.at); index && now.keys.size() > 1) {
        menu.addSeparator();
        menu.addAction(uiText("Delete key"), [this, place = static_cast<std::ptrdiff_t>(*index)] {
            session_->perform(changing(uiText("Delete key"),
                                       [place](Curve& curve) { curve.keys.edit().erase(curve.keys.begin() + place); }));
        });
    }
}

void CurveField::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::well);
    if (!track_.hasKeys()) {
        paintAdvice(painter, rect(), uiText("Choose what drives it."));
        return;
    }
    const PlotScale plot = scale();
    const double step = roundStep(56 / plot.time.pixelsPerSecond);
    paintValueGrid(painter, size(), plot);
    for (auto index = static_cast<std::int64_t>(std::ceil(plot.time.timeAt(32) / step));
         static_cast<double>(index) * step < shown_.max().x(); ++index) {
        const int x = static_cast<int>(plot.time.xOf(static_cast<double>(index) * step));
        painter.fillRect(x, 0, 1, height(), theme::panel.lighter(112));
        painter.drawText(x + 3, height() - theme::gap, shortNumber(static_cast<double>(index) * step));
    }
    if (input_) {
        painter.fillRect(QRectF(std::clamp(plot.time.xOf(*input_), 0.0, width() - 2.0), 0, 2, height()), theme::focus);
    }
    const std::vector<PlottedCurve> curves = plotted();
    paintCurves(painter, size(), plot, curves);
    paintHandles(painter, handlesOf(curves, plot));
    if (chosen_) {
        const Key& key = track_.curves[0].keys[*chosen_];
        painter.drawText(rect().adjusted(0, 2, -theme::gap, 0), Qt::AlignRight,
                         uiText("%1 gives %2", shortNumber(key.time), shortNumber(fit_.heightOf(key.value))));
    }
}

} // namespace inbetween
