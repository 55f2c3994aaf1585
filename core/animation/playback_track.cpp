#include "core/animation/playback_track.h"

#include "core/math/rotation.h"

#include <algorithm>
#include <utility>

namespace inbetween {
namespace {

/// Step, Linear or Bezier; nothing for a span that does not pack.
std::optional<Interpolation> packedKind(const Key& from, const Key& to, bool isRotation) {
    if (from.interpolation == Interpolation::Step || from.interpolation == Interpolation::Linear) {
        return from.interpolation;
    }
    const bool cubic =
        from.interpolation == Interpolation::Bezier || (from.interpolation == Interpolation::Squad && !isRotation);
    const bool even = from.out.weight == Handle::unweighted && to.in.weight == Handle::unweighted;
    return cubic && even ? std::optional(Interpolation::Bezier) : std::nullopt;
}

} // namespace

PlaybackTrack::PlaybackTrack(const Track& track, const Vec4& stored) : isRotation_(track.isRotation()) {
    const std::size_t count = track.firstKeyed().keys.size();
    for (const Curve& curve : track.curves) {
        if (curve.noise || curve.keys.isPacked() || (!curve.keys.empty() && curve.keys.size() != count) ||
            track.blend != ColourBlend::Rgb) {
            return;
        }
        holds_ = holds_ && curve.before == Extrapolation::Hold && curve.after == Extrapolation::Hold;
    }
    knots_.reserve(count);
    for (std::size_t key = 0; key < count; ++key) {
        if (!add(track, key, stored)) {
            *this = {};
            return;
        }
    }
}

bool PlaybackTrack::add(const Track& track, std::size_t key, const Vec4& stored) {
    Knot knot{stored, 0, Interpolation::Step};
    Bend bend{Vec4::Zero(), Vec4::Zero()};
    bool isFirst = true;
    for (int component = 0; component < std::ssize(track.curves); ++component) {
        const KeyList& keys = track.curves[component].keys;
        if (keys.empty()) {
            continue;
        }
        const Key& from = keys[key];
        const Key& to = keys[std::min(key + 1, keys.size() - 1)];
        const std::optional<Interpolation> kind =
            key + 1 == keys.size() ? Interpolation::Step : packedKind(from, to, isRotation_);
        if (!kind || (!std::exchange(isFirst, false) && (from.time != knot.time || kind != knot.interpolation))) {
            return false;
        }
        const double reach = (to.time - from.time) * Handle::unweighted;
        knot.value[component] = from.value;
        knot.time = from.time;
        knot.interpolation = *kind;
        bend.leave[component] = static_cast<float>(reach * from.out.slope);
        bend.arrive[component] = static_cast<float>(to.value - from.value - reach * to.in.slope);
    }
    knots_.push_back(knot);
    if (knot.interpolation == Interpolation::Bezier) {
        bends_.reserve(knots_.capacity());
        bends_.resize(knots_.size(), bend);
    }
    return true;
}

bool PlaybackTrack::seek(double time) const {
    const auto isIn = [&](std::size_t place) {
        return place + 1 < knots_.size() && knots_[place].time <= time && time < knots_[place + 1].time;
    };
    if (!isIn(++place_)) {
        const auto next = std::ranges::upper_bound(knots_, time, {}, &Knot::time);
        place_ = std::max<std::ptrdiff_t>(next - knots_.begin() - 1, 0);
    }
    const Knot& from = knots_[place_];
    const auto unit = [this](const Vec4& value) -> Vec4 { return isRotation_ ? unitQuat(value).coeffs() : value; };
    if (!isIn(place_)) {
        const double forever = std::numeric_limits<double>::infinity();
        const bool isBefore = time < from.time;
        span_ = {unit(from.value), unit(from.value), span_.bend, isBefore ? -forever : from.time,
                 isBefore ? from.time : forever};
        span_.end = holds_ ? span_.end : span_.start;
        return holds_;
    }
    const Knot& to = knots_[place_ + 1];
    __builtin_prefetch(&to + 1);
    const bool isCubic = from.interpolation == Interpolation::Bezier;
    span_ = {isCubic ? from.value : unit(from.value),
             isCubic ? to.value : unit(to.value),
             isCubic ? bends_[place_] : span_.bend,
             from.time,
             to.time,
             from.interpolation};
    return true;
}

[[gnu::flatten]] std::optional<Vec4> PlaybackTrack::sample(double time) const {
    if ((time < span_.start || time >= span_.end) && (knots_.empty() || !seek(time))) {
        return std::nullopt;
    }
    const auto& [from, to, bend, start, end, interpolation] = span_;
    if (interpolation == Interpolation::Step) {
        return time < end - sameTime ? from : to;
    }
    const auto u = static_cast<float>((time - start) / (end - start));
    const Vec4 rise = to - from;
    if (interpolation == Interpolation::Linear) {
        return isRotation_ ? slerp(Quat(from), Quat(to), u).coeffs() : Vec4(from + u * rise);
    }
    const Vec4 value = from + (3 * u * (1 - u) * ((1 - u) * bend.leave + u * bend.arrive) + u * u * u * rise);
    return isRotation_ ? unitQuat(value).coeffs() : value;
}

} // namespace inbetween
