#include "ui/curves/curve_drags.h"

#include "core/animation/curve_tools.h"
#include "core/edit/keys/curves.h"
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
Edit reshaping(const Fits& fits, const Retiming& retiming, const ValueChange& heights) {
    return [=](Draft& draft) {
        const auto changeFor = [&](const Channel& channel, int component) {
            const auto found = fits->find(channel);
            if (found == fits->end()) {
                return ValueChange();
            }
            const Fit& fit = found->second.at(component);
            return ValueChange{heights.scale, fit.valueAt(fit.offset * heights.scale + heights.shift)};
        };
        draft.choose(heights.scale == 1 && heights.shift == 0
                         ? retimeKeys(draft.document, draft.context, draft.keys(), retiming)
                         : changeValues(draft.document, draft.context, draft.keys(), changeFor, retiming));
    };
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
    return editDrag(
        gesture.workspace->session, "Move keys",
        [gesture, rate, fits = fitsOfChosen(gesture.curves)](const Pointer& pointer) {
            const std::optional<int> axis = lockedAxis(pointer);
            const double shift = axis == 1 ? 0 : gesture.workspace->axis.shiftOf(pointer, gesture.scale.time);
            const double rise =
                axis == 0 ? 0 : pointer.amount().value_or(-pointer.travel().y() / gesture.scale.pixelsPerUnit);
            gesture.hint("Moved by " + shortNumber(rate.frameAt(shift)) + " frames and " + shortNumber(rise) +
                         " · Shift, X or Y: one axis · Type an amount · Escape: cancel");
            return reshaping(fits, {.shift = shift, .snap = rate}, {.shift = rise});
        },
        [onClick](bool clicked) { clicked ? onClick() : void(); });
}

Drag scaleBoxDrag(const PlotGesture& gesture, const PlotBox& bounds, const BoxGrip& grip) {
    const Eigen::Array2d pivot = (grip.side.array() > 0).select(bounds.min(), bounds.max());
    return editDrag(gesture.workspace->session, "Scale keys",
                    [gesture, bounds, grip, pivot, fits = fitsOfChosen(gesture.curves)](const Pointer& pointer) {
                        const QPointF pixels = pointer.steady - pointer.start;
                        const Eigen::Array2d travel(pixels.x() / gesture.scale.time.pixelsPerSecond,
                                                    -pixels.y() / gesture.scale.pixelsPerUnit);
                        Eigen::Array2d scale = Eigen::Array2d::Ones();
                        for (int axis = 0; axis < 2; ++axis) {
                            if (grip.side[axis] != 0 && pointer.axis.value_or(axis) == axis) {
                                scale[axis] = pointer.amount().value_or(1 + grip.side[axis] * travel[axis] /
                                                                                bounds.sizes()[axis]);
                            }
                        }
                        gesture.hint("Time × " + shortNumber(scale.x(), 2) + ", value × " + shortNumber(scale.y(), 2) +
                                     " · Shift: fine · Type an amount · Escape: cancel");
                        return reshaping(fits, stretchAbout(*gesture.workspace, pivot.x(), scale.x()),
                                         {scale.y(), pivot.y() * (1 - scale.y())});
                    });
}

Drag handleDrag(const PlotGesture& gesture, const PlottedHandle& handle) {
    const Component target{*handle.owner->channel, handle.owner->component};
    const Document& document = gesture.workspace->session.document();
    const double slopePerUnit = document.rate.fps() / document.findProperty(target.channel)->displayFactor();
    return editDrag(
        gesture.workspace->session, "Shape tangent",
        [gesture, handle, target, slopePerUnit, fit = handle.owner->fit](const Pointer& pointer) -> Edit {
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
            gesture.hint(
                "Ctrl: break the handles apart · Shift: keep the direction · Type a slope per frame · Escape: cancel");
            return [=, index = handle.index, outgoing = handle.outgoing, breaks = pointer.control()](Draft& draft) {
                changeTracks(
                    draft.document, draft.context, {{target.channel, {}}},
                    [&](const Channel&, Track& track, ChosenTimes&) {
                        Curve& curve = track.curves[target.index];
                        if (breaks) {
                            curve.keys[index].tangents = Tangents::Broken;
                        }
                        dragHandle(curve, index, outgoing, seconds,
                                   static_cast<float>(std::clamp<double>(rise, -Property::largest, Property::largest)));
                    });
            };
        });
}

} // namespace inbetween
