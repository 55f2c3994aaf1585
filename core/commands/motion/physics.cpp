#include "core/commands/motion/motion_tool.h"
#include "core/commands/motion/tool_arguments.h"
#include "core/commands/subjects.h"
#include "core/edit/dynamics/physical_keys.h"
#include "core/edit/keys/keys.h"
#include "core/edit/motion/body_posing.h"
#include "core/edit/motion/ragdolls.h"
#include "core/motion/balance.h"
#include "core/motion/flight.h"
#include "core/motion/line_of_action.h"
#include "core/motion/overlap.h"

namespace inbetween {
namespace {

/// Makes some frames of a character's keys last longer or shorter, and moves its later keys along.
void retimeFlight(Draft& draft, const Character& character, FrameRange flight, int frames) {
    const double start = draft.timeOf(flight.first);
    const double end = draft.timeOf(flight.last);
    const int more = frames - (flight.last - flight.first);
    ObjectIds objects = character.posedParts();
    objects.insert(objects.end(), character.joints.begin(), character.joints.end());
    for (const ObjectId layer : draft.clip().layerIds()) {
        const EditContext context{.clip = draft.context.clip, .layer = layer};
        const auto keysBetween = [&](double from, double to) {
            KeySelection keys = allKeys(layerOf(draft.document, context), objects);
            for (auto& [channel, times] : keys) {
                std::ranges::for_each(times, [&](Buffer<double>& own) {
                    own = sharedTimes(
                        {std::ranges::lower_bound(own, from), std::ranges::upper_bound(own, std::max(from, to))});
                });
            }
            std::erase_if(keys, [](const auto& entry) { return anyComponent(entry.second).empty(); });
            return keys;
        };
        const KeySelection inner = keysBetween(start + sameTime, end - sameTime);
        const KeySelection later = keysBetween(end - sameTime, HUGE_VAL);
        const bool areFew = std::ranges::all_of(
            inner, [&](const auto& entry) { return 4 * std::ssize(anyComponent(entry.second)) <= frames; });
        const Retiming stretch{.scale = draft.timeOf(frames) / (end - start),
                               .pivot = start,
                               .snap = areFew ? std::optional(draft.document.rate) : std::nullopt};
        // Whichever makes room for the other goes first.
        for (const bool isInner : {more < 0, more >= 0}) {
            retimeKeys(draft.document, context, isInner ? inner : later,
                       isInner ? stretch : Retiming{.shift = draft.timeOf(more)});
        }
    }
    draft.clip().range.last = std::min(draft.clip().range.last + more, FrameRange::limit);
}

struct CorrectFlights : MotionTool {
    bool retimes = false;

    void run(Draft& draft) const {
        Take take = takeIn(draft);
        const Vec3 gravity = gravityAt(draft.document, draft.request());
        std::vector<FrameRun> flights =
            hasRange() ? std::vector<FrameRun>{{0, take.motion.size() - 1}}
                       : findFlights(take.body, take.motion, take.ground(draft.document, draft.context), take.step);
        if (flights.empty()) {
            throw Error(
                "The character never takes off and lands in this range. Give the first and last frames of a flight.");
        }
        const Warnings timing =
            retimes ? retime(draft, take, flights, gravity) : describeTiming(take, flights, gravity);
        BodyMotion motion = take.motion;
        float left = 0;
        for (const auto& [first, last] : flights) {
            left = std::max(
                left, makeFlight(take.body, std::span(motion).subspan(first, last - first + 1), take.step, gravity));
        }
        // Each flight is keyed by itself, so the keys between them stay as they are.
        chooseLayer(draft, "Physics");
        const MotionTool mixer{.strength = strength};
        Take part = take;
        for (const auto& [first, last] : flights) {
            const auto within = [&](const BodyMotion& all) {
                return BodyMotion(all.begin() + static_cast<std::ptrdiff_t>(first),
                                  all.begin() + static_cast<std::ptrdiff_t>(last + 1));
            };
            part.range = {take.range.first + static_cast<int>(first), take.range.first + static_cast<int>(last)};
            part.motion = within(take.motion);
            mixer.apply(draft, part, within(motion), {});
        }
        draft.tell(timing);
        if (left > radians(2)) {
            draft.tell(
                {translate("No free turn reaches the landing pose. This is the nearest, and is helped round by %1°.",
                           std::round(degrees(left)))});
        }
    }

private:
    static std::optional<int> framesForHeight(const Take& take, const FrameRun& flight, const Vec3& gravity) {
        const std::optional<float> seconds = secondsForHeight(
            take.body, std::span(take.motion).subspan(flight.first, flight.last - flight.first + 1), gravity);
        return seconds ? std::optional(static_cast<int>(std::clamp(std::round(*seconds / take.step), 2.0F, 1e4F)))
                       : std::nullopt;
    }

    static Warnings describeTiming(const Take& take, std::span<const FrameRun> flights, const Vec3& gravity) {
        Warnings told;
        for (const FrameRun& flight : flights.first(std::min<std::size_t>(flights.size(), 2))) {
            const int first = take.range.first + static_cast<int>(flight.first);
            const int last = take.range.first + static_cast<int>(flight.last);
            const std::optional<int> frames = framesForHeight(take, flight, gravity);
            told.push_back(
                frames ? translate("The flight from %1 to %2 has %3 frames, and the height that it had takes %4.",
                                   first, last, last - first, *frames)
                       : translate("The flight from %1 to %2 now rises as far as its %3 frames take it.", first, last,
                                   last - first));
        }
        if (flights.size() > 2) {
            told.push_back(translate("There are %1 flights in all.", flights.size()));
        }
        return told;
    }

    static Warnings retime(Draft& draft, Take& take, std::vector<FrameRun>& flights, const Vec3& gravity) {
        int added = 0;
        for (FrameRun& flight : flights) {
            const auto length = static_cast<int>(flight.last - flight.first);
            const int frames = framesForHeight(take, flight, gravity).value_or(length);
            flight.first += added;
            const int first = take.range.first + static_cast<int>(flight.first);
            retimeFlight(draft, take.character, {first, first + length}, frames);
            flight.last = flight.first + frames;
            added += frames - length;
        }
        take =
            Take(draft.document, draft.context.step(1, 4), take.character, {take.range.first, take.range.last + added});
        return {flights.size() == 1
                    ? translate("The flight now has the %1 frames that its height takes.",
                                flights.front().last - flights.front().first)
                    : translate("The %1 flights now have the frames that their heights take.", flights.size())};
    }
};

struct CorrectBalance : MotionTool {
    void run(Draft& draft) const {
        const Take take = takeIn(draft);
        BodyMotion motion = take.motion;
        const float gravity = std::max(gravityAt(draft.document, draft.request()).norm(), 0.1F);
        const float shift =
            balanceMotion(take.body, motion, take.ground(draft.document, draft.context), take.step, gravity);
        apply(draft, take, std::move(motion), "Balance");
        draft.notice = translate("The body moves over its feet by %1 mm at most.", inMillimetres(strength * shift));
    }
};

/// From each selected part to the end of its limb, its tail or the head. With none but the body, all arms, tails and
/// heads.
std::set<JointLine> linesToOverlap(const Draft& draft, const Take& take) {
    const Anatomy& anatomy = take.body.anatomy;
    std::set<std::size_t> chosen;
    for (const ObjectId id : draft.spatialSelection()) {
        const std::size_t joint = jointPosedBy(draft.document, take.character, id);
        const auto* control = draft.document.object(id).find<RigControl>();
        const std::optional<std::size_t> limb = take.body.limbOver(joint);
        chosen.insert(control && control->duty == ControlDuty::Ik && limb ? anatomy.limbs[*limb].top : joint);
    }
    std::erase_if(chosen, [&](std::size_t joint) { return take.body.carries(joint, anatomy.hips); });
    for (std::size_t joint = 0, given = chosen.size(); given == 0 && joint < anatomy.roles.size(); ++joint) {
        const auto limb = std::ranges::find(anatomy.limbs, joint, &Limb::top);
        const BodyPart part = anatomy.roles[joint].part;
        if (limb != anatomy.limbs.end() ? !limb->isLeg
                                        : part == BodyPart::Neck || part == BodyPart::Head || part == BodyPart::Tail) {
            chosen.insert(joint);
        }
    }
    std::set<JointLine> lines;
    std::set<std::size_t> taken;
    for (const std::size_t joint : chosen) {
        JointLine line = actionLineOf(take.body, joint);
        line.erase(line.begin(), std::ranges::find(line, joint));
        line = line.empty() ? Branches(take.character.shape).lineFrom(joint) : line;
        if (!taken.contains(joint)) {
            taken.insert(line.begin(), line.end());
            lines.insert(std::move(line));
        }
    }
    return lines;
}

struct AddOverlap : MotionTool, OverlapSettings {
    void run(Draft& draft) const {
        const Take take = takeIn(draft);
        const std::set<JointLine> lines = linesToOverlap(draft, take);
        if (lines.empty()) {
            throw Error("Select the parts that are to lag, such as an arm or a tail.");
        }
        BodyMotion motion = take.motion;
        std::ranges::for_each(lines,
                              [&](const JointLine& line) { addOverlap(take.body, motion, line, *this, take.step); });
        apply(draft, take, std::move(motion), "Overlap");
    }
};

struct MakeRagdoll {
    float strength = 0.15F;

    void run(Draft& draft) const {
        draft.focus.objects = {addRagdoll(draft.document, draft.context, characterOf(draft), strength)};
        draft.choose({});
        draft.notice = translate("It comes loose at this frame. Its Strength can be keyed in the inspector.");
    }
};

struct BlendRagdollBack {
    int frames = 18;

    void run(Draft& draft) const { blendRagdollBack(draft.document, draft.context, characterOf(draft), frames); }
};

} // namespace

void addMotionPhysicsCommands(TableBuilder& table) {
    const Requirement& posed = needs::posedCharacter;
    table.add({"motion.physics", "Correct flights",
               "Makes each jump fall freely and keep its spin. With a range given, that is the flight.", posed,
               "trail"},
              CorrectFlights(),
              withRange<CorrectFlights>(withStrength<CorrectFlights>({property<&CorrectFlights::retimes>(
                  "retime", "Keep the height",
                  "Whether the flight gets the frames that its height takes, and later keys move along")})));
    table.add({"motion.balance", "Correct balance", "Shifts the body over its feet wherever it would fall over.", posed,
               "balance"},
              CorrectBalance(), withRange<CorrectBalance>(withStrength<CorrectBalance>({})));
    table.add({"motion.overlap", "Overlap and settle",
               "Lets the selected parts, or the arms, head and tail, lag and swing past.", posed},
              AddOverlap(),
              withRange<AddOverlap>(withStrength<AddOverlap>(
                  {property<&OverlapSettings::frequency, AddOverlap>("springiness", "Springiness",
                                                                     "Swings of one bone in a second")
                       .between(0.3F, 12),
                   property<&OverlapSettings::damping, AddOverlap>("damping", "Damping",
                                                                   "At 1 a bone returns without swinging past")
                       .between(0.05F, 2)})));
    table.add({"ragdoll.add", "Ragdoll from here",
               "Lets the character fall and collide from the playhead on, while its muscles follow its keys.", posed,
               "character"},
              MakeRagdoll(),
              {property<&MakeRagdoll::strength>("strength", "Strength", "At 0 it is limp").between(0, 1)});
    table.add(
        {"ragdoll.blendBack", "Blend the ragdoll back from here", "Keys it to fade back to its animation.", posed},
        BlendRagdollBack(),
        {property<&BlendRagdollBack::frames>("frames", "Frames", "How long that takes").between(1, 1000)});
    table.add({"ragdoll.remove", "Remove the ragdoll", "Leaves the character to its keys.", posed},
              [](Draft& draft) { removeRagdoll(draft.document, characterOf(draft)); });
}

} // namespace inbetween
