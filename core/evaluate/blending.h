#pragma once

#include "core/document/document.h"
#include "core/evaluate/request.h"

namespace inbetween {

// How a clip's strips and layers combine into the value of one channel.

/// A track's value, with `below` for the components that it does not key.
Vec4 sampleTrack(const Track& track, const Property& property, double time, const Vec4& below, bool stepped = false);

/// The way from one value to another. `share` may lie outside 0 to 1.
Vec4 mixNumbers(const Property& property, const Vec4& from, const Vec4& to, float share);

/// The value that the clip gives a channel, before overrides and drivers.
Vec4 playedNumbers(const Document& document, const Request& request, const Channel& channel);

/// What a key in one layer must hold for the clip to give `wanted`.
/// Throws an Error if the layer has no weight, or lies under one that overrides it wholly.
Vec4 numbersForLayer(const Document& document, const Request& request, ObjectId layer, const Channel& channel,
                     const Vec4& wanted);

} // namespace inbetween
