#pragma once

#include "core/io/export/game_scene.h"

namespace inbetween {

/// Puts a joint above each skeleton that takes over its travel across the ground, which is where Unreal and Godot look
/// for root motion. A skeleton whose own root does so is left alone. The clips' channels must be linear.
/// `axes` turns ours to the file's, in which that joint has no rotation.
void addRootJoints(GameScene& scene, const Quat& axes);

} // namespace inbetween
