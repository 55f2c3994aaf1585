#pragma once

#include "core/deform/lattice.h"
#include "core/document/hierarchy.h"
#include "core/edit/context.h"

namespace inbetween {

/// Fits a new lattice round some meshes, and deforms them by it. Round one mesh it takes that mesh's axes. If it is
/// `carried`, it is the child of the nearest object that they all lie under, if there is one.
ObjectId addLattice(Document& document, const EditContext& context, std::span<const ObjectId> meshes, bool carried);

/// Changes a lattice's counts or basis, and refits its shape and its keys in every clip. Throws an Error if a point is
/// driven, or its keys are locked.
void regridLattice(Document& document, const EditContext& context, ObjectId lattice, const LatticeGrid& grid);

} // namespace inbetween
