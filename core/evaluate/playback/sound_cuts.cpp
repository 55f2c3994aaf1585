#include "core/evaluate/playback/sound_cuts.h"

#include "core/evaluate/placer.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/features/scene/scene.h"

namespace inbetween {
namespace {

/// A sound is at its full volume within this many metres, and beyond that fades with the inverse of its distance.
constexpr float fullVolumeWithin = 5;

/// Some frames of a clip, as a camera hears them.
struct Hearing {
    const Document& document;
    const Clip& clip;
    FrameRange range;
    ObjectId camera;
    const Progress& progress;

    Request requestAt(int frame) const {
        const Request request{clip.id, document.rate.timeOf(frame)};
        progress.throwIfCancelled();
        simulateFor(document, request, progress);
        return request;
    }

    /// It pans with constant power, and has both gains at one straight ahead.
    Buffer<std::array<float, 2>> gainsOf(ObjectId source) const {
        const ObjectIds cameras = objectsOfKind(document, ObjectKind::Camera);
        std::vector<std::array<float, 2>> gains;
        for (int frame = range.first; frame <= range.last && !cameras.empty(); ++frame) {
            Placer placer(document, requestAt(frame));
            const std::array choices{camera, clip.cutAt(placer.time()), outputOf(document).camera, cameras.front()};
            const Affine ear =
                placer.worldOf(*std::ranges::find_if(choices, [&](ObjectId id) { return placer.exists(id); }));
            const Vec3 arm = placer.pivotOf(source) - ear.translation();
            const float pan = std::clamp(arm.normalized().dot(ear.linear().col(0).normalized()), -1.0F, 1.0F);
            const float level = fullVolumeWithin / std::max(arm.norm(), fullVolumeWithin);
            gains.push_back({level * std::sqrt(1 - pan), level * std::sqrt(1 + pan)});
        }
        return Buffer(std::move(gains));
    }

    void addTo(std::vector<CutSound>& heard, double shift, const CutSound& window) const {
        const double start = document.rate.timeOf(clip.range.first);
        for (const Sound& sound : clip.sounds) {
            if (sound.muted) {
                continue;
            }
            const Object* source = document.objects.find(sound.source);
            const CutSound cut{sound,
                               window.from,
                               window.to,
                               source && isSpatial(source->kind) ? gainsOf(sound.source) : window.gains,
                               document.rate.timeOf(range.first) + shift,
                               document.rate.timeOf(1)};
            for (const double time :
                 sound.trigger ? firingsOf(document, requestAt(range.last), sound.trigger) : std::vector{start}) {
                heard.emplace_back(cut).sound.start += shift + (time - start);
            }
        }
    }
};

} // namespace

bool hasStagedSounds(const Document& document) {
    return std::ranges::any_of(document.clips, [](const Clip& clip) {
        return std::ranges::any_of(clip.sounds, [](const Sound& sound) { return sound.source || sound.trigger; });
    });
}

std::vector<CutSound> soundsOfClip(const Document& document, ClipId clip, const Progress& progress) {
    std::vector<CutSound> heard;
    Hearing{document, document.clip(clip), document.clip(clip).range, {}, progress}.addTo(heard, 0, {});
    return heard;
}

std::vector<CutSound> soundsOfSequence(const Document& document, const Progress& progress) {
    const Rate& rate = document.rate;
    std::vector<CutSound> heard;
    for (const Sound& sound : document.sequence.sounds) {
        heard.insert(heard.end(), sound.muted ? 0 : 1, {sound});
    }
    int start = 1;
    for (const SequenceShot& shot : document.sequence.shots) {
        Hearing{document, document.clip(shot.clip), shot.range, shot.camera, progress}.addTo(
            heard, rate.timeOf(start - shot.range.first),
            {{}, rate.timeOf(start), rate.timeOf(start + shot.range.count())});
        start += shot.range.count();
    }
    return heard;
}

} // namespace inbetween
