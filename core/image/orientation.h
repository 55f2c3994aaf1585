#pragma once

#include "core/image/image.h"

#include <span>

namespace inbetween {

/// How a JPEG says that it is to be shown, from 1, for as it is, to 8. Any other file gives 1.
int exifOrientationOf(std::span<const std::uint8_t> file);

Pixels upright(const Pixels& stored, int orientation);

} // namespace inbetween
