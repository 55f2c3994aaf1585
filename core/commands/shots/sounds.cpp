#include "core/commands/shots/sounds.h"

#include "core/commands/subjects.h"
#include "core/edit/face/lip_sync.h"
#include "core/edit/keys/timing.h"
#include "core/io/frames/media.h"

namespace inbetween {
namespace {

std::vector<Sound>& soundsIn(Draft& draft, bool inSequence) {
    return inSequence ? draft.document.sequence.sounds : draft.clip().sounds;
}

template <auto Member>
Property sequenceProperty() {
    return property<Member>("sequence", "Sequence", "Whether it is the sequence's, and not the clip's").unlisted();
}

} // namespace

void AddSound::run(Draft& draft) const {
    soundsIn(draft, inSequence).emplace_back(sound ? *sound : readSound(file, draft.context.progress.whole())).start =
        draft.timeOf(inSequence ? 1 : draft.clip().range.first);
}

void ChangeSound::run(Draft& draft) const {
    std::vector<Sound>& sounds = soundsIn(draft, inSequence);
    Sound& own = sounds[placeAmong(sound, sounds.size())];
    const Sound before = own;
    SoundEnvelope& envelope = own.envelope;
    const double seconds = draft.timeOf(amount);
    const auto duration = [&] {
        return waveform ? waveform->duration() : decodeSound(own, draft.context.progress.whole()).duration();
    };
    const auto end = [&] { return std::min(envelope.to, duration()); };
    const Rate& rate = draft.document.rate;
    switch (action) {
    case Action::Move:
        own.start = std::clamp(own.start + seconds, -rate.timeOf(FrameRange::limit), rate.timeOf(FrameRange::limit));
        break;
    case Action::TrimStart:
        envelope.from = std::max(0.0, std::min(envelope.from + seconds, end() - rate.timeOf(1)));
        break;
    case Action::TrimEnd:
        envelope.to = std::min(std::max(end() + seconds, envelope.from + rate.timeOf(1)), SoundEnvelope::whole);
        break;
    case Action::FadeIn:
    case Action::FadeOut:
        (action == Action::FadeIn ? envelope.fadeIn : envelope.fadeOut) =
            std::max(0.0, std::min(seconds, end() - envelope.from));
        break;
    case Action::Volume:
        envelope.volume = std::clamp(amount, 0.0F, 4.0F);
        break;
    case Action::ToggleMute:
        own.muted = !own.muted;
        break;
    case Action::Place:
        own.source = inSequence || draft.spatialSelection().empty() ? ObjectId() : draft.spatialSelection().back();
        draft.notice = own.source ? translate("It now comes from %1.", inQuotes(draft.document.object(own.source).name))
                                  : translate("It now has no place.");
        break;
    case Action::FitRange: {
        const int first = rate.nearestFrame(own.start + envelope.from);
        setRange(draft.document, draft.focus.clip, {first, std::max(first, rate.nearestFrame(own.start + end()) - 1)});
        break;
    }
    case Action::Remove:
        sounds.erase(sounds.begin() + sound);
        return;
    }
    keyChangeOfSpeech(draft.document, draft.context, before, Sound(sounds[sound]));
}

void addSoundCommands(TableBuilder& table) {
    table.add({"add.sound", "Add sound", "Adds a sound to the clip, from the start of its range.", {}, "sound"},
              AddSound(), {fileProperty<&AddSound::file>(), sequenceProperty<&AddSound::inSequence>()});
    const Requirement any{translatable("The clip has no sound."), [](const Draft& draft, const SceneIndex&) {
                              return !draft.clip().sounds.empty() || !draft.document.sequence.sounds.empty();
                          }};
    const Property place = placeProperty<&ChangeSound::sound>("sound", "Sound");
    const Property where = sequenceProperty<&ChangeSound::inSequence>();
    const Property by = framesProperty<&ChangeSound::amount>("by", "By", "How much later it lies");
    const Property length = framesProperty<&ChangeSound::amount>("frames", "Frames", "How long it takes").atLeast(0);
    using enum ChangeSound::Action;
    table.addTool({"sound.move", "Move sound", "Moves a sound in time.", any}, ChangeSound{Move}, {place, where, by});
    table.addTool({"sound.trimStart", "Trim sound's start", "Moves where a sound starts to be heard.", any},
                  ChangeSound{TrimStart}, {place, where, by});
    table.addTool({"sound.trimEnd", "Trim sound's end", "Moves where a sound stops.", any}, ChangeSound{TrimEnd},
                  {place, where, by});
    table.addTool({"sound.fadeIn", "Fade sound in", "Lets a sound rise from silence.", any}, ChangeSound{FadeIn},
                  {place, where, length});
    table.addTool({"sound.fadeOut", "Fade sound out", "Lets a sound die away.", any}, ChangeSound{FadeOut},
                  {place, where, length});
    table.addTool(
        {"sound.volume", "Change volume", "Makes a sound louder or softer.", any}, ChangeSound{Volume, 0, 1},
        {place, where, property<&ChangeSound::amount>("volume", "Volume", "1 is as it was recorded").between(0, 4)});
    table.add({"sound.mute", "Mute the sound", "Silences a sound, or lets it be heard again.", any, "muted"},
              ChangeSound{ToggleMute}, {place, where});
    table.add(
        {"sound.place", "Let it come from the selection",
         "Makes a sound fade and pan with the active object's place before the camera. With none, it has no place.",
         any},
        ChangeSound{Place}, {place});
    table.add({"sound.fit", "Fit the range to the sound", "Makes the clip start and end with a sound.", any},
              ChangeSound{FitRange}, {place});
    table.add({"sound.remove", "Remove the sound", "Takes a sound out.", any, "close"}, ChangeSound{Remove},
              {place, where});
}

} // namespace inbetween
