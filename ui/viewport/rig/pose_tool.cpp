#include "ui/viewport/rig/pose_tool.h"

#include "core/commands/characters/rig.h"
#include "core/commands/motion/motion.h"
#include "core/commands/values.h"
#include "core/edit/rig/flesh.h"
#include "core/evaluate/values.h"
#include "core/features/framework/joint.h"
#include "core/features/rig/twist_joint.h"
#include "core/math/affine.h"
#include "ui/editing/edit_drag.h"
#include "ui/viewport/rig/joint_pen.h"
#include "ui/viewport/tools/gizmo_motion.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

/// A hinge's fan or a ball's cone, about the bone as it lies at rest.
void drawLimit(Strokes& overlay, const View& view, const EditorSession& session, const PlacedObject& placed,
               const Joint& joint) {
    const Quat rest =
        decompose(parentSpaceAt(session.document(), session.request(), placed.id) * Affine(joint.rest)).rotation;
    const JointLimit limit = joint.limit();
    const auto child = std::ranges::find(session.frame().objects, placed.id, &PlacedObject::parent);
    const Vec3 bone =
        child == session.frame().objects.end()
            ? Vec3::UnitY()
            : Vec3(decompose(placed.world).rotation.conjugate() * (child->pivot - placed.pivot).normalized());
    const Vec3 across = limit.axis.cross(bone).norm() > 0.1F
                            ? Vec3(limit.axis.cross(bone).cross(limit.axis).normalized())
                            : limit.axis.unitOrthogonal();
    const float radius = 56 * view.pixelSizeAt(placed.pivot);
    const auto rimAt = [&](float share) -> Vec3 {
        const Vec3 way = joint.isBall()
                             ? Vec3(std::cos(limit.cone) * limit.axis +
                                    std::sin(limit.cone) * (fromAxisAngle({limit.axis, 2 * pi * share}) * across))
                             : fromAxisAngle({limit.axis, std::lerp(limit.low, limit.high, share)}) * across;
        return placed.pivot + radius * (rest * way);
    };
    constexpr int steps = 32;
    for (int step = 0; step <= steps; ++step) {
        const float share = static_cast<float>(step) / steps;
        addProjected(overlay, view,
                     line(rimAt(share), rimAt(std::min(share + 1.0F / steps, 1.0F)), inkOf(theme::driven), 2));
        addProjected(
            overlay, view,
            line(placed.pivot, rimAt(share), inkOf(theme::driven, step % steps == 0 && !joint.isBall() ? 1 : 0.25F)));
    }
}

void drawIkLines(Strokes& overlay, const View& view, const EditorSession& session, ObjectId top,
                 const Feature& feature) {
    const Frame& frame = session.frame();
    const Ik& ik = *feature.settings.as<Ik>();
    const PlacedObject* end = frame.find(ik.end);
    const PlacedObject* target = frame.find(ik.target);
    if (const PlacedObject* pole = frame.find(ik.pole); pole && !pole->idle && end && ik.isTwoBone() && end->parent) {
        addProjected(overlay, view, line(frame.find(end->parent)->pivot, pole->pivot, inkOf(theme::text, 0.3F), 1));
    }
    const auto isShort = [&](const Problem& problem) {
        return problem.object == top && problem.feature == feature.id && problem.message == translate(Ik::outOfReach);
    };
    if (end && target && std::ranges::any_of(frame.problems, isShort)) {
        addProjected(overlay, view, line(end->pivot, target->pivot, inkOf(theme::warning), 2.5F));
        addDot(overlay, view, end->pivot, theme::warning, 9);
    }
}

} // namespace

void PoseTool::draw(Strokes& overlay, const View& view) const {
    std::multimap<float, std::pair<Vec3, QColor>> large; // The furthest first.
    for (const PlacedObject& placed : session_->frame().objects) {
        if ((placed.kind != ObjectKind::Joint && !placed.wireColour) || !placed.visible) {
            continue;
        }
        for (const Feature& feature : session_->document().object(placed.id).features) {
            const auto* joint = feature.settings.as<Joint>();
            if (joint && joint->isLimited() &&
                std::ranges::find(session_->selection(), placed.id) != session_->selection().end()) {
                drawLimit(overlay, view, *session_, placed, *joint);
            }
            if (joint && options_->shows(placed) &&
                (joint->pinned || (options_->tool == Tool::Pose && leading().contains(placed.id)))) {
                large.emplace(-placed.pivot.dot(view.camera().forward()),
                              std::pair(placed.pivot, joint->pinned ? theme::keyedHere : leading().at(placed.id)));
            } else if (joint && options_->shows(placed) && options_->tool == Tool::Pose &&
                       !session_->document().object(placed.id).find<TwistJoint>()) {
                addDot(overlay, view, placed.pivot, theme::text, 5);
            }
            if (feature.settings.as<Ik>() && options_->controls) {
                drawIkLines(overlay, view, *session_, placed.id, feature);
            }
        }
    }
    std::ranges::for_each(large,
                          [&](const auto& dot) { addDot(overlay, view, dot.second.first, dot.second.second, 12); });
}

const std::map<ObjectId, QColor>& PoseTool::leading() const {
    if (!leading_) {
        leading_.emplace();
        const Document& document = session_->document();
        for (const ObjectId id : session_->index().ofKind(ObjectKind::Joint)) {
            if (!jointOver(document, document.object(id).parent)) {
                const Character character(document, session_->context().request(), id);
                for (const ObjectId joint : leadingJoints(character)) {
                    const BodySide side = character.anatomy.roles[jointPosedBy(document, character, joint)].side;
                    (*leading_)[joint] = std::array{theme::overridden, theme::axes[2], theme::axes[0]}.at(
                        static_cast<std::size_t>(side));
                }
            }
        }
    }
    return *leading_;
}

const PlacedObject* PoseTool::draggable(const Aim& aim) const {
    if (options_->tool != Tool::Pose || session_->mode().pose != Pose::Posed) {
        return nullptr;
    }
    // A wrist is not to be lost among its fingers. Of two that overlap, as feet do from the side, the nearer is taken.
    const PlacedObject* found = nullptr;
    float nearest = 8;
    for (const auto& [id, colour] : leading()) {
        const PlacedObject* own = session_->frame().find(id);
        const std::optional<Vec2> pixel = own && options_->shows(*own) && !session_->document().object(id).locked
                                              ? aim.view.project(own->pivot)
                                              : std::nullopt;
        const float gap = pixel ? (*pixel - aim.pixel()).norm() : HUGE_VALF;
        const bool isTied = found && std::abs(gap - nearest) < 2;
        if (isTied ? (own->pivot - found->pivot).dot(aim.view.camera().forward()) < 0 : gap < nearest) {
            found = own;
            nearest = gap;
        }
    }
    return found ? found : jointAt(*session_, *options_, aim);
}

std::optional<Drag> PoseTool::press(const Aim& aim) {
    const PlacedObject* joint = draggable(aim);
    if (!joint) {
        return std::nullopt;
    }
    const ObjectId id = joint->id;
    const Vec3 start = joint->pivot;
    session_->select({id});
    const auto tracker = std::make_shared<MotionTracker>(Gizmo{Tool::Move, start}, aim.view, Grip(), options_->snap);
    const BodyPosing posing{.mirrors = options_->posesBothSides, .scene = Shared(Frame(session_->frame()))};
    return editDrag(*session_, [=](const Pointer& pointer) {
        return DragJoint{posing, id, start + tracker->follow(pointer).shift};
    });
}

QString PoseTool::hover(const Aim& aim) {
    return draggable(aim) ? uiText("Drag: pose by this joint · Double-click: pin or unpin it") : "";
}

bool PoseTool::doubleClick(const Aim& aim) {
    const PlacedObject* joint = draggable(aim);
    if (joint) {
        const Feature& feature = *session_->document().object(joint->id).featureOf<Joint>();
        session_->perform(
            {SetValue{{{{joint->id, feature.id, "pinned"}}}, Value(!feature.settings.as<Joint>()->pinned)},
             translate("Pin or unpin")});
    }
    return joint != nullptr;
}

} // namespace inbetween
