#include "core/commands/motion/motion.h"
#include "core/commands/motion/tool_arguments.h"
#include "core/commands/subjects.h"
#include "core/edit/drivers.h"
#include "core/edit/motion/unbaking.h"
#include "core/edit/objects/constraints.h"
#include "core/edit/rig/feet.h"
#include "core/features/rig/motion_aids.h"
#include "core/motion/filters.h"
#include "core/motion/route.h"

namespace inbetween {
namespace {

struct Unbake : MotionTool {
    float tolerance = 0.01F;

    void run(Draft& draft) const {
        const Take take = takeIn(draft);
        chooseLayer(draft, "Unbaked", LayerMode::Override);
        const UnbakeReport report = unbake(draft.document, draft.context, take, tolerance);
        draft.notice =
            translate("%1 of %2 frames keep a pose. Joints stray %3 mm at most, and what is planted slides %4 mm.",
                      report.poses, take.range.count(), inMillimetres(report.error), inMillimetres(report.slide));
    }
};

struct RemoveJitter : MotionTool {
    float cutoff = 6;

    void run(Draft& draft) const {
        const Take take = takeIn(draft);
        BodyMotion motion = take.motion;
        // The filter halves a wave of this frequency.
        const float width = std::min(1.83F / (2 * pi * cutoff * take.step), 200.0F);
        changeSignals(take.body, motion, [width](std::span<Vec4> signal, float) { smoothSignal(signal, width); });
        // Smoothing the joints would move the feet, so each follows its own path, smoothed in the world.
        LimbGoals goals = legGoalsOf(take.body, motion);
        for (std::size_t limb = 0; limb < goals.size(); ++limb) {
            std::vector<Vec4> places;
            std::ranges::transform(take.motion, std::back_inserter(places), [&](const BodyPose& pose) -> Vec4 {
                return pose[take.body.anatomy.limbs[limb].end].place.homogeneous();
            });
            smoothSignal(places, width);
            for (std::size_t frame = 0; frame < goals[limb].size(); ++frame) {
                goals[limb][frame].place = places[frame].head<3>();
            }
        }
        reachGoals(take.body, motion, goals, footEaseFrames(draft.document.rate));
        apply(draft, take, std::move(motion), "Jitter");
    }
};

struct RemoveSpikes : MotionTool {
    float least = 0.01F;

    void run(Draft& draft) const {
        const Take take = takeIn(draft);
        BodyMotion motion = take.motion;
        std::atomic<std::size_t> count = 0;
        // A quaternion changes by half the angle.
        changeSignals(take.body, motion, [&](std::span<Vec4> signal, float lever) {
            count += removeSpikes(signal, lever > 0 ? least / (2 * lever) : least);
        });
        if (count > 0) {
            apply(draft, take, std::move(motion), "Spikes");
        }
        draft.notice = translateCount("%1 value stood out, and was bridged.", "%1 values stood out, and were bridged.",
                                      count.load());
    }
};

struct MakeLoop : MotionTool {
    void run(Draft& draft) const {
        const Take take = takeIn(draft);
        if (take.range.count() < 5) {
            throw Error("A loop takes five frames or more.");
        }
        const int ease = footEaseFrames(draft.document.rate);
        BodyMotion motion = take.motion;
        changeSignals(take.body, motion, [&](std::span<Vec4> signal, float lever) {
            const Vec3 travel = levelled((signal.back() - signal.front()).head<3>());
            Vec4 stride = Vec4::Zero();
            stride.head<3>() = lever == 0 && travel.norm() > 0.25F * take.body.legLength() ? travel : Vec3::Zero();
            // A whole turn ends on the other quaternion of the same rotation.
            closeLoop(signal, lever > 0 && signal.back().dot(signal.front()) < 0 ? Vec4(-2 * signal.front()) : stride,
                      2 * static_cast<std::size_t>(ease));
        });
        const BodyMotion closed = motion;
        replant(take.body, motion, take.motion, take.contacts(draft.document, draft.context.step(1, 4)), ease);
        motion.front() = closed.front();
        motion.back() = closed.back();
        apply(draft, take, std::move(motion), "Loop");
        draft.notice = translate("Frame %1 now repeats frame %2.", take.range.last, take.range.first);
    }
};

struct ChangeTravel : MotionTool {
    bool action = false; ///< Whether it is to travel.

    void run(Draft& draft) const {
        const Take take = takeIn(draft);
        const Vec3 travel =
            levelled(take.motion.back()[take.body.base].place - take.motion.front()[take.body.base].place);
        const Vec3 step = action ? take.belt() : Vec3(travel / static_cast<float>(take.range.count() - 1));
        if (step.norm() < 1e-2F * take.step * take.body.legLength()) {
            throw action
                ? Error("No foot slides steadily along the ground in this range, as it would in a walk on the spot.")
                : Error("The character does not travel in this range.");
        }
        BodyMotion motion = take.motion;
        addTravel(take.body, motion, -step);
        apply(draft, take, std::move(motion), action ? "Travel" : "In place");
        draft.notice =
            translate("Its speed over the ground is %1 m/s.", std::round(100 * step.norm() / take.step) / 100);
    }
};

void forgetContacts(Draft& draft) {
    for (const ObjectId joint : characterOf(draft).joints) {
        if (const Feature* feature = draft.document.object(joint).featureOf<Planted>()) {
            forgetInClip(draft.document, draft.context.clip, {joint, feature->id, "planted"});
        }
    }
}

} // namespace

void SetContact::run(Draft& draft) const {
    const ObjectId part = givenOrActiveSpatial(draft, object);
    const Character character(draft.document, draft.request(), part);
    const std::optional<std::size_t> limb =
        Body(character.shape, character.anatomy).limbOver(jointPosedBy(draft.document, character, part));
    if (!limb) {
        throw Error("Select a hand or a foot.");
    }
    const int start = draft.clip().range.first;
    std::vector<Contact> contacts = trackLimbs(draft.document, draft.context, character)[*limb].contacts;
    const auto change = [&](FrameRange range, bool isDown) {
        const auto first = static_cast<std::size_t>(std::max(range.first - start, 0));
        const auto last = static_cast<std::size_t>(std::max(range.last - start, 0));
        std::vector<Contact> kept(isDown ? 1 : 0, Contact{first, last});
        for (const Contact& own : contacts) {
            kept.insert(kept.end(), own.first < first ? 1 : 0, Contact{own.first, std::min(own.last, first - 1)});
            kept.insert(kept.end(), own.last > last ? 1 : 0, Contact{std::max(own.first, last + 1), own.last});
        }
        contacts = std::move(kept);
    };
    if (replaced) {
        change(*replaced, false);
    }
    change(rangeIn(draft), planted);
    keyContacts(draft.document, draft.context, character.joints[character.anatomy.limbs[*limb].end], contacts);
}

void addCleanUpCommands(TableBuilder& table) {
    const Requirement& posed = needs::posedCharacter;
    table.add(
        {"motion.unbake", "Unbake", "Keeps a few whole poses of dense motion, and holds its contacts.", posed, "key"},
        Unbake(),
        withRange<Unbake>(
            {lengthProperty<&Unbake::tolerance>("tolerance", "Tolerance", "No joint moves further than this")
                 .between(1e-4F, 10),
             layerProperty<Unbake>()}));
    table.add({"motion.smooth", "Remove jitter", "Takes out the shaking that is quicker than the motion.", posed},
              RemoveJitter(),
              withRange<RemoveJitter>(withStrength<RemoveJitter>(
                  {property<&RemoveJitter::cutoff>("cutoff", "Cut-off", "Shakes in a second. Quicker ones go")
                       .in(Unit::PerSecond)
                       .between(0.5F, 30)})));
    table.add({"motion.despike", "Remove spikes", "Bridges the frames on which a joint leaps out and back.", posed},
              RemoveSpikes(),
              withRange<RemoveSpikes>(withStrength<RemoveSpikes>(
                  {lengthProperty<&RemoveSpikes::least>("least", "Least", "Smaller leaps stay").between(1e-4F, 10)})));
    table.add(
        {"motion.loop", "Make the range loop", "Makes its last frame repeat its first, at the same speed.", posed},
        MakeLoop(), withRange<MakeLoop>(withStrength<MakeLoop>({})));
    table.add({"motion.inPlace", "Keep in place", "Takes the steady travel out, so that it walks on the spot.", posed},
              ChangeTravel(), withRange<ChangeTravel>(withStrength<ChangeTravel>({})));
    table.add({"motion.travel", "Make it travel", "Moves a walk on the spot along, as fast as its feet push.", posed},
              ChangeTravel{.action = true}, withRange<ChangeTravel>(withStrength<ChangeTravel>({})));
    table.addTool(
        {"feet.setContact", "Change contact", "Says that a hand or a foot is planted over a range, or that it is not.",
         posed},
        SetContact(),
        withRange<SetContact>({objectProperty<&SetContact::object>(),
                               property<&SetContact::planted>("planted", "Planted", "Whether it bears on something")}));
    table.add(
        {"feet.findContacts", "Find the contacts afresh", "Forgets the contacts that were edited in this clip.", posed},
        forgetContacts);
}

} // namespace inbetween
