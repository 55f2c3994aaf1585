#include "core/edit/rig/feet.h"

#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/rig/reaching.h"
#include "core/edit/rig/sole.h"
#include "core/evaluate/evaluator.h"
#include "core/features/framework/joint.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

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

/// `feet` have their heights over zero.
float floorUnder(std::span<const FootTrack> feet, std::optional<float> atRest) {
    std::vector<float> resting;
    for (const FootTrack& foot : feet) {
        for (const Contact& contact : foot.contacts) {
            std::ranges::copy(std::span(foot.heights).subspan(contact.first, contact.last - contact.first + 1),
                              std::back_inserter(resting));
        }
    }
    std::ranges::sort(resting);
    const float usual = resting.empty() ? -HUGE_VALF : resting[resting.size() / 2];
    const bool standsAsAtRest =
        atRest && (resting.empty() || std::abs(usual - *atRest) < 0.2F * feet.front().legLength);
    const float floor = standsAsAtRest ? *atRest : usual;
    // A character that is nearly on the ground is meant to be.
    return !feet.empty() && std::abs(floor) < 0.02F * feet.front().legLength ? 0 : floor;
}

/// For each frame, the move that holds a foot still and on the floor during its contacts, and keeps it out of the
/// floor.
std::vector<Vec3> plantingShifts(const FootTrack& foot, int ease) {
    std::vector<Vec3> places = foot.places;
    std::vector<Contact> contacts = foot.contacts;
    for (std::size_t frame = 0; frame < places.size(); ++frame) {
        places[frame].y() = foot.heights[frame];
    }
    std::ranges::for_each(contacts, [](Contact& contact) { contact.anchor.y() = 0; });
    std::vector<Vec3> shifts = lockingShifts(places, contacts, ease);
    for (std::size_t frame = 0; frame < places.size(); ++frame) {
        shifts[frame].y() = std::max(shifts[frame].y(), -foot.heights[frame]);
    }
    return shifts;
}

bool isPlanted(const FootTrack& foot) {
    return std::ranges::none_of(foot.contacts,
                                [&](const Contact& own) { return foot.slides(own) || foot.missesFloor(own); });
}

float depthOf(const FootTrack& foot) {
    return std::max(-std::ranges::min(foot.heights), 0.0F);
}

} // namespace

float FootTrack::worstHeight(const Contact& contact) const {
    return std::ranges::max(std::span(heights).subspan(contact.first, contact.last - contact.first + 1), {},
                            [](float height) { return std::abs(height); });
}

int footEaseFrames(const Rate& rate) {
    return std::max(2, rate.nearestFrame(0.15));
}

std::vector<FootTrack> feetOf(const Character& character) {
    std::vector<FootTrack> feet;
    for (const Limb& limb : character.anatomy.limbs) {
        const auto fromKnee = [&](std::size_t joint) {
            return (character.shape[joint].place - character.shape[limb.middle].place).norm();
        };
        if (limb.isLeg) {
            feet.push_back({limb, character.anatomy.roles[limb.end].side, fromKnee(limb.top) + fromKnee(limb.end)});
        }
    }
    return feet;
}

std::vector<FootTrack> trackFeet(const Document& document, const EditContext& context, const Character& character) {
    const Document keyed = withKeysAlone(document);
    const Frame rest = Evaluator().evaluate(keyed, atRest(context.request()));
    std::vector<FootTrack> feet = feetOf(character);
    std::vector<Sole> soles;
    std::optional<float> floorAtRest;
    for (const FootTrack& foot : feet) {
        if (const std::optional<float> height =
                soles.emplace_back(keyed, rest, character.joints[foot.leg.end]).restHeight()) {
            floorAtRest = std::min(floorAtRest.value_or(*height), *height);
        }
    }
    const FrameRange range = keyed.clip(context.clip).range;
    for (int frame = range.first; frame <= range.last && !feet.empty(); ++frame) {
        context.progress.reach(frame - range.first, range.count());
        Placer placer(keyed, {context.clip, keyed.rate.timeOf(frame)});
        for (std::size_t index = 0; index < feet.size(); ++index) {
            FootTrack& foot = feet[index];
            foot.places.push_back(placer.pivotOf(character.joints[foot.leg.toe.value_or(foot.leg.end)]));
            foot.heights.push_back(soles[index].lowestIn(placer));
        }
    }
    std::ranges::for_each(feet, [&](FootTrack& foot) {
        foot.contacts = findContacts(foot.places, foot.legLength, keyed.rate.fps(), foot.heights);
    });
    const float floor = floorUnder(feet, floorAtRest);
    for (FootTrack& foot : feet) {
        std::ranges::for_each(foot.heights, [floor](float& height) { height -= floor; });
    }
    return feet;
}

void shiftFeet(Document& document, const EditContext& context, const Character& character,
               std::span<const FootTrack> feet, std::span<const std::vector<Vec3>> footShifts) {
    const Document before = withKeysAlone(document);
    const FrameRange range = before.clip(context.clip).range;
    const int ease = footEaseFrames(before.rate);
    const auto frameOf = [&](const Placer& placer) { return before.rate.nearestFrame(placer.time()) - range.first; };
    std::vector<std::vector<Goal>> goals;
    std::vector<float> drops(range.count());
    for (const FootTrack& foot : feet) {
        const std::vector<Vec3>& shifts = footShifts[goals.size()];
        const ObjectId ankle = character.joints[foot.leg.end];
        goals.emplace_back();
        for (int frame = 0; frame < range.count(); ++frame) {
            context.step(0, 3).progress.step(goals.size() - 1, feet.size()).reach(frame, range.count());
            Placer placer(before, {context.clip, before.rate.timeOf(range.first + frame)});
            goals.back().push_back({placer.pivotOf(ankle) + shifts[frame], decompose(placer.worldOf(ankle)).rotation});
            const float drop = shifts[frame].isZero(0)
                                   ? 0
                                   : dropToReach(placer.pivotOf(character.joints[foot.leg.top]), placer.pivotOf(ankle),
                                                 goals.back().back().place, foot.legLength);
            for (int near = std::max(frame - ease, 0); near < std::min(frame + ease, range.count()); ++near) {
                drops[near] = std::max(
                    drops[near], drop * fadeOut(static_cast<float>(std::abs(near - frame)) / static_cast<float>(ease)));
            }
        }
    }
    const ObjectId hips = character.joints[character.anatomy.hips];
    poseObjects(document, context.step(1, 3), range, [&](Placer& placer) {
        return WantedWorlds{{hips, Eigen::Translation3f(0, -drops[frameOf(placer)], 0) * placer.worldOf(hips)}};
    });
    for (std::size_t foot = 0; foot < feet.size(); ++foot) {
        const ObjectId ankle = character.joints[feet[foot].leg.end];
        poseObjects(document, context.step(2, 3).step(foot, feet.size()), range, [&](Placer& placer) {
            WantedWorlds wanted;
            addReach(wanted, before, placer, character, ankle, goals[foot][frameOf(placer)]);
            return wanted;
        });
    }
}

FootSlide lockFeet(Document& document, const EditContext& context, const Character& character) {
    constexpr std::size_t passes = 3;
    constexpr std::size_t steps = 1 + 2 * passes;
    const std::vector<FootTrack> feet = trackFeet(document, context.step(0, steps), character);
    if (std::ranges::all_of(feet, [](const FootTrack& foot) { return foot.contacts.empty(); })) {
        throw Error("No foot rests on the ground in this range. A walk on the spot has no contacts to lock.");
    }
    // Holding a foot slows it on the frames beside, which may then count as contact and need holding too.
    std::vector<FootTrack> locked = feet;
    for (std::size_t pass = 0; pass < passes && (pass == 0 || !std::ranges::all_of(locked, isPlanted)); ++pass) {
        std::vector<std::vector<Vec3>> shifts;
        std::ranges::transform(locked, std::back_inserter(shifts), [&](const FootTrack& foot) {
            return plantingShifts(foot, footEaseFrames(document.rate));
        });
        shiftFeet(document, context.step(1 + 2 * pass, steps), character, locked, shifts);
        locked = trackFeet(document, context.step(2 + 2 * pass, steps), character);
    }
    FootSlide slide;
    for (std::size_t foot = 0; foot < feet.size(); ++foot) {
        slide.depthBefore = std::max(slide.depthBefore, depthOf(feet[foot]));
        slide.depthAfter = std::max(slide.depthAfter, depthOf(locked[foot]));
        for (const Contact& contact : feet[foot].contacts) {
            slide.before = std::max(slide.before, contact.slide);
            slide.after = std::max(slide.after, levelTravel(locked[foot].places, contact));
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
        poseObjects(document, {clip}, range, [&, tops = moversOf(before, character, *mover)](Placer& placer) {
            const Eigen::Translation3f back(
                -static_cast<float>((placer.time() - first.time) / (last.time - first.time)) * travel);
            WantedWorlds wanted;
            std::ranges::for_each(tops, [&](ObjectId id) { wanted[id] = back * placer.worldOf(id); });
            return wanted;
        });
    }
}

} // namespace inbetween
