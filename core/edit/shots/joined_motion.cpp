#include "core/edit/shots/joined_motion.h"

#include "core/edit/rig/baking.h"
#include "core/edit/rig/poses.h"
#include "core/edit/shots/performer.h"
#include "core/evaluate/strip_blending.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

class Joiner {
public:
    Joiner(Document document, ClipId clip, ObjectId root, StripFit fit)
        : document_(std::move(document)), clip_(clip), root_(root), cast_(document_, root), fit_(std::move(fit)),
          strips_(document_.clip(clip).strips) {
        for (const Strip& strip : strips_) {
            (strip.mask == 0 ? whole_ : masked_).push_back(&strip);
        }
    }

    std::vector<StripPatch> join() {
        if (whole_.empty()) {
            return {};
        }
        for (const Strip* strip : whole_) {
            StripTake& take = takes_.emplace_back(document_, cast_, *strip);
            if (const StripTake* last = takes_.size() > 1 ? &takes_[takes_.size() - 2] : nullptr;
                last && strip->travels) {
                const int first = take.range().first;
                take.alignWith(*last, {first, std::clamp(last->range().last, first, take.range().last)});
            }
        }
        range_ = {takes_.front().range().first, takes_.back().range().last};
        std::ranges::for_each(masked_, [this](const Strip* strip) {
            range_ = {std::min(range_.first, document_.rate.nearestFrame(strip->start)),
                      std::max(range_.last, document_.rate.nearestFrame(strip->end))};
        });
        patch(range_, [this](Document& keyed) {
            poseObjects(keyed, {clip_}, range_, [this](Placer& placer) { return moversAt(placer.time()); });
        });
        plantFeet();
        return fit_.patches;
    }

private:
    StripMix mixAt(int frame) const { return stripMixAt(whole_, document_.rate.timeOf(frame)); }

    /// The clip as the patches so far play it.
    Document patched() const {
        Document shown = document_;
        shown.clip(clip_).fits.byPerformer[root_] = std::make_shared<DeferredFit>([fit = fit_] { return fit; });
        return shown;
    }

    /// Takes as a patch whatever `key` keys over some frames. One that reaches an end of the track holds beyond it.
    void patch(FrameRange frames, const std::function<void(Document&)>& key) {
        Document keyed = patched();
        keyed.clip(clip_).range = frames;
        key(keyed);
        if (const Layer& keys = keyed.clip(clip_).base; !keys.tracks.empty()) {
            fit_.patches.push_back({frames.first == range_.first ? -HUGE_VAL : keyed.rate.timeOf(frames.first),
                                    frames.last == range_.last ? HUGE_VAL : keyed.rate.timeOf(frames.last), keys});
        }
    }

    WantedWorlds moversAt(double time) const {
        const int frame = document_.rate.nearestFrame(time);
        const auto [index, share] = mixAt(frame);
        WantedWorlds wanted;
        for (std::size_t mover = 0; mover < cast_.movers.size(); ++mover) {
            const Affine& own = takes_[index].at(frame).movers[mover];
            wanted[cast_.movers[mover]] =
                share == 1 ? own : mixed(takes_[index - 1].at(frame).movers[mover], own, share, Vec3::Zero());
        }
        std::ranges::for_each(masked_, [&](const Strip* strip) { addMasked(wanted, *strip, time); });
        return wanted;
    }

    /// The IK targets of a masked strip go along with the body that the other strips carry.
    void addMasked(WantedWorlds& wanted, const Strip& strip, double time) const {
        const float weight = strip.weightAt(time);
        if (weight == 0) {
            return;
        }
        const double into = strip.placeAt(time, loopDuration(document_, strip)).into;
        Placer source(document_, requestWithin(document_, {.leftOutFrom = SolverOrder::Rigid}, strip, into));
        const Affine hips = wanted.at(cast_.movers.front());
        const Affine theirs = source.worldOf(cast_.movers.front());
        for (const ObjectId id : cast_.movers) {
            if (const RegionMask region = fit_.members.contains(id) ? fit_.members.at(id) : 0;
                (region & strip.mask) != 0) {
                const Affine carried = (region & legRegions) != 0 ? stanceOf(cast_.character, hips) *
                                                                        safeInverse(stanceOf(cast_.character, theirs))
                                                                  : hips * safeInverse(theirs);
                wanted[id] = mixed(wanted.at(id), carried * source.worldOf(id), weight, Vec3::Zero());
            }
        }
    }

    /// In a cross-fade, a foot counts as down if it is so in either strip and the blend has hardly lifted it.
    bool isDown(int frame, std::size_t foot) const {
        const auto [index, share] = mixAt(frame);
        const StripTake& next = takes_[index];
        if (share == 1) {
            return next.at(frame).isDown[foot];
        }
        const StripTake& last = takes_[index - 1];
        return (last.at(frame).isDown[foot] || next.at(frame).isDown[foot]) &&
               std::lerp(last.liftAt(frame, foot), next.liftAt(frame, foot), share) <
                   0.04F * cast_.feet[foot].legLength;
    }

    bool isBlended(int frame) const {
        const StripMix mix = mixAt(frame);
        return whole_[mix.index]->travels && mix.index > 0 &&
               (mix.share < 1 || mixAt(frame - 1).index != mix.index || mixAt(frame - 1).share < 1);
    }

    Vec3 ballOf(const Document& shown, int frame, std::size_t foot) const {
        const Limb& leg = cast_.feet[foot].leg;
        return Placer(shown, {.clip = clip_, .time = shown.rate.timeOf(frame), .leftOutFrom = SolverOrder::Rigid})
            .pivotOf(cast_.character.joints[leg.toe.value_or(leg.end)]);
    }

    /// What takes back a foot's slide in the cross-fades. It is kept while the foot is down, and let go in the air.
    std::vector<Vec3> holdingShifts(std::size_t foot) const {
        const Document shown = patched();
        const int ease = 2 * footEaseFrames(shown.rate);
        std::vector<Vec3> shifts(range_.count(), Vec3::Zero());
        Vec3 carried = Vec3::Zero();
        int aloft = 0;
        int flight = 0;
        for (int frame = range_.first + 1; frame <= range_.last; ++frame) {
            Vec3& shift = shifts[frame - range_.first] = shifts[frame - range_.first - 1];
            if (isDown(frame - 1, foot) && isDown(frame, foot)) {
                if (isBlended(frame)) {
                    shift -= (ballOf(shown, frame, foot) - ballOf(shown, frame - 1, foot)).cwiseProduct(Vec3(1, 0, 1));
                }
                aloft = 0;
                continue;
            }
            if (aloft++ == 0) {
                carried = shift;
                for (flight = 1; flight < ease && frame + flight <= range_.last && !isDown(frame + flight - 1, foot);) {
                    ++flight;
                }
            }
            // A foot that is hardly lifted keeps its shift until its next real step.
            shift =
                flight < 3
                    ? shift
                    : Vec3(carried * fadeOut(std::min(static_cast<float>(aloft) / static_cast<float>(flight), 1.0F)));
        }
        return shifts;
    }

    void plantFeet() {
        std::vector<std::vector<Vec3>> shifts;
        for (std::size_t foot = 0; foot < cast_.feet.size() && whole_.size() > 1; ++foot) {
            shifts.push_back(holdingShifts(foot));
        }
        const int margin = footEaseFrames(document_.rate) + 1;
        std::vector<FrameRange> runs;
        for (int frame = range_.first; frame <= range_.last; ++frame) {
            if (std::ranges::any_of(shifts,
                                    [&](const auto& own) { return !own[frame - range_.first].isZero(1e-5F); })) {
                if (runs.empty() || runs.back().last < frame - margin) {
                    runs.push_back({std::max(frame - margin, range_.first), frame});
                }
                runs.back().last = std::min(frame + margin, range_.last);
            }
        }
        for (const FrameRange& run : runs) {
            std::vector<std::vector<Vec3>> part;
            part.reserve(shifts.size());
            for (const std::vector<Vec3>& own : shifts) {
                part.emplace_back(own.begin() + (run.first - range_.first),
                                  own.begin() + (run.last + 1 - range_.first));
            }
            patch(run, [&](Document& keyed) { shiftFeet(keyed, {clip_}, cast_.character, cast_.feet, part); });
        }
    }

    Document document_;
    ClipId clip_;
    ObjectId root_;
    Cast cast_;
    StripFit fit_;
    std::vector<Strip> strips_;
    std::vector<const Strip*> whole_;
    std::vector<const Strip*> masked_;
    std::vector<StripTake> takes_; ///< Of each of `whole_`.
    FrameRange range_;
};

/// How unlike two poses are, wherever they stand, in square metres.
float footMismatch(const Cast& cast, const StripTake& one, int frame, const StripTake& other, int otherFrame) {
    const Affine back = safeInverse(one.stanceAt(frame));
    const Affine otherBack = safeInverse(other.stanceAt(otherFrame));
    float sum = 0;
    for (std::size_t foot = 0; foot < cast.feet.size(); ++foot) {
        const bool disagree = one.at(frame).isDown[foot] != other.at(otherFrame).isDown[foot];
        sum += (back * one.at(frame).feet[foot] - otherBack * other.at(otherFrame).feet[foot]).squaredNorm() +
               (disagree ? 0.04F * cast.feet[foot].legLength * cast.feet[foot].legLength : 0);
    }
    return sum;
}

} // namespace

std::vector<StripPatch> joiningPatches(Document document, ClipId clip, ObjectId root, const StripFit& fit) {
    return Joiner(std::move(document), clip, root, fit).join();
}

void matchFootPhase(const Document& document, const Cast& cast, Strip& first, Strip& second, int fadeFrames) {
    const Rate& rate = document.rate;
    const StripTake leaving(document, cast, first);
    const StripTake coming(document, cast, second);
    const auto spare = [&](const StripTake& take, double seconds, int share) {
        return std::clamp((take.range().count() - 1 - fadeFrames) / share, 0, rate.nearestFrame(seconds));
    };
    // Of joins that are about as good, the one that cuts least is taken.
    const float costOfFrame =
        cast.feet.empty() ? 1
                          : 0.01F * cast.feet[0].legLength * cast.feet[0].legLength / static_cast<float>(rate.fps());
    std::tuple best(HUGE_VALF, 0, 0);
    for (int tail = 0; tail <= spare(leaving, 1.3, 2); ++tail) {
        for (int head = 0; head <= spare(coming, 0.6, 3); ++head) {
            float cost = 0;
            for (int step = 0; step <= fadeFrames; ++step) {
                cost += costOfFrame * static_cast<float>(tail + head) +
                        footMismatch(cast, leaving, leaving.range().last - tail - fadeFrames + step, coming,
                                     coming.range().first + head + step);
            }
            best = std::min(best, {cost, tail, head});
        }
    }
    const auto [cost, tail, head] = best;
    first.end = rate.timeOf(leaving.range().last - tail);
    const double length = second.end - second.start - rate.timeOf(head);
    second.trim += rate.timeOf(head);
    second.start = std::max(first.start, first.end - rate.timeOf(fadeFrames));
    second.end = second.start + length;
}

} // namespace inbetween
