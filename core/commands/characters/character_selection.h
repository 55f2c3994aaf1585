#pragma once

#include "core/commands/framework/command.h"
#include "core/edit/rig/character.h"

namespace inbetween {

namespace needs {
extern const Requirement joint;
extern const Requirement character;
extern const Requirement posedCharacter; ///< Not one that is shown at rest.
} // namespace needs

/// The one that the active object belongs to. Throws an Error if there is none.
Character characterOf(const Draft& draft);
/// The selected joints, controls and meshes with blend shapes; or all of them when no joint or control is selected.
ObjectIds chosenParts(const Draft& draft, const Character& character);

} // namespace inbetween
