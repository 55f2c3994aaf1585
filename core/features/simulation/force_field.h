#pragma once

#include "core/document/settings.h"
#include "core/dynamics/forces.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/scene_query.h"

namespace inbetween {

/// Pushes everything that is simulated. Gravity pulls down its Y, wind blows along its X, and a vortex turns about its
/// Y.
struct ForceField : ForceSettings {
    static constexpr bool isDynamic = true;

    bool enabled = true;

    bool isWind() const { return kind == ForceKind::Wind; }
    bool isDrag() const { return kind == ForceKind::Drag; }
    bool hasStrength() const { return !isWind() && !isDrag(); }
    bool hasEddies() const { return isWind() || kind == ForceKind::Turbulence; }

    Force placed(const Affine& world) const;
    Wires outline(const FeatureContext& context) const;
    static Schema describe();
};

} // namespace inbetween
