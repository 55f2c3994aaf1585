#include "core/animation/track.h"

#include "core/animation/tangents.h"
#include "core/math/rotation.h"

#include <algorithm>

namespace inbetween {
namespace {

/// The rotation vector per second over the span that starts at `index`. It is the same in the axes of both its keys.
Vec3 spanSpeed(const Track& track, std::size_t index) {
    const KeyList& keys = track.curves[0].keys;
    const Quat turn = rotationKey(track, index).conjugate() * rotationKey(track, index + 1);
    return rotationVector(turn) / static_cast<float>(keys[index + 1].time - keys[index].time);
}

/// The angular velocity of a squad spline at a key. It starts and ends at rest unless the track repeats.
Vec3 keySpeed(const Track& track, std::size_t index) {
    const Curve& timing = track.curves[0];
    const std::size_t last = timing.keys.size() - 1;
    const auto repeats = [](Extrapolation mode) {
        return mode == Extrapolation::Cycle || mode == Extrapolation::CycleWithOffset;
    };
    const bool atRest = (index == 0 || index == last) && !repeats(timing.before) && !repeats(timing.after);
    if (atRest || timing.keys[index].tangents == Tangents::Flat) {
        return Vec3::Zero();
    }
    const std::size_t before = index == 0 ? last - 1 : index - 1;
    const std::size_t after = index == last ? 0 : index;
    const auto duration = [&](std::size_t span) {
        return static_cast<float>(timing.keys[span + 1].time - timing.keys[span].time);
    };
    const Vec3 arriving = spanSpeed(track, before);
    const Vec3 leaving = spanSpeed(track, after);
    const Vec3 speed = (arriving * duration(before) + leaving * duration(after)) / (duration(before) + duration(after));
    // As with auto tangents, a slow span or a hold is not overshot because of a fast neighbour.
    const float limit = 3 * std::min(arriving.norm(), leaving.norm());
    return speed.norm() > limit ? Vec3(speed.normalized() * limit) : speed;
}

Quat rotationInSpan(const Track& track, std::size_t span, double time) {
    const KeyList& keys = track.curves[0].keys;
    if (span + 1 == keys.size()) {
        return rotationKey(track, span);
    }
    const Key& from = keys[span];
    const double duration = keys[span + 1].time - from.time;
    const double share = (time - from.time) / duration;
    switch (from.interpolation) {
    case Interpolation::Linear:
        return slerp(rotationKey(track, span), rotationKey(track, span + 1), static_cast<float>(share));
    case Interpolation::Eased:
        return slerp(rotationKey(track, span), rotationKey(track, span + 1),
                     static_cast<float>(ease(from.easing, from.side, share)));
    case Interpolation::Squad:
        return squad(rotationKey(track, span), keySpeed(track, span) * duration, rotationKey(track, span + 1),
                     keySpeed(track, span + 1) * duration, static_cast<float>(share));
    case Interpolation::Step:
    case Interpolation::Bezier:
        break;
    }
    Vec4 numbers;
    for (int component = 0; component < 4; ++component) {
        const KeyList& own = track.curves[component].keys;
        numbers[component] = interpolate(own[span], own[span + 1], time);
    }
    return unitQuat(numbers);
}

/// What extrapolation adds, in the parent's axes, to the rotation at the folded time.
Quat turnBeyondKeys(const Track& track, const FoldedTime& folded, double clampedTime) {
    const std::size_t last = track.curves[0].keys.size() - 1;
    if (folded.cycles != 0) {
        const Quat eachCycle = rotationKey(track, last) * rotationKey(track, 0).conjugate();
        return fromRotationVector(rotationVector(eachCycle) * folded.cycles);
    }
    if (last == 0) {
        return Quat::Identity();
    }
    const std::size_t span = folded.time < clampedTime ? 0 : last - 1;
    return fromRotationVector(rotationKey(track, span) * spanSpeed(track, span) * (folded.time - clampedTime));
}

} // namespace

void packKeys(Track& track, const Track* earlier) {
    for (std::size_t component = 0; component < track.curves.size(); ++component) {
        const bool lends = earlier && component < earlier->curves.size();
        track.curves[component].keys.pack(lends ? &earlier->curves[component].keys : nullptr);
    }
}

Shared<Track> storedTrack(Track track, const Track* earlier) {
    packKeys(track, earlier);
    return Shared(std::move(track));
}

bool Track::hasKeys() const {
    return std::ranges::any_of(curves, [](const Curve& curve) { return !curve.keys.empty(); });
}

const Curve& Track::firstKeyed() const {
    return *std::ranges::find_if(curves, [](const Curve& curve) { return !curve.keys.empty(); });
}

Vec4 sampleStepped(const Track& track, double time, Vec4 value) {
    for (std::size_t component = 0; component < track.curves.size(); ++component) {
        if (const Curve& curve = track.curves[component]; !curve.keys.empty()) {
            const FoldedTime folded = fold(curve, time);
            const double rise = track.isRotation() ? 0 : curve.keys.back().value - curve.keys.front().value;
            value[static_cast<int>(component)] =
                curve.keys[spanAt(curve.keys, folded.time + sameTime)].value + static_cast<float>(folded.cycles * rise);
        }
    }
    return value;
}

std::optional<double> keyBeside(const Track& track, double time, bool after) {
    std::optional<double> nearest;
    for (const Curve& curve : track.curves) {
        const auto next =
            std::ranges::upper_bound(curve.keys, after ? time + sameTime : time - sameTime, {}, &Key::time);
        if (after && next != curve.keys.end()) {
            nearest = std::min(nearest.value_or(next->time), next->time);
        } else if (!after && next != curve.keys.begin()) {
            nearest = std::max(nearest.value_or(std::prev(next)->time), std::prev(next)->time);
        }
    }
    return nearest;
}

Track withoutNoise(Track track) {
    for (Curve& curve : track.curves) {
        curve.noise.reset();
    }
    return track;
}

Vec4 sampleNumbers(const Track& track, double time, Vec4 value) {
    std::size_t span = 0;
    float* component = value.data();
    for (const Curve& curve : track.curves) {
        if (!curve.keys.empty()) {
            *component = sample(curve, time, span);
        }
        ++component;
    }
    return value;
}

Quat sampleRotation(const Track& track, double time) {
    const Curve& timing = track.curves[0];
    const FoldedTime folded = fold(timing, time);
    const double clamped = std::clamp(folded.time, timing.keys.front().time, timing.keys.back().time);
    Quat rotation = rotationInSpan(track, spanAt(timing.keys, clamped), clamped);
    if (folded.cycles != 0 || folded.time != clamped) {
        rotation = turnBeyondKeys(track, folded, clamped) * rotation;
    }
    // Noise on the first three curves wobbles about the object's own axes, in radians.
    for (int axis = 0; axis < 3; ++axis) {
        if (const std::optional<Noise>& noise = track.curves[axis].noise) {
            rotation *= fromRotationVector(Vec3::Unit(axis) * sample(*noise, time));
        }
    }
    return rotation;
}

Quat rotationKey(const Track& track, std::size_t index) {
    const auto at = [&](int component) { return track.curves[component].keys.valueAt(index); };
    return unitQuat({at(0), at(1), at(2), at(3)});
}

void setRotationKey(Track& track, std::size_t index, const Quat& rotation) {
    const Quat aligned = alignedWith(rotation, rotationKey(track, index));
    for (int component = 0; component < 4; ++component) {
        track.curves[component].keys[index].value = aligned.coeffs()[component];
    }
}

Track readableAngles(const Track& track) {
    Track angles{{track.curves.begin(), track.curves.begin() + 3}, track.muted, track.locked};
    Vec3 near = Vec3::Zero();
    for (std::size_t index = 0; index < track.curves[0].keys.size(); ++index) {
        near = toEuler(rotationKey(track, index), EulerOrder::XYZ, near);
        for (int axis = 0; axis < 3; ++axis) {
            Key& key = angles.curves[axis].keys[index];
            key.value = near[axis];
            key.in = key.out = {};
        }
    }
    return angles;
}

Vec3 keyValues(const Track& track, std::size_t index) {
    return {track.curves[0].keys[index].value, track.curves[1].keys[index].value, track.curves[2].keys[index].value};
}

void alignSigns(Track& track) {
    const KeyList& keys = track.curves[0].keys;
    bool negate = false;
    for (std::size_t index = 1; index < keys.size(); ++index) {
        const bool keepsPath = keys[index - 1].interpolation == Interpolation::Bezier &&
                               isHandSet(keys[index - 1].tangents) && isHandSet(keys[index].tangents);
        if (!keepsPath) {
            negate = rotationKey(track, index - 1).dot(rotationKey(track, index)) < 0;
        }
        if (!negate) {
            continue;
        }
        for (Curve& curve : track.curves) {
            Key& key = curve.keys[index];
            key.value = -key.value;
            key.in.slope = -key.in.slope;
            key.out.slope = -key.out.slope;
        }
    }
}

} // namespace inbetween
