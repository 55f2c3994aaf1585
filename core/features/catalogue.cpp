#include "core/features/catalogue.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/features/axial_deformers.h"
#include "core/features/blend_shapes.h"
#include "core/features/cage.h"
#include "core/features/camera.h"
#include "core/features/collider.h"
#include "core/features/control.h"
#include "core/features/copy_position.h"
#include "core/features/copy_rotation.h"
#include "core/features/curve_deformer.h"
#include "core/features/driver.h"
#include "core/features/elastic.h"
#include "core/features/emitter.h"
#include "core/features/follow_path.h"
#include "core/features/foot_roll.h"
#include "core/features/force_field.h"
#include "core/features/ik.h"
#include "core/features/joint.h"
#include "core/features/lattice.h"
#include "core/features/layer_settings.h"
#include "core/features/library.h"
#include "core/features/light.h"
#include "core/features/liquid_body.h"
#include "core/features/look_at.h"
#include "core/features/material.h"
#include "core/features/parent.h"
#include "core/features/particle_look.h"
#include "core/features/planned_paths.h"
#include "core/features/point_handle.h"
#include "core/features/primitives.h"
#include "core/features/reference.h"
#include "core/features/rigid_body.h"
#include "core/features/scene.h"
#include "core/features/skin.h"
#include "core/features/slider.h"
#include "core/features/spring_bones.h"
#include "core/features/stored_mesh.h"
#include "core/features/subdivision.h"
#include "core/features/surface.h"
#include "core/features/surface_patch.h"

namespace inbetween {
namespace {

/// Takes each point only part of the way that `deform` moves it.
void deformPartly(std::vector<Vec3>& points, const Deformer& deformer, const DeformContext& context,
                  const std::function<void(std::span<Vec3>)>& deform) {
    if (std::cmp_greater(deformer.mask, context.mesh.masks.size())) {
        throw Error("Its mask is not on this mesh. Paint a new one, or remove it.");
    }
    const Buffer<float> mask = deformer.mask > 0 ? context.mesh.masks[deformer.mask - 1] : Buffer<float>();
    std::vector<Vec3> moved = points;
    deform(moved);
    parallelFor(points.size(), 16384, [&](std::size_t index) {
        points[index] += deformer.strength * (mask.empty() ? 1 : mask[index]) * (moved[index] - points[index]);
    });
}

template <class T>
void runDeformer(const void* feature, std::vector<Vec3>& points, const DeformContext& context) {
    const T& deformer = *static_cast<const T*>(feature);
    if (!deformer.enabled || deformer.strength == 0) {
        return;
    }
    if (deformer.strength == 1 && deformer.mask == 0) {
        deformer.deform(points, context);
    } else {
        deformPartly(points, deformer, context, [&](std::span<Vec3> moved) { deformer.deform(moved, context); });
    }
}

template <class T>
Affine runConstraint(const void* feature, const Affine& matrix, const Vec3& pivot, const Situation& situation) {
    const T& constraint = *static_cast<const T*>(feature);
    if (!constraint.enabled || constraint.influence == 0) {
        return matrix;
    }
    if constexpr (requires { &T::carry; }) {
        return mixed(matrix, constraint.carry(matrix, situation), constraint.influence, pivot);
    } else {
        return mixed(matrix, constraint.constrain(matrix, matrix * pivot, situation), constraint.influence, pivot);
    }
}

/// A simulated feature shows its solver's state by one of `place`, `solve`, `move` and `produce`.
template <class T>
void addSimulation(FeatureType& type) {
    type.simulation = &simulationOf<T>();
    type.isDynamic = true;
    if constexpr (requires { &T::place; }) {
        type.constrain = [](const void*, const Affine& world, const Vec3& pivot, const Situation& situation) {
            return T::place(world, pivot, situation);
        };
    }
    if constexpr (requires { &T::move; }) {
        type.deform = [](const void* feature, std::vector<Vec3>& points, const DeformContext& context) {
            static_cast<const T*>(feature)->move(points, context);
        };
    }
    if constexpr (requires { &T::produce; }) {
        type.generate = [](const void*) {
            static const Shared<Mesh> nothing{Mesh()};
            return nothing;
        };
        type.remesh = [](const void*, const Mesh&, const DeformContext& context) { return T::produce(context); };
    }
}

template <class T>
FeatureType entry() {
    FeatureType type{&schemaOf<T>()};
    if constexpr (requires { &T::generate; }) {
        type.generate = [](const void* feature) { return static_cast<const T*>(feature)->generate(); };
    }
    if constexpr (std::derived_from<T, Deformer>) {
        type.deform = runDeformer<T>;
    }
    if constexpr (requires { &T::remesh; }) {
        type.remesh = [](const void* feature, const Mesh& mesh, const DeformContext& context) {
            return static_cast<const T*>(feature)->remesh(mesh, context);
        };
    }
    if constexpr (requires { &T::handles; }) {
        type.handles = [](const void* feature) { return static_cast<const T*>(feature)->handles(); };
    }
    if constexpr (requires { &T::fit; }) {
        type.fit = [](void* feature, const Box& box) { static_cast<T*>(feature)->fit(box); };
    }
    type.usesTime = requires { T::usesTime; };
    if constexpr (std::derived_from<T, Constraint>) {
        (requires { &T::carry; } ? type.carry : type.constrain) = runConstraint<T>;
    }
    if constexpr (requires { &T::solve; }) {
        type.solve = [](const void* feature, const Situation& situation) {
            static_cast<const T*>(feature)->solve(situation);
        };
    }
    if constexpr (requires { &T::trace; }) {
        type.trace = [](const void* feature, const Situation& situation) {
            return static_cast<const T*>(feature)->trace(situation);
        };
    }
    if constexpr (requires { &T::outline; }) {
        type.outline = [](const void* feature, const Situation& situation) {
            return static_cast<const T*>(feature)->outline(situation);
        };
    }
    type.isDynamic = requires { T::isDynamic; };
    if constexpr (requires { typename T::Solver; }) {
        addSimulation<T>(type);
    }
    return type;
}

std::vector<FeatureId> featuresThat(const Object& object, bool (FeatureType::*test)() const) {
    std::vector<FeatureId> found;
    for (const Feature& feature : object.features) {
        if ((typeOf(feature).*test)()) {
            found.push_back(feature.id);
        }
    }
    return found;
}

} // namespace

std::span<const FeatureType> featureTypes() {
    static const std::vector<FeatureType> types{
        entry<Transform>(),       entry<Cube>(),        entry<Sphere>(),       entry<Plane>(),
        entry<Cylinder>(),        entry<Cone>(),        entry<Torus>(),        entry<StoredMesh>(),
        entry<BlendShapes>(),     entry<Skin>(),        entry<Surface>(),      entry<Joint>(),
        entry<Camera>(),          entry<Light>(),       entry<Material>(),     entry<World>(),
        entry<Output>(),          entry<Reference>(),   entry<Slider>(),       entry<Driver>(),
        entry<LayerSettings>(),   entry<Path>(),        entry<OffsetPath>(),   entry<SkeletonRoute>(),
        entry<SurfaceRoute>(),    entry<FollowPath>(),  entry<LookAt>(),       entry<CopyPosition>(),
        entry<CopyRotation>(),    entry<Parent>(),      entry<Subdivision>(),  entry<Lattice>(),
        entry<LatticeDeformer>(), entry<Bend>(),        entry<Twist>(),        entry<Taper>(),
        entry<Squash>(),          entry<Wave>(),        entry<Cage>(),         entry<SurfacePatch>(),
        entry<CurveDeformer>(),   entry<PointHandle>(), entry<Ik>(),           entry<SplineIk>(),
        entry<FootRoll>(),        entry<Control>(),     entry<SelectionSet>(), entry<SavedPose>(),
        entry<ForceField>(),      entry<Collider>(),    entry<RigidBody>(),    entry<BodyLink>(),
        entry<Cloth>(),           entry<SoftBody>(),    entry<SpringBones>(),  entry<Emitter>(),
        entry<ParticleLook>(),    entry<Flock>(),       entry<Liquid>(),
    };
    return types;
}

const FeatureType& typeOf(const Feature& feature) {
    static const FeatureType idle;
    const std::span<const FeatureType> types = featureTypes();
    const auto found = std::ranges::find(types, &feature.settings.schema(), &FeatureType::schema);
    return found == types.end() ? idle : *found;
}

std::vector<FeatureId> constraintsOf(const Object& object) {
    return featuresThat(object, &FeatureType::isConstraint);
}

std::vector<FeatureId> stackOf(const Object& object) {
    return featuresThat(object, &FeatureType::isInStack);
}

const Feature* tracerOf(const Object& object) {
    const auto found =
        std::ranges::find_if(object.features, [](const Feature& feature) { return typeOf(feature).trace; });
    return found == object.features.end() ? nullptr : &*found;
}

const FeatureType* findFeatureType(std::string_view key) {
    const std::span<const FeatureType> types = featureTypes();
    const auto found = std::ranges::find(types, key, [](const FeatureType& type) { return type.schema->key; });
    return found == types.end() ? nullptr : &*found;
}

} // namespace inbetween
