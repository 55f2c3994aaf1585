#include "core/commands/face/speech.h"

#include "core/base/text.h"
#include "core/commands/subjects.h"
#include "core/edit/face/lip_sync.h"
#include "core/io/frames/media.h"
#include "core/io/speech/listener.h"

namespace inbetween {
namespace {

/// Moves the two ends of a phoneme. A neighbour that it touches, or runs into, gives way or follows.
void retimePhoneme(std::vector<Phoneme>& phonemes, std::size_t place, double startShift, double endShift) {
    Phoneme& own = phonemes[place];
    Phoneme* before = place > 0 ? &phonemes[place - 1] : nullptr;
    Phoneme* after = place + 1 < phonemes.size() ? &phonemes[place + 1] : nullptr;
    const double earliest = std::min(before ? before->start + Phoneme::shortest : 0, own.start);
    const double latest = std::max(after ? after->end - Phoneme::shortest : SoundEnvelope::whole, own.end);
    const Phoneme old = own;
    if (startShift == endShift) {
        const double shift = std::clamp(startShift, earliest - own.start, latest - own.end);
        own.start = std::max(own.start + shift, earliest);
        own.end = std::min(own.end + shift, latest);
    } else {
        own.start = std::clamp(own.start + startShift, earliest, std::max(own.end - Phoneme::shortest, own.start));
        own.end = std::clamp(own.end + endShift, std::min(own.start + Phoneme::shortest, own.end), latest);
    }
    if (before) {
        before->end = before->end > old.start - sameTime ? own.start : std::min(before->end, own.start);
    }
    if (after) {
        after->start = after->start < old.end + sameTime ? own.end : std::max(after->start, own.end);
    }
}

void setPhonemes(Draft& draft, std::size_t sound, std::vector<Phoneme> phonemes) {
    Speech speech = draft.clip().sounds[sound].speech;
    speech.phonemes = Buffer(std::move(phonemes));
    setSpeech(draft.document, draft.context, sound, std::move(speech));
}

template <auto Member>
Property phoneProperty() {
    std::vector<Choice> phones;
    std::ranges::transform(phoneSymbols, std::back_inserter(phones),
                           [](std::string_view own) { return Choice{own, own}; });
    return property<Member>("phone", "Phoneme", "Its symbol in ARPAbet").oneOf(std::move(phones));
}

} // namespace

std::size_t soundAtPlayhead(const Draft& draft) {
    const std::vector<Sound>& sounds = draft.clip().sounds;
    std::size_t found = 0;
    for (std::size_t place = 1; place < sounds.size(); ++place) {
        const auto since = [&](std::size_t sound) {
            const double seconds = draft.context.time - sounds[sound].start - sounds[sound].envelope.from;
            return seconds < -sameTime ? SoundEnvelope::whole - seconds : seconds;
        };
        found = since(place) <= since(found) ? place : found;
    }
    return found;
}

void LipSync::run(Draft& draft) const {
    const Face face = chosenFace(draft.document, draft.request(), object ? object : draft.active());
    const MouthMapping mapping = mouthMappingOf(face);
    if (!face.jaw && !mapping.opensMouth() && !mapping.shapesLips()) {
        throw Error("This face has nothing to speak with. Call the shape that opens its mouth jawOpen.");
    }
    const std::size_t place = sound < 0 ? soundAtPlayhead(draft) : placeAmong(sound, draft.clip().sounds.size());
    const Sound own = draft.clip().sounds[place];
    const Waveform waveform = decodeSound(own, draft.context.progress.whole());
    const double end = std::min(own.envelope.to, waveform.duration());
    if (end - own.envelope.from > longest) {
        throw Error("Lip sync takes up to %1 minutes at once. Trim the sound first.", longest / 60);
    }
    const Voice voice(waveform, own.envelope.from, end);
    if (voice.isSilent()) {
        throw Error("%1 is silent.", inQuotes(own.name));
    }
    if (text.empty() && method == Method::Automatic && !voice.soundsLikeSpeech()) {
        throw Error(
            "%1 sounds like music or noise, and not like speech. If it has words, type them, or choose a language.",
            inQuotes(own.name));
    }
    const bool isLatin =
        std::ranges::any_of(lowerCase(text), [](char letter) { return letter >= '0' && letter <= 'z'; });
    const bool seemsEnglish = text.empty() ? mapping.shapesLips() : isLatin;
    const bool isEnglish = method == Method::Automatic ? seemsEnglish : method == Method::English;
    std::vector<Phoneme> phonemes =
        isEnglish ? hearEnglish(voice, text, draft.context.progress.whole()) : voice.phonemesFromSpectrum();
    if (phonemes.empty()) {
        throw Error("No speech was heard in %1.", inQuotes(own.name));
    }
    voice.stressByLoudness(phonemes);
    draft.notice = translateCount("%1 phoneme was found.", "%1 phonemes were found.", phonemes.size());
    if (const double unspoken = voice.loudSecondsOutside(phonemes); unspoken > 0.3) {
        draft.tell({translate("About %1 s of the sound have no words, so the mouth rests there.",
                              std::lround(std::ceil(unspoken)))});
    }
    // All its keys are made afresh, even where the phonemes come out the same.
    setSpeech(draft.document, draft.context, place, {});
    setSpeech(draft.document, draft.context, place, {face.speaker(), text, Buffer(std::move(phonemes))});
}

void ChangePhoneme::run(Draft& draft) const {
    const std::size_t said = placeAmong(sound, draft.clip().sounds.size());
    std::vector<Phoneme> phonemes = draft.clip().sounds[said].speech.phonemes.copy();
    const std::size_t place = placeAmong(phoneme, phonemes.size());
    if (action == Action::Set) {
        phonemes[place].phone = phone;
    } else if (action == Action::Stress) {
        phonemes[place].stress = amount;
    } else if (action == Action::Remove) {
        phonemes.erase(phonemes.begin() + phoneme);
    } else {
        const double seconds = draft.timeOf(amount);
        retimePhoneme(phonemes, place, action == Action::MoveEnd ? 0 : seconds,
                      action == Action::MoveStart ? 0 : seconds);
    }
    setPhonemes(draft, said, std::move(phonemes));
}

void InsertPhoneme::run(Draft& draft) const {
    const std::size_t said = placeAmong(sound, draft.clip().sounds.size());
    constexpr double length = 0.08;
    const double start = std::max(draft.timeOf(frame) - draft.clip().sounds[said].start - length / 2, 0.0);
    std::vector<Phoneme> phonemes{{phone, start, start + length}};
    for (const Phoneme& own : draft.clip().sounds[said].speech.phonemes) {
        for (const auto& [from, to] :
             {std::pair(own.start, std::min(own.end, start)), {std::max(own.start, start + length), own.end}}) {
            phonemes.insert(phonemes.end(), to - from > Phoneme::shortest / 2 ? 1 : 0,
                            {own.phone, from, to, own.stress});
        }
    }
    std::ranges::sort(phonemes, {}, &Phoneme::start);
    setPhonemes(draft, said, std::move(phonemes));
}

void addSpeechCommands(TableBuilder& table) {
    const Requirement hasSound{translatable("Add the sound of the speech first."),
                               [](const Draft& draft, const SceneIndex&) { return !draft.clip().sounds.empty(); }};
    table.add({"face.lipSync", "Lip sync", "Finds the phonemes of a sound, and keys the face's jaw and lips by them.",
               hasSound, "lips"},
              LipSync(),
              {property<&OnFace::object, LipSync>("object", "Object", "The active one by default").unlisted(),
               property<&LipSync::sound>("sound", "Sound",
                                         "Its place in the list, counted from 0. By default, the one at the playhead")
                   .atLeast(-1)
                   .unlisted(),
               property<&LipSync::text>("text", "Words", "What is said, in English. It makes the lips far more exact")
                   .unlisted(),
               property<&LipSync::method>("language", "Language", "Any other language goes by loudness and spectrum")
                   .oneOf({{"automatic", "Automatic"}, {"english", "English"}, {"other", "Any other"}})});
    const Requirement hasSpeech{translatable("Lip sync a sound first."), [](const Draft& draft, const SceneIndex&) {
                                    return std::ranges::any_of(draft.clip().sounds,
                                                               [](const Sound& own) { return own.speech != Speech(); });
                                }};
    using C = ChangePhoneme;
    using enum C::Action;
    const Property sound = placeProperty<&C::sound>("sound", "Sound");
    const Property place = placeProperty<&C::phoneme>("phoneme", "Phoneme");
    const Property by = framesProperty<&C::amount>("by", "By", "How much later it lies");
    table.addTool({"phoneme.move", "Move phoneme", "Moves a phoneme between its neighbours.", hasSpeech}, C{Move},
                  {sound, place, by});
    table.addTool({"phoneme.moveStart", "Move phoneme's start", "Moves where a phoneme starts.", hasSpeech},
                  C{MoveStart}, {sound, place, by});
    table.addTool({"phoneme.moveEnd", "Move phoneme's end", "Moves where a phoneme ends.", hasSpeech}, C{MoveEnd},
                  {sound, place, by});
    table.addTool({"phoneme.set", "Change phoneme", "Makes a phoneme another sound.", hasSpeech}, C{Set},
                  {sound, place, phoneProperty<&C::phone>()});
    table.addTool(
        {"phoneme.stress", "Stress phoneme", "Sets how far a vowel opens the jaw.", hasSpeech}, C{Stress, 0, 0, 1},
        {sound, place, property<&C::amount>("stress", "Stress", "1 is the usual").between(0, Phoneme::strongest)});
    table.addTool({"phoneme.remove", "Remove phoneme", "Leaves a pause in a phoneme's place.", hasSpeech}, C{Remove},
                  {sound, place});
    table.addTool({"phoneme.insert", "Insert phoneme", "Adds a short phoneme at a frame.", hasSpeech}, InsertPhoneme(),
                  {placeProperty<&InsertPhoneme::sound>("sound", "Sound"),
                   framesProperty<&InsertPhoneme::frame>("frame", "Frame", "Where its middle lies"),
                   phoneProperty<&InsertPhoneme::phone>()});
}

} // namespace inbetween
