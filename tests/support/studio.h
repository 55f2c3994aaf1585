#pragma once

#include "core/commands/framework/argument_text.h"
#include "core/edit/rig/switching.h"
#include "core/edit/scene/clips.h"
#include "core/io/scene_files.h"
#include "core/session/typed_command.h"
#include "tests/support/biped.h"

namespace inbetween {

/// A session that is driven by typed commands, as `inbetween edit` is.
struct TypedSession : Session {
    void type(std::string_view id, const std::vector<std::string>& words = {}) { performTyped(*this, id, words); }
    ObjectId named(std::string_view name) const { return parseObject(document(), name); }
    Affine worldOf(std::string_view name, double frame) const {
        return worldAt(document(), {focus().clip, document().rate.timeOf(frame)}, named(name));
    }
    Vec3 positionOf(std::string_view name, double frame) const { return worldOf(name, frame).translation(); }

    void load(const std::filesystem::path& path) {
        warnings.clear();
        open(readScene(path, warnings), path);
    }
    void save(const std::filesystem::path& path) {
        writeScene(document(), path);
        noteSaved(document(), path);
    }

    Warnings warnings; ///< Of the last load.
};

/// One way of getting along, in frames and metres.
struct Gait {
    const char* name;
    int frames; ///< Of a cycle.
    float stride;
    float down;    ///< The share of a cycle that a foot is on the ground.
    float lag;     ///< Of the right foot, in cycles.
    float heading; ///< Radians about Y.
    int cycles;
};

/// A biped with a walk, a run and a jump that face three ways. In each, a foot that is down is exactly still.
struct Athlete : Biped {
    explicit Athlete(bool keepsIk = false) {
        addBody();
        targets = addLimbIk();
        for (const Gait& gait : {Gait{"Walk", 24, 0.9F, 0.6F, 0.5F, 0, 3},
                                 {"Run", 16, 1.5F, 0.35F, 0.5F, pi / 2, 4},
                                 {"Jump", 24, 0.7F, 0.55F, 0, radians(-130), 2}}) {
            const ClipId clip = document.add(Clip{.name = gait.name, .range = {1, 1 + gait.frames * gait.cycles}});
            keyGait(clip, gait);
            for (const IkChain& chain : character().chains) {
                if (!keepsIk || !character().limbEndingAt(chain.joints(document).back())->isLeg) {
                    switchToFk(document, {clip}, chain, document.clip(clip).range);
                }
            }
        }
    }

    ClipId clipNamed(const std::string& name) const { return inbetween::clipNamed(document, name).id; }

    ObjectIds targets;

private:
    void keyGait(ClipId clip, const Gait& gait) {
        const Character own = character();
        const Eigen::AngleAxisf turn(gait.heading, Vec3::UnitY());
        poseObjects(document, {clip}, document.clip(clip).range, [&](Placer& still) {
            const auto cycle = static_cast<float>((document.rate.frameAt(still.time()) - 1) / gait.frames);
            const auto moved = [&](float up, float along) {
                return turn * Eigen::Translation3f(0, up, gait.stride * along);
            };
            WantedWorlds wanted;
            for (const ObjectId id : moversOf(document, own, named("Hips"))) {
                wanted[id] = moved(-0.12F, cycle) * still.worldOf(id);
            }
            for (std::size_t foot = 0; foot < 2; ++foot) {
                const float lag = gait.lag * static_cast<float>(foot);
                const float step = std::floor(cycle + lag);
                const float swing = std::max((cycle + lag - step - gait.down) / (1 - gait.down), 0.0F);
                wanted[targets[foot]] =
                    moved(0.15F * std::sin(pi * swing), step - lag + gait.down / 2 + swing * swing * (3 - 2 * swing)) *
                    still.worldOf(targets[foot]);
            }
            return wanted;
        });
    }
};

/// The furthest that any of some objects is from where another document has it, on the frames of a clip. It takes a
/// point a tenth of a metre along each axis, so that turns count.
inline float poseGap(const Document& one, const Document& other, ClipId clip, std::span<const ObjectId> objects) {
    float worst = 0;
    for (int frame = one.clip(clip).range.first; frame <= one.clip(clip).range.last; ++frame) {
        Placer first(one, {clip, one.rate.timeOf(frame)});
        Placer second(other, {clip, one.rate.timeOf(frame)});
        for (const ObjectId id : objects) {
            worst = std::max(
                worst, (first.worldOf(id) * Vec3::Constant(0.1F) - second.worldOf(id) * Vec3::Constant(0.1F)).norm());
        }
    }
    return worst;
}

/// Of all the clips that the project holds itself.
inline std::size_t countOwnKeys(const Document& document) {
    std::size_t count = 0;
    for (const Clip& clip : document.clips) {
        for (const auto& [id, tracks] : document.linkOf(clip.id) ? IdMap<ObjectId, Tracks>() : clip.base.tracks) {
            for (const auto& [channel, track] : tracks) {
                std::ranges::for_each(track->curves, [&](const Curve& curve) { count += curve.keys.size(); });
            }
        }
    }
    return count;
}

} // namespace inbetween
