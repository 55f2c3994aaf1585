#pragma once

#include "core/edit/context.h"

#include <functional>

namespace inbetween {

/// The times of the chosen keys of each of a track's curves, in order. For a quaternion, the first three stand for
/// its readable angles, and a key that is chosen in any of them moves in time as a whole.
using ChosenTimes = std::array<std::vector<double>, 4>;

/// The same, as a selection holds them. Copies share them, and so do the curves of a long take.
struct SelectedTimes : std::array<Buffer<double>, 4> {
    SelectedTimes() = default;
    SelectedTimes(ChosenTimes times);

    ChosenTimes copy() const;
    bool operator==(const SelectedTimes& other) const { return copy() == other.copy(); }
};

/// Keys in the layer being edited. The timeline and the curve editor share one. No entry is empty.
using KeySelection = std::map<Channel, SelectedTimes>;

bool isChosen(std::span<const double> times, double time);
/// Calls `visit(index)` for each key that is at one of the times.
template <class Keys, class Visit>
void forEachChosen(const Keys& keys, std::span<const double> times, Visit&& visit) {
    std::size_t index = 0;
    for (const double time : times) {
        for (; index < keys.size() && keys[index].time <= time + sameTime; ++index) {
            if (keys[index].time >= time - sameTime) {
                visit(index);
            }
        }
    }
}
std::size_t countKeys(const KeySelection& selection);

/// The times chosen in any component.
std::vector<double> anyComponent(const ChosenTimes& times);
inline std::vector<double> anyComponent(const SelectedTimes& times) {
    return anyComponent(times.copy());
}

/// The first and last chosen time.
std::optional<std::pair<double, double>> timeSpan(const KeySelection& selection);

KeySelection united(KeySelection selection, const KeySelection& more);
KeySelection without(KeySelection selection, const KeySelection& fewer);
bool includes(const KeySelection& selection, const KeySelection& part);

/// Adds the keys of one curve from one time to another, both included.
void chooseBetween(KeySelection& selection, const Channel& channel, const Track& track, int component, double from,
                   double to);

/// Every key of these objects.
KeySelection allKeys(const Layer& layer, std::span<const ObjectId> objects);

/// Calls `change(channel, track, times)` on a copy of each track that has chosen keys and is not locked, from several
/// threads. Keeps the tracks, and returns the times, as it leaves them.
KeySelection changeTracks(Document& document, const EditContext& context, const KeySelection& selection,
                          const std::function<void(const Channel&, Track&, ChosenTimes&)>& change);

} // namespace inbetween
