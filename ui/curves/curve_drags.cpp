#include "ui/curves/curve_drags.h"

#include "core/animation/curve_tools.h"
#include "core/commands/curves.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

using Fits = std::shared_ptr<const std::map<Channel, std::array<Fit, 3>>>;

Fits fitsOfChosen(std::span<const PlottedCurve> curves) {
    std::map<Channel, std::array<Fit, 3>> fits;
    for (const PlottedCurve& plotted : curves) {
        if (!plotted.chosen.empty()) {
            fits[*plotted.channel].at(plotted.component) = plotted.fit;
        }
    }
    return std::make_shared<const decltype(fits)>(std::move(fits));
}

/// `heights` acts on the keys as they are drawn.
ValueChanges valueChanges(const Fits& fits, const ValueChange& heights) {
    ValueChanges changes;
    if (heights.scale != 1 || heights.shift != 0) {
        for (const auto& [channel, own] : *fits) {
            std::ranges::transform(own, changes[channel].begin(), [&](const Fit& fit) {
                return ValueChange{heights.scale, fit.valueAt(fit.offset * heights.scale + heights.shift)};
            });
        }
    }
    return changes;
}

std::optional<int> lockedAxis(const Pointer& pointer) {
    if (pointer.axis && *pointer.axis < 2) {
        return pointer.axis;
    }
    if (pointer.amount()) {
        return 1;
    }
    return pointer.shift() ? std::optional(std::abs(pointer.travel().x()) > std::abs(pointer.travel().y()) ? 0 : 1)
                           : std::nullopt;
}

} // namespace

Drag moveKeysDrag(const PlotGesture& gesture, const std::function<void()>& onClick) {
    const Rate rate = gesture.workspace->session.document().rate;
    return gesture.preview->drag(
        [gesture, rate, fits = fitsOfChosen(gesture.curves)](const Pointer& pointer) {
            const std::optional<int> axis = lockedAxis(pointer);
            const double shift = axis == 1 ? 0 : gesture.workspace->axis.shiftOf(pointer, gesture.scale.time);
            const double rise =
                axis == 0 ? 0 : pointer.amount().value_or(-pointer.travel().y() / gesture.scale.pixelsPerUnit);
            gesture.hint(uiText("Moved by %1 frames and %2 · Shift, X or Y: one axis · Type an amount · Escape: cancel",
                                shortNumber(rate.frameAt(shift)), shortNumber(rise)));
            return KeyMotion{QTransform::fromTranslate(shift * gesture.scale.time.pixelsPerSecond,
                                                       -rise * gesture.scale.pixelsPerUnit),
                             [=] {
                                 return MoveKeys{static_cast<float>(rate.frameAt(shift)), false,
                                                 valueChanges(fits, {.shift = rise})};
                             }};
        },
        [onClick](bool clicked) { clicked ? onClick() : void(); });
}

Drag scaleBoxDrag(const PlotGesture& gesture, const PlotBox& bounds, const BoxGrip& grip) {
    const Eigen::Array2d pivot = (grip.side.array() > 0).select(bounds.min(), bounds.max());
    const auto motionFor = [gesture, bounds, grip, pivot, fits = fitsOfChosen(gesture.curves)](const Pointer& pointer) {
        const QPointF pixels = pointer.steady - pointer.start;
        const Eigen::Array2d travel(pixels.x() / gesture.scale.time.pixelsPerSecond,
                                    -pixels.y() / gesture.scale.pixelsPerUnit);
        Eigen::Array2d scale = Eigen::Array2d::Ones();
        for (int axis = 0; axis < 2; ++axis) {
            if (grip.side[axis] != 0 && pointer.axis.value_or(axis) == axis) {
                scale[axis] = pointer.amount().value_or(1 + grip.side[axis] * travel[axis] / bounds.sizes()[axis]);
            }
        }
        gesture.hint(uiText("Time × %1, value × %2 · Shift: fine · Type an amount · Escape: cancel",
                            shortNumber(scale.x(), 2), shortNumber(scale.y(), 2)));
        const QPointF fixed = gesture.scale.pointOf(pivot.x(), pivot.y());
        return KeyMotion{QTransform::fromTranslate(fixed.x(), fixed.y())
                             .scale(scale.x(), scale.y())
                             .translate(-fixed.x(), -fixed.y()),
                         [=] {
                             return stretchAbout(*gesture.workspace, pivot.x(), scale.x(),
                                                 valueChanges(fits, {scale.y(), pivot.y() * (1 - scale.y())}));
                         }};
    };
    return gesture.preview->drag(motionFor, [](bool) {});
}

Drag handleDrag(const PlotGesture& gesture, const PlottedHandle& handle) {
    const Component target{*handle.owner->channel, handle.owner->component};
    const Document& document = gesture.workspace->session.document();
    const double slopePerUnit = document.rate.fps() / document.findProperty(target.channel)->displayFactor();
    return editDrag(
        gesture.workspace->session,
        [gesture, handle, target, slopePerUnit, fit = handle.owner->fit](const Pointer& pointer) -> Invocation {
            const QPointF before = handle.end - handle.key;
            QPointF arm = before + QPointF(pointer.axis == 1 ? 0 : pointer.travel().x(),
                                           pointer.axis == 0 ? 0 : pointer.travel().y());
            if (pointer.shift()) {
                arm = before * std::max(0.01, QPointF::dotProduct(arm, before) /
                                                  std::max(QPointF::dotProduct(before, before), 1e-9));
            }
            const double seconds = arm.x() / gesture.scale.time.pixelsPerSecond;
            const double rise = pointer.amount() ? *pointer.amount() * slopePerUnit * seconds
                                                 : -arm.y() / gesture.scale.pixelsPerUnit / fit.factor;
            gesture.hint(uiText(
                "Ctrl: break the handles apart · Shift: keep the direction · Type a slope per frame · Escape: cancel"));
            return ShapeTangent{target,
                                static_cast<int>(handle.index),
                                handle.outgoing,
                                static_cast<float>(gesture.workspace->session.document().rate.frameAt(seconds)),
                                static_cast<float>(std::clamp<double>(rise, -Property::largest, Property::largest)),
                                pointer.control()};
        });
}

} // namespace inbetween
