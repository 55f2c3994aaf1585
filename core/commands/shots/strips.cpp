#include "core/commands/shots/strips.h"

#include "core/animation/tangents.h"
#include "core/commands/characters/character_selection.h"
#include "core/commands/subjects.h"
#include "core/edit/shots/motion_transfer.h"
#include "core/edit/shots/strips.h"

namespace inbetween {
namespace {

ClipId clipCalled(const Document& document, const std::string& name) {
    const auto named = std::ranges::find(document.clips, name, &Clip::name);
    return named == document.clips.end() ? throw Error("There is no clip named %1.", inQuotes(name)) : named->id;
}

/// A clip that moves just one character, or comes from a link, goes on that one's track.
ObjectId performerOfClip(const Document& document, const Clip& clip) {
    const ObjectId link = document.linkOf(clip.id);
    const ObjectId lead = leadOf(document, clip);
    if (!lead) {
        return link;
    }
    const std::unordered_map<ObjectId, RegionMask> own = membersOf(document, lead);
    std::unordered_map<ObjectId, RegionMask> others;
    for (const auto& [id, object] : document.objects) {
        if (!own.contains(id) && object.kind != ObjectKind::Layer) {
            others[id];
        }
    }
    return movesAny(document, clip, others) ? ObjectId() : lead;
}

struct CopyClipToCharacter {
    std::string name{};

    void run(Draft& draft) const {
        const ClipId clip = name.empty() ? draft.focus.clip : clipCalled(draft.document, name);
        const ObjectId character = rootJointOf(draft.document, draft.active());
        const ObjectId lead = leadOf(draft.document, draft.document.clip(clip));
        if (!lead || lead == character) {
            throw Error("Select a character other than the one that the clip moves.");
        }
        const MotionTransfer transfer(draft.document, lead, draft.document, character);
        draft.focus = {.objects = draft.focus.objects,
                       .clip = copyClipTo(draft.document, transfer, clip, character, draft.context.progress)};
    }
};

} // namespace

void PlaceClip::run(Draft& draft) const {
    const Document& document = draft.document;
    const Clip& played = document.clip(id ? id : clipCalled(document, name));
    ObjectId owner = performerOf(document, performer ? performer : draft.active());
    // The selection counts only where it plainly matters: a character, or something that the clip moves among others.
    if (!performer && owner && !(isCharacter(document, owner) && leadOf(document, played)) &&
        !document.linkOf(played.id)) {
        owner = {};
    } else if (!performer && owner && !isCharacter(document, owner)) {
        owner = movesAny(document, played, membersOf(document, owner)) ? owner : ObjectId();
    }
    appendStrip(draft.document, draft.context, played.id, owner ? owner : performerOfClip(document, played));
}

void ChangeStrip::run(Draft& draft) const {
    const std::size_t index = placeAmong(strip, draft.clip().strips.size());
    const ClipId clip = draft.focus.clip;
    Strip own = draft.clip().strips[index];
    const double seconds = draft.timeOf(amount);
    switch (action) {
    case Action::Move:
        own.start += seconds;
        [[fallthrough]];
    case Action::Stretch:
        own.end += seconds;
        break;
    case Action::Trim:
        own = trimmed(own, std::min(seconds, own.end - own.start - draft.timeOf(1)));
        break;
    case Action::Fade:
        own.fade = std::max(seconds, 0.0);
        break;
    case Action::Speed:
        own = atSpeed(own, std::clamp<double>(amount, 1 / Strip::fastest, Strip::fastest));
        break;
    case Action::ToggleTravel:
        own.travels = !own.travels;
        break;
    case Action::Reverse:
        own = reversed(own);
        break;
    case Action::Loop:
        loopStrip(draft.document, clip, index);
        return;
    case Action::Split:
        splitStrip(draft.document, clip, index, draft.context.time);
        return;
    case Action::Match:
        matchStrip(draft.document, clip, index);
        return;
    case Action::Remove:
        setStrip(draft.document, clip, index, std::nullopt);
        return;
    }
    setStrip(draft.document, clip, index, own);
}

void MaskStrip::run(Draft& draft) const {
    Strip& own = draft.clip().strips[placeAmong(strip, draft.clip().strips.size())];
    if (!isCharacter(draft.document, own.performer)) {
        throw Error("Only a character's strip can be limited to parts of the body.");
    }
    if (part <= Part::Tail) {
        own.mask ^= maskOf(static_cast<BodyRegion>(part));
    } else if (part == Part::UpperBody) {
        own.mask = allRegions & ~legRegions & ~maskOf(BodyRegion::Tail);
    } else {
        own.mask = part == Part::Legs ? legRegions : 0;
    }
}

void WarpStrip::run(Draft& draft) const {
    Strip& own = draft.clip().strips[placeAmong(strip, draft.clip().strips.size())];
    Curve shaped = evenWarp(own);
    for (Key& key : shaped.keys) {
        const bool isSlow =
            shape == Shape::SlowInAndOut || shape == (&key == &shaped.keys.front() ? Shape::SlowOut : Shape::SlowIn);
        key.tangents = isSlow ? Tangents::Flat : key.tangents;
    }
    refreshTangents(shaped);
    const Shared<Curve> chosen = shape == Shape::None ? Shared<Curve>() : Shared(shaped);
    own.warp = curve ? curve : chosen;
}

void BakeStrips::run(Draft& draft) const {
    const std::vector<Strip>& strips = draft.clip().strips;
    bakeStrips(draft.document, draft.context,
               strip < 0 ? std::nullopt : std::optional(strips[placeAmong(strip, strips.size())].performer));
}

void addStripCommands(TableBuilder& table) {
    table.addTool({"strip.add", "Place clip", "Plays another clip in this one, after the last strip of its track."},
                  PlaceClip(),
                  {nameProperty<&PlaceClip::name>(),
                   property<&PlaceClip::performer>("on", "On",
                                                   "Any part of what it is to move; the selected character by default")
                       .unlisted()});
    using enum ChangeStrip::Action;
    const auto add = [&](const char* key, const char* label, const char* description, ChangeStrip defaults,
                         const std::optional<Property>& amount = {}) {
        std::vector<Property> arguments{placeProperty<&ChangeStrip::strip>("strip", "Strip")};
        arguments.insert(arguments.end(), amount ? 1 : 0, amount.value_or(arguments.front()));
        table.addTool({std::string("strip.") + key, label, description}, defaults, std::move(arguments));
    };
    const Property by = framesProperty<&ChangeStrip::amount>("by", "By", "How much later it lies");
    add("move", "Move strip", "Moves a strip in time.", {Move}, by);
    add("stretch", "Loop or shorten strip", "Moves a strip's end.", {Stretch}, by);
    add("trim", "Trim strip", "Moves a strip's start, and leaves its motion where it is.", {Trim}, by);
    add("fade", "Fade strip", "Sets how long a masked strip takes to come and to go.", {Fade, 0, 5},
        framesProperty<&ChangeStrip::amount>("frames", "Frames", "Of each fade").atLeast(0));
    add("speed", "Change strip's speed", "Plays a strip faster or slower, from the same start.", {Speed, 0, 1},
        property<&ChangeStrip::amount>("speed", "Speed", "1 is as the clip was made").between(0.01F, 100));
    add("loop", "Loop once more", "Makes a strip one loop longer.", {Loop});
    add("travel", "Keep travelling", "Makes a strip go on from the place that was reached, or not.", {ToggleTravel});
    add("reverse", "Reverse strip", "Plays a strip backward.", {Reverse});
    add("split", "Split strip", "Cuts a strip in two at the playhead.", {Split});
    add("match", "Match feet", "Moves a strip to where its feet are in step with the one before.", {Match});
    add("remove", "Remove strip", "Takes a strip out of the clip.", {Remove});
    table.addTool(
        {"strip.mask", "Mask strip", "Limits a strip to parts of the body, over the other strips."}, MaskStrip(),
        {placeProperty<&MaskStrip::strip>("strip", "Strip"),
         property<&MaskStrip::part>("part", "Part", "One region is turned on or off; the last three replace the mask")
             .oneOf({{"trunk", "Trunk"},
                     {"head", "Head"},
                     {"leftArm", "Left arm"},
                     {"rightArm", "Right arm"},
                     {"leftFingers", "Left fingers"},
                     {"rightFingers", "Right fingers"},
                     {"leftLeg", "Left leg"},
                     {"rightLeg", "Right leg"},
                     {"tail", "Tail"},
                     {"upperBody", "Upper body"},
                     {"legs", "Both legs"},
                     {"whole", "Whole body"}})});
    table.addTool({"strip.warp", "Warp strip", "Changes the pace within a strip."}, WarpStrip(),
                  {placeProperty<&WarpStrip::strip>("strip", "Strip"),
                   property<&WarpStrip::shape>("shape", "Shape", "Of its time warp")
                       .oneOf({{"none", "None"},
                               {"even", "Even"},
                               {"slowIn", "Slow to a stop"},
                               {"slowOut", "Start slowly"},
                               {"both", "Slow at both ends"}})
                       .unlisted()});
    const Requirement any{translatable("The clip has no strips."),
                          [](const Draft& draft, const SceneIndex&) { return !draft.clip().strips.empty(); }};
    table.add(
        {"clip.bakeStrips", "Turn strips into keys", "Keys the clip as its strips play, and removes them.", any},
        BakeStrips(),
        {property<&BakeStrips::strip>("strip", "Strip", "One of the only track to bake, counted from 0; -1 for all")
             .atLeast(-1)
             .unlisted()});
    table.add({"clip.copyToCharacter", "Copy clip to the selected character",
               "Adds a clip in which it does the same, part for part.", needs::character},
              CopyClipToCharacter(),
              {property<&CopyClipToCharacter::name>("name", "Name", "Of the clip; the one being worked in by default")
                   .unlisted()});
}

} // namespace inbetween
