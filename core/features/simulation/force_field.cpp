#include "core/features/simulation/force_field.h"

#include <cmath>

namespace inbetween {

Force ForceField::placed(const Affine& world) const {
    const float side = kind == ForceKind::Gravity ? -1 : 1;
    Force force{*this, world.translation(), side * world.linear().col(isWind() ? 0 : 1).normalized()};
    force.settings.range *= world.linear().colwise().norm().maxCoeff();
    return force;
}

Wires ForceField::outline(const FeatureContext&) const {
    Wires wires;
    const auto round = [](float turns) { return Vec3(std::cos(2 * pi * turns), 0, -std::sin(2 * pi * turns)); };
    switch (kind) {
    case ForceKind::Gravity:
        wires.addArrow({0, 0.4F, 0}, {0, -0.4F, 0});
        break;
    case ForceKind::Wind:
        for (const float height : {-0.25F, 0.0F, 0.25F}) {
            wires.addArrow({-0.4F, height, 0}, {0.5F - std::abs(height), height, 0});
        }
        break;
    case ForceKind::Drag:
        wires.addBall(0.3F);
        break;
    case ForceKind::Turbulence:
        wires.addCurve(96, [&](float share) -> Vec3 {
            return 0.3F * round(2 * share) + 0.2F * round(5 * share).reverse() +
                   0.3F * round(3 * share).x() * Vec3::UnitY();
        });
        break;
    case ForceKind::Vortex:
        wires.addCurve(96, [&](float share) -> Vec3 {
            return (0.1F + 0.4F * share) * round(4 * share) + (share - 0.5F) * Vec3::UnitY();
        });
        break;
    case ForceKind::Attractor:
        for (int way = 0; way < 6; ++way) {
            const Vec3 out = (way < 3 ? 1 : -1) * Vec3::Unit(way % 3);
            wires.addArrow(0.5F * out, 0.1F * out);
        }
        break;
    }
    if (range > 0) {
        wires.addBall(range);
    }
    return wires;
}

Schema ForceField::describe() {
    using F = ForceField;
    return schema<F>(
        "force", "Force",
        {property<&F::kind, F>("kind", "Kind", "What it does")
             .oneOf({{"gravity", "Gravity"},
                     {"wind", "Wind"},
                     {"drag", "Drag"},
                     {"turbulence", "Turbulence"},
                     {"vortex", "Vortex"},
                     {"attractor", "Attractor"}}),
         property<&F::strength, F>("strength", "Strength",
                                   "The speed that it adds each second. The Earth's gravity is 9.81")
             .between(-1000, 1000)
             .when<&F::hasStrength>(),
         property<&F::speed, F>("speed", "Speed", "Of the air")
             .in(Unit::MetresPerSecond)
             .between(-100, 100)
             .when<&F::isWind>(),
         property<&F::gusts, F>("gusts", "Gusts", "How much the speed varies").between(0, 2).when<&F::isWind>(),
         property<&F::drag, F>("drag", "Drag", "How soon things slow down").between(0, 100).when<&F::isDrag>(),
         property<&F::size, F>("size", "Eddy size", "How wide its swirls are")
             .in(Unit::Metres)
             .between(0.01F, 1000)
             .when<&F::hasEddies>(),
         property<&F::seed, F>("seed", "Seed", "Another number gives other swirls")
             .between(0, 999)
             .when<&F::hasEddies>(),
         property<&F::range, F>("range", "Range", "Where it has faded away. At 0 it acts everywhere")
             .in(Unit::Metres)
             .between(0, 1e4F),
         property<&F::enabled>("enabled", "Enabled", "Whether it acts at all")});
}

} // namespace inbetween
