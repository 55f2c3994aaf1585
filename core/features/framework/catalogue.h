#pragma once

#include "core/document/object.h"
#include "core/features/framework/deformer.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/scene_query.h"
#include "core/features/framework/simulation.h"

namespace inbetween {

struct BuildContext;
struct Built;

/// A type of feature, and what it does. Functions that it lacks are null.
struct FeatureType {
    const Schema* schema = nullptr;
    Shared<Mesh> (*generate)(const void* feature) = nullptr;
    /// Of a live shape, whose `generate` gives an empty mesh. shapes/building.h describes these three.
    Built (*build)(const void* feature, const BuildContext& context) = nullptr;
    void (*check)(const void* feature, const BuildContext& context) = nullptr;
    void (*adapt)(void* feature, const void* before) = nullptr;
    /// Takes account of the deformer's switch, strength and mask. After an Error the points are as they were.
    void (*deform)(const void* feature, std::vector<Vec3>& points, const DeformContext& context) = nullptr;
    /// Gives a mesh with other faces, or null to leave it as it is.
    Shared<Mesh> (*remesh)(const void* feature, const Mesh& mesh, const DeformContext& context) = nullptr;

    /// It has none while something that they rest on is missing.
    Handles (*handles)(const void* feature, const FeatureContext& context) = nullptr;

    /// Sizes a new deformer to the box round a mesh.
    void (*fit)(void* feature, const Box& box) = nullptr;

    /// These take account of the constraint's switch and influence. `pivot` is in the matrix's own space.
    Affine (*carry)(const void* feature, const Affine& space, const Vec3& pivot,
                    const FeatureContext& context) = nullptr;
    Affine (*constrain)(const void* feature, const Affine& world, const Vec3& pivot,
                        const FeatureContext& context) = nullptr;
    /// Poses a chain that starts at its object, after that object's constraints.
    void (*solve)(const void* feature, const FeatureContext& context) = nullptr;

    Course (*trace)(const void* feature, const FeatureContext& context) = nullptr;

    /// Lines that stand for an object which has no mesh of its own.
    Wires (*outline)(const void* feature, const FeatureContext& context) = nullptr;
    /// The solver whose snapshots its other functions read.
    const Simulation* simulation = nullptr;
    bool isDynamic = false; ///< It has a solver, or acts on those of others.
    bool usesTime = false;  ///< It moves even when none of its values does.

    bool isConstraint() const { return carry || constrain; }
    bool isInStack() const { return deform || remesh; }
    /// Its solver makes the object's whole mesh.
    bool isSource() const { return simulation && generate; }
};

std::span<const FeatureType> featureTypes();

std::vector<FeatureId> constraintsOf(const Object& object);

/// The feature that makes a path's curve. Null for other objects.
const Feature* tracerOf(const Object& object);

/// Those of shapes/, which `featureTypes` includes.
std::vector<FeatureType> liveShapeTypes();

/// Null for a key that this version does not know.
const FeatureType* findFeatureType(std::string_view key);

/// For a feature that this version does not know, a type that does nothing.
const FeatureType& typeOf(const Feature& feature);

/// The features that work on an object's mesh, in order.
std::vector<FeatureId> stackOf(const Object& object);

} // namespace inbetween
