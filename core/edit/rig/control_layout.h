#pragma once

#include "core/edit/rig/flesh.h"
#include "core/features/rig/control.h"
#include "core/features/rig/foot_roll.h"

namespace inbetween {

/// One control of a rig, as it rests.
///
/// Every control has the character's axes: X to its left, Y up and Z forward. Those along a limb or a finger are
/// tilted as far as their bone is from a T pose, so that a knee or an elbow bends about one axis.
struct PlannedControl {
    ControlRole role;
    std::optional<ControlRole> parent;
    std::string name;
    Affine world;
    Control shape;
    RotationMode order = RotationMode::XZY; ///< The middle axis, which locks at a right angle, is the least used.
    std::optional<std::size_t> joint{};     ///< The one that follows it.
};

/// Parents come first. Joints that a constraint, a solver or a driver moves, and all under them, get no controls.
std::vector<PlannedControl> layOutControls(const Document& document, const Character& character,
                                           const JointFlesh& flesh);

/// Blue on the left, red on the right and yellow between.
Colour sideColour(float side);
/// What the middle of a limb bends about, in the world at rest.
Vec3 restHingeOf(const Character& character, const Limb& limb);

/// The pivots of a foot, and a shape for its sole, from its flesh or else its joints. `axes` are those of its target.
struct FittedFoot {
    FittedFoot(const Character& character, const JointFlesh& flesh, const Limb& leg, const Affine& axes);

    FootRoll roll;
    Control sole;
};

} // namespace inbetween
