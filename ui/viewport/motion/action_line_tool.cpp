#include "ui/viewport/motion/action_line_tool.h"

#include "core/commands/motion/motion.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/theme.h"

namespace inbetween {

ActionLineTool::ActionLineTool(Workspace& workspace, std::function<void()> redraw)
    : session_(&workspace.session), redraw_(std::move(redraw)) {
    workspace.actions.add(
        {"pose.drawLine", uiText("Draw a line of action"), "action-line",
         [this] {
             isHeld = !isHeld;
             redraw_();
         },
         [this] { return isHeld || needs::posedCharacter.holds(session_->state(), session_->index()); },
         [this] { return isHeld; }, uiText(needs::posedCharacter.reason)});
}

void ActionLineTool::draw(Strokes& overlay, const View& view) const {
    for (std::size_t point = 1; point < stroke_.size(); ++point) {
        addProjected(overlay, view, line(stroke_[point - 1].value, stroke_[point].value, inkOf(theme::selection), 4));
    }
}

std::optional<Drag> ActionLineTool::press(const Aim& aim) {
    const ObjectId root = isHeld ? session_->index().rootJoint(session_->active()) : ObjectId();
    if (!root) {
        isHeld = false;
        return std::nullopt;
    }
    const Character character(session_->document(), session_->context().request(), root);
    const Vec3 middle = session_->frame()
                            .find(character.joints[jointPosedBy(session_->document(), character, session_->active())])
                            ->pivot;
    const Vec3 normal = aim.view.toViewer(middle);
    const auto extend = [this, view = aim.view, middle, normal](const Pointer& pointer) {
        const std::optional<Vec3> point = view.onPlane(toVec2(pointer.at), middle, normal);
        if (point && (stroke_.empty() || (*point - stroke_.back().value).norm() > 3 * view.pixelSizeAt(middle))) {
            stroke_.push_back({static_cast<int>(stroke_.size()), *point});
            redraw_();
        }
    };
    extend(aim.pointer);
    return Drag{extend,
                [this, normal](const Pointer&) {
                    isHeld = false;
                    session_->perform(DrawLineOfAction{
                        {.scene = Shared(Frame(session_->frame()))}, std::exchange(stroke_, {}), normal});
                    redraw_();
                },
                [this] {
                    stroke_.clear();
                    redraw_();
                }};
}

QString ActionLineTool::hover(const Aim&) {
    return isHeld ? uiText("Drag: draw the curve of the spine, or of the selected limb or tail · Escape: stop")
                  : QString();
}

} // namespace inbetween
