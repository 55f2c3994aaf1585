#pragma once

#include "ui/state/workspace.h"

namespace inbetween {

/// Adds the commands that make keys, and that act on the selected ones.
void addKeyCommands(Workspace& workspace);

/// Inserts frames after the draft's time, or takes them out, on these channels. With nothing selected, markers move
/// too.
void rippleChannels(Draft& draft, std::span<const Channel> channels, double frames);

} // namespace inbetween
