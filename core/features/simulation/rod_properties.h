#pragma once

#include "core/document/settings.h"

namespace inbetween {

/// For a feature that derives from `RodMaterial`.
template <class T>
std::vector<Property> withRodProperties(std::vector<Property> properties) {
    properties.insert(
        properties.end(),
        {property<&T::stiffness, T>("stiffness", "Stiffness", "About how far it can stand out before it droops")
             .in(Unit::Metres)
             .between(0, 10),
         property<&T::twist, T>("twist", "Twist", "How stiffly it resists twisting, beside bending").between(0, 10),
         property<&T::damping, T>("damping", "Damping", "How soon ripples and wobbles die away").between(0, 1),
         property<&T::air, T>("air", "Air", "How much it catches the air").between(0, 10)});
    return properties;
}

} // namespace inbetween
