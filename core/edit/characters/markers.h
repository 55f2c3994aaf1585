#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"

namespace inbetween {

// A proposed skeleton is made of ordinary joints, and is not yet bound. Its root has `JointMarkers`.

struct ProposedSkeleton {
    ObjectId root;
    std::string problem; ///< Why the meshes are no figure, or nothing.
};

/// For the figure that some meshes make together. Throws an Error if they have no faces, or no height.
ProposedSkeleton proposeSkeleton(Document& document, const EditContext& context, const ObjectIds& meshes);

/// The root of the proposed skeleton that an object is a joint of, or is to be bound to. Null if there is none.
ObjectId markersOf(const Document& document, ObjectId object);

/// Puts a joint at a place in the world. The fingers, the toes or the tip beyond it go along, and so may its opposite.
void moveMarker(Document& document, const Request& request, ObjectId joint, const Vec3& place);

/// Orients the joints and binds the meshes.
void acceptMarkers(Document& document, const EditContext& context, ObjectId root);

} // namespace inbetween
