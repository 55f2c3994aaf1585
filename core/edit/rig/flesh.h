#pragma once

#include "core/edit/rig/character.h"
#include "core/evaluate/frame.h"

namespace inbetween {

/// The points that each joint mostly holds, in the world at rest: those that are skinned to it, and those of the meshes
/// that hang from it.
class JointFlesh {
public:
    JointFlesh(const Document& document, const Request& request);

    std::span<const Vec3> pointsOf(ObjectId joint) const;
    /// How far from a joint's pivot lies the furthest point that it moves, shared points included.
    float reachOf(ObjectId joint) const;
    /// Round the skinned points of some joints, in some axes. A joint that has none gives the meshes that hang from it.
    Box around(std::span<const ObjectId> joints, const Affine& axes) const;

private:
    struct Held {
        std::vector<Vec3> points; ///< The skinned ones come first.
        std::size_t skinned = 0;
        float reach = 0;
    };

    void addSkinned(const Frame& rest, const PlacedObject& object, const ObjectList& joints);

    std::map<ObjectId, Held> held_;
};

/// The joint that has most weight at a point of a skinned mesh, or null.
ObjectId strongestJoint(const Mesh& mesh, const ObjectList& joints, std::size_t point);
/// The nearest joint that an object is or hangs from, or null.
ObjectId jointOver(const Document& document, ObjectId object);

} // namespace inbetween
