#pragma once

#include "ui/state/channel_list.h"

namespace inbetween {

// What a row of the channel tree can turn on and off. A row of several tracks is on when all of them are.

enum class RowSwitch : std::uint8_t { Mute, Solo, Lock };

bool isOn(const Session& session, const ChannelRow& row, RowSwitch which);
/// The summary's solo is on while anything is soloed, even out of sight, and turning it off ends all that.
void toggle(Session& session, const ChannelRow& row, RowSwitch which);

/// Those of a row's Euler angles, unless a row under it shows them.
std::vector<FrameRange> gimbalLockedFrames(const Session& session, const ChannelRow& row);
void cureGimbalLock(Session& session, ObjectId object);

} // namespace inbetween
