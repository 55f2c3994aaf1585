#include "core/commands/keys.h"

#include "core/commands/subjects.h"
#include "core/edit/keys/key_copying.h"
#include "core/edit/keys/keys.h"
#include "core/edit/keys/rotation.h"
#include "core/edit/keys/timing.h"
#include "core/edit/rig/character.h"
#include "core/edit/shots/motion_transfer.h"
#include "core/edit/values.h"
#include "core/features/scene/sketch.h"

#include <ranges>

namespace inbetween {
namespace {

std::vector<Channel> channelsOrSelected(const Draft& draft, const ListedChannels& listed) {
    if (listed) {
        return *listed;
    }
    std::vector<Channel> channels;
    for (const auto& [id, tracks] : layerOf(draft.document, draft.context).tracks) {
        if (draft.focus.objects.empty() || std::ranges::count(draft.focus.objects, id) > 0) {
            std::ranges::copy(std::views::keys(tracks), std::back_inserter(channels));
        }
    }
    return channels;
}

KeySelection keysBetween(const Draft& draft, const ListedChannels& listed, double from, double to) {
    KeySelection keys;
    for (const Channel& channel : channelsOrSelected(draft, listed)) {
        const Track* track = layerOf(draft.document, draft.context).find(channel);
        for (int component = 0; track && component < track->shownComponents(); ++component) {
            chooseBetween(keys, channel, *track, component, from, to);
        }
    }
    return keys;
}

void reshapeKeys(Draft& draft, const Retiming& retiming, const ValueChanges& values) {
    const auto changeFor = [&](const Channel& channel, int component) {
        const auto found = values.find(channel);
        return found == values.end() ? ValueChange() : found->second.at(component);
    };
    draft.choose(values.empty() ? retimeKeys(draft.document, draft.context, draft.keys(), retiming)
                                : changeValues(draft.document, draft.context, draft.keys(), changeFor, retiming));
}

void keySelection(Draft& draft) {
    if (!draft.focus.points.empty()) {
        keyPoints(draft.document, draft.context, draft.focus.points);
        return;
    }
    keyObjects(draft.document, draft.context, draft.focus.objects);
    // A control's section shows its chain's blend, which belongs to a joint.
    for (const IkChain& chain : chainsAmong(draft.document, draft.focus.objects)) {
        if (keyStateOf(draft.document, draft.context, chain.channel("blend")) == KeyState::Changed) {
            keyCurrent(draft.document, draft.context, chain.channel("blend"));
        }
    }
}

void addKeyClipboardCommands(TableBuilder& table) {
    table.addTool({"keys.copy", "Copy", "Copies the selected keys.", needs::keys}, [](Draft& draft) {
        draft.clipboard.objects = {};
        draft.clipboard.keys = Shared(copyKeys(draft.document, draft.context, draft.keys()));
        draft.notice = translateCount("Copied %1 key", "Copied %1 keys", countKeys(draft.keys()));
    });
    table.addTool({"keys.paste",
                   "Paste",
                   "Pastes keys at the playhead, onto the selected objects or another character.",
                   {translatable("Copy keys first."),
                    [](const Draft& draft, const SceneIndex&) { return bool(draft.clipboard.keys); }}},
                  [](Draft& draft) {
                      const CopiedKeys& copied = *draft.clipboard.keys;
                      const std::optional<CopiedKeys> moved =
                          keysForCharacter(draft.document, copied, draft.focus.objects, draft.context.progress);
                      draft.choose(pasteKeys(draft.document, draft.context, moved.value_or(copied),
                                             moved ? ObjectIds() : draft.focus.objects));
                  });
    table.addTool({"keys.duplicate", "Duplicate",
                   "Copies the selected keys to the playhead, or else to just after them.", needs::keys},
                  [](Draft& draft) {
                      const auto [first, last] = *timeSpan(draft.keys());
                      const double time = draft.context.time;
                      const bool within = time > first - sameTime && time < last + sameTime;
                      draft.choose(duplicateKeys(draft.document, draft.context, draft.keys(),
                                                 (within ? last + draft.timeOf(1) : time) - first));
                  });
    table.addTool({"keys.delete", "Delete", "Removes the selected keys.", needs::keys, "delete"}, [](Draft& draft) {
        deleteKeys(draft.document, draft.context, draft.keys());
        draft.choose({});
    });
}

void addSliderCommands(TableBuilder& table) {
    const Requirement tweened{translatable("To tween, select an object."), needs::selection.holds};
    const auto add = [&](CommandInfo info, Tweening how, const char* tip) {
        table.addTool(std::move(info), Tween{.action = how}, {property<&Tween::share>("share", "Share", tip)});
    };
    add({"key.tween", "Tween", "Sets a breakdown between the keys on each side of the playhead.", tweened},
        Tweening::Between, "0 is as the key before, and 1 as the key after");
    add({"key.push", "Push", "Exaggerates the pose at the playhead, away from the keys on each side.", tweened},
        Tweening::Push, "1 doubles how far it is from the line between them");
    add({"key.relax", "Relax", "Softens the pose at the playhead, toward the keys on each side.", tweened},
        Tweening::Relax, "1 puts it on the line between them");
    add({"key.ease", "Ease", "Takes the pose at the playhead toward the key before or after it.", tweened},
        Tweening::Ease, "-1 is as the key before, and 1 as the key after");
}

/// Each object's keys lag by how many others of the chain it hangs from.
struct OffsetChain {
    float frames = 1;

    void run(Draft& draft) const {
        Document& document = draft.document;
        ObjectIds chain = draft.spatialSelection();
        std::ranges::for_each(chain, [&](ObjectId& id) { id = posingObjectOf(document, id); });
        chain = chain.size() == 1 ? withDescendants(document, chain) : chain;
        std::erase_if(chain, [&](ObjectId id) { return !layerOf(document, draft.context).tracks.find(id); });
        bool isAny = false;
        for (const ObjectId id : std::set(chain.begin(), chain.end())) {
            if (const auto depth = std::ranges::count_if(
                    chain, [&](ObjectId above) { return above != id && isWithin(document, id, above); });
                depth > 0) {
                retimeKeys(document, draft.context, allKeys(layerOf(document, draft.context), {&id, 1}),
                           {.shift = draft.timeOf(frames * static_cast<double>(depth))});
                isAny = true;
            }
        }
        if (!isAny) {
            throw Error("Select a chain of keyed objects, or the first of one.");
        }
        draft.choose({});
    }
};

void addKeyTimingCommands(TableBuilder& table) {
    table.add({"motion.offset", "Offset a chain's keys",
               "Makes each link of the selected chain move later than the one before.", needs::object},
              OffsetChain(),
              {property<&OffsetChain::frames>("by", "By", "How much later each link is")
                   .in(Unit::Frames)
                   .between(-100, 100)});
    table.add({"keys.reverse", "Reverse keys", "Plays the selected keys backward.", needs::keys}, [](Draft& draft) {
        const auto [first, last] = *timeSpan(draft.keys());
        reshapeKeys(draft, {.scale = -1, .pivot = (first + last) / 2}, {});
    });
    table.add({"keys.snap", "Snap keys to frames", "Moves each selected key to its nearest frame.", needs::keys},
              [](Draft& draft) { draft.choose(snapKeys(draft.document, draft.context, draft.keys())); });
    table.addTool({"keys.move", "Move keys", "Moves the selected keys in time.", needs::keys}, MoveKeys(),
                  {framesProperty<&MoveKeys::frames>("by", "By", "How much later they lie"),
                   property<&MoveKeys::copies>("copy", "Copy", "Whether the originals stay").unlisted()});
    table.addTool({"keys.scale", "Scale keys", "Stretches the selected keys in time.", needs::keys}, ScaleKeys(),
                  {property<&ScaleKeys::factor>("factor", "Factor", "Below zero, it reverses them"),
                   framesProperty<&ScaleKeys::pivot>("about", "About", "The frame that stays where it is"),
                   property<&ScaleKeys::snaps>("snap", "Snap", "Whether they land on whole frames")});
    for (const auto& [key, label, frames] :
         {Variant{"insert", "Insert a frame", 1.0F}, {"remove", "Remove a frame", -1.0F}}) {
        table.add({std::string("ripple.") + key, label, "Moves all later keys of the selection, or of everything."},
                  Ripple{frames},
                  {framesProperty<&Ripple::frames>("by", "By", "Below zero, frames are taken out with their keys")});
    }
}

} // namespace

void RemoveKeysHere::run(Draft& draft) const {
    deleteKeys(draft.document, draft.context, keysBetween(draft, channels, draft.context.time, draft.context.time));
    draft.choose({});
}

void InsertKeys::run(Draft& draft) const {
    const auto selectedOrAll = [&] {
        return draft.keys().empty() ? keysBetween(draft, {}, -HUGE_VAL, HUGE_VAL) : draft.keys();
    };
    const KeySelection chosen = curves ? *curves : selectedOrAll();
    draft.choose(insertKeys(draft.document, draft.context, chosen, time.value_or(draft.context.time)));
}

void MoveKeys::run(Draft& draft) const {
    copies ? draft.choose(duplicateKeys(draft.document, draft.context, draft.keys(), draft.timeOf(frames)))
           : reshapeKeys(draft, {.shift = draft.timeOf(frames), .snap = draft.document.rate}, values);
}

void ScaleKeys::run(Draft& draft) const {
    reshapeKeys(draft,
                {.scale = factor,
                 .pivot = draft.timeOf(pivot),
                 .snap = snaps ? std::optional(draft.document.rate) : std::nullopt},
                values);
}

void SetKeyValues::run(Draft& draft) const {
    changeValues(draft.document, draft.context, draft.keys(), [&](const Channel& channel, int) {
        return ValueChange{0, value / draft.document.findProperty(channel)->displayFactor()};
    });
}

void Ripple::run(Draft& draft) const {
    KeySelection listed;
    for (const Channel& channel : channelsOrSelected(draft, channels)) {
        listed[channel];
    }
    if (const Feature* sketch = draft.document.object(Document::scene).featureOf<Sketch>()) {
        listed[{Document::scene, sketch->id, "drawing"}];
    }
    const double seconds = draft.timeOf(frames);
    ripple(draft.document, draft.context.at(from ? *from + std::min(0.0, seconds) : draft.context.time), listed,
           seconds, draft.focus.objects.empty());
    draft.choose({});
}

void Tween::run(Draft& draft) const {
    tween(draft.document, draft.context, channelsOrSelected(draft, channels), share, action);
}

void SwitchTracks::run(Draft& draft) const {
    const std::vector<Channel> switched = channelsOrSelected(draft, channels);
    std::set<Channel>& solo = draft.clip().solo;
    if (which != TrackSwitch::Solo) {
        changeTrackSettings(draft.document, draft.context, switched,
                            [&](Track& track) { (which == TrackSwitch::Mute ? track.muted : track.locked) = on; });
    } else if (on) {
        solo.insert(switched.begin(), switched.end());
    } else {
        std::erase_if(solo, [&](const Channel& own) { return endsAllSolos || std::ranges::count(switched, own) > 0; });
    }
}

void SelectKeys::run(Draft& draft) const {
    KeySelection keys = curves ? KeySelection() : keysBetween(draft, {}, -HUGE_VAL, HUGE_VAL);
    for (const auto& [channel, component] : curves.value_or(std::vector<Component>())) {
        if (const Track* track = layerOf(draft.document, draft.context).find(channel)) {
            chooseBetween(keys, channel, *track, component, -HUGE_VAL, HUGE_VAL);
        }
    }
    draft.choose(std::move(keys));
}

void CureGimbalLock::run(Draft& draft) const {
    const auto mode =
        static_cast<std::size_t>(cureGimbalLock(draft.document, draft.context, givenOrActiveSpatial(draft, object)));
    draft.choose({});
    draft.notice = translate("The rotation mode is now %1. Every key keeps its pose.",
                             translate(schemaOf<Transform>().find("rotationMode")->choices.at(mode).label));
}

void addKeyCommands(TableBuilder& table) {
    table.add({"key.set", "Set key", "Keys the selected objects or points at the playhead.", needs::selection, "key"},
              keySelection);
    table.add({"key.remove", "Remove key", "Removes the selected objects' keys at the playhead.", needs::selection},
              RemoveKeysHere(), {});
    table.add({"key.insert", "Insert a key, keeping the shape",
               "Keys curves at the playhead, and leaves their motion as it is."},
              InsertKeys(), {});
    addSliderCommands(table);
    for (const auto& own : {Variant{"extreme", "Mark as extremes", KeyPurpose::Extreme},
                            {"breakdown", "Mark as breakdowns", KeyPurpose::Breakdown},
                            {"plain", "Mark as plain keys", KeyPurpose::Plain}}) {
        table
            .add({std::string("purpose.") + own.key, own.label, "Colours the selected keys by what they are for.",
                  needs::keys},
                 [own](Draft& draft) {
                     changeKeys(draft.document, draft.context, draft.keys(),
                                [own](const Track&, Key& key) { key.purpose = own.value; });
                 })
            .isChecked = [own](const Draft& draft) {
            const std::optional<LeadKey> lead = draft.leadKey();
            return lead && lead->key().purpose == own.value;
        };
    }
    addKeyTimingCommands(table);
    addKeyClipboardCommands(table);
    table.addTool({"keys.setValue", "Change keys", "Gives every selected key one value.", needs::keys}, SetKeyValues(),
                  {property<&SetKeyValues::value>("value", "Value", "As the inspector shows it").unlisted()});
    table.addTool({"keys.selectAll", "Select all", "Selects all the keys of the selection, or of everything."},
                  SelectKeys(), {});
    table.addTool(
        {"track.switch", "Switch tracks", "Mutes, solos or locks the tracks of the selection, or of everything."},
        SwitchTracks(),
        {property<&SwitchTracks::which>("switch", "Switch", "Which of them")
             .oneOf({{"mute", "Mute"}, {"solo", "Solo"}, {"lock", "Lock"}})
             .unlisted(),
         property<&SwitchTracks::on>("on", "On", "Whether it is turned on").unlisted()});
    table.addTool({"track.cureGimbalLock", "Cure gimbal lock", "Changes to a rotation mode that keeps clear of it."},
                  CureGimbalLock(), {objectProperty<&CureGimbalLock::object>()});
}

} // namespace inbetween
