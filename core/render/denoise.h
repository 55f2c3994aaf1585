#pragma once

#include "core/base/progress.h"
#include "core/render/film.h"

namespace inbetween {

/// False in a build without Open Image Denoise.
bool canDenoise();

/// Cleans the light, guided by the albedo and normals. It does nothing in a build that cannot.
void denoise(Film& film, const Progress& progress);

} // namespace inbetween
