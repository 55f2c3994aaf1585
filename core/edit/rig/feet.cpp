#include "core/edit/rig/feet.h"

#include "core/base/error.h"
#include "core/edit/rig/reaching.h"
#include "core/features/joint.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

constexpr double easeSeconds = 0.15;

float levelTravel(std::span<const Vec3> places, const Contact& contact) {
    float travel = 0;
    for (std::size_t frame = contact.first; frame < contact.last; ++frame) {
        travel += (places[frame + 1] - places[frame]).cwiseProduct(Vec3(1, 0, 1)).norm();
    }
    return travel;
}

/// How far the top of a leg must come down for its ankle to reach a place.
float dropToReach(const Vec3& top, const Vec3& ankle, const Vec3& place, float legLength) {
    const float reach = std::max(0.998F * legLength, (ankle - top).norm());
    const float across = (place - top).cwiseProduct(Vec3(1, 0, 1)).norm();
    return across < reach ? std::max(top.y() - place.y() - std::sqrt(reach * reach - across * across), 0.0F) : 0;
}

} // namespace

std::vector<FootTrack> trackFeet(const Document& document, const Request& request, const Character& character) {
    std::vector<FootTrack> feet;
    for (const Limb& limb : character.anatomy.limbs) {
        const auto boneTo = [&](std::size_t joint) {
            return (character.shape[joint].place - character.shape[character.shape[joint].parent].place).norm();
        };
        if (limb.isLeg) {
            feet.push_back({limb, boneTo(limb.middle()) + boneTo(limb.end())});
        }
    }
    const FrameRange range = document.clip(request.clip).range;
    for (int frame = range.first; frame <= range.last && !feet.empty(); ++frame) {
        Placer placer(document, {request.clip, document.rate.timeOf(frame)});
        for (FootTrack& foot : feet) {
            foot.places.push_back(placer.pivotOf(character.joints[foot.leg.toe().value_or(foot.leg.end())]));
        }
    }
    std::ranges::for_each(
        feet, [&](FootTrack& foot) { foot.contacts = findContacts(foot.places, foot.legLength, document.rate.fps()); });
    return feet;
}

FootSlide lockFeet(Document& document, const EditContext& context, const Character& character) {
    const Document before = document;
    const std::vector<FootTrack> feet = trackFeet(before, context.request(), character);
    if (std::ranges::all_of(feet, [](const FootTrack& foot) { return foot.contacts.empty(); })) {
        throw Error("No foot rests on the ground in this range. A walk on the spot has no contacts to lock.");
    }
    const FrameRange range = before.clip(context.clip).range;
    const int ease = std::max(2, before.rate.nearestFrame(easeSeconds));
    const auto frameOf = [&](const Placer& placer) { return before.rate.nearestFrame(placer.time()) - range.first; };
    std::vector<std::vector<Goal>> goals;
    std::vector<float> drops(range.count());
    for (const FootTrack& foot : feet) {
        const std::vector<Vec3> shifts = lockingShifts(foot.places, foot.contacts, ease);
        const ObjectId ankle = character.joints[foot.leg.end()];
        goals.emplace_back();
        for (int frame = 0; frame < range.count(); ++frame) {
            Placer placer(before, {context.clip, before.rate.timeOf(range.first + frame)});
            goals.back().push_back({placer.pivotOf(ankle) + shifts[frame], decompose(placer.worldOf(ankle)).rotation});
            const float drop = shifts[frame].isZero(0)
                                   ? 0
                                   : dropToReach(placer.pivotOf(character.joints[foot.leg.top()]),
                                                 placer.pivotOf(ankle), goals.back().back().place, foot.legLength);
            for (int near = std::max(frame - ease, 0); near < std::min(frame + ease, range.count()); ++near) {
                drops[near] = std::max(
                    drops[near], drop * fadeOut(static_cast<float>(std::abs(near - frame)) / static_cast<float>(ease)));
            }
        }
    }
    const ObjectId hips = character.joints[character.anatomy.hips];
    poseObjects(document, context, range, [&](Placer& placer) {
        return WantedWorlds{{hips, Eigen::Translation3f(0, -drops[frameOf(placer)], 0) * placer.worldOf(hips)}};
    });
    for (std::size_t foot = 0; foot < feet.size(); ++foot) {
        const ObjectId ankle = character.joints[feet[foot].leg.end()];
        poseObjects(document, context, range, [&](Placer& placer) {
            WantedWorlds wanted;
            addReach(wanted, before, placer, character, ankle, goals[foot][frameOf(placer)]);
            return wanted;
        });
    }
    FootSlide slide;
    const std::vector<FootTrack> locked = trackFeet(document, context.request(), character);
    for (std::size_t foot = 0; foot < feet.size(); ++foot) {
        for (const Contact& contact : feet[foot].contacts) {
            slide = {std::max(slide.before, contact.slide),
                     std::max(slide.after, levelTravel(locked[foot].places, contact))};
        }
    }
    return slide;
}

void keepInPlace(Document& document, ClipId clip) {
    const Document before = document;
    const FrameRange range = before.clip(clip).range;
    const Request first{clip, before.rate.timeOf(range.first)};
    const Request last{clip, before.rate.timeOf(range.last)};
    for (const ObjectId root : objectsOfKind(before, ObjectKind::Joint)) {
        if (rootJointOf(before, root) != root || range.count() < 2) {
            continue;
        }
        const Character character(before, first, root);
        const auto travelOf = [&](ObjectId id) -> Vec3 {
            return (Placer(before, last).pivotOf(id) - Placer(before, first).pivotOf(id)).cwiseProduct(Vec3(1, 0, 1));
        };
        const Vec3 travel = travelOf(character.joints[character.anatomy.hips]);
        const ObjectIds line = lineBetween(before, root, character.joints[character.anatomy.hips]);
        const auto mover =
            std::ranges::find_if(line, [&](ObjectId id) { return travelOf(id).norm() > travel.norm() / 2; });
        if (mover == line.end() || travel.norm() < 1e-3F * character.anatomy.size) {
            continue;
        }
        ObjectIds movers = character.controls;
        movers.push_back(*mover);
        poseObjects(document, {clip}, range, [&, tops = topmost(before, movers)](Placer& placer) {
            const Eigen::Translation3f back(
                -static_cast<float>((placer.time() - first.time) / (last.time - first.time)) * travel);
            WantedWorlds wanted;
            std::ranges::for_each(tops, [&](ObjectId id) { wanted[id] = back * placer.worldOf(id); });
            return wanted;
        });
    }
}

} // namespace inbetween
