#pragma once

#include "core/edit/context.h"
#include "core/edit/keys/frame_keys.h"
#include "core/evaluate/placer.h"

namespace inbetween {

/// Where some objects are to be in the world. The rest keep their transforms.
using WantedWorlds = std::map<ObjectId, Affine>;

/// Is given the scene as it was before the operation.
using Poser = std::function<WantedWorlds(Placer& before)>;

/// Adds, for each joint that a control poses, where that control must be. The body's control takes the motion of the
/// hips, and the spine's takes that of the chest.
WantedWorlds withControls(const Document& document, Placer& placer, WantedWorlds wanted);

/// The transforms that put objects, or the controls that pose them, where they are wanted. Each keeps its scale, and
/// its numbers near those it has.
std::map<ObjectId, Transform> transformsFor(const Document& document, const Request& request, const Poser& poser);

/// Poses as the artist does; or, given a range, by a key on each of its frames, from what the keys alone give.
void poseObjects(Document& document, const EditContext& context, const std::optional<FrameRange>& range,
                 const Poser& poser);

/// Adds the joints from `top` to `end` as `change` poses their links.
void addPosedChain(WantedWorlds& wanted, const Document& document, Placer& placer, ObjectId top, ObjectId end,
                   const std::function<void(std::span<Link>)>& change);

} // namespace inbetween
