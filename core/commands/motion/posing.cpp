#include "core/commands/motion/motion.h"
#include "core/commands/motion/tool_arguments.h"
#include "core/commands/subjects.h"
#include "core/document/working_state.h"
#include "core/edit/keys/splicing.h"
#include "core/edit/motion/temporary_controls.h"
#include "core/edit/motion/trail_editing.h"
#include "core/edit/rig/reaching.h"
#include "core/evaluate/blending.h"
#include "core/features/rig/motion_aids.h"

namespace inbetween {
namespace {

void tellOfMiss(Draft& draft, float miss, float least) {
    if (miss > least) {
        draft.notice =
            translate("That is %1 mm out of reach, so this is the nearest it gets.", std::round(1000 * miss));
    }
}

struct AddTemporaryControl : MotionTool {
    TemporaryKind action = TemporaryKind::Control;

    void run(Draft& draft) const {
        draft.focus.objects = {addTemporaryControl(draft.document, draft.context, givenOrActiveSpatial(draft, {}),
                                                   rangeIn(draft), action)};
        draft.choose({});
        draft.notice = action == TemporaryKind::Pivot
                           ? translate("Place its pivot with the Pivot tool, and animate it. Then bake it back.")
                           : translate("Animate it in the world, and then bake it back.");
    }
};

/// Spreads the changes that have no key over the frames around.
struct FadeChange : MotionTool {
    int frames = 6;

    void run(Draft& draft) const {
        const Document keyed = withKeysAlone(draft.document);
        const int now = keyed.rate.nearestFrame(draft.context.time);
        const FrameRange range{now - frames, now + frames};
        const std::map<Channel, Vec4> changes = draft.document.overrides.values;
        chooseLayer(draft, "Faded change");
        for (const auto& [channel, changed] : changes) {
            const Property* property = keyed.findProperty(channel);
            if (!property || property->is<bool>() || property->stepwise) {
                continue;
            }
            const Vec4 was = playedNumbers(keyed, draft.request(), channel);
            std::vector<Vec4> values;
            values.reserve(range.count());
            for (int frame = range.first; frame <= range.last; ++frame) {
                const Vec4 own = playedNumbers(keyed, draft.request().at(draft.timeOf(frame)), channel);
                const Vec4 whole = property->is<Quat>()
                                       ? (unitQuat(changed) * unitQuat(was).conjugate() * unitQuat(own)).coeffs()
                                       : Vec4(own + changed - was);
                values.push_back(mixNumbers(
                    *property, own, whole,
                    strength * fadeOut(static_cast<float>(std::abs(frame - now)) / static_cast<float>(frames))));
            }
            editKeysAlone(draft.document,
                          [&] { keyFitted(draft.document, draft.context, channel, range, values, 1e-4F); });
            draft.document.overrides.values.erase(channel);
        }
        draft.document.overrides = draft.document.overrides.values.empty() ? Overrides() : draft.document.overrides;
    }
};

template <class T>
std::vector<Property> withHolding(std::vector<Property> own) {
    own.insert(
        own.end(),
        {property<&BodyPosing::plants, T>("plant", "Plant the feet", "Whether feet that are on the ground stay there"),
         property<&BodyPosing::balances, T>("balance", "Keep balance", "Whether the weight stays over them")});
    return own;
}

void addTemporaryControlCommands(TableBuilder& table) {
    table.add({"temporary.control", "Temporary control",
               "Adds a control that has the selected object's motion as keys in the world.", needs::object},
              AddTemporaryControl(), withRange<AddTemporaryControl>({}));
    table.add({"temporary.pivot", "Temporary pivot",
               "Adds a control that turns the selected object about any point, on top of its motion.", needs::object},
              AddTemporaryControl{.action = TemporaryKind::Pivot}, withRange<AddTemporaryControl>({}));
    table.add({"temporary.bake", "Bake the temporary control back", "Keys its object as it now moves, and removes it.",
               needs::object},
              [](Draft& draft) {
                  const ObjectIds baked = bakeTemporaryControls(draft.document, draft.context, draft.focus.objects);
                  draft.focus.objects = baked.empty() ? throw Error("Select a temporary control or pivot.") : baked;
                  draft.choose({});
              });
}

} // namespace

void DragJoint::run(Draft& draft) const {
    const ObjectId joint = givenOrActive(draft, object);
    if (draft.document.object(joint).kind != ObjectKind::Joint) {
        throw Error(needs::joint.reason);
    }
    EditContext context = draft.context.at(keyTime.value_or(draft.context.time));
    context.autoKey = context.autoKey || keyTime;
    if (const Character character(draft.document, context.request(), joint); posesWholeBody(character, joint)) {
        tellOfMiss(draft, dragBody(draft.document, context, joint, position, *this), 0.005F * character.anatomy.size);
    } else {
        dragJoint(draft.document, context, joint, position);
    }
}

void CarryBody::run(Draft& draft) const {
    carryBody(draft.document, draft.context, characterOf(draft), shift, angle, *this);
}

void DrawLineOfAction::run(Draft& draft) const {
    Polyline points;
    std::ranges::transform(stroke, std::back_inserter(points),
                           [](const Element& point) -> Vec3d { return point.value.cast<double>(); });
    if (points.size() < 2 || !(distancesAlong(points).back() > 1e-6) || normal.isZero(1e-9F)) {
        throw Error("Draw a longer line.");
    }
    poseAlongStroke(draft.document, draft.context, draft.active(), points, normal.normalized(), *this);
}

void DragTrail::run(Draft& draft) const {
    tellOfMiss(draft,
               dragTrail(draft.document, draft.context.at(time.value_or(draft.context.time)),
                         givenOrActiveSpatial(draft, object), position),
               1e-3F);
}

void addBodyPosingCommands(TableBuilder& table) {
    const Requirement& posed = needs::posedCharacter;
    table.addTool(
        {"pose.drag", "Drag pose",
         "Takes a joint toward a place. The body follows, and what is planted or pinned stays."},
        DragJoint(),
        withHolding<DragJoint>({objectProperty<&DragJoint::object>(),
                                lengthProperty<&DragJoint::position>("position", "Position", "In the world"),
                                property<&BodyPosing::mirrors, DragJoint>(
                                    "mirror", "Both sides", "Whether the other hand or foot does the same")}));
    table.addTool(
        {"pose.carry", "Carry the body", "Moves and tips the whole character, with its feet.", posed}, CarryBody(),
        {lengthProperty<&CarryBody::shift>("shift", "Shift", "In the world"),
         property<&CarryBody::angle>("angle", "Somersault", "How far it tips forward, about its centre of mass")
             .in(Unit::Radians)});
    table.addTool(
        {"pose.line", "Line of action", "Gives the spine, or the selected limb or tail, the shape of a stroke.", posed},
        DrawLineOfAction(),
        withHolding<DrawLineOfAction>(
            {property<&DrawLineOfAction::stroke>("stroke", "Stroke", "Its points, in the world").unlisted(),
             property<&DrawLineOfAction::normal>("normal", "Normal", "The direction that it is seen along")
                 .unlisted()}));
    table.addTool(
        {"trail.drag", "Drag trail", "Bends an object's trail through a place at the playhead, and adds no key."},
        DragTrail(),
        {objectProperty<&DragTrail::object>(),
         lengthProperty<&DragTrail::position>("position", "Position", "In the world")});
    const Requirement changed{translatable("Change something that has keys first, with Auto-key off."),
                              [](const Draft& draft, const SceneIndex&) {
                                  return !draft.document.overrides.values.empty() &&
                                         draft.document.overrides.holdAt(draft.context.clip, draft.context.time);
                              }};
    table.add({"motion.fade", "Fade the change over its neighbours",
               "Keys the changes that have no key, fading out on either side.", changed},
              FadeChange(),
              withStrength<FadeChange>(
                  {property<&FadeChange::frames>("frames", "Frames", "How far it reaches each way").between(1, 1000)}));
    addTemporaryControlCommands(table);
}

} // namespace inbetween
