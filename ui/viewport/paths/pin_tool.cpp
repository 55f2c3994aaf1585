#include "ui/viewport/paths/pin_tool.h"

#include "core/commands/paths.h"
#include "core/document/hierarchy.h"
#include "core/evaluate/values.h"
#include "ui/editing/edit_drag.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/viewport/view/path_strokes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMenu>

namespace inbetween {
namespace {

/// From a pin's place to its head, in pixels, so that the head does not hide a point of the path.
Vec2 pinStem() {
    return {0, -20};
}

/// A place that shows this near to a point of the path goes with that point.
SetPin pinning(const Follower& follower, double frame, const View& view, const Rail& rail, double distance) {
    return {{follower.channel({})},
            static_cast<float>(frame),
            static_cast<float>(distance),
            8 * view.pixelSizeAt(rail.pointAt(distance).cast<float>())};
}

} // namespace

std::vector<PinTool::Trip> PinTool::tripsOf(std::span<const ObjectId> objects) const {
    std::vector<Trip> trips;
    for (const Follower& follower : followersAmong(session_->document(), objects)) {
        const PlacedObject* path = session_->frame().find(follower.stored(session_->document()).path);
        const bool acts = numbersAt(session_->document(), session_->request(), follower.channel("enabled"))[0] > 0;
        if (acts && path && options_->shows(*path) && trips.size() < mostFollowers) {
            if (std::optional<Journey> journey = journeyOf(session_->document(), session_->request(), follower)) {
                trips.push_back({follower, std::move(*journey)});
            }
        }
    }
    return trips;
}

QString PinTool::frameName(double time) const {
    return uiText("frame %1", shortNumber(session_->document().rate.frameAt(time), 2));
}

void PinTool::draw(Strokes& overlay, const View& view) const {
    for (const auto& [follower, journey] : tripsOf(session_->selection())) {
        if (follower.object == view.camera().id) {
            continue;
        }
        for (const auto& [time, distance] : journey.frames) {
            const Vec3 point = journey.rail->pointAt(distance).cast<float>();
            const Vec3 onward = point + journey.rail->tangentAt(distance).cast<float>() * view.pixelSizeAt(point);
            if (const std::optional<Stroke> along = view.project(line(point, onward, {}))) {
                const Vec3 across = (along->to - along->from).normalized().cross(Vec3::UnitZ()) *
                                    (session_->document().rate.nearestFrame(time) % 10 == 0 ? 7 : 3);
                overlay.push_back(line(along->from - across, along->from + across, inkOf(theme::well, 0.5F), 2.5F));
                overlay.push_back(line(along->from - across, along->from + across, inkOf(theme::text), 1));
            }
        }
        for (const Journey::Stop& pin : journey.pins) {
            if (const std::optional<Vec2> pixel =
                    view.project(Vec3(journey.rail->pointAt(pin.distance).cast<float>()))) {
                overlay.push_back(line(onScreen(*pixel), onScreen(*pixel + pinStem()), inkOf(theme::keyedHere), 2));
                addDot(overlay, *pixel + pinStem(), theme::keyedHere, 10);
            }
        }
    }
}

std::optional<PinTool::HeldPin> PinTool::pinAt(const Aim& aim) const {
    for (const auto& [follower, journey] : tripsOf(session_->selection())) {
        for (std::size_t index = 0; index < journey.pins.size(); ++index) {
            const auto pixel =
                aim.view.project(Vec3(journey.rail->pointAt(journey.pins[index].distance).cast<float>()));
            if (pixel && (*pixel + pinStem() - aim.pixel()).norm() < 8) {
                return HeldPin{follower, journey.rail, index, journey.pins[index].time};
            }
        }
    }
    return std::nullopt;
}

std::optional<Drag> PinTool::press(const Aim& aim) {
    const std::optional<HeldPin> pin = pinAt(aim);
    if (!pin) {
        return std::nullopt;
    }
    return editDrag(
        *session_,
        [pin, view = aim.view,
         frame = session_->document().rate.frameAt(pin->time)](const Pointer& pointer) -> Invocation {
            return {pinning(pin->follower, frame, view, *pin->rail,
                            pickRail(view, *pin->rail, toVec2(pointer.steady) - pinStem()).distance),
                    translate("Move pin")};
        },
        [this, pin](bool clicked) {
            if (clicked) {
                session_->setTime(pin->time);
            }
        });
}

QString PinTool::hover(const Aim& aim) {
    const std::optional<HeldPin> pin = pinAt(aim);
    return pin ? uiText("Pin for %1 · Drag: slide along the path · Click: go to it · Right-click: remove",
                        frameName(pin->time))
               : QString();
}

bool PinTool::fillMenu(QMenu& menu, const Aim& aim) {
    if (const std::optional<HeldPin> pin = pinAt(aim)) {
        menu.addAction(uiText("Remove pin"), [this, pin] {
            session_->perform(RetimePin{
                .follower = {pin->follower.channel({})}, .pin = static_cast<int>(pin->index), .removes = true});
        });
        return true;
    }
    std::vector<Trip> trips = tripsOf(session_->selection());
    if (trips.empty()) {
        trips = tripsOf(objectsOfKind(session_->document(), ObjectKind::Path));
    }
    for (const Trip& trip : trips) {
        if (const RailPick pick = pickRail(aim.view, *trip.journey.rail, aim.pixel()); pick.isHit()) {
            const QString name = plainCaption(toQt(session_->document().object(trip.follower.object).name));
            menu.addAction(
                uiText("%1: be here on %2", name, frameName(session_->time())),
                [this, edit = pinning(trip.follower, session_->document().rate.frameAt(session_->time()), aim.view,
                                      *trip.journey.rail, pick.distance)] { session_->perform(edit); });
        }
    }
    return false;
}

} // namespace inbetween
