#pragma once

#include "ui/viewport/drawing/drawing.h"
#include "ui/viewport/drawing/stages.h"

namespace inbetween {

/// Hands a drawing's lights to the shaders, and aims the shadow maps at its meshes.
void setLighting(Stages& stages, const Drawing& drawing);

} // namespace inbetween
