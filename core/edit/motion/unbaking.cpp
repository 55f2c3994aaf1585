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
/// shorter, so its end rises or falls a little instead.
void shiftLimbEnd(const Body& body, BodyPose& pose, std::size_t index, const Vec3& shift, float budget) {
    const Limb& limb = body.anatomy.limbs[index];
    const BodyPose start = pose;
    const Vec3 along = (start[limb.end].place - start[limb.top].place).normalized();
    const float rise = -shift.dot(along) / std::copysign(std::max(std::abs(along.y()), 0.3F), along.y());
    for (const float share : {0.0F, 0.3F, 0.55F, 0.75F, 0.9F, 1.0F}) {
        solveLimb(body, pose, index,
                  {start[limb.end].place + shift + share * rise * Vec3::UnitY(), start[limb.end].rotation});
        if (furthestGap(pose, start) <= (share < 1 ? 1.05F : 1.35F) * budget) {
            return;
        }
        pose = start;
    }
}

/// Where a limb bears, as seen from above and from the ground that runs under a walk on the spot.
std::vector<Vec3> bearingPlaces(const Take& take, const BodyMotion& motion, std::size_t limb) {
    const Vec3 belt = take.belt();
    std::vector<Vec3> places;
    places.reserve(motion.size());
    for (const BodyPose& pose : motion) {
        places.emplace_back(levelled(pose[bearingJoint(take.body.anatomy.limbs[limb])].place) -
                            static_cast<float>(places.size()) * belt);
    }
    return places;
}

/// The longest stretch of each contact that stays within a distance of one spot. Outside that, the foot really skids.
std::vector<Contact> stillStretches(std::span<const Contact> contacts, std::span<const Vec3> places, float reach) {
    std::vector<Contact> still;
    for (const Contact& contact : contacts) {
        Contact longest{contact.first, contact.first};
        for (std::size_t first = contact.first; first + (longest.last - longest.first) < contact.last; ++first) {
            Box box(places[first]);
            for (std::size_t last = first + 1;
                 last <= contact.last && box.extend(places[last]).diagonal().norm() <= 2 * reach; ++last) {
                longest = last - first > longest.last - longest.first ? Contact{first, last, box.center()} : longest;
            }
        }
        still.insert(still.end(), longest.last > longest.first + 1 ? 1 : 0, longest);
    }
    return still;
}

/// With each contact held still, as far as a budget for every joint allows.
BodyMotion steadiedMotion(const Take& take, const LimbContacts& contacts, int ease, float budget) {
    BodyMotion motion = take.motion;
    for (std::size_t limb = 0; limb < contacts.size(); ++limb) {
        const std::vector<Vec3> shifts = lockingShifts(bearingPlaces(take, take.motion, limb), contacts[limb], ease);
        for (std::size_t frame = 0; frame < motion.size(); ++frame) {
            if (shifts[frame].norm() > 1e-3F * budget) {
                shiftLimbEnd(take.body, motion[frame], limb, shifts[frame], budget);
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
        const std::vector<std::size_t> poses = chooseKeyPoses(
            range_.count(), [this](std::size_t first, std::size_t last) { return fitSpan(first, last).second; });
        std::vector<Track> tracks = fitSpan(poses[0], poses[1]).first;
        for (std::size_t pose = 2; pose < poses.size(); ++pose) {
            const std::vector<Track> next = fitSpan(poses[pose - 1], poses[pose]).first;
            for (std::size_t channel = 0; channel < tracks.size(); ++channel) {
                for (std::size_t component = 0; component < next[channel].curves.size(); ++component) {
                    appendFitted(tracks[channel].curves[component], next[channel].curves[component]);
                }
            }
        }
        for (std::size_t key = 1; key + 1 < poses.size(); ++key) {
            alignHandles(tracks, key, poses[key - 1], poses[key + 1]);
        }
        return tracks;
    }

private:
    /// Least squares leaves its worst error larger than it need be, so a frame that fails gets more weight, and the
    /// span is fitted again (after Lawson 1961). It also gives whether the span then holds.
    std::pair<std::vector<Track>, bool> fitSpan(std::size_t first, std::size_t last) {
        constexpr int attempts = 6;
        std::vector<float> weights(2 * (last - first) + 1, 1);
        std::vector<Track> tracks;
        for (int attempt = 0; attempt < attempts; ++attempt) {
            tracks = weightedSpan(first, weights);
            const std::optional<std::size_t> failed = failingFrame(tracks, first, last);
            if (!failed) {
                return {std::move(tracks), true};
            }
            weights[2 * (*failed - first)] *= 1.5F;
        }
        return {std::move(tracks), false};
    }

    /// There is a weight for each sample.
    std::vector<Track> weightedSpan(std::size_t first, std::span<const float> weights) const {
        std::vector<Track> tracks(samples_.size());
        std::vector<FitSample> own(weights.size());
        for (std::size_t channel = 0; channel < tracks.size(); ++channel) {
            for (const std::vector<FitSample>& samples : samples_[channel]) {
                for (std::size_t index = 0; index < own.size(); ++index) {
                    own[index] = samples[2 * first + index];
                    own[index].tolerance /= weights[index];
                }
                const Vec2 slopes = fitSlopes(own);
                const auto keyOn = [](const FitSample& sample, float slope) {
                    return Key{sample.time,   sample.value,          Handle{slope},
                               Handle{slope}, Interpolation::Bezier, Tangents::Aligned};
                };
                tracks[channel].curves.push_back({{keyOn(own.front(), slopes[0]), keyOn(own.back(), slopes[1])}});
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
            return levelled(gap).norm() <= goal_->slip && std::abs(gap.y()) <= 4 * goal_->slip;
        };
        return std::ranges::all_of(goal_->planted[own], isHeld) &&
               std::ranges::all_of(std::views::iota(std::size_t{0}, joints.size()), [&](std::size_t joint) {
                   return isNear(joint, goal_->take->motion[own], goal_->tolerance);
               });
    }

    std::optional<std::size_t> failingFrame(std::span<const Track> tracks, std::size_t first, std::size_t last) {
        context_.progress.whole().throwIfCancelled();
        for (std::size_t channel = 0; channel < tracks.size(); ++channel) {
            layerOf(trial_, context_).set(channels_[channel], tracks[channel]);
        }
        // The middle is the likeliest to fail, so the frames are tried from there outward.
        for (std::size_t tried = 0; tried + 1 < last - first; ++tried) {
            const std::size_t middle = (first + last) / 2;
            if (const std::size_t frame = tried % 2 == 0 ? middle - tried / 2 : middle + 1 + tried / 2;
                !holdsAt(frame)) {
                return frame;
            }
        }
        return std::nullopt;
    }

    /// Puts a key's two handles in one line: in all curves, or else in those where they differ least.
    void alignHandles(std::vector<Track>& tracks, std::size_t key, std::size_t before, std::size_t after) {
        for (const float most : {HUGE_VALF, 1.0F, 0.3F, 0.1F, 1e-3F}) {
            std::vector<Track> near;
            for (const Track& track : tracks) {
                Track& own = near.emplace_back();
                for (const Curve& curve : track.curves) {
                    const KeyList three{curve.keys[key - 1], curve.keys[key], curve.keys[key + 1]};
                    Key& middle = own.curves.emplace_back(Curve{three}).keys[1];
                    if (std::abs(middle.in.slope - middle.out.slope) <= most) {
                        // The longer span would stray further, so it has more say.
                        middle.in.slope = middle.out.slope = std::lerp(
                            middle.out.slope, middle.in.slope,
                            static_cast<float>((three[1].time - three[0].time) / (three[2].time - three[0].time)));
                        middle.tangents = Tangents::Aligned;
                    }
                }
            }
            if (!failingFrame(near, before, after)) {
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
    std::ranges::for_each(whole.curves,
                          [&](Curve& curve) { curve.keys.edit().resize(isStill ? 1 : curve.keys.size()); });
    return whole;
}

float furthestSlide(const Take& take, const BodyMotion& motion, const LimbContacts& contacts) {
    float slide = 0;
    for (std::size_t limb = 0; limb < contacts.size(); ++limb) {
        const std::vector<Vec3> places = bearingPlaces(take, motion, limb);
        for (const Contact& contact : contacts[limb]) {
            for (std::size_t frame = contact.first; frame <= contact.last; ++frame) {
                slide = std::max(slide, (places[frame] - places[contact.first]).norm());
            }
        }
    }
    return slide;
}

} // namespace

UnbakeReport unbake(Document& document, const EditContext& context, const Take& take, float tolerance) {
    constexpr int stretch = 600; // Frames that are fitted together.
    const EditContext keying{.clip = context.clip, .layer = context.layer, .progress = context.progress};
    const float budget = 0.55F * tolerance;
    LimbContacts contacts = take.contacts(document, keying.step(0, 8));
    for (std::size_t limb = 0; limb < contacts.size(); ++limb) {
        contacts[limb] = stillStretches(contacts[limb], bearingPlaces(take, take.motion, limb), budget);
    }
    const BodyMotion steadied = steadiedMotion(take, contacts, footEaseFrames(document.rate), budget);
    UnbakeGoal goal{&take, &steadied, std::vector<std::vector<std::size_t>>(steadied.size()), 0.995F * tolerance,
                    std::min(tolerance / 2, 0.0021F * take.body.legLength())};
    for (std::size_t limb = 0; limb < contacts.size(); ++limb) {
        for (const Contact& contact : contacts[limb]) {
            std::ranges::for_each(std::span(goal.planted).subspan(contact.first, contact.last - contact.first + 1),
                                  [&](std::vector<std::size_t>& joints) {
                                      joints.push_back(bearingJoint(take.body.anatomy.limbs[limb]));
                                  });
        }
    }
    Document dense = withKeysAlone(document);
    keyMotion(dense, keying.step(1, 8), take, steadied, std::min(2e-4F, 0.02F * tolerance / take.body.legLength()));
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
