#pragma once

#include "core/evaluate/frame.h"

namespace inbetween {

/// Measures how far anything is from one frame to another with the same objects: any point of a mesh, or the tip of an
/// axis of any other object. It is quickest when it is given the frames of the same two evaluators each time.
class DisplacementMeter {
public:
    float furthestBetween(const Frame& one, const Frame& other);

private:
    float ofMeshes(const PlacedObject& one, const PlacedObject& other);

    std::map<ObjectId, std::pair<Revision, Revision>> equalPoints_;
};

/// How long the axes of an object that has no mesh are taken to be: half its bone for a joint, a metre for a camera or
/// a light, and otherwise a hand's breadth.
float axisLengthOf(const Frame& frame, const PlacedObject& object);

} // namespace inbetween
