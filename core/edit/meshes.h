#pragma once

#include "core/edit/context.h"
#include "core/modelling/mesh_selection.h"

namespace inbetween {

/// Whether its mesh is particles or a liquid.
bool isSimulatedSource(const Object& object);

/// Whether an object makes a mesh with points, other than a reference card or a simulated source.
bool isEditableMesh(const Object& object);

/// Of an editable mesh.
Shared<Mesh> meshBeforeStack(const Document& document, const Request& request, ObjectId object);

/// Null for an object that has none.
Shared<Mesh> storedMeshOf(const Object& object);

/// Turns a primitive into a stored mesh, as it is now. Gives the mesh.
Shared<Mesh> makeEditable(Document& document, const EditContext& context, ObjectId object);

/// Of an object that has a stored mesh.
void setMesh(Document& document, ObjectId object, Mesh mesh);

/// Gives an undivided primitive enough points to bend with, when it has just been given its first deformer.
void divideForDeforming(Document& document, ObjectId object);

/// The mesh's own axis that lies nearest to the world's X.
int mirrorAxisOf(const Document& document, const Request& request, ObjectId object);

/// How a move of some points spreads to others.
struct Spread {
    Falloff falloff = Falloff::None;
    float radius = 0.5F;  ///< In the world.
    bool mirrors = false; ///< Through the mesh's origin.
};

/// For each point, how much of a move of the chosen ones it takes.
std::vector<float> spreadWeights(Mesh mesh, const Affine& world, std::span<const Index> chosen, const Spread& spread);

/// Takes points of the stored mesh that is being edited, or of one of its shapes, through a map of the world that turns
/// about `centre`. `snap`, if there is one, then gives each chosen point its place in the world.
void moveMeshPoints(Document& document, const EditContext& context, const MeshWork& work, std::span<const Index> chosen,
                    const Affine& map, const Vec3& centre, const Spread& spread,
                    const std::function<Vec3(const Vec3&)>& snap = {});

} // namespace inbetween
