#include "core/edit/shots/strip_take.h"

#include "core/edit/rig/poses.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/strip_blending.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

/// By repeated squaring.
Affine powerOf(Affine map, int exponent) {
    map = exponent < 0 ? safeInverse(map) : map;
    Affine power = Affine::Identity();
    for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits > 0; bits /= 2, map = map * map) {
        power = bits % 2 == 1 ? power * map : power;
    }
    return power;
}

void carry(StripTake::Sample& sample, const Affine& map) {
    std::ranges::for_each(sample.movers, [&](Affine& world) { world = map * world; });
    std::ranges::for_each(sample.feet, [&](Vec3& place) { place = map * place; });
}

} // namespace

Cast::Cast(const Document& document, ObjectId root)
    : character(document, {document.clips.front().id}, root), feet(feetOf(character)) {
    const ObjectId hips = character.joints[character.anatomy.hips];
    ObjectIds all = moversOf(document, character, hips);
    // Some skeletons hang the spine beside the hips.
    for (std::size_t joint = 0; joint < character.joints.size(); ++joint) {
        const Role& role = character.anatomy.roles[joint];
        if (role.isUnique() && role.part > BodyPart::Hips && !isWithin(document, hips, character.joints[joint])) {
            all.push_back(character.joints[joint]);
        }
    }
    movers = topmost(document, all);
    std::erase(movers, hips);
    movers.insert(movers.begin(), hips);
}

StripTake::StripTake(const Document& document, const Cast& cast, const Strip& strip)
    : cast_(&cast), range_{static_cast<int>(std::floor(document.rate.frameAt(strip.start + sameTime))),
                           static_cast<int>(std::ceil(document.rate.frameAt(strip.end - sameTime)))} {
    range_.last = std::max(range_.first, range_.last);
    const auto sampleWithin = [&](double into) {
        Placer placer(document, requestWithin(document, {.leftOutFrom = SolverOrder::Rigid}, strip, into));
        Sample sample;
        std::ranges::transform(cast.movers, std::back_inserter(sample.movers),
                               [&](ObjectId id) { return placer.worldOf(id); });
        for (const FootTrack& foot : cast.feet) {
            sample.feet.push_back(placer.pivotOf(cast.character.joints[foot.leg.toe.value_or(foot.leg.end)]));
        }
        sample.isDown.resize(cast.feet.size());
        return sample;
    };
    const double duration = loopDuration(document, strip);
    const Affine stride = strip.travels ? stanceOf(cast.character, sampleWithin(duration).movers.front()) *
                                              safeInverse(stanceOf(cast.character, sampleWithin(0).movers.front()))
                                        : Affine::Identity();
    for (int frame = range_.first; frame <= range_.last; ++frame) {
        const LoopPlace place = strip.placeAt(document.rate.timeOf(frame), duration);
        Sample& sample = samples_.emplace_back(sampleWithin(place.into));
        if (place.loops != 0) {
            carry(sample, powerOf(stride, place.loops));
        }
    }
    for (std::size_t foot = 0; foot < cast.feet.size(); ++foot) {
        std::vector<Vec3> places;
        std::ranges::transform(samples_, std::back_inserter(places),
                               [foot](const Sample& own) { return own.feet[foot]; });
        float floor = std::ranges::min(places, {}, [](const Vec3& place) { return place.y(); }).y();
        for (const Contact& contact : findContacts(places, cast.feet[foot].legLength, document.rate.fps())) {
            floor = std::max(floor, contact.anchor.y());
            for (Sample& sample : std::span(samples_).subspan(contact.first, contact.last - contact.first + 1)) {
                sample.isDown[foot] = true;
            }
        }
        floors_.push_back(floor);
    }
}

Affine StripTake::stanceAt(int frame) const {
    return stanceOf(cast_->character, at(frame).movers.front());
}

void StripTake::alignWith(const StripTake& other, FrameRange frames) {
    Vec3 heading = Vec3::Zero();
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        heading += (other.stanceAt(frame).linear() * stanceAt(frame).linear().transpose()).col(2);
    }
    const Eigen::AngleAxisf turn(std::atan2(heading.x(), heading.z()), Vec3::UnitY());
    // A foot that is down in both says most. The fourth number counts the pairs.
    Vec4 byHips = Vec4::Zero();
    Vec4 byFeet = Vec4::Zero();
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        const Sample& own = at(frame);
        const Sample& theirs = other.at(frame);
        byHips += (theirs.movers.front().translation() - turn * own.movers.front().translation()).homogeneous();
        for (std::size_t foot = 0; foot < own.feet.size(); ++foot) {
            if (own.isDown[foot] && theirs.isDown[foot]) {
                byFeet += (theirs.feet[foot] - turn * own.feet[foot]).homogeneous();
            }
        }
    }
    // The body takes up the difference during the fade, so there must be time for that.
    const float allowed =
        cast_->feet.empty() ? 0 : 0.05F * cast_->feet[0].legLength * static_cast<float>(frames.count() - 1);
    Vec3 shift = byHips.hnormalized();
    if (const Vec3 more = byFeet.w() > 0 ? Vec3(byFeet.hnormalized() - shift) : Vec3::Zero(); !more.isZero(0)) {
        shift += more * std::min(1.0F, allowed / more.norm());
    }
    const Affine map = Eigen::Translation3f(shift.x(), 0, shift.z()) * turn;
    std::ranges::for_each(samples_, [&](Sample& sample) { carry(sample, map); });
}

} // namespace inbetween
