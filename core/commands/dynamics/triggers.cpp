#include "core/commands/dynamics/triggers.h"

#include "core/commands/shots/sounds.h"
#include "core/commands/subjects.h"
#include "core/edit/dynamics/breaking.h"
#include "core/edit/dynamics/simulations.h"
#include "core/edit/dynamics/triggers.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/simulation/breakable.h"

namespace inbetween {
namespace {

ObjectId selectedTrigger(const Draft& draft) {
    const auto found = std::ranges::find_if(draft.focus.objects,
                                            [&](ObjectId id) { return draft.document.object(id).find<Trigger>(); });
    return found == draft.focus.objects.end() ? ObjectId() : *found;
}

/// The others that are selected; or with none, what the trigger watches.
ObjectIds targetsOfTrigger(const Draft& draft) {
    ObjectIds targets = draft.spatialSelection();
    std::erase(targets, selectedTrigger(draft));
    if (const ObjectId mover = draft.document.object(selectedTrigger(draft)).find<Trigger>()->mover;
        targets.empty() && mover) {
        targets = {mover};
    }
    return targets.empty() ? throw Error("Shift+click what the trigger is to act on.") : targets;
}

void breakOnTrigger(Draft& draft) {
    for (const ObjectId mesh : meshesAmong(draft.document, targetsOfTrigger(draft))) {
        const bool isNew = !draft.document.object(mesh).find<Breakable>();
        makeBreakable(draft.document, draft.context, mesh);
        const FeatureId feature = draft.document.object(mesh).featureOf<Breakable>()->id;
        if (isNew) {
            setStored(draft.document, {mesh, feature, "strength"}, 1000.0F);
            setStored(draft.document, {mesh, feature, "burst"}, 2.0F);
        }
        switchOnTrigger(draft.document, selectedTrigger(draft), {{mesh, feature, "broken"}}, 0, 1);
    }
}

void emitAtTrigger(Draft& draft) {
    const ObjectId trigger = selectedTrigger(draft);
    ObjectIds sources = draft.spatialSelection();
    std::erase(sources, trigger);
    if (sources.empty()) {
        ParticlePreset sparks = particlePresets().front();
        sparks.transform = {.position = worldAt(draft.document, draft.request(), trigger).translation() +
                                        0.02F * Vec3::UnitY()};
        sparks.needsFloor = false;
        sources = {addEmitter(draft.document, draft.context, sparks, {})};
    }
    std::ranges::for_each(sources, [&](ObjectId source) { emitOnTrigger(draft.document, trigger, source); });
}

struct SwitchOnTrigger {
    Component address{};
    float value = 1;

    void run(Draft& draft) const {
        const ObjectId trigger = selectedTrigger(draft);
        if (address.channel.object) {
            const Property& property = propertyAt(draft, address);
            if (!property.keyable() || address.index >= property.shownComponents()) {
                throw Error("That value takes no keys.");
            }
            const float now =
                property.readable(numbersAt(draft.document, draft.request(), address.channel))[address.index];
            switchOnTrigger(draft.document, trigger, address, now,
                            static_cast<float>(value / property.displayFactor()));
            return;
        }
        for (const ObjectId id : targetsOfTrigger(draft)) {
            const float now = numbersAt(draft.document, draft.request(), transformChannel(id, "visible"))[0];
            switchOnTrigger(draft.document, trigger, {transformChannel(id, "visible")}, now, 1 - now);
        }
    }
};

} // namespace

void PlayOnTrigger::run(Draft& draft) const {
    const auto named = std::ranges::find(draft.document.clips, name, &Clip::name);
    if (!id && named == draft.document.clips.end()) {
        throw Error("There is no clip named %1.", inQuotes(name));
    }
    playOnTrigger(draft.document, draft.context, selectedTrigger(draft), id ? id : named->id);
}

void SoundOnTrigger::run(Draft& draft) const {
    AddSound{file}.run(draft);
    Sound& sound = draft.clip().sounds.back();
    sound.trigger = selectedTrigger(draft);
    const Trigger& trigger = *draft.document.object(sound.trigger).find<Trigger>();
    sound.source = trigger.hasMover() ? trigger.mover : ObjectId();
}

void addTriggerCommands(TableBuilder& table) {
    for (const auto& event : {Variant{"touch", "When two things touch", TriggerEvent::Touch},
                              {"enter", "When a thing enters a box", TriggerEvent::Enter},
                              {"marker", "When the playhead gets here", TriggerEvent::Marker}}) {
        table.add({std::string("trigger.") + event.key, event.label,
                   "Adds a trigger, which then needs something to do.",
                   event.value == TriggerEvent::Marker ? Requirement() : needs::object, "trigger"},
                  [event](Draft& draft) {
                      draft.focus.objects = {
                          addTrigger(draft.document, draft.context, event.value, draft.spatialSelection())};
                  });
    }
    const Requirement trigger{translatable("Select a trigger."), [](const Draft& draft, const SceneIndex&) {
                                  return static_cast<bool>(selectedTrigger(draft));
                              }};
    table.add({"triggered.break", "Then break",
               "Breaks the other selected meshes, or the one that the trigger watches.", trigger, "fracture"},
              breakOnTrigger);
    table.add({"triggered.emit", "Then emit",
               "Lets the selected emitters and sources of smoke give a burst, or adds sparks that do.", trigger,
               "particles"},
              emitAtTrigger);
    table.add({"triggered.switch", "Then show or hide",
               "Switches whether the other selected objects show. Given an address, it sets that value.", trigger},
              SwitchOnTrigger(),
              {addressProperty<&SwitchOnTrigger::address>("address", "Such as Cube.position.y"),
               property<&SwitchOnTrigger::value>("value", "Value", "What it becomes").unlisted()});
    table.add({"triggered.clip", "Then play a clip", "Plays another clip from each time that the trigger fires.",
               trigger, "clip"},
              PlayOnTrigger(), {nameProperty<&PlayOnTrigger::name>()});
    table.add({"triggered.sound", "Then play a sound",
               "Adds a sound that comes from what the trigger watches, each time that it fires.", trigger, "sound"},
              SoundOnTrigger(), {fileProperty<&SoundOnTrigger::file>()});
}

} // namespace inbetween
