#pragma once

#include "core/base/error.h"
#include "core/features/framework/course.h"
#include "core/features/framework/geometry.h"
#include "core/features/framework/handles.h"
#include "core/features/scene/scenery.h"

#include <unordered_map>

namespace inbetween {

struct PlacedObject {
    ObjectId id{};
    ObjectId parent{};
    ObjectKind kind = ObjectKind::Empty;
    bool visible = true; ///< False too when an ancestor is hidden.
    bool guide = false;  ///< A reference card: it is its own material, gives no light, and is hidden in renders.
    bool idle = false;   ///< A joint or a control that posing would not move now.
    Affine world = Affine::Identity();
    Vec3 pivot = Vec3::Zero(); ///< In the world.
    Geometry geometry{};       ///< After all deformers.
    Box bounds{};              ///< Of the geometry, in its own space.
    Shared<Mesh> stackCage{};  ///< What `cage` gives, if the object has a stack.
    bool showsCage = false;
    Shared<Wires> wires{};              ///< A lattice's, a control's or an outline, in its own space.
    std::optional<Colour> wireColour{}; ///< A control's.
    ObjectList materials{};
    Shared<Course> course{}; ///< Null for other kinds, and for a path that gives none.

    /// Null if it has no geometry. It realises instances, so what runs on every frame reads `geometry`.
    const Shared<Mesh>& mesh() const { return geometry.mesh(); }
    /// The mesh as it was before any change of faces, so with the points that are stored. Instances have none.
    const Shared<Mesh>& cage() const { return !stackCage && geometry.as<Mesh>() ? mesh() : stackCage; }
    const Mesh& cageOrMesh() const { return cage() ? *cage() : *mesh(); }
    /// Whether it has a mesh or instances of one to draw.
    bool isSolid() const { return geometry.pointCount() > 0 && (geometry.as<Mesh>() || geometry.as<InstancedMesh>()); }
};

/// Why a feature did nothing, or less than was asked.
struct Problem {
    ObjectId object;
    FeatureId feature;
    std::string message;
    Remedy remedy{}; ///< It has no label if there is none.
};

/// The scene at one moment: all that the viewport, picking, the renderer and exporters read.
struct Frame : Scenery {
    double time = 0;
    std::vector<PlacedObject> objects; ///< Parents come before their children.
    std::vector<Problem> problems;
    Shared<std::unordered_map<ObjectId, std::size_t>> places; ///< Of each id in `objects`.

    std::vector<PlacedObject> copies; ///< Of visible particles and crowds. Each has the id of its emitter or crowd.
    bool pending = false;             ///< Some simulation has not got here yet, and shows another frame.

    const PlacedObject* find(ObjectId id) const;
    const PlacedCamera* findCamera(ObjectId id) const;
    /// The camera that the project renders from, or null when it has none.
    const PlacedCamera* activeCamera() const;
    const Material& materialOf(const PlacedObject& object, std::size_t slot) const;
    /// Whether anything visible gives off light.
    bool hasOwnLight() const;
    bool isInStudio() const {
        return world.surroundings == Surroundings::Studio ||
               (world.surroundings == Surroundings::Automatic && !hasOwnLight());
    }
    /// Around the visible meshes, or around the visible joints and empties when there is none.
    Box bounds() const;
};

/// One of an object's instances, as an object with a plain mesh.
PlacedObject instanceOf(PlacedObject object, const InstancedMesh& instances, std::size_t index);

/// Around an object's mesh or path, or around its origin.
Box worldBounds(const PlacedObject& object);

} // namespace inbetween
