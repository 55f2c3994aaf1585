#pragma once

#include "core/document/settings.h"
#include "core/dynamics/environment.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/scene_query.h"

namespace inbetween {

template <class T>
Property frictionProperty() {
    return property<&T::friction, T>("friction", "Friction", "How well it grips what it touches").between(0, 2);
}

template <class T>
Property bounceProperty() {
    return property<&T::bounce, T>("bounce", "Bounce", "The share of the speed that a hit gives back").between(0, 1);
}

template <class T>
Property pushesBackProperty() {
    return property<&T::pushesBack, T>("pushesBack", "Pushes back",
                                       "Whether it moves the rigid bodies and ragdolls that it touches")
        .unkeyed();
}
template <class T>
Property massProperty() {
    return property<&T::mass, T>("mass", "Mass", "How hard it is to move").in(Unit::Kilograms).between(1e-3F, 1e5F);
}
template <class T>
Property insideSlotProperty() {
    return property<&T::insideSlot, T>("insideSlot", "Inside", "The material slot of the new faces, counted from 0")
        .between(0, 1000)
        .unkeyed();
}

/// Makes an object's mesh, as it is animated, solid to everything that is simulated. One with no mesh is a unit cube.
struct Collider : ContactMaterial {
    static constexpr bool isDynamic = true;

    bool hollow = false;
    bool enabled = true;

    static Wires outline(const FeatureContext&) { return Wires::unitCube(); }
    static Schema describe() {
        return schema<Collider>(
            "collider", "Collider",
            {frictionProperty<Collider>(), bounceProperty<Collider>(),
             property<&Collider::hollow>("hollow", "Hollow", "Whether rigid bodies can be inside a box or a ball"),
             property<&Collider::enabled>("enabled", "Enabled", "Whether anything hits it")});
    }
};

} // namespace inbetween
