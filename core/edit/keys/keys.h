#pragma once

#include "core/edit/keys/key_selection.h"

namespace inbetween {

/// A change of time: a stretch about a pivot, and then a shift.
struct Retiming {
    double shift = 0;
    double scale = 1; ///< Below zero, it reverses.
    double pivot = 0;
    std::optional<Rate> snap{}; ///< Puts the results on whole frames.
    bool snapsMoves = false;    ///< Otherwise a plain move keeps keys that lie between frames between them.

    double operator()(double time) const;
};

/// What `retimeKeys` does to each track, for operations that do more in the same pass.
void retimeTrack(Track& track, ChosenTimes& times, const Retiming& retiming);
/// Moves keys in time. One that lands on another replaces it. Returns where they are now.
KeySelection retimeKeys(Document& document, const EditContext& context, const KeySelection& selection,
                        const Retiming& retiming);

/// Moves each to its nearest frame.
KeySelection snapKeys(Document& document, const EditContext& context, const KeySelection& selection);
void deleteKeys(Document& document, const EditContext& context, const KeySelection& selection);

/// Calls `change` on each chosen key. It must leave the key's time alone.
void changeKeys(Document& document, const EditContext& context, const KeySelection& selection,
                const std::function<void(const Track&, Key&)>& change);

/// Shapes the spans that start at the chosen keys. Between quaternions, Bezier means the smooth spherical spline.
void setInterpolation(Document& document, const EditContext& context, const KeySelection& selection,
                      Interpolation interpolation);

/// Puts keys into a curve, in place of any at the same times. Both lists are in time order.
void mergeKeys(std::vector<Key>& keys, std::span<const Key> more);

/// The times to act on in each of a track's curves: for a quaternion, the same in all four.
ChosenTimes timesByCurve(const Track& track, const ChosenTimes& times);

} // namespace inbetween
