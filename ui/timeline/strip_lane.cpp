#include "ui/timeline/strip_lane.h"

#include "core/commands/clips.h"
#include "core/evaluate/blending.h"
#include "ui/editing/edit_drag.h"
#include "ui/timeline/clip_menus.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_area.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {

StripLane::StripLane(Workspace& workspace) : TimeLane(workspace, "strip lane", 44) {}

QRectF StripLane::rectOf(std::size_t index) const {
    const Strip& strip = session().clip().strips[index];
    return {QPointF(xOf(strip.start), index % 2 == 0 ? 2 : 22),
            QSizeF(std::max(4.0, xOf(strip.end) - xOf(strip.start)), 20)};
}

std::optional<std::size_t> StripLane::stripAt(const QPointF& at) const {
    for (std::size_t index = session().clip().strips.size(); index-- > 0;) {
        if (rectOf(index).adjusted(0, 0, 4, 0).contains(at)) {
            return index;
        }
    }
    return std::nullopt;
}

bool StripLane::isOnEnd(const QPointF& at) const {
    const std::optional<std::size_t> index = stripAt(at);
    return index && at.x() > rectOf(*index).right() - std::min(8.0, rectOf(*index).width() / 3);
}

std::optional<Drag> StripLane::grab(const Pointer& pointer) {
    const std::optional<std::size_t> index = stripAt(pointer.at);
    if (!index) {
        return scrub(pointer);
    }
    const bool loops = isOnEnd(pointer.at);
    return editDrag(
        session(), [this, index, loops, before = session().clip().strips[*index]](const Pointer& now) -> Invocation {
            Strip strip = before;
            strip.start += loops ? 0 : shiftOf(now);
            strip.end += shiftOf(now);
            showHint(uiText("Plays %1 times · Where clips overlap, they cross-fade",
                            shortNumber((strip.end - strip.start) / loopDuration(session().document(), strip), 2)));
            return ChangeStrip{loops ? ChangeStrip::Action::Stretch : ChangeStrip::Action::Move,
                               static_cast<int>(*index),
                               static_cast<float>(session().document().rate.frameAt(shiftOf(now)))};
        });
}

QString StripLane::hover(const Pointer& pointer) {
    setCursor(isOnEnd(pointer.at) ? Qt::SizeHorCursor : Qt::ArrowCursor);
    if (isOnEnd(pointer.at)) {
        return uiText("Drag: loop the clip, or cut it short");
    }
    return stripAt(pointer.at) ? uiText("Drag: move · Overlap two clips to cross-fade · Right-click: more")
                               : uiText("Drag: scrub · Right-click: place another clip");
}

void StripLane::fillMenu(QMenu& menu, const Pointer& pointer) {
    if (const std::optional<std::size_t> index = stripAt(pointer.at)) {
        const Strip strip = session().clip().strips[*index];
        const auto edit = [this, index](ChangeStrip::Action action) {
            return [=, this] { session().perform(ChangeStrip{action, static_cast<int>(*index)}); };
        };
        menu.addAction(uiText("Loop once more"), edit(ChangeStrip::Action::Loop));
        addChoice(menu, uiText("Keep travelling"), strip.travels, edit(ChangeStrip::Action::ToggleTravel));
        menu.addAction(uiText("Edit the clip"), [this, strip] { session().setClip(strip.clip); });
        menu.addAction(uiText("Remove"), edit(ChangeStrip::Action::Remove));
        menu.addSeparator();
    }
    addPlaceMenu(menu, session());
}

void StripLane::paintStrip(QPainter& painter, std::size_t index) {
    const std::vector<Strip>& strips = session().clip().strips;
    const Strip& strip = strips[index];
    const QRectF place = rectOf(index).adjusted(0, 0.5, 0, -0.5);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::focus.darker(260));
    painter.drawRoundedRect(place, 3, 3);
    // Its height shows its share of the motion.
    const double risen = index > 0 ? std::clamp(xOf(strips[index - 1].end), place.left(), place.right()) : place.left();
    const double falling =
        index + 1 < strips.size() ? std::clamp(xOf(strips[index + 1].start), risen, place.right()) : place.right();
    painter.setBrush(theme::focus.darker(180));
    painter.drawPolygon(
        QPolygonF({place.bottomLeft(), {risen, place.top()}, {falling, place.top()}, place.bottomRight()}));
    const double loop = loopDuration(session().document(), strip);
    const auto [from, to] = workspace().axis.shown();
    for (auto count = std::max<std::int64_t>(1, std::llround((from - strip.start) / loop));
         loop * view().scale().pixelsPerSecond > 4; ++count) {
        const double seam = strip.start + static_cast<double>(count) * loop;
        if (seam > std::min(to, strip.end - sameTime)) {
            break;
        }
        painter.fillRect(QRectF(std::round(xOf(seam)), place.top(), 1, place.height()), theme::well);
    }
    painter.setPen(theme::text);
    paintName(painter, (place & rect()).toRect().adjusted(6, 0, -2, 0),
              toQt(session().document().clip(strip.clip).name));
}

void StripLane::paintContent(QPainter& painter) {
    view().paintBackdrop(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < session().clip().strips.size(); ++index) {
        paintStrip(painter, index);
    }
}

} // namespace inbetween
