#include "core/edit/rig/feet.h"

#include "core/base/error.h"
#include "core/document/working_state.h"
#include "core/edit/objects.h"
#include "core/edit/rig/reaching.h"
#include "core/edit/rig/sole.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/values.h"
#include "core/features/framework/joint.h"
#include "core/features/rig/motion_aids.h"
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
    if (!foot.leg.isLeg) {
        return lockingShifts(foot.places, foot.contacts, ease);
    }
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
    return foot.leg.isLeg ? std::max(-std::ranges::min(foot.heights), 0.0F) : 0;
}

FootTrack emptyTrack(const Character& character, const Limb& limb) {
    const auto fromKnee = [&](std::size_t joint) {
        return (character.shape[joint].place - character.shape[limb.middle].place).norm();
    };
    return {limb, character.anatomy.roles[limb.end].side, fromKnee(limb.top) + fromKnee(limb.end)};
}

/// Nothing unless the clip keys them.
std::optional<std::vector<Contact>> keyedContacts(const Document& document, ClipId clip, ObjectId end,
                                                  std::span<const Vec3> places) {
    const Feature* feature = document.object(end).featureOf<Planted>();
    if (!feature || !isKeyed(document, clip, {end, feature->id, "planted"})) {
        return std::nullopt;
    }
    std::vector<Contact> contacts;
    for (std::size_t frame = 0; frame < places.size(); ++frame) {
        const double time = document.rate.timeOf(document.clip(clip).range.first + static_cast<double>(frame));
        if (numbersAt(document, {clip, time}, {end, feature->id, "planted"})[0] > 0.5F) {
            if (contacts.empty() || contacts.back().last + 1 != frame) {
                contacts.push_back({frame, frame, Vec3::Zero(), 0});
            }
            contacts.back().last = frame;
            contacts.back().anchor += places[frame];
        }
    }
    for (Contact& contact : contacts) {
        contact.anchor /= static_cast<float>(contact.last - contact.first + 1);
        contact.slide = levelTravel(places, contact);
    }
    return contacts;
}

void takeOutBelt(std::span<FootTrack> limbs, double fps) {
    std::vector<std::vector<Vec3>> feet;
    for (const FootTrack& limb : limbs) {
        if (limb.leg.isLeg) {
            feet.push_back(limb.places);
        }
    }
    const Vec3 belt = feet.size() < 2 ? Vec3::Zero() : beltStep(feet, limbs.front().legLength, fps);
    for (FootTrack& limb : limbs) {
        limb.belt = belt;
        for (std::size_t frame = 0; frame < limb.places.size(); ++frame) {
            limb.places[frame] -= static_cast<float>(frame) * belt;
        }
    }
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
        if (limb.isLeg) {
            feet.push_back(emptyTrack(character, limb));
        }
    }
    return feet;
}

std::vector<FootTrack> trackLimbs(const Document& document, const EditContext& context, const Character& character) {
    const Document keyed = withKeysAlone(document);
    const Frame rest = Evaluator().evaluate(keyed, atRest(context.request()));
    std::vector<FootTrack> limbs;
    std::vector<Sole> soles;
    std::optional<float> floorAtRest;
    for (const Limb& limb : character.anatomy.limbs) {
        limbs.push_back(emptyTrack(character, limb));
        if (const std::optional<float> height =
                soles.emplace_back(keyed, rest, character.joints[limb.end]).restHeight();
            height && limb.isLeg) {
            floorAtRest = std::min(floorAtRest.value_or(*height), *height);
        }
    }
    const FrameRange range = keyed.clip(context.clip).range;
    for (int frame = range.first; frame <= range.last && !limbs.empty(); ++frame) {
        context.progress.reach(frame - range.first, range.count());
        Placer placer(keyed, {context.clip, keyed.rate.timeOf(frame)});
        for (std::size_t index = 0; index < limbs.size(); ++index) {
            FootTrack& own = limbs[index];
            own.places.push_back(placer.pivotOf(character.joints[own.leg.toe.value_or(own.leg.end)]));
            own.heights.push_back(own.leg.isLeg ? soles[index].lowestIn(placer) : own.places.back().y());
        }
    }
    takeOutBelt(limbs, keyed.rate.fps());
    std::vector<FootTrack> feet;
    for (FootTrack& own : limbs) {
        own.contacts = findContacts(own.places, own.legLength, keyed.rate.fps(), own.heights);
        feet.insert(feet.end(), own.leg.isLeg ? 1 : 0, own);
    }
    const float floor = floorUnder(feet, floorAtRest);
    for (FootTrack& own : limbs) {
        std::ranges::for_each(own.heights, [floor](float& height) { height -= floor; });
        std::erase_if(own.contacts, [&](const Contact& contact) {
            return !own.leg.isLeg && own.worstHeight(contact) > 0.25F * own.legLength;
        });
        own.contacts =
            keyedContacts(keyed, context.clip, character.joints[own.leg.end], own.places).value_or(own.contacts);
    }
    return limbs;
}

std::vector<FootTrack> trackFeet(const Document& document, const EditContext& context, const Character& character) {
    std::vector<FootTrack> feet = trackLimbs(document, context, character);
    std::erase_if(feet, [](const FootTrack& own) { return !own.leg.isLeg; });
    return feet;
}

void keyContacts(Document& document, const EditContext& context, ObjectId end, std::span<const Contact> contacts) {
    const Feature* existing = document.object(end).featureOf<Planted>();
    const Channel channel{end, existing ? existing->id : addFeature(document, end, Planted()), "planted"};
    if (const Track* old = document.clip(context.clip).base.find(channel); old && old->locked) {
        throw Error("The keys of %1 are locked.", translate(document.findProperty(channel)->label));
    }
    const FrameRange range = document.clip(context.clip).range;
    Track track{std::vector<Curve>(1)};
    std::vector<Key>& keys = track.curves[0].keys;
    for (std::size_t frame = 0; std::cmp_less(frame, range.count()); ++frame) {
        const bool isDown = std::ranges::any_of(
            contacts, [frame](const Contact& own) { return frame >= own.first && frame <= own.last; });
        if (keys.empty() || (keys.back().value > 0) != isDown) {
            keys.push_back(Key{.time = document.rate.timeOf(range.first + static_cast<double>(frame)),
                               .value = isDown ? 1.0F : 0.0F,
                               .interpolation = Interpolation::Step});
        }
    }
    refreshTrack(track);
    setTrack(document, {context.clip}, channel, std::move(track));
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
            if (foot.leg.isLeg && !shifts[frame].isZero(0)) {
                drops[frame] = std::max(drops[frame],
                                        dropToReach(placer.pivotOf(character.joints[foot.leg.top]),
                                                    placer.pivotOf(ankle), goals.back().back().place, foot.legLength));
            }
        }
    }
    drops = spreadPeaks(drops, ease);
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
    std::vector<FootTrack> feet = trackLimbs(document, context.step(0, steps), character);
    std::set<std::size_t> freeHands;
    std::ranges::for_each(feet, [&](const FootTrack& own) {
        freeHands.insert(own.leg.isLeg || !own.contacts.empty() ? SIZE_MAX : own.leg.end);
    });
    const auto isFree = [&](const FootTrack& own) { return freeHands.contains(own.leg.end); };
    std::erase_if(feet, isFree);
    if (std::ranges::all_of(feet, [](const FootTrack& foot) { return foot.contacts.empty(); })) {
        throw Error("No foot rests on the ground in this range.");
    }
    // Holding a foot slows it on the frames beside, which may then count as contact and need holding too.
    std::vector<FootTrack> locked = feet;
    for (std::size_t pass = 0; pass < passes && (pass == 0 || !std::ranges::all_of(locked, isPlanted)); ++pass) {
        std::vector<std::vector<Vec3>> shifts;
        std::ranges::transform(locked, std::back_inserter(shifts), [&](const FootTrack& foot) {
            return plantingShifts(foot, footEaseFrames(document.rate));
        });
        shiftFeet(document, context.step(1 + 2 * pass, steps), character, locked, shifts);
        locked = trackLimbs(document, context.step(2 + 2 * pass, steps), character);
        std::erase_if(locked, isFree);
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
