#pragma once

#include "core/edit/context.h"
#include "core/tracking/tracks.h"
#include "core/tracking/vanishing_points.h"

// These work on a camera that has a plate, in the space that its transform acts in.

namespace inbetween {

/// One for each of its tracks: the longest stretch that no mask covers, and none of one that is deleted.
std::vector<FeatureTrack> tracksToSolve(const Document& document, ObjectId camera);

/// Keys it on each of the plate's frames. A first solution is levelled by a guess, and a later one stays where the last
/// was.
void keySolution(Document& document, const EditContext& context, ObjectId camera, CameraSolution solution);

/// Turns, scales and shifts its whole path and its points together, so that it sees them as it did.
void transformTracking(Document& document, const EditContext& context, ObjectId camera, const Affine& similarity);

struct EdgeMatch {
    ParallelLines across;
    ParallelLines other;
    Vec2 origin; ///< Where the world's shows.
    bool isUpright;
    float height; ///< Of the camera.
};

/// Places it so that it sees the world's axes along some edges of its plate, and gives whether they showed the focal
/// length. A tracked camera keeps its lens, and its whole path moves. Throws an Error if no camera would.
bool matchEdges(Document& document, const EditContext& context, ObjectId camera, const EdgeMatch& match);

} // namespace inbetween
