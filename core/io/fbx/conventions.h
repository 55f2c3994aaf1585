#pragma once

#include "core/features/scene/light.h"
#include "core/math/rotation.h"

namespace inbetween {

// What the reader and the writer must agree on.

constexpr double fbxTicksPerSecond = 46'186'158'000;
constexpr double millimetresPerInch = 25.4;

/// By the value of RotationOrder.
inline constexpr std::array fbxOrders{EulerOrder::XYZ, EulerOrder::XZY, EulerOrder::YZX,
                                      EulerOrder::YXZ, EulerOrder::ZXY, EulerOrder::ZYX};

/// By the value of TimeMode. Zero stands for the default and for a custom rate.
inline constexpr std::array fbxRates{0.0,  120.0, 100.0,  60.0,   50.0, 48.0, 30.0, 30.0,  29.97, 29.97,
                                     25.0, 24.0,  1000.0, 23.976, 0.0,  96.0, 72.0, 59.94, 119.88};

/// From our axes to those of a file that has Z up.
inline Quat fbxTurnToZUp() {
    return fromEuler({pi / 2, 0, 0}, EulerOrder::XYZ);
}

/// From our camera's axes to those of its node. An FBX camera looks along +X.
inline Quat fbxCameraAim() {
    return fromEuler({0, -pi / 2, 0}, EulerOrder::XYZ);
}

/// The same for a light, which shines along -Y.
inline Quat fbxLightAim() {
    return fromEuler({-pi / 2, 0, 0}, EulerOrder::XYZ);
}

/// The side of an orthographic view whose OrthoZoom is 1, in the file's units.
constexpr double fbxOrthographicUnit = 30;

/// By the value of LightType.
inline constexpr std::array fbxLightTypes{LightType::Point, LightType::Sun, LightType::Spot, LightType::Area};

} // namespace inbetween
