#pragma once

#include "core/features/scene/material.h"
#include "ui/viewport/drawing/instances.h"

namespace inbetween {

/// The GLSL function `pattern`, which takes a pattern's inputs in order, and gives its three results. It is made from
/// the compiled steps, so none of the artist's text reaches the shader.
QByteArray patternCode(const Pattern& pattern);

void setPatternValues(Instances& call, const Material& material, double time);

} // namespace inbetween
