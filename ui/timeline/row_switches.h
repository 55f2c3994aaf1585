#pragma once

#include "core/commands/keys.h"
#include "ui/state/channel_list.h"

namespace inbetween {

// What a row of the channel tree can turn on and off. A row of several tracks is on when all of them are.

bool isOn(const EditorSession& session, const ChannelRow& row, TrackSwitch which);
/// The summary's solo is on while anything is soloed, even out of sight, and turning it off ends all that.
void toggle(EditorSession& session, const ChannelRow& row, TrackSwitch which);

/// Those of a row's Euler angles, unless a row under it shows them.
std::vector<FrameRange> gimbalLockedFrames(const EditorSession& session, const ChannelRow& row);

} // namespace inbetween
