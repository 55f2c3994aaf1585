#pragma once

#include "core/math/types.h"

namespace inbetween {

// The share of even white light that a layer sends to a viewer. Layers use them to pass on what they do not reflect,
// and to put back what one bounce among the facets loses (Turquin 2019). Each is a table, made when first needed.

/// What multiplies the reflectance head on, and what multiplies that at grazing angles, in Schlick's formula.
Vec2 mirrorAlbedo(float cosine, float roughness);
float glassAlbedo(float cosine, float roughness, float ratio);
float fibreAlbedo(float cosine, float roughness);

} // namespace inbetween
