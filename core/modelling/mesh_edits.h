#pragma once

#include "core/modelling/mesh_selection.h"

namespace inbetween {

// UVs, creases, colours, skin weights, shapes and masks follow each edit. Points that no face uses are dropped.
// Each throws an Error that says what to select, if the selection does not suit it.

struct EditedMesh {
    Mesh mesh;
    MeshSelection selection;
};

/// Lifts the faces along their normals, with a wall round each patch. With no faces, it draws boundary edges outward.
EditedMesh extruded(const Mesh& mesh, const MeshSelection& selection, float distance);

/// Shrinks each patch of faces, leaving a border of this width.
EditedMesh inset(const Mesh& mesh, const MeshSelection& selection, float width);

/// Cuts the strip of quads that crosses the edge between two points, `share` of the way from the first.
EditedMesh loopCut(const Mesh& mesh, Index from, Index to, float share);

/// Adds a cut through a place on an edge. With no edge there, or a point there already, it changes nothing.
EditedMesh loopCutThrough(const EditedMesh& edited, const Vec3& place);

/// Joins the points of each group at their middle.
EditedMesh merged(const Mesh& mesh, std::span<const std::vector<Index>> groups);

/// Removes the faces, or the faces that use the points or edges.
EditedMesh withoutParts(const Mesh& mesh, const MeshSelection& selection);

EditedMesh flipped(const Mesh& mesh, const MeshSelection& selection);

/// Zero takes a crease away.
EditedMesh creased(const Mesh& mesh, const MeshSelection& selection, float sharpness);

} // namespace inbetween
