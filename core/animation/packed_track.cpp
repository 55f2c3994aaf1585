#include "core/animation/packed_track.h"

#include "core/math/rotation.h"

#include <algorithm>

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

PackedTrack::PackedTrack(const Track& track, const Vec4& stored) : isRotation_(track.isRotation()) {
    const std::size_t count = track.firstKeyed().keys.size();
    for (const Curve& curve : track.curves) {
        if (curve.noise || (!curve.keys.empty() && curve.keys.size() != count) || track.blend != ColourBlend::Rgb) {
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

bool PackedTrack::add(const Track& track, std::size_t key, const Vec4& stored) {
    Knot knot{stored, 0, Interpolation::Step};
    Bend bend{Vec4::Zero(), Vec4::Zero()};
    bool isFirst = true;
    for (int component = 0; component < std::ssize(track.curves); ++component) {
        const std::vector<Key>& keys = track.curves[component].keys;
        if (keys.empty()) {
            continue;
        }
        const Key& from = keys[key];
        const Key& to = keys[std::min(key + 1, keys.size() - 1)];
        const std::optional<Interpolation> kind =
            &to == &from ? Interpolation::Step : packedKind(from, to, isRotation_);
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

[[gnu::flatten]] std::optional<Vec4> PackedTrack::sample(double time) const {
    if (knots_.empty()) {
        return std::nullopt;
    }
    const auto isIn = [&](std::size_t span) {
        return span + 1 < knots_.size() && knots_[span].time <= time && time < knots_[span + 1].time;
    };
    const auto finish = [this](const Vec4& value) -> Vec4 { return isRotation_ ? unitQuat(value).coeffs() : value; };
    if (!isIn(span_) && !isIn(++span_)) {
        const auto next = std::ranges::upper_bound(knots_, time, {}, &Knot::time);
        span_ = std::max<std::ptrdiff_t>(next - knots_.begin() - 1, 0);
        if (!isIn(span_)) {
            return holds_ ? std::optional(finish(knots_[span_].value)) : std::nullopt;
        }
    }
    const Knot& from = knots_[span_];
    const Knot& to = knots_[span_ + 1];
    __builtin_prefetch(&to + 1);
    if (from.interpolation == Interpolation::Step) {
        return finish(time < to.time - sameTime ? from.value : to.value);
    }
    const auto u = static_cast<float>((time - from.time) / (to.time - from.time));
    const Vec4 rise = to.value - from.value;
    if (from.interpolation == Interpolation::Linear) {
        return isRotation_ ? slerp(unitQuat(from.value), unitQuat(to.value), u).coeffs() : Vec4(from.value + u * rise);
    }
    const auto& [leave, arrive] = bends_[span_];
    return finish(from.value + (3 * u * (1 - u) * ((1 - u) * leave + u * arrive) + u * u * u * rise));
}

} // namespace inbetween
