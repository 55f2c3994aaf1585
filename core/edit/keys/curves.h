#pragma once

#include "core/edit/keys/key_selection.h"
#include "core/edit/keys/keys.h"

namespace inbetween {

// What the curve editor does to the chosen keys, and to the curves that hold them. Locked tracks are left alone.

/// A stretch about zero, and then a shift. With no stretch at all it sets a value, and slopes are left alone.
struct ValueChange {
    double scale = 1;
    double shift = 0;
};

/// Changes the values of the chosen keys as `changeFor` says for each curve, and scales hand-set slopes to match. For a
/// quaternion these are its readable angles. `changeFor` is called from several threads. The keys are then retimed,
/// and it returns where they are.
KeySelection changeValues(Document& document, const EditContext& context, const KeySelection& selection,
                          const std::function<ValueChange(const Channel&, int component)>& changeFor,
                          const Retiming& retiming = {});

/// The spans that start at these keys become smooth too.
void setTangents(Document& document, const EditContext& context, const KeySelection& selection, Tangents tangents);
void setWeighted(Document& document, const EditContext& context, const KeySelection& selection, bool weighted);
void setEasing(Document& document, const EditContext& context, const KeySelection& selection,
               std::optional<Easing> easing, std::optional<EaseSide> side);

/// Each of these acts on every curve that has a chosen key.
void setExtrapolation(Document& document, const EditContext& context, const KeySelection& selection, bool after,
                      Extrapolation mode);
/// The amplitude is in shown units. Each curve gets a seed of its own from this one.
void setNoise(Document& document, const EditContext& context, const KeySelection& selection,
              const std::optional<Noise>& noise);
/// Adds keys that leave the shape as it is, and returns them.
KeySelection insertKeys(Document& document, const EditContext& context, const KeySelection& selection, double time);

/// These act on each run of chosen keys, and return the keys that are then there.
KeySelection smoothKeys(Document& document, const EditContext& context, const KeySelection& selection);
/// Removes keys while each curve stays within its own tolerance, which for a quaternion is an angle. `toleranceOf` is
/// called from several threads.
KeySelection thinKeys(Document& document, const EditContext& context, const KeySelection& selection,
                      const std::function<float(const Channel&)>& toleranceOf);
/// Puts a key on every frame from the first chosen key to the last. A curve that is chosen whole has its noise and
/// extrapolation baked too, over the clip's range.
KeySelection bakeKeys(Document& document, const EditContext& context, const KeySelection& selection);

/// How a slider makes a key from those on either side of it.
enum class Tweening : std::uint8_t {
    Between, ///< A share of the way from the one before to the one after.
    Push,    ///< Further from the straight line between them, by a share of how far it is.
    Relax,   ///< A share of the way to that line.
    Ease,    ///< A share of the way to the one after, or below zero to the one before.
};

/// Keys these channels at the context's time.
void tween(Document& document, const EditContext& context, std::span<const Channel> channels, float share,
           Tweening how = Tweening::Between);

/// Changes tracks' own settings, such as whether they are locked.
void changeTrackSettings(Document& document, const EditContext& context, std::span<const Channel> channels,
                         const std::function<void(Track&)>& change);

} // namespace inbetween
