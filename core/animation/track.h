#pragma once

#include "core/animation/curve.h"
#include "core/math/colour_models.h"
#include "core/math/types.h"

namespace inbetween {

/// The space in which a colour goes from key to key.
enum class ColourBlend : std::uint8_t { Rgb, Hsv, Lab };

/// The animation of one value of up to four numbers.
struct Track {
    /// One for each component. A component whose curve has no keys is not animated. The four curves of a quaternion,
    /// in x, y, z, w order, have keys at the same times and with the same interpolation.
    std::vector<Curve> curves;
    bool muted = false;  ///< It does not play.
    bool locked = false; ///< Its keys cannot be edited.

    ColourBlend blend = ColourBlend::Rgb;

    bool hasKeys() const;
    /// Of a track that has keys.
    const Curve& firstKeyed() const;
    bool isRotation() const { return curves.size() == 4; }
    /// How many curves the artist sees: a quaternion is shown as three angles.
    int shownComponents() const { return isRotation() ? 3 : static_cast<int>(curves.size()); }
    bool operator==(const Track&) const = default;
};

/// A track as a document holds it, with its long curves packed. `earlier` is the one that it replaces.
Shared<Track> storedTrack(Track track, const Track* earlier = nullptr);
void packKeys(Track& track, const Track* earlier = nullptr);

/// `value` with each animated component replaced by its curve's value.
Vec4 sampleNumbers(const Track& track, double time, Vec4 value);

/// The rotation of a quaternion track that has keys.
Quat sampleRotation(const Track& track, double time);

/// The quaternion stored in one key of a quaternion track.
Quat rotationKey(const Track& track, std::size_t index);
void setRotationKey(Track& track, std::size_t index, const Quat& rotation);

/// The keys of a quaternion track as three curves of XYZ angles, each key's the nearest to those before it.
Track readableAngles(const Track& track);
/// The values of one key of three curves that share their times.
Vec3 keyValues(const Track& track, std::size_t index);

/// As `sampleNumbers`, but each curve holds its last key. It serves quaternions too.
Vec4 sampleStepped(const Track& track, double time, Vec4 value);

/// The time of the nearest key of any curve after a time, or before it. A key at that time does not count.
std::optional<double> keyBeside(const Track& track, double time, bool after);

Track withoutNoise(Track track);

/// Negates keys of a quaternion track so that each is on the side of the one before, and nothing turns the long
/// way. A span with hand-set slopes keeps its path: both its keys are negated or neither.
void alignSigns(Track& track);

} // namespace inbetween
