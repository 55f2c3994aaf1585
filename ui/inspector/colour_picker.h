#pragma once

#include "ui/inspector/property_link.h"

namespace inbetween {

/// A swatch that opens a picker with a hue strip, a shade square and fields for RGB, HSV, CMYK and Lab.
Editor makeColourEditor(const PropertyLink& link);

} // namespace inbetween
