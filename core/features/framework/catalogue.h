#pragma once

#include "core/document/object.h"
#include "core/features/framework/deformer.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/presentation.h"
#include "core/features/framework/scene_query.h"
#include "core/features/framework/simulation.h"
#include "core/features/framework/staging.h"

namespace inbetween {

struct BuildContext;
struct Built;
struct Material;
struct ShadingContext;

/// A type of feature, and what it does. Functions that it lacks are null.
struct FeatureType {
    const Schema* schema = nullptr;
    Presentation presentation{};
    Shared<Mesh> (*generate)(const void* feature) = nullptr;
    /// Of a live shape, whose `generate` gives an empty mesh. building.h describes these three.
    Built (*build)(const void* feature, const BuildContext& context) = nullptr;
    void (*check)(const void* feature, const BuildContext& context) = nullptr;
    void (*adapt)(void* feature, const void* before) = nullptr;
    /// Takes account of the deformer's switch, strength and mask. After an Error the points are as they were.
    void (*deform)(const void* feature, std::vector<Vec3>& points, const DeformContext& context) = nullptr;
    /// Gives new geometry, or none to leave the mesh as it is.
    Geometry (*remesh)(const void* feature, const DeformContext& context) = nullptr;
    /// Throws an Error if an edit has made it too costly for the stack's source. `before` is null for a new feature.
    void (*checkChange)(const Settings& now, const Settings* before,
                        const std::function<Shared<Mesh>()>& source) = nullptr;
    /// One for each point, to paint in place of its mask. Empty if the joint is not its own.
    Buffer<float> (*jointWeights)(const void* feature, const Mesh& mesh, ObjectId joint) = nullptr;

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
    void (*solve)(const void* feature, const ChainContext& context) = nullptr;

    Course (*trace)(const void* feature, const FeatureContext& context) = nullptr;

    /// The value of a measured property, from stored settings. It reads only the properties in `measuredFrom`.
    float (*measure)(const void* feature, std::string_view property, const FeatureContext& context) = nullptr;
    std::span<const std::string_view> measuredFrom{};

    /// Whether it keeps the artist from changing a property of its object's transform.
    bool (*locks)(const void* feature, std::string_view property) = nullptr;

    // What it adds to a frame.
    void (*addTo)(const void* feature, Scenery& scenery, const Staging& object) = nullptr;
    /// The same, for a spatial object's feature that needs the time or other objects.
    void (*addFromScene)(const void* feature, const FeatureContext& context, Scenery& scenery) = nullptr;
    /// One for each slot of its object's mesh.
    ObjectList (*slotMaterials)(const void* feature) = nullptr;
    /// Lines that stand for an object which has no mesh of its own.
    Wires (*outline)(const void* feature, const FeatureContext& context) = nullptr;
    /// Lines that any object shows, unless it has an outline.
    Wires (*wires)(const void* feature) = nullptr;
    Colour (*wireColour)(const void* feature) = nullptr;
    /// Whether posing its object would do nothing now, so that its bone or its shape would only be in the way.
    bool (*isIdle)(const void* feature, const FeatureContext& context) = nullptr;
    bool restsAtZero = false; ///< In the rest pose, its object's transform does nothing.
    /// Whether the edges of the mesh that reaches it are drawn.
    bool (*showsCage)(const void* feature) = nullptr;
    /// Makes its object a guide, which has this material and is never rendered.
    Material (*guideMaterial)(const void* feature, double time) = nullptr;
    /// Changes its object's material.
    void (*shade)(const void* feature, Material& material, const ShadingContext& context) = nullptr;
    /// What to draw at each of its object's particles, if they are shown as copies.
    std::optional<ObjectId> (*copiedObject)(const void* feature) = nullptr;

    /// It may add materials for them to the scenery. Throws an Error if it cannot show them.
    std::vector<StagedCopy> (*copies)(const void* feature, const FeatureContext& context, TopologyCache& cache,
                                      Scenery& scenery) = nullptr;

    /// The solver whose snapshots its other functions read.
    const Simulation* simulation = nullptr;
    /// The property that is set to zero once its simulation has become keys. Empty if it cannot.
    std::string_view bakeSwitch{};
    bool changesByItself = false; ///< Its shape changes over time, with no keys and no other object's help.
    bool isDynamic = false;       ///< It has a solver, or acts on those of others.
    bool readsClips = false;      ///< Its solver reads more of the clips than the values of the objects that it names.
    /// It may ask for the meshes of the objects that it names: it builds, traces, or has a property that names a mesh.
    bool readsMeshes = false;

    bool isPlacing() const { return isConstraint() || solve || trace; }
    /// Whether a frame may list a problem with it.
    bool mayFail() const { return isPlacing() || isInStack() || isDynamic || build || copiedObject || addFromScene; }
    bool isConstraint() const { return carry || constrain; }
    bool isInStack() const { return deform || remesh; }
    /// Its solver makes the object's whole mesh.
    bool isSource() const { return simulation && generate; }
};

std::span<const FeatureType> featureTypes();

/// Whether a feature of the object locks a property of its transform.
bool isLocked(const Object& object, std::string_view property);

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
