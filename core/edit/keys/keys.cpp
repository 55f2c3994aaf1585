#include "core/edit/keys/keys.h"

namespace inbetween {
namespace {

/// Takes the chosen keys out of a curve.
std::vector<Key> takeKeys(std::vector<Key>& keys, std::span<const double> times) {
    std::vector<Key> taken;
    taken.reserve(times.size());
    auto time = times.begin();
    std::erase_if(keys, [&](const Key& key) {
        time = std::find_if(time, times.end(), [&](double chosen) { return chosen >= key.time - sameTime; });
        const bool chosen = time != times.end() && *time <= key.time + sameTime;
        if (chosen) {
            taken.push_back(key);
        }
        return chosen;
    });
    return taken;
}

/// Puts keys whose times have been mirrored back in order. What shaped each span passes to its new first key.
void reverseOrder(std::vector<Key>& keys) {
    std::ranges::reverse(keys);
    for (std::size_t index = 0; index < keys.size(); ++index) {
        Key& key = keys[index];
        std::swap(key.in, key.out);
        if (index + 1 < keys.size()) {
            const Key& next = keys[index + 1];
            key.interpolation = next.interpolation;
            key.easing = next.easing;
            const EaseSide opposite = next.side == EaseSide::In ? EaseSide::Out : EaseSide::In;
            key.side = next.side == EaseSide::InOut ? EaseSide::InOut : opposite;
        }
    }
}

void retimeCurve(std::vector<Key>& keys, std::span<const double> times, const Retiming& retiming) {
    const bool whole = std::ranges::equal(keys, times, {}, &Key::time);
    std::vector<Key> moved = whole ? std::exchange(keys, {}) : takeKeys(keys, times);
    const auto slopeFactor = static_cast<float>(std::abs(retiming.scale) < 1e-6 ? 1 : 1 / retiming.scale);
    for (Key& key : moved) {
        key.time = retiming(key.time);
        key.in.slope *= slopeFactor;
        key.out.slope *= slopeFactor;
    }
    if (retiming.scale < 0) {
        reverseOrder(moved);
    }
    const auto stacked =
        std::ranges::unique(moved, [](const Key& a, const Key& b) { return b.time - a.time <= sameTime; });
    moved.erase(stacked.begin(), stacked.end());
    if (whole) {
        keys = std::move(moved);
    } else {
        mergeKeys(keys, moved);
    }
}

} // namespace

double Retiming::operator()(double time) const {
    const double moved = (scale == 1 ? time : pivot + (time - pivot) * scale) + shift;
    if (!snap) {
        return moved;
    }
    // Keys that were on frames shed the sum's rounding error.
    const double onFrame = snap->snapped(moved);
    return scale != 1 || snapsMoves || std::abs(onFrame - moved) < sameTime ? onFrame : moved;
}

void retimeTrack(Track& track, ChosenTimes& times, const Retiming& retiming) {
    if (retiming.shift == 0 && retiming.scale == 1 && !retiming.snapsMoves) {
        return;
    }
    const std::vector<double> together = track.isRotation() ? anyComponent(times) : std::vector<double>();
    for (std::size_t component = 0; component < track.curves.size(); ++component) {
        retimeCurve(track.curves[component].keys, track.isRotation() ? together : times[component], retiming);
    }
    for (std::vector<double>& own : times) {
        std::ranges::transform(own, own.begin(), retiming);
        if (retiming.scale < 0) {
            std::ranges::reverse(own);
        }
        own.erase(std::ranges::unique(own).begin(), own.end());
    }
}

KeySelection retimeKeys(Document& document, const EditContext& context, const KeySelection& selection,
                        const Retiming& retiming) {
    return changeTracks(document, context, selection,
                        [&](const Channel&, Track& track, ChosenTimes& times) { retimeTrack(track, times, retiming); });
}

KeySelection snapKeys(Document& document, const EditContext& context, const KeySelection& selection) {
    return retimeKeys(document, context, selection, {.snap = document.rate, .snapsMoves = true});
}

void deleteKeys(Document& document, const EditContext& context, const KeySelection& selection) {
    changeTracks(document, context, selection, [](const Channel&, Track& track, ChosenTimes& times) {
        const ChosenTimes byCurve = timesByCurve(track, times);
        for (std::size_t component = 0; component < track.curves.size(); ++component) {
            takeKeys(track.curves[component].keys, byCurve[component]);
        }
    });
}

void changeKeys(Document& document, const EditContext& context, const KeySelection& selection,
                const std::function<void(const Track&, Key&)>& change) {
    changeTracks(document, context, selection, [&](const Channel&, Track& track, ChosenTimes& times) {
        const ChosenTimes byCurve = timesByCurve(track, times);
        for (std::size_t component = 0; component < track.curves.size(); ++component) {
            std::vector<Key>& keys = track.curves[component].keys;
            forEachChosen(keys, byCurve[component], [&](std::size_t index) { change(track, keys[index]); });
        }
    });
}

void setInterpolation(Document& document, const EditContext& context, const KeySelection& selection,
                      Interpolation interpolation) {
    changeKeys(document, context, selection, [interpolation](const Track& track, Key& key) {
        key.interpolation =
            track.isRotation() && interpolation == Interpolation::Bezier ? Interpolation::Squad : interpolation;
    });
}

void mergeKeys(std::vector<Key>& keys, std::span<const Key> more) {
    std::erase_if(keys, [&](const Key& key) { return keyAt(more, key.time).has_value(); });
    const auto middle = keys.insert(keys.end(), more.begin(), more.end());
    std::ranges::inplace_merge(keys, middle, {}, &Key::time);
}

ChosenTimes timesByCurve(const Track& track, const ChosenTimes& times) {
    if (!track.isRotation()) {
        return times;
    }
    const std::vector<double> all = anyComponent(times);
    return {all, all, all, all};
}

} // namespace inbetween
