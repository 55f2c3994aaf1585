#include "ui/viewport/motion/ghost_tool.h"

#include "core/commands/motion/motion.h"
#include "core/commands/transforms.h"
#include "ui/editing/edit_drag.h"
#include "ui/viewport/tools/gizmo_motion.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/theme.h"

namespace inbetween {

std::vector<GhostTool::GhostHandle> GhostTool::handles(const View& view) const {
    if (options_->tool != Tool::Pose || skins_->frames().empty() || session_->mode().pose == Pose::Rest) {
        return {};
    }
    const ObjectId root = session_->index().rootJoint(session_->active());
    ObjectIds objects =
        root ? leadingJoints(Character(session_->document(), session_->context().request(), root)) : ObjectIds();
    objects = objects.empty() ? session_->selection() : objects;
    std::vector<GhostHandle> found;
    for (const auto& [time, frame] : skins_->frames()) {
        for (const ObjectId id : objects) {
            const PlacedObject* then = frame.find(id);
            if (const PlacedObject* now = session_->frame().find(id);
                then && now && (then->pivot - now->pivot).norm() > 10 * view.pixelSizeAt(now->pivot)) {
                found.push_back({time, then});
            }
        }
    }
    return found;
}

std::optional<GhostTool::GhostHandle> GhostTool::handleAt(const Aim& aim) const {
    std::optional<GhostHandle> found;
    float nearest = 8;
    for (const GhostHandle& handle : handles(aim.view)) {
        if (const std::optional<Vec2> pixel = aim.view.project(handle.object->pivot);
            pixel && (*pixel - aim.pixel()).norm() < nearest) {
            nearest = (*pixel - aim.pixel()).norm();
            found = handle;
        }
    }
    return found;
}

void GhostTool::draw(Strokes& overlay, const View& view) const {
    for (const auto& [time, object] : handles(view)) {
        addDot(overlay, view, object->pivot, time > session_->time() ? theme::animated : theme::warning, 8);
    }
}

std::optional<Drag> GhostTool::press(const Aim& aim) {
    const std::optional<GhostHandle> handle = handleAt(aim);
    if (!handle) {
        return std::nullopt;
    }
    const auto tracker =
        std::make_shared<MotionTracker>(Gizmo{Tool::Move, handle->object->pivot}, aim.view, Grip(), options_->snap);
    return editDrag(*session_, [tracker, time = handle->time, held = *handle->object,
                                posing = BodyPosing{.mirrors = options_->posesBothSides,
                                                    .scene = Shared(Frame(skins_->frames().at(handle->time)))}](
                                   const Pointer& pointer) {
        const Vec3 shift = tracker->follow(pointer).shift;
        const std::string name = translate("Pose a ghost");
        return held.kind == ObjectKind::Joint ? Invocation(DragJoint{posing, held.id, held.pivot + shift, time}, name)
                                              : Invocation(MoveObject{held.id, shift, time}, name);
    });
}

QString GhostTool::hover(const Aim& aim) {
    const std::optional<GhostHandle> handle = handleAt(aim);
    return handle ? uiText("Drag: pose this ghost, and key frame %1",
                           shortNumber(session_->document().rate.frameAt(handle->time)))
                  : QString();
}

} // namespace inbetween
