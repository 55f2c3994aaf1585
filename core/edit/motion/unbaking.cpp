#include "core/edit/motion/unbaking.h"

#include "core/base/parallel.h"
#include "core/document/working_state.h"
#include "core/edit/keys/splicing.h"
#include "core/edit/rig/feet.h"
#include "core/edit/values.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/values.h"
#include "core/features/framework/layer_settings.h"
#include "core/motion/key_poses.h"

#include <ranges>

namespace inbetween {
namespace {

std::size_t bearingJoint(const Limb& limb) {
    return limb.toe.value_or(limb.end);
}

float furthestGap(const BodyPose& one, const BodyPose& other) {
    float gap = 0;
    for (std::size_t joint = 0; joint < one.size(); ++joint) {
        gap = std::max(gap, (one[joint].place - other[joint].place).norm());
    }
    return gap;
}

/// Moves a limb's end by a level shift. A limb that is nearly straight would throw its middle far to get longer or
/// shorter, so its foot or hand takes that part of the shift by turning.
void shiftBearingJoint(const Body& body, BodyPose& pose, std::size_t index, const Vec3& shift, float budget) {
    const Limb& limb = body.anatomy.limbs[index];
    const BodyPose start = pose;
    const Vec3 wanted = start[bearingJoint(limb)].place + shift;
    const Vec3 along = (start[limb.end].place - start[limb.top].place).normalized();
    for (const float share : {1.0F, 0.7F, 0.45F, 0.25F, 0.1F, 0.0F}) {
        pose = start;
        solveLimb(body, pose, index,
                  {start[limb.end].place + shift - (1 - share) * shift.dot(along) * along, start[limb.end].rotation});
        if (furthestGap(pose, start) <= budget) {
            break;
        }
    }
    if (limb.toe) {
        turnBranch(body, pose, limb.end,
                   turnBetween(pose[*limb.toe].place - pose[limb.end].place, wanted - pose[limb.end].place));
        turnBranch(body, pose, *limb.toe, start[*limb.toe].rotation * pose[*limb.toe].rotation.conjugate());
    }
    pose = furthestGap(pose, start) <= 1.2F * budget ? pose : start;
}

/// With each contact held still, as far as a budget for every joint allows.
BodyMotion steadiedMotion(const Take& take, const LimbContacts& contacts, int ease, float budget) {
    BodyMotion motion = take.motion;
    const Vec3 belt = take.belt();
    for (std::size_t limb = 0; limb < contacts.size(); ++limb) {
        std::vector<Vec3> places;
        places.reserve(motion.size());
        for (const BodyPose& pose : motion) {
            places.emplace_back(levelled(pose[bearingJoint(take.body.anatomy.limbs[limb])].place) -
                                static_cast<float>(places.size()) * belt);
        }
        std::vector<Contact> own = contacts[limb];
        for (Contact& contact : own) {
            Box box;
            std::ranges::for_each(std::span(places).subspan(contact.first, contact.last - contact.first + 1),
                                  [&](const Vec3& place) { box.extend(place); });
            contact.anchor = box.center();
        }
        const std::vector<Vec3> shifts = lockingShifts(places, own, ease);
        for (std::size_t frame = 0; frame < motion.size(); ++frame) {
            if (const float length = shifts[frame].norm(); length > 1e-3F * budget) {
                shiftBearingJoint(take.body, motion[frame], limb, shifts[frame] * std::min(1.0F, budget / length),
                                  budget);
            }
        }
    }
    return motion;
}

std::vector<Channel> channelsToUnbake(const Document& document, const EditContext& context,
                                      const Character& character) {
    const bool takesAll =
        !context.layer || document.object(context.layer).find<LayerSettings>()->mode != LayerMode::Additive;
    std::vector<Channel> channels;
    for (const ObjectId id : character.parts()) {
        std::ranges::copy_if(keyedChannels(document, context.clip, id), std::back_inserter(channels),
                             [&](const Channel& channel) {
                                 const Property& property = *document.findProperty(channel);
                                 const Track* track = layerOf(document, context).find(channel);
                                 return !property.is<bool>() && !property.stepwise && !document.object(id).locked &&
                                        (track ? !track->locked && !track->muted : takesAll);
                             });
    }
    return channels;
}

/// What a stretch of the motion must stay near.
struct UnbakeGoal {
    const Take* take;
    const BodyMotion* steadied;
    std::vector<std::vector<std::size_t>> planted; ///< The joints that bear on something, on each frame.
    float tolerance;
    float slip; ///< How far those may be from their steadied places.
};

/// Chooses and fits the poses of one stretch of frames.
class PoseFitter {
public:
    PoseFitter(const Document& dense, const EditContext& context, std::span<const Channel> channels,
               const UnbakeGoal& goal, FrameRange range)
        : trial_(dense), context_(context), channels_(channels), goal_(&goal), range_(range) {
        for (const Channel& channel : channels) {
            const Property& property = *dense.findProperty(channel);
            std::vector<Vec4> values;
            for (int frame = range.first; frame <= range.last; ++frame) {
                const Request then = context.request().at(dense.rate.timeOf(frame));
                const Vec4 value =
                    numbersForLayer(dense, then, context.layer, channel, playedNumbers(dense, then, channel));
                values.push_back(property.is<Quat>() && !values.empty() && value.dot(values.back()) < 0 ? Vec4(-value)
                                                                                                        : value);
            }
            std::vector<std::vector<FitSample>>& own = samples_.emplace_back();
            for (int component = 0; component < property.components; ++component) {
                own.push_back(frameSamples(values, component, dense.rate, range.first, 1e-3F));
            }
        }
    }

    /// One for each channel.
    std::vector<Track> fit() {
        const std::vector<std::size_t> poses =
            chooseKeyPoses(range_.count(), [this](std::size_t first, std::size_t last) {
                return holds(tracksThrough(std::array{first, last}), first, last);
            });
        std::vector<Track> tracks = tracksThrough(poses);
        for (std::size_t key = 1; key + 1 < poses.size(); ++key) {
            alignHandles(tracks, key, poses[key - 1], poses[key + 1]);
        }
        return tracks;
    }

private:
    std::vector<Track> tracksThrough(std::span<const std::size_t> poses) const {
        std::vector<Track> tracks(samples_.size());
        for (std::size_t channel = 0; channel < tracks.size(); ++channel) {
            for (const std::span<const FitSample> samples : samples_[channel]) {
                std::vector<Key>& keys = tracks[channel].curves.emplace_back().keys;
                for (std::size_t pose = 0; pose < poses.size(); ++pose) {
                    keys.push_back(Key{.time = samples[2 * poses[pose]].time,
                                       .value = samples[2 * poses[pose]].value,
                                       .tangents = Tangents::Broken});
                    if (pose > 0) {
                        const Vec2 slopes =
                            fitSlopes(samples.subspan(2 * poses[pose - 1], 2 * (poses[pose] - poses[pose - 1]) + 1));
                        keys[pose - 1].out.slope = slopes[0];
                        keys[pose].in.slope = keys[pose].out.slope = slopes[1];
                    }
                }
                keys.front().in = keys.front().out;
            }
        }
        return tracks;
    }

    bool holdsAt(std::size_t frame) const {
        const std::size_t own = frame + range_.first - goal_->take->range.first;
        Placer placer(trial_, context_.request().at(trial_.rate.timeOf(range_.first + static_cast<double>(frame))));
        const ObjectIds& joints = goal_->take->character.joints;
        const auto isNear = [&](std::size_t joint, const BodyPose& pose, float reach) {
            return (placer.pivotOf(joints[joint]) - pose[joint].place).norm() <= reach;
        };
        const auto isHeld = [&](std::size_t joint) {
            const Vec3 gap = placer.pivotOf(joints[joint]) - (*goal_->steadied)[own][joint].place;
            return levelled(gap).norm() <= goal_->slip && std::abs(gap.y()) <= 3 * goal_->slip;
        };
        return std::ranges::all_of(goal_->planted[own], isHeld) &&
               std::ranges::all_of(std::views::iota(std::size_t{0}, joints.size()), [&](std::size_t joint) {
                   return isNear(joint, goal_->take->motion[own], goal_->tolerance);
               });
    }

    bool holds(std::vector<Track> tracks, std::size_t first, std::size_t last) {
        context_.progress.whole().throwIfCancelled();
        for (std::size_t channel = 0; channel < tracks.size(); ++channel) {
            layerOf(trial_, context_).set(channels_[channel], std::move(tracks[channel]));
        }
        // The middle is the likeliest to fail.
        const std::size_t middle = (first + last) / 2;
        return holdsAt(middle) && std::ranges::all_of(std::views::iota(first + 1, last), [&](std::size_t frame) {
                   return frame == middle || holdsAt(frame);
               });
    }

    /// Puts a key's two handles in one line: in all curves, or else in those where they differ least.
    void alignHandles(std::vector<Track>& tracks, std::size_t key, std::size_t before, std::size_t after) {
        for (const float most : {HUGE_VALF, 1.0F, 0.3F, 0.1F, 1e-3F}) {
            std::vector<Track> near;
            for (const Track& track : tracks) {
                Track& own = near.emplace_back();
                for (const Curve& curve : track.curves) {
                    const std::span<const Key> three = std::span(curve.keys).subspan(key - 1, 3);
                    Key& middle = own.curves.emplace_back(Curve{{three.begin(), three.end()}}).keys[1];
                    if (std::abs(middle.in.slope - middle.out.slope) <= most) {
                        // The longer span would stray further, so it has more say.
                        middle.in.slope = middle.out.slope = std::lerp(
                            middle.out.slope, middle.in.slope,
                            static_cast<float>((three[1].time - three[0].time) / (three[2].time - three[0].time)));
                        middle.tangents = Tangents::Aligned;
                    }
                }
            }
            if (holds(near, before, after)) {
                for (std::size_t channel = 0; channel < tracks.size(); ++channel) {
                    for (std::size_t component = 0; component < near[channel].curves.size(); ++component) {
                        tracks[channel].curves[component].keys[key] = near[channel].curves[component].keys[1];
                    }
                }
                return;
            }
        }
    }

    Document trial_;
    EditContext context_;
    std::span<const Channel> channels_;
    const UnbakeGoal* goal_;
    FrameRange range_;
    std::vector<std::vector<std::vector<FitSample>>> samples_; ///< Of each component of each channel.
};

/// A value that never changes needs one key.
Track joinedTrack(std::span<const std::vector<Track>> parts, std::size_t channel) {
    Track whole{std::vector<Curve>(parts.front()[channel].curves.size())};
    bool isStill = true;
    for (std::size_t component = 0; component < whole.curves.size(); ++component) {
        Curve& curve = whole.curves[component];
        std::ranges::for_each(
            parts, [&](const std::vector<Track>& part) { appendFitted(curve, part[channel].curves[component]); });
        isStill = isStill && std::ranges::all_of(curve.keys, [&](const Key& key) {
                      return std::abs(key.value - curve.keys.front().value) + std::abs(key.in.slope) +
                                 std::abs(key.out.slope) <
                             1e-6F;
                  });
    }
    std::ranges::for_each(whole.curves, [&](Curve& curve) { curve.keys.resize(isStill ? 1 : curve.keys.size()); });
    return whole;
}

float furthestSlide(const Take& take, const BodyMotion& motion, const LimbContacts& contacts) {
    const Vec3 belt = take.belt();
    float slide = 0;
    for (std::size_t limb = 0; limb < contacts.size(); ++limb) {
        const std::size_t joint = bearingJoint(take.body.anatomy.limbs[limb]);
        for (const Contact& contact : contacts[limb]) {
            for (std::size_t frame = contact.first; frame <= contact.last; ++frame) {
                slide = std::max(slide, levelled(motion[frame][joint].place - motion[contact.first][joint].place -
                                                 static_cast<float>(frame - contact.first) * belt)
                                            .norm());
            }
        }
    }
    return slide;
}

} // namespace

UnbakeReport unbake(Document& document, const EditContext& context, const Take& take, float tolerance) {
    constexpr int stretch = 600; // Frames that are fitted together.
    const EditContext keying{.clip = context.clip, .layer = context.layer, .progress = context.progress};
    const LimbContacts contacts = take.contacts(document, keying.step(0, 8));
    const BodyMotion steadied = steadiedMotion(take, contacts, footEaseFrames(document.rate), 0.65F * tolerance);
    UnbakeGoal goal{&take, &steadied, std::vector<std::vector<std::size_t>>(steadied.size()), 0.995F * tolerance,
                    std::min(tolerance / 2, 0.0027F * take.body.legLength())};
    for (std::size_t limb = 0; limb < contacts.size(); ++limb) {
        for (const Contact& contact : contacts[limb]) {
            std::ranges::for_each(std::span(goal.planted).subspan(contact.first, contact.last - contact.first + 1),
                                  [&](std::vector<std::size_t>& joints) {
                                      joints.push_back(bearingJoint(take.body.anatomy.limbs[limb]));
                                  });
        }
    }
    Document dense = withKeysAlone(document);
    keyMotion(dense, keying.step(1, 8), take, steadied);
    const std::vector<Channel> channels = channelsToUnbake(dense, keying, take.character);
    if (channels.empty()) {
        throw Error("The character has no keys to unbake.");
    }
    std::vector<std::vector<Track>> parts(static_cast<std::size_t>((take.range.count() - 2) / stretch + 1));
    std::atomic<std::size_t> done = 0;
    parallelFor(parts.size(), 1, [&](std::size_t part) {
        const int first = take.range.first + stretch * static_cast<int>(part);
        parts[part] =
            PoseFitter(dense, keying, channels, goal, {first, std::min(first + stretch, take.range.last)}).fit();
        context.progress.part(0.25, 0.9).reach(++done, parts.size());
    });
    editKeysAlone(document, [&] {
        for (std::size_t channel = 0; channel < channels.size(); ++channel) {
            spliceKeys(document, keying, channels[channel], take.range, joinedTrack(parts, channel));
        }
    });

    const BodyMotion result = bodyMotionOf(withKeysAlone(document), keying.step(9, 10), take.character, take.range);
    UnbakeReport report{1, 0, furthestSlide(take, result, contacts)};
    std::ranges::for_each(
        parts, [&](const std::vector<Track>& part) { report.poses += part.front().curves.front().keys.size() - 1; });
    for (std::size_t frame = 0; frame < result.size(); ++frame) {
        report.error = std::max(report.error, furthestGap(result[frame], take.motion[frame]));
    }
    return report;
}

} // namespace inbetween
