#include "core/motion/walk.h"

#include "core/base/error.h"
#include "core/dynamics/forces.h"
#include "core/motion/limbs.h"

#include <map>

namespace inbetween {
namespace {

/// The timing of a gait, in cycles.
struct GaitTiming {
    GaitTiming(const Body& body, const WalkSettings& settings, float distance) {
        const std::vector<Limb>& limbs = body.anatomy.limbs;
        const bool runs = settings.pace == WalkPace::Run;
        for (std::size_t limb = 0; limb < limbs.size(); ++limb) {
            if (const Role& role = body.anatomy.roles[limbs[limb].end]; limbs[limb].isLeg) {
                // A forefoot follows the hind foot of its side in a walk, and goes with the other in a trot.
                const float fore = runs ? 0.5F : 0.25F;
                const float lag = (role.side == BodySide::Right ? 0.5F : 0) + (role.part == BodyPart::Hand ? fore : 0) +
                                  0.5F * static_cast<float>(role.number - 1);
                lags.emplace_back(limb, lag - std::floor(lag));
                leg = std::min(leg, body.limbLength(limbs[limb]));
            }
        }
        if (lags.size() < 2 || !(leg > 0)) {
            throw Error("It has no pair of legs. Give the joints their roles in the Picker panel.");
        }
        isBiped = lags.size() == 2;
        // The share of a cycle on the ground, the stride in legs, and the cycle's time in swings of the leg as a
        // pendulum.
        const Vec3 usual = std::array{Vec3(0.68F, 1.25F, 0.7F), Vec3(0.45F, 2, 0.45F), Vec3(0.6F, 1.4F, 0.6F),
                                      Vec3(0.34F, 2.7F, 0.39F)}
                               .at((isBiped ? 2 : 0) + (runs ? 1 : 0));
        duty = usual[0];
        seconds = usual[2] * 2 * pi * std::sqrt(leg / earthGravity) / settings.tempo;
        const float last = std::ranges::max(lags, {}, &std::pair<std::size_t, float>::second).second + 1 - duty;
        strides = static_cast<int>(
            std::clamp(std::round(distance / (usual[1] * settings.stride * leg) + ramp - last) + 1, 2.0F, 1e6F));
        cycles = static_cast<float>(strides - 1) + last;
        speed = distance / (cycles - ramp);
    }

    /// The share of its full speed that the body has, and how far it has come.
    float activityAt(float phase) const { return 1 - fadeOut(std::min(phase, cycles - phase) / ramp); }
    float distanceAt(float phase) const {
        const auto gathered = [](float since) {
            const float t = std::clamp(since / ramp, 0.0F, 1.0F);
            return ramp * t * t * t * (1 - t / 2) + std::max(since - ramp, 0.0F);
        };
        return speed * (gathered(phase) - gathered(phase - cycles + ramp));
    }

    static constexpr float ramp = 0.7F;              ///< In which it gathers speed.
    std::vector<std::pair<std::size_t, float>> lags; ///< Each leg, and when it first lifts.
    float leg = HUGE_VALF;
    bool isBiped = true;
    float duty = 0;
    float seconds = 0;
    int strides = 0;
    float cycles = 0;
    float speed = 0; ///< Metres for each cycle.
};

class Walker {
public:
    Walker(const Body& body, const WalkRoute& route, const GroundHeight& ground, const WalkSettings& settings)
        : body_(&body), route_(&route), ground_(&ground), settings_(settings), gait_(body, settings, route.length()),
          runs_(settings.pace == WalkPace::Run), forward_(body.anatomy.forward()), left_(body.anatomy.left),
          rest_(body.restPose()), prints_(body.soles.size()) {
        for (const auto& [limb, lag] : gait_.lags) {
            floor_ = std::min(floor_, placeOf(rest_, body.soles[limb].front()).y());
        }
    }

    MadeWalk walk(const std::function<Vec3(std::size_t)>& nudgeOf, float step) {
        constexpr float mostFrames = 20'000;
        constexpr float pause = 0.2F; // Cycles of standing at either end.
        const float frames = std::ceil((gait_.cycles + 2 * pause) * gait_.seconds / step);
        if (frames > mostFrames) {
            throw Error("That walk would take %1 frames, and the limit is %2.", frames, mostFrames);
        }
        MadeWalk made{.footprints = planFootprints(nudgeOf)};
        std::ranges::for_each(made.footprints,
                              [this](const Footprint& print) { prints_[print.limb].push_back(print); });
        LimbGoals goals(prints_.size());
        std::vector<std::vector<Quat>> toes(prints_.size());
        for (int frame = 0; frame <= static_cast<int>(frames); ++frame) {
            const float phase = static_cast<float>(frame) * step / gait_.seconds - pause;
            made.motion.push_back(trunkAt(phase));
            for (const auto& [limb, lag] : gait_.lags) {
                const auto [ankle, toe] = footAt(limb, phase);
                goals[limb].push_back(ankle);
                toes[limb].push_back(toe);
            }
        }
        reachGoals(*body_, made.motion, goals, std::max(2, static_cast<int>(0.25F * gait_.seconds / step)), 1);
        for (const auto& [limb, lag] : gait_.lags) {
            const std::optional<std::size_t> toe = body_->anatomy.limbs[limb].toe;
            for (std::size_t frame = 0; frame < made.motion.size(); ++frame) {
                BodyPose& pose = made.motion[frame];
                made.miss =
                    std::max(made.miss, (pose[body_->anatomy.limbs[limb].end].place - goals[limb][frame].place).norm());
                if (toe) {
                    turnBranch(*body_, pose, *toe, toes[limb][frame] * pose[*toe].rotation.conjugate());
                }
            }
        }
        return made;
    }

private:
    struct FootPose {
        Placing ankle;
        Quat toe;
    };

    Vec3 fromHips(std::size_t joint) const { return rest_[joint].place - rest_[body_->anatomy.hips].place; }
    Vec3 onGround(const Vec3& place) const { return {place.x(), (*ground_)(place), place.z()}; }

    std::vector<Footprint> planFootprints(const std::function<Vec3(std::size_t)>& nudgeOf) const {
        std::vector<Footprint> prints;
        for (const auto& [limb, lag] : gait_.lags) {
            const Limb& leg = body_->anatomy.limbs[limb];
            for (int stride = 0; stride <= gait_.strides; ++stride) {
                const float lifts = lag + static_cast<float>(stride);
                const bool isEnd = stride == 0 || stride == gait_.strides;
                // A foot spends more of its time behind the hips, since it rolls onto its toes there.
                const float along = isEnd ? route_->length() * static_cast<float>(stride > 0)
                                          : gait_.distanceAt(lifts - (gait_.isBiped ? 0.56F : 0.5F) * gait_.duty);
                const float distance = along + fromHips(leg.end).dot(forward_);
                const Quat heading = route_->headingAt(distance, forward_);
                const float across =
                    fromHips(gait_.isBiped ? leg.top : leg.end).dot(left_) * (isEnd || !gait_.isBiped ? 1.1F : 0.85F);
                prints.push_back({limb, route_->placeAt(distance) + heading * (across * left_), heading,
                                  stride == 0 ? -1e3F : lifts - gait_.duty,
                                  stride == gait_.strides ? lifts + 1e3F : lifts});
            }
        }
        std::ranges::stable_sort(prints, {}, &Footprint::lands);
        for (std::size_t index = 0; index < prints.size(); ++index) {
            prints[index].place += levelled(nudgeOf(index));
            settle(prints[index]);
        }
        return prints;
    }

    /// Tilts it to the ground under its sole, and lifts it clear. A foot across the edge of a stair stays level on top.
    void settle(Footprint& print) const {
        const std::size_t end = body_->anatomy.limbs[print.limb].end;
        print.place = onGround(print.place);
        std::vector<Vec3> offsets;
        std::ranges::transform(body_->soles[print.limb], std::back_inserter(offsets), [&](const BodyPoint& point) {
            return levelled(placeOf(rest_, point) - rest_[end].place);
        });
        const auto under = [&](std::size_t corner) { return onGround(print.place + print.turn * offsets[corner]); };
        Vec3 normal = (under(5) - under(0)).cross(under(4) - under(1)).normalized();
        normal *= std::copysign(1.0F, normal.y());
        print.turn = normal.y() > std::cos(radians(28)) ? turnBetween(Vec3::UnitY(), normal) * print.turn : print.turn;
        float depth = -HUGE_VALF;
        for (std::size_t corner = 0; corner < offsets.size(); ++corner) {
            depth = std::max(depth, under(corner).y() - (print.place + print.turn * offsets[corner]).y());
        }
        print.place.y() += depth;
    }

    /// It rocks down from its heel, and later rises about its ball, so whatever touches the ground is still.
    FootPose standingAt(const Footprint& print, float phase) const {
        const Limb& leg = body_->anatomy.limbs[print.limb];
        const std::vector<BodyPoint>& sole = body_->soles[print.limb];
        const float vigour = std::min(settings_.stride, 1.2F) * (0.3F + 0.7F * gait_.activityAt(phase));
        const float rise = std::max(1 - (print.lifts - phase) / (0.6F * gait_.duty), 0.0F);
        const float rock = gait_.isBiped && !runs_ ? fadeOut((phase - print.lands) / (0.2F * gait_.duty)) : 0;
        const float pitch = vigour * ((gait_.isBiped ? 0.85F : 0.4F) * rise * rise - 0.3F * rock);
        Vec3 pivot = sole.back().joint != leg.end ? rest_[sole.back().joint].place : placeOf(rest_, sole.back());
        pivot = pitch < 0 ? placeOf(rest_, sole.front()) : pivot;
        const Vec3 ankle = rest_[leg.end].place;
        const Quat roll = fromAxisAngle({left_, pitch});
        const Vec3 origin(ankle.x(), placeOf(rest_, sole.front()).y(), ankle.z());
        return {{print.place + print.turn * (pivot + roll * (ankle - pivot) - origin), print.turn * roll},
                pitch > 0 && sole.back().joint != leg.end ? print.turn : print.turn * roll};
    }

    FootPose swingingAt(const Footprint& from, const Footprint& to, float share) const {
        const FootPose start = standingAt(from, from.lifts);
        const FootPose end = standingAt(to, to.lands);
        const float along = 1 - fadeOut(share);
        // The heel comes up early, most of all in a run.
        const float arc = std::sin(pi * std::pow(share, 0.75F));
        const float reach = std::min((to.place - from.place).norm() / gait_.leg, 1.0F);
        const Quat turn = slerp(start.ankle.rotation, end.ankle.rotation, along) *
                          fromAxisAngle({left_, (runs_ ? 0.6F : 0.15F) * reach * arc * (1 - share)});
        const float lift =
            (runs_ && gait_.isBiped ? 0.3F : 0.035F) * (gait_.isBiped ? 1 : 4.5F) * gait_.leg * (0.4F + 0.6F * reach);
        return {{start.ankle.place + along * (end.ankle.place - start.ankle.place) + lift * arc * Vec3::UnitY(), turn},
                turn * slerp(Quat::Identity(), start.ankle.rotation.conjugate() * start.toe, fadeOut(2 * share))};
    }

    float depthOf(std::size_t limb, const FootPose& foot, const GroundHeight& ground) const {
        const std::size_t end = body_->anatomy.limbs[limb].end;
        float depth = -HUGE_VALF;
        const auto include = [&](const BodyPoint& point, const Quat& turn) {
            const Vec3 place = foot.ankle.place + foot.ankle.rotation * (rest_[point.joint].place - rest_[end].place) +
                               turn * point.offset;
            depth = std::max(depth, ground(place) - place.y());
        };
        std::ranges::for_each(body_->soles[limb], [&](const BodyPoint& point) {
            include(point, point.joint == end ? foot.ankle.rotation : foot.toe);
        });
        // The foot's own flesh may reach beyond its ball.
        std::ranges::for_each(body_->joints[end].hull,
                              [&](const Vec3& point) { include({end, point}, foot.ankle.rotation); });
        return depth;
    }

    FootPose footAt(std::size_t limb, float phase) {
        const auto next = std::ranges::upper_bound(prints_[limb], phase, {}, &Footprint::lands);
        const Footprint& last = *std::prev(next);
        if (phase <= last.lifts) {
            FootPose foot = standingAt(last, phase);
            foot.ankle.place.y() += std::max(depthOf(limb, foot,
                                                     [&last](const Vec3& place) {
                                                         const Vec3 up = last.turn * Vec3::UnitY();
                                                         return place.y() - up.dot(place - last.place) / up.y();
                                                     }),
                                             0.0F);
            return foot;
        }
        // The swing arches over whatever lies between the footprints.
        const auto [arch, isNew] = arches_.try_emplace(&last, 0);
        for (int sample = 4; isNew && sample <= 12; ++sample) {
            const float share = static_cast<float>(sample) / 16;
            arch->second =
                std::max(arch->second, (depthOf(limb, swingingAt(last, *next, share), *ground_) + 0.01F * gait_.leg) /
                                           std::sin(pi * share));
        }
        const float share = (phase - last.lifts) / (next->lands - last.lifts);
        FootPose foot = swingingAt(last, *next, share);
        foot.ankle.place.y() += std::min(arch->second, 0.4F * gait_.leg) * std::sin(pi * share);
        foot.ankle.place.y() += std::max(
            depthOf(limb, foot, *ground_) + 0.008F * gait_.leg * std::sqrt(std::abs(std::sin(pi * share))), 0.0F);
        return foot;
    }

    /// The middle of where a pair of feet is, with each step evened out.
    Vec3 beneath(bool isFore, float phase) const {
        Vec4 sum = Vec4::Zero();
        for (const auto& [limb, lag] : gait_.lags) {
            const bool isOwn = (body_->anatomy.roles[body_->anatomy.limbs[limb].end].part == BodyPart::Hand) == isFore;
            const auto next = std::ranges::upper_bound(prints_[limb], phase - gait_.duty / 2, {}, &Footprint::lands);
            const Footprint& last = *std::prev(next);
            const Footprint& coming = next == prints_[limb].end() ? last : *next;
            const float share =
                1 -
                fadeOut(coming.lands + gait_.duty / 2 - phase > 0 ? 1 - (coming.lands + gait_.duty / 2 - phase) : 1);
            sum += isOwn ? Vec4((last.place + share * (coming.place - last.place)).homogeneous()) : Vec4::Zero();
        }
        return sum.w() > 0 ? Vec3(sum.hnormalized()) : route_->placeAt(gait_.distanceAt(phase));
    }

    BodyPose trunkAt(float phase) const {
        const float activity = gait_.activityAt(phase);
        const float distance = gait_.distanceAt(phase);
        // The left foot is in the middle of its swing when `beat` is zero.
        const float beat = 2 * pi * (phase - (1 - gait_.duty) / 2);
        const float midStance = 0.5F + 0.5F * std::cos(2 * beat);
        const float bounce = settings_.bounce * (gait_.isBiped ? 1 : 0.5F);
        const float dip =
            runs_ ? 0.06F + 0.08F * bounce * midStance : 0.04F * (std::max(bounce, 1.0F) - bounce * midStance);
        const Quat heading = route_->headingAt(distance, forward_);
        const Vec3 hind = beneath(false, phase);
        Vec3 place = route_->placeAt(distance);
        const Vec3 side = heading * left_;
        place += (0.5F * (hind - place).dot(side) -
                  (gait_.isBiped && !runs_ ? 0.025F : 0.008F) * gait_.leg * activity * std::cos(beat)) *
                 side;
        place.y() = hind.y() + rest_[body_->anatomy.hips].place.y() - floor_ - gait_.leg * (0.006F + activity * dip);

        BodyPose pose = rest_;
        const float twist =
            -0.1F * activity * std::sin(beat) * std::min(settings_.swing, 2.0F) * (gait_.isBiped ? 1 : 0.4F);
        const float lean = activity * (settings_.lean + (gait_.isBiped ? radians(runs_ ? 11 : 3) : 0));
        const Quat sway =
            fromAxisAngle({Vec3::UnitY(), twist}) * fromAxisAngle({forward_, -0.05F * activity * std::cos(beat)});
        const Quat aim = gait_.isBiped ? heading : towardForefeet(heading, distance, phase, hind);
        turnBranch(*body_, pose, body_->base, aim * fromAxisAngle({left_, lean / 2}) * sway);
        shiftBody(*body_, pose, place - pose[body_->anatomy.hips].place);
        aimLine(pose, BodyPart::Spine,
                aim * fromAxisAngle({left_, lean}) * fromAxisAngle({Vec3::UnitY(), gait_.isBiped ? -twist : 0}));
        const Quat gaze = route_->headingAt(distance + gait_.leg * (gait_.isBiped ? activity : 2), forward_);
        aimLine(pose, BodyPart::Neck, slerp(aim, gaze, 0.5F) * fromAxisAngle({left_, lean / 2}));
        aimLine(pose, BodyPart::Head, gaze);
        for (float lag = 0; const std::size_t joint : body_->anatomy.line(BodyPart::Tail)) {
            lag += 0.8F;
            setLocalTurn(*body_, pose, joint,
                         fromAxisAngle({Vec3::UnitY(), 0.12F * activity * settings_.swing * std::sin(beat - lag)}));
        }
        swingArms(pose, beat, activity);
        return pose;
    }

    /// On four legs, the body lies from over the hind feet to over the forefeet.
    Quat towardForefeet(const Quat& heading, float distance, float phase, const Vec3& hind) const {
        const float length = fromHips(body_->anatomy.limbs[gait_.lags.back().first].end).dot(forward_);
        const float rise = beneath(true, phase).y() - hind.y();
        return length > 0 ? route_->headingAt(distance + length / 2, forward_) *
                                fromAxisAngle({left_, -std::atan2(rise, length)})
                          : heading;
    }

    /// Shares out among a part's joints what gives the last of them a turn in the world.
    void aimLine(BodyPose& pose, BodyPart part, const Quat& turn) const {
        const JointLine line = body_->anatomy.line(part);
        for (std::size_t index = 0; index < line.size(); ++index) {
            turnBranch(*body_, pose, line[index],
                       slerp(Quat::Identity(), turn * pose[line[index]].rotation.conjugate(),
                             1 / static_cast<float>(line.size() - index)));
        }
    }

    /// Each goes with the opposite leg, a little late, and hangs clear of the trunk.
    void swingArms(BodyPose& pose, float beat, float activity) const {
        float girth = 0;
        for (std::size_t joint = 0; joint < rest_.size(); ++joint) {
            const BodyPart part = body_->anatomy.roles[joint].part;
            for (const Vec3& point : part == BodyPart::Hips || part == BodyPart::UpperLeg ? body_->joints[joint].hull
                                                                                          : std::vector<Vec3>()) {
                girth = std::max(girth, std::abs((fromHips(joint) + point).dot(left_)));
            }
        }
        for (std::size_t limb = 0; limb < prints_.size(); ++limb) {
            const Limb& arm = body_->anatomy.limbs[limb];
            if (arm.isLeg) {
                continue;
            }
            const float side = std::copysign(1.0F, body_->anatomy.roles[arm.top].sign());
            const float length = body_->limbLength(arm);
            const float ahead = -side * std::sin(beat - 0.15F) * activity * settings_.swing;
            const float effort = runs_ ? activity : 0;
            const float out =
                std::clamp((girth - std::abs(fromHips(arm.top).dot(left_))) / length + 0.13F, 0.12F, 0.8F);
            const Vec3 way = fromAxisAngle({left_, -(0.07F + 0.3F * effort + (0.33F + 0.4F * effort) * ahead)}) *
                             (side * out * left_ - Vec3::UnitY()).normalized();
            const float reach = (0.975F - 0.27F * effort - 0.035F * std::max(ahead, 0.0F)) * length;
            const Quat& chest = pose[body_->joints[arm.top].parent].rotation;
            solveLimb(*body_, pose, limb, {pose[arm.top].place + reach * (chest * way)}, 1);
        }
    }

    const Body* body_;
    const WalkRoute* route_;
    const GroundHeight* ground_;
    WalkSettings settings_;
    GaitTiming gait_;
    bool runs_;
    Vec3 forward_;
    Vec3 left_;
    BodyPose rest_;
    float floor_ = HUGE_VALF;                    ///< Of the rest pose.
    std::vector<std::vector<Footprint>> prints_; ///< For each limb.
    std::map<const Footprint*, float> arches_;   ///< The extra height of the swing that leaves each.
};

} // namespace

MadeWalk makeWalk(const Body& body, const WalkRoute& route, const GroundHeight& ground, const WalkSettings& settings,
                  const std::function<Vec3(std::size_t)>& nudgeOf, float step) {
    return Walker(body, route, ground, settings).walk(nudgeOf, step);
}

} // namespace inbetween
