#include "ui/viewport/motion/result_ghost.h"

#include "core/edit/rig/character.h"
#include "core/edit/rig/flesh.h"
#include "core/features/deformers/skin.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/viewport/view/onion_skins.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

bool isMotionTool(const Command& command) {
    return command.id.starts_with("motion.") && command.hasMenuEntry;
}

} // namespace

ResultGhost::ResultGhost(Workspace& workspace, const ViewOptions& options, std::function<void()> redraw)
    : workspace_(&workspace), options_(&options), redraw_(std::move(redraw)) {
    for (const Command& command : commandTable()) {
        if (isMotionTool(command)) {
            QObject::connect(workspace.actions.action(toQt(command.id)), &QAction::hovered, &listener_,
                             [this, &command] { preview(command); });
        }
    }
}

void ResultGhost::preview(const Command& command) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (previewed_ == &command || !menu || !options_->motionGhosts || workspace_->session.obstacleTo(command)) {
        return;
    }
    endPreview();
    previewed_ = &command;
    QObject::disconnect(menu, nullptr, &listener_, nullptr);
    QObject::connect(menu, &QMenu::aboutToHide, &listener_, [this] { endPreview(); });
    QObject::connect(menu, &QMenu::hovered, &listener_, [this](const QAction* action) {
        if (previewed_ && action->objectName() != toQt(previewed_->id)) {
            endPreview();
        }
    });
    job_ = new Job(&listener_,
                   [this, invocation = workspace_->supplied(Invocation(command)),
                    draft = workspace_->session.state()](Progress& progress) mutable -> std::function<void()> {
                       draft.context.progress = ProgressSpan(progress);
                       invocation.applyTo(draft);
                       return [this, result = draft.document] {
                           result_ = result;
                           redraw_();
                       };
                   });
}

void ResultGhost::endPreview() {
    if (job_) {
        std::exchange(job_, nullptr)->cancel();
    }
    previewed_ = nullptr;
    result_.reset();
    redraw_();
}

const Document* ResultGhost::ghosted() const {
    const EditorSession& session = workspace_->session;
    const History& history = session.history();
    if (result_) {
        return &*result_;
    }
    const bool isFresh = options_->motionGhosts && !session.inGesture() && session.canAdjust() && history.canUndo() &&
                         isMotionTool(*session.lastCommand()->command);
    return isFresh ? &history.steps()[history.position() - 1].document : nullptr;
}

void ResultGhost::draw(Drawing& drawing, const View& view) {
    const EditorSession& session = workspace_->session;
    const Document* ghost = ghosted();
    const Request request = session.context().request();
    if (!ghost || !ghost->findClip(request.clip)) {
        frame_ = {};
        return;
    }
    const QColor colour = result_ ? theme::focus : theme::text;
    frame_ = evaluator_.evaluate(*ghost, request);
    addGhosts(drawing, frame_, *options_, view, inkOf(colour, result_ ? 0.4F : 0.15F), [&](const PlacedObject& object) {
        return !object.wireColour && (ghost->object(object.id).find<Skin>() || jointOver(*ghost, object.id));
    });
    if (trail_.first != *ghost) {
        trail_ = {*ghost, {}};
        const ObjectId selected = rootJointOf(*ghost, session.active());
        if (const ObjectId root = selected ? selected : onlyCharacter(*ghost)) {
            const Character character(*ghost, request, root);
            const FrameRange whole = ghost->clip(request.clip).range;
            const int now = std::clamp(ghost->rate.nearestFrame(request.time), whole.first, whole.last);
            trail_.second = trailOf(*ghost, request, character.joints[character.anatomy.hips],
                                    {std::max(whole.first, now - 300), std::min(whole.last, now + 300)})
                                .points;
        }
    }
    for (std::size_t frame = 1; frame < trail_.second.size(); ++frame) {
        addProjected(drawing.overlay, view,
                     line(trail_.second[frame - 1], trail_.second[frame], inkOf(colour, result_ ? 0.9F : 0.4F), 1.5F));
    }
}

} // namespace inbetween
