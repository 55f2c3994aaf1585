#pragma once

#include "core/evaluate/frame.h"
#include "ui/viewport/view/view.h"

namespace inbetween {

// Geometry that has no faces, as strokes in the world.

void addParticles(Strokes& strokes, const PlacedObject& emitter, const ParticleCloud& cloud, const View& view);
void addStrands(Strokes& strokes, const PlacedObject& object, const Strands& strands, const Material& material,
                const View& view);
/// A faint disc for each cell, from the back to the front, lit from above.
void addVolume(Strokes& strokes, const PlacedObject& object, const Volume& volume, const View& view);

} // namespace inbetween
