#pragma once

#include "core/animation/track.h"

namespace inbetween {

/// A colour on the way between two others. In HSV the hue goes the short way round, and a grey takes the other's hue.
Colour blendColours(const Colour& from, const Colour& to, float share, ColourBlend blend);

/// The colour of a track whose curves hold linear red, green and blue. Where it blends in another space, the curve that
/// changes most between two keys gives the timing.
Colour sampleColour(const Track& track, double time, const Colour& below);

} // namespace inbetween
