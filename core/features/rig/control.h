#pragma once

#include "core/document/object.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/presentation.h"

namespace inbetween {

enum class ControlShape : std::uint8_t { Circle, Cuboid, Sphere, Diamond, Sole };

/// A coloured shape to grab an object by. The channels that it does not use are locked and hidden.
struct Control {
    static constexpr Presentation presentation{.removable = true};

    ControlShape shape = ControlShape::Circle;
    Colour colour{Vec3(1, 0.75F, 0.05F)};
    Vec3 size = Vec3::Constant(0.3F);
    Vec3 centre = Vec3::Zero();
    Vec3 up = Vec3::UnitY();
    bool moves = true;
    bool turns = true;
    bool scales = false;

    Wires wires() const;
    Colour wireColour() const { return colour; }
    bool locks(std::string_view property) const;
    static Schema describe();
};

} // namespace inbetween
