#pragma once

#include "core/animation/track.h"

namespace inbetween {

/// Keys of a curve, by their places. Both ends are included.
struct KeyRange {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// Adds a key without changing the curve's shape. Handles that would move are fixed where they are. An eased span
/// becomes the Bézier spans that follow it to a thousandth of its rise. A repeating curve gets the key in its own
/// cycle. Returns the key's time.
double insertKey(Curve& curve, double time);

/// The same for a quaternion. Stepped, slerp and cubic spans keep their path; other spans keep the pose at the key.
double insertRotationKey(Track& track, double time);

/// Gives a curve that repeats keys of its own for as long as some times last, and then lets it hold, so that one cycle
/// can be changed alone. The times are in order. It gets a key at each of them if its keys cannot simply be copied, or
/// may not be, as those of a quaternion's one component.
void unrollCycles(Curve& curve, std::span<const double> times, bool mayCopy);

/// Removes keys inside a range while the curve stays within `tolerance` of what it was. Eased spans are kept.
void simplify(Curve& curve, KeyRange range, float tolerance);

/// The same for a quaternion, to an angle in radians. Splined and eased spans are kept.
void simplifyRotation(Track& track, KeyRange range, float tolerance);

/// Moves each key inside a range half way to the straight line between its neighbours.
void smooth(Curve& curve, KeyRange range);
void smoothRotation(Track& track, KeyRange range);

/// Keys with the curve's values at these times, joined by straight lines, or by steps where the curve has them.
std::vector<Key> bakedKeys(const Curve& curve, std::span<const double> times);

/// Shapes one handle so that its end lies at an offset from its key, as far as the key's tangents allow.
void dragHandle(Curve& curve, std::size_t index, bool outgoing, double seconds, float rise);

/// Multiplies a curve by a factor, and then adds a shift.
Curve rescaled(Curve curve, double factor, double shift = 0);

/// Multiplies its times by a positive factor.
Curve stretched(Curve curve, double factor);

} // namespace inbetween
