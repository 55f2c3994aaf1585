#include "core/features/rig/control.h"

namespace inbetween {

Wires Control::wires() const {
    Wires made;
    const auto addLoop = [&](int sides, int axis) {
        made.addCurve(sides, [axis](float share) -> Vec3 {
            return Eigen::AngleAxisf(2 * pi * share, Vec3::Unit(axis)) * Vec3::Unit((axis + 1) % 3);
        });
    };
    if (shape == ControlShape::Cuboid) {
        made.edges = gridEdges({2, 2, 2});
        for (int corner = 0; corner < 8; ++corner) {
            made.points.push_back(Box(-Vec3::Ones(), Vec3::Ones()).corner(static_cast<Box::CornerType>(corner)));
        }
    } else if (shape == ControlShape::Sole) {
        made.addCurve(32, [](float share) {
            const auto squared = [](float value) { return std::copysign(std::sqrt(std::abs(value)), value); };
            const float along = squared(std::cos(2 * pi * share));
            return Vec3(squared(std::sin(2 * pi * share)) * (0.85F + 0.15F * along), 0, along);
        });
    } else {
        for (const int axis : shape == ControlShape::Circle ? std::vector{1} : std::vector{0, 1, 2}) {
            addLoop(shape == ControlShape::Diamond ? 4 : 32, axis);
        }
    }
    const Quat tilt = up.isZero(1e-9F) ? Quat::Identity() : turnBetween(Vec3::UnitY(), up);
    std::ranges::for_each(made.points, [&](Vec3& point) { point = centre + tilt * point.cwiseProduct(size / 2); });
    return made;
}

Schema Control::describe() {
    using C = Control;
    return schema<C>(
        "control", "Control",
        {property<&C::shape>("shape", "Shape", "How it is drawn")
             .oneOf({{"circle", "Circle"},
                     {"box", "Box"},
                     {"sphere", "Sphere"},
                     {"diamond", "Diamond"},
                     {"sole", "Sole"}}),
         property<&C::colour>("colour", "Colour", "What it is drawn in").unkeyed(),
         property<&C::size>("size", "Size", "Of the shape").in(Unit::Metres),
         property<&C::centre>("centre", "Centre", "Of the shape, in the object's own axes").in(Unit::Metres),
         property<&C::up>("up", "Up", "The way that the top of the shape points"),
         property<&C::moves>("moves", "Moves", "Whether its position is free, or locked and hidden").unkeyed(),
         property<&C::turns>("turns", "Turns", "Whether its rotation is free, or locked and hidden").unkeyed(),
         property<&C::scales>("scales", "Scales", "Whether its scale is free, or locked and hidden").unkeyed()});
}

bool Control::locks(std::string_view property) const {
    if (property == "position" || property == "scale") {
        return !(property == "scale" ? scales : moves);
    }
    return property == "pivot" || (property != "visible" && !turns);
}

} // namespace inbetween
