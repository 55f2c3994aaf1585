#include "ui/viewport/rig/joint_pen.h"

#include "core/commands/characters/rig.h"
#include "core/evaluate/queries/picking.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {

const PlacedObject* jointAt(const EditorSession& session, const ViewOptions& options, const Aim& aim) {
    const PlacedObject* found = nullptr;
    float nearest = 9;
    for (const PlacedObject& object : session.frame().objects) {
        const std::optional<Vec2> pixel =
            object.kind == ObjectKind::Joint && options.shows(object) ? aim.view.project(object.pivot) : std::nullopt;
        if (pixel && (*pixel - aim.pixel()).norm() < nearest && !session.document().object(object.id).locked) {
            nearest = (*pixel - aim.pixel()).norm();
            found = &object;
        }
    }
    return found;
}

void JointPen::pickUp() {
    held_ = true;
    emit session_->noticed(uiText("Click out a chain. Click a joint to branch from it. Enter finishes."));
    redraw_();
}

void JointPen::putAway() {
    if (std::exchange(held_, false)) {
        hovered_.reset();
        emit session_->noticed({});
        workspace_->actions.refresh();
        redraw_();
    }
}

const PlacedObject* JointPen::parent() const {
    const PlacedObject* active = session_->frame().find(session_->active());
    return active && active->kind == ObjectKind::Joint ? active : nullptr;
}

Vec3 JointPen::placeAt(const Aim& aim) const {
    const Frame& frame = session_->frame();
    const Ray ray = aim.view.rayAt(aim.pixel());
    Vec3 place = aim.view.onPlane(aim.pixel(), parent() ? parent()->pivot : Vec3::Zero(), aim.view.camera().forward())
                     .value_or(ray.at(1));
    if (const auto entry = pickSurface(
            frame, ray, [this](const PlacedObject& object) { return options_->shows(object) && !object.guide; })) {
        const Ray onward{ray.at(entry->distance + aim.view.pixelSizeAt(ray.at(entry->distance)) / 4), ray.direction};
        // A sheet, such as the ground, has no inside.
        if (const auto exit =
                pickSurface(frame, onward, [&](const PlacedObject& object) { return object.id == entry->object; })) {
            place = onward.at(exit->distance / 2);
        }
    }
    // The middle line draws the spine to itself, so that the two sides mirror exactly.
    place.x() = std::abs(place.x()) < 5 * aim.view.pixelSizeAt(place) ? 0 : place.x();
    return place;
}

void JointPen::draw(Strokes& overlay, const View& view) const {
    if (held_ && hovered_) {
        addProjected(overlay, view, line(parent() ? parent()->pivot : *hovered_, *hovered_, inkOf(theme::focus), 2));
        addDot(overlay, view, *hovered_, theme::focus, 7);
    }
}

std::optional<Drag> JointPen::press(const Aim& aim) {
    if (!held_) {
        return std::nullopt;
    }
    if (const PlacedObject* joint = jointAt(*session_, *options_, aim)) {
        session_->select({joint->id});
    } else {
        session_->perform(AddJointAt{parent() ? parent()->id : ObjectId(), placeAt(aim)});
    }
    return Drag();
}

QString JointPen::hover(const Aim& aim) {
    if (!held_) {
        return {};
    }
    const bool onJoint = jointAt(*session_, *options_, aim) != nullptr;
    hovered_ = onJoint ? std::nullopt : std::optional(placeAt(aim));
    redraw_();
    return onJoint ? uiText("Click: branch from this joint")
                   : uiText("Click: add a joint · Enter or right button: finish");
}

bool JointPen::fillMenu(QMenu&, const Aim&) {
    const bool held = held_;
    putAway();
    return held;
}

} // namespace inbetween
