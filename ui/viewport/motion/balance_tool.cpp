#include "ui/viewport/motion/balance_tool.h"

#include "core/commands/motion/motion.h"
#include "core/motion/inertia.h"
#include "ui/editing/edit_drag.h"
#include "ui/viewport/tools/gizmo_motion.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/theme.h"

namespace inbetween {

BalanceTool::BalanceTool(EditorSession& session, const ViewOptions& options) : session_(&session), options_(&options) {
    session.watch(&listener_, Change::Time, [this] { balance_.reset(); });
    session.watch(&listener_, Change::Document | Change::Clip | Change::Mode | Change::Objects, [this] {
        balance_.reset();
        centres_.clear();
    });
}

const BalanceTool::Balance* BalanceTool::balance() const {
    const bool isWanted = (options_->balance || options_->tool == Tool::Pose) && session_->mode().pose == Pose::Posed &&
                          !session_->focus().work.object;
    const ObjectId root = isWanted ? session_->index().rootJoint(session_->active()) : ObjectId();
    if (!root || (balance_ && balance_->trail.empty() != options_->balance)) {
        return root ? &*balance_ : nullptr;
    }
    const Document& document = session_->document();
    const EditContext context = session_->context();
    const Character character(document, context.request(), root);
    if (character.anatomy.limbs.empty()) {
        return nullptr;
    }
    const Body body = bodyOf(document, context.request(), character);
    Placer placer(document, context.request());
    const BodyPose pose = bodyPoseOf(placer, character);
    const GroundHeight ground =
        groundOf(document, session_->frame(), body, std::min(floorLevelOf(body, {&pose, 1}), 0.0F));
    const Vec3 centre = centreOfMass(body, pose);
    balance_ = {centre,
                {centre.x(), ground(centre - 0.5F * body.legLength() * Vec3::UnitY()), centre.z()},
                supportOf(body, pose, ground)};
    const int now = document.rate.nearestFrame(context.time);
    const int reach = std::min(document.rate.nearestFrame(1.5), 48);
    for (int frame = now - reach; options_->balance && frame <= now + reach; ++frame) {
        const auto [entry, isNew] =
            centres_.try_emplace(std::clamp(frame, session_->clip().range.first, session_->clip().range.last));
        if (isNew) {
            Placer then(document, context.request().at(document.rate.timeOf(entry->first)));
            entry->second = centreOfMass(body, bodyPoseOf(then, character));
        }
        balance_->trail.push_back(entry->second);
    }
    return &*balance_;
}

void BalanceTool::draw(Strokes& overlay, const View& view) const {
    const Balance* shown = balance();
    if (!shown) {
        return;
    }
    const std::span<const Vec3> corners = shown->support.corners();
    QColor colour = theme::dimText;
    if (!corners.empty()) {
        colour = shown->support.wayInto(shown->centre).isZero(1e-6F) ? theme::animated : theme::warning;
    }
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        addProjected(overlay, view, line(corners[corner], corners[(corner + 1) % corners.size()], inkOf(colour), 2));
    }
    addProjected(overlay, view, line(shown->centre, shown->beneath, inkOf(colour, 0.7F)));
    addDot(overlay, view, shown->beneath, colour, 6);
    for (std::size_t frame = 1; frame < shown->trail.size(); ++frame) {
        addProjected(overlay, view,
                     line(shown->trail[frame - 1], shown->trail[frame], inkOf(theme::driven, 0.9F), 1.5F));
        addDot(overlay, view, shown->trail[frame], theme::driven, 4);
    }
    // A ring, which leaves the joints within it in sight.
    if (const std::optional<Vec2> pixel = view.project(shown->centre)) {
        addRing(overlay, onScreen(*pixel), {ringRadius, 0, 0}, {0, ringRadius, 0}, inkOf(theme::driven), 3);
    }
}

bool BalanceTool::isUnder(const Aim& aim) const {
    const Balance* shown = options_->tool == Tool::Pose ? balance() : nullptr;
    const std::optional<Vec2> pixel = shown ? aim.view.project(shown->centre) : std::nullopt;
    // Only its sides, since the spine runs through its top and its bottom.
    return pixel && std::abs((*pixel - aim.pixel()).norm() - ringRadius) < 5 &&
           std::abs(pixel->x() - aim.pixel().x()) > 8;
}

std::optional<Drag> BalanceTool::press(const Aim& aim) {
    if (!isUnder(aim)) {
        return std::nullopt;
    }
    const auto tracker =
        std::make_shared<MotionTracker>(Gizmo{Tool::Move, balance()->centre}, aim.view, Grip(), options_->snap);
    const Character character(session_->document(), session_->context().request(), session_->active());
    session_->select({character.joints[character.anatomy.hips]});
    return editDrag(*session_,
                    [tracker, posing = BodyPosing{.scene = Shared(Frame(session_->frame()))}](const Pointer& pointer) {
                        return CarryBody{posing, tracker->follow(pointer).shift};
                    });
}

QString BalanceTool::hover(const Aim& aim) {
    return isUnder(aim)
               ? uiText(
                     "Drag: carry the whole body by its centre of mass · X, Y or Z: one axis · Click: select the hips")
               : QString();
}

} // namespace inbetween
