#include "core/edit/face/lip_sync.h"

#include "core/animation/tangents.h"
#include "core/edit/keys/keys.h"
#include "core/edit/keys/splicing.h"
#include "core/edit/rig/character.h"
#include "core/edit/values.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/values.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

constexpr float widestJaw = radians(18);

/// The frames that some phonemes can move. There is at least one, and they are in order.
FrameRange framesReached(const Rate& rate, std::span<const Phoneme> phonemes) {
    const double end = std::ranges::max(phonemes, {}, &Phoneme::end).end;
    return {rate.nearestFrame(phonemes.front().start - coarticulationReach) - 1,
            rate.nearestFrame(end + coarticulationReach) + 1};
}

/// Those that are not trimmed away, timed by the clip.
std::vector<Phoneme> heardPhonemesOf(const Sound& sound) {
    std::vector<Phoneme> heard;
    for (const Phoneme& own : sound.speech.phonemes) {
        if (isHeard(sound, own)) {
            heard.push_back({own.phone, own.start + sound.start, own.end + sound.start, own.stress});
        }
    }
    return heard;
}

/// All that a face says in the clip.
std::vector<Phoneme> phonemesOfFace(const Clip& clip, const Face& face) {
    std::vector<Phoneme> all;
    for (const Sound& sound : clip.sounds) {
        if (std::ranges::count(face.parts, sound.speech.speaker) > 0 || sound.speech.speaker == face.speaker()) {
            std::ranges::copy(heardPhonemesOf(sound), std::back_inserter(all));
        }
    }
    std::ranges::sort(all, {}, &Phoneme::end);
    return all;
}

/// The frames, counted from 0, at which keys with automatic tangents pass within each frame's tolerance. A key goes to
/// the worst frame of each span until all do.
std::vector<int> fewKeyFrames(std::span<const float> values, std::span<const float> tolerances) {
    std::set<int> frames{0, static_cast<int>(values.size()) - 1};
    for (std::size_t count = 0; std::exchange(count, frames.size()) != frames.size();) {
        Curve curve;
        std::ranges::for_each(frames,
                              [&](int frame) { curve.keys.push_back(Key{static_cast<double>(frame), values[frame]}); });
        refreshTangents(curve);
        for (std::size_t span = 0; span + 1 < curve.keys.size(); ++span) {
            const Key from = curve.keys[span];
            const Key to = curve.keys[span + 1];
            std::pair<float, int> worst{1, 0};
            for (int frame = static_cast<int>(from.time) + 1; frame < to.time; ++frame) {
                worst = std::max(worst,
                                 {std::abs(interpolate(from, to, frame) - values[frame]) / tolerances[frame], frame});
            }
            frames.insert(worst.second);
        }
    }
    return {frames.begin(), frames.end()};
}

/// Keys the mouths of a range on one face.
class SpeechKeyer {
public:
    SpeechKeyer(Document& document, const EditContext& context, const Face& face, FrameRange range)
        : document_(&document), context_(&context), range_(range) {
        const std::vector<Phoneme> phonemes = phonemesOfFace(document.clip(context.clip), face);
        for (int frame = range.first; frame <= range.last; ++frame) {
            const Mouth& mouth =
                mouths_.emplace_back(articulate(phonemes, document.rate.timeOf(frame), document.rate.timeOf(1)));
            const bool isAtRest = mouth.jaw == 0 && std::ranges::max(mouth.lips) == 0;
            tolerances_.push_back(mouth[Viseme::PP] > 0.99F || isAtRest ? 0.02F : 0.12F);
        }
    }

    /// `numbersOf` turns an amount into the channel's value.
    void key(const Channel& channel, const std::function<float(const Mouth&)>& amountOf,
             const std::function<Vec4(float)>& numbersOf) const {
        std::vector<float> amounts(mouths_.size());
        std::ranges::transform(mouths_, amounts.begin(), amountOf);
        if (std::ranges::max(amounts) < 0.05F && !layerOf(*document_, *context_).find(channel)) {
            return;
        }
        Track part{std::vector<Curve>(document_->findProperty(channel)->components)};
        for (const int frame : fewKeyFrames(amounts, tolerances_)) {
            const double time = document_->rate.timeOf(range_.first + frame);
            const Vec4 numbers = numbersForLayer(*document_, context_->request().at(time), context_->layer, channel,
                                                 numbersOf(amounts[frame]));
            for (int component = 0; Curve & curve : part.curves) {
                curve.keys.push_back(
                    Key{.time = time,
                        .value = numbers[component++],
                        .interpolation = part.isRotation() ? Interpolation::Squad : Interpolation::Bezier});
            }
        }
        refreshTrack(part);
        spliceKeys(*document_, *context_, channel, range_, part);
    }

    /// It turns from how it is stored, about the line from ear to ear.
    void keyJaw(const Face& face) const {
        const Transform shut = *document_->object(face.jaw).find<Transform>();
        const Vec3 hinge =
            (rotationSpaceAt(*document_, atRest(context_->request()), face.jaw).inverse() * face.left).normalized();
        for (const std::string& property : shut.rotationProperties()) {
            key(transformChannel(face.jaw, property), &Mouth::jaw, [&](float amount) {
                Transform open = shut;
                open.setRotation(Eigen::AngleAxisf(amount * widestJaw, hinge) * shut.rotation());
                return Settings::of(open).numbers(*schemaOf<Transform>().find(property), 0);
            });
        }
    }

private:
    Document* document_;
    const EditContext* context_;
    FrameRange range_;
    std::vector<Mouth> mouths_;
    std::vector<float> tolerances_;
};

void keySpeech(Document& document, const EditContext& context, ObjectId speaker, FrameRange range) {
    const Face face(document, context.request(), speaker);
    const MouthMapping mapping = mouthMappingOf(face);
    const SpeechKeyer keyer(document, context, face, range);
    for (const FaceDial& dial : face.dials) {
        for (const Channel& channel : mapping.sets(dial.shape.key) ? dial.channels : std::vector<Channel>()) {
            keyer.key(
                channel, [&](const Mouth& mouth) { return mapping.weightOf(dial.shape.key, mouth); },
                [](float amount) { return Vec4(amount, 0, 0, 0); });
        }
    }
    if (face.jaw && !mapping.opensMouth()) {
        keyer.keyJaw(face);
    }
}

std::vector<Channel> channelsOfSpeech(const Document& document, const Face& face) {
    const MouthMapping mapping = mouthMappingOf(face);
    std::vector<Channel> channels;
    for (const FaceDial& dial : face.dials) {
        std::ranges::copy_if(dial.channels, std::back_inserter(channels),
                             [&](const Channel&) { return mapping.sets(dial.shape.key); });
    }
    if (face.jaw && !mapping.opensMouth()) {
        std::ranges::transform(document.object(face.jaw).find<Transform>()->rotationProperties(),
                               std::back_inserter(channels), std::bind_front(transformChannel, face.jaw));
    }
    return channels;
}

/// Moves a line's keys as they are, unless they lie among another line's before or after. Gives whether it has.
bool shiftSpeechKeys(Document& document, const EditContext& context, const Sound& before, const Sound& after) {
    const Rate& rate = document.rate;
    const Face face(document, context.request(), after.speech.speaker);
    const std::vector<Phoneme> line = heardPhonemesOf(after);
    const FrameRange from = framesReached(rate, heardPhonemesOf(before));
    for (const Phoneme& other : phonemesOfFace(document.clip(context.clip), face)) {
        const auto meets = [own = framesReached(rate, {&other, 1})](const FrameRange& range) {
            return own.first < range.last && own.last > range.first;
        };
        if ((meets(from) || meets(framesReached(rate, line))) && std::ranges::count(line, other) == 0) {
            return false;
        }
    }
    KeySelection keys;
    for (const Channel& channel : channelsOfSpeech(document, face)) {
        const Track* track = layerOf(document, context).find(channel);
        for (int component = 0; track && component < track->shownComponents(); ++component) {
            chooseBetween(keys, channel, *track, component, rate.timeOf(from.first), rate.timeOf(from.last));
        }
    }
    retimeKeys(document, context, keys, {.shift = rate.snapped(after.start) - rate.snapped(before.start)});
    return true;
}

} // namespace

MouthMapping mouthMappingOf(const Face& face) {
    std::set<std::string_view> keys;
    std::ranges::for_each(face.dials, [&](const FaceDial& dial) { keys.insert(dial.shape.key); });
    return MouthMapping(std::move(keys));
}

void keyChangeOfSpeech(Document& document, const EditContext& context, const Sound& before, const Sound& after) {
    const std::vector<Phoneme> old = heardPhonemesOf(before);
    const std::vector<Phoneme> fresh = heardPhonemesOf(after);
    if (before.start != after.start && !fresh.empty() && shiftSpeechKeys(document, context, before, after)) {
        return;
    }
    const auto keyWhatIsOnlyIn = [&](ObjectId speaker, const std::vector<Phoneme>& own,
                                     const std::vector<Phoneme>& other) {
        std::vector<Phoneme> changed;
        std::ranges::copy_if(own, std::back_inserter(changed), [&](const Phoneme& one) {
            const auto same = std::ranges::lower_bound(other, one.start, {}, &Phoneme::start);
            return before.speech.speaker != after.speech.speaker || same == other.end() || *same != one;
        });
        if (!changed.empty()) {
            keySpeech(document, context, speaker, framesReached(document.rate, changed));
        }
    };
    keyWhatIsOnlyIn(before.speech.speaker, old, fresh);
    keyWhatIsOnlyIn(after.speech.speaker, fresh, old);
}

void setSpeech(Document& document, const EditContext& context, std::size_t sound, Speech speech) {
    Sound& own = document.clip(context.clip).sounds.at(sound);
    const Sound before = own;
    own.speech = std::move(speech);
    keyChangeOfSpeech(document, context, before, Sound(own));
}

} // namespace inbetween
