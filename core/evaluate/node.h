#pragma once

#include "core/animation/playback_track.h"
#include "core/document/document.h"
#include "core/evaluate/frame.h"
#include "core/evaluate/request.h"
#include "core/features/framework/catalogue.h"
#include "core/features/framework/joint.h"
#include "core/features/framework/read_log.h"

namespace inbetween {

/// A mesh with the box around it.
struct BoundedMesh {
    BoundedMesh() = default;
    explicit BoundedMesh(Shared<Mesh> made)
        : mesh(std::move(made)), bounds(mesh ? boundsOf(mesh->points.span()) : Box()) {}

    Shared<Mesh> mesh;
    Box bounds;
};

/// A feature, with room for its values at the time being evaluated if any of them is animated.
struct LiveFeature {
    FeatureId id;
    Settings stored;
    const FeatureType* type = nullptr;
    std::shared_ptr<void> animated{};
    mutable Shared<Wires> stillWires{}; ///< Kept from the first frame, if it is not animated.

    const void* data() const { return animated ? animated.get() : stored.data(); }
};

/// Where one animated value is written each frame.
struct Binding {
    PlaybackTrack packed; ///< `onlyTrack`, if the node is in a plan.
    const Property* property;
    void* target;
    Channel channel;
    /// Set when one track alone decides the value, which then needs no search through the document.
    const Track* onlyTrack;
    Vec4 stored;
};

/// What an object's stack makes.
struct StackOutput {
    Geometry source{}; ///< Before the stack.
    Geometry geometry{};
    Box bounds{};
    ObjectList materials{}; ///< Those that a live shape takes from its operands.
    Shared<Mesh> cage{};
    bool showsCage = false;
    std::vector<Problem> problems{};
};

/// What a stack remembers. It outlives the nodes that are compiled for its object.
struct StackMemory {
    TopologyCache cache;
    std::string settings; ///< With `reads`, all that decided `output`.
    ReadLog reads;
    StackOutput output;
};

/// One object, ready to evaluate. It points into the document that it was compiled from.
struct Node {
    ObjectId id;
    const Object* object = nullptr;
    std::optional<std::size_t> parent; ///< Its place among a plan's nodes.
    // What every frame reads is at hand, so that playing a large scene does not wander through the document.
    ObjectId parentId;
    ObjectKind kind = ObjectKind::Empty;
    bool hasOffset = false;
    bool correctsScale = false; ///< It does not take its parent's scale as it is.
    const Transform* liveTransform = nullptr;
    const Joint* liveJoint = nullptr;
    std::vector<LiveFeature> features;
    std::vector<Binding> bindings;
    BoundedMesh generated; ///< Null when the generator is animated.
    ObjectList materials;
    bool guide = false;
    bool addsToScenery = false;
    bool constrained = false; ///< It has a constraint, or starts an IK chain.
    bool hasWires = false;
    bool mayIdle = false;
    bool restsAtZero = false;
    bool simulated = false;
    bool placesByMeshes = false;        ///< Its path or a constraint may read the meshes of the objects that it names.
    std::shared_ptr<StackMemory> stack; ///< Null for an object whose mesh, if it has one, is just `generated`.
    std::vector<ObjectId> named;        ///< The objects that its stack, constraints, IK or path name.

    /// These give the first feature of a type, or the first whose type has a function. Null if there is none.
    const LiveFeature* featureOf(const Schema& type) const;
    template <class Function>
    const LiveFeature* featureWith(Function FeatureType::* function) const {
        const auto found = std::ranges::find_if(features, [&](const LiveFeature& own) { return own.type->*function; });
        return found == features.end() ? nullptr : &*found;
    }
    template <class T>
    const T* find() const {
        const LiveFeature* found = featureOf(schemaOf<T>());
        return found ? static_cast<const T*>(found->data()) : nullptr;
    }
    /// Adds the values that one of its features has now.
    void addValues(Fingerprint& values, const LiveFeature& feature) const;

    const Transform& transform() const { return *liveTransform; }
    /// The feature that makes its mesh, unless there is none or it is animated.
    const LiveFeature* stillGenerator() const;
    /// Null unless it is a live shape.
    const LiveFeature* builder() const;
};

/// It leaves `parent` and `generated` to the caller.
Node compileNode(const Document& document, ClipId clip, ObjectId id);

/// Lays its keys out for playback, which repays the work only over many frames.
void layOutTracks(Node& node);

/// A large scene does not fit the processor's cache. This asks for what sampling the next few nodes will read.
void prefetchAhead(std::span<const Node> nodes);

/// Writes the node's animated values into its features.
void sampleValues(const Node& node, const Document& document, const Request& request);

/// Fills in a sampled node's object, with the matrix and the pivot in its parent's space.
void placeLocally(const Node& node, Pose pose, PlacedObject& placed);

} // namespace inbetween
