#pragma once

#include "core/math/colour.h"

namespace inbetween {

/// Hue in turns from red, saturation and value, each from 0 to 1, of the colour as a display shows it.
Vec3 toHsv(const Colour& colour);
Colour fromHsv(const Vec3& hsv);

/// The inks of an ideal printer, from 0 to 1, with as much black as can be used. There is no press profile.
Vec4 toCmyk(const Colour& colour);
Colour fromCmyk(const Vec4& inks);

/// CIE 1976 L*a*b* under D65, with white at L* = 100. A colour outside sRGB comes back with a negative component.
Vec3 toLab(const Colour& colour);
Colour fromLab(const Vec3& lab);

} // namespace inbetween
