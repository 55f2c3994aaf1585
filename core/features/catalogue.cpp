#include "core/features/catalogue.h"

#include "core/features/blend_shapes.h"
#include "core/features/camera.h"
#include "core/features/copy_position.h"
#include "core/features/copy_rotation.h"
#include "core/features/driver.h"
#include "core/features/follow_path.h"
#include "core/features/joint.h"
#include "core/features/layer_settings.h"
#include "core/features/light.h"
#include "core/features/look_at.h"
#include "core/features/material.h"
#include "core/features/parent.h"
#include "core/features/planned_paths.h"
#include "core/features/primitives.h"
#include "core/features/reference.h"
#include "core/features/scene.h"
#include "core/features/skin.h"
#include "core/features/slider.h"
#include "core/features/stored_mesh.h"
#include "core/features/surface.h"

namespace inbetween {
namespace {

template <class T>
void runDeformer(const void* feature, std::vector<Vec3>& points, const DeformContext& context) {
    const T& deformer = *static_cast<const T*>(feature);
    if (!deformer.enabled || deformer.strength == 0) {
        return;
    }
    std::vector<Vec3> moved = points;
    deformer.deform(moved, context);
    if (deformer.strength != 1) {
        for (std::size_t index = 0; index < points.size(); ++index) {
            moved[index] = points[index] + deformer.strength * (moved[index] - points[index]);
        }
    }
    points = std::move(moved);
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

template <class T>
FeatureType typeOf() {
    FeatureType type{&schemaOf<T>()};
    if constexpr (requires { &T::generate; }) {
        type.generate = [](const void* feature) { return static_cast<const T*>(feature)->generate(); };
    }
    if constexpr (std::derived_from<T, Deformer>) {
        type.deform = runDeformer<T>;
    }
    if constexpr (std::derived_from<T, Constraint>) {
        (requires { &T::carry; } ? type.carry : type.constrain) = runConstraint<T>;
    }
    if constexpr (requires { &T::trace; }) {
        type.trace = [](const void* feature, const Situation& situation) {
            return static_cast<const T*>(feature)->trace(situation);
        };
    }
    return type;
}

} // namespace

std::span<const FeatureType> featureTypes() {
    static const std::vector<FeatureType> types{
        typeOf<Transform>(),     typeOf<Cube>(),       typeOf<Sphere>(),     typeOf<Plane>(),
        typeOf<Cylinder>(),      typeOf<Cone>(),       typeOf<Torus>(),      typeOf<StoredMesh>(),
        typeOf<BlendShapes>(),   typeOf<Skin>(),       typeOf<Surface>(),    typeOf<Joint>(),
        typeOf<Camera>(),        typeOf<Light>(),      typeOf<Material>(),   typeOf<World>(),
        typeOf<Output>(),        typeOf<Reference>(),  typeOf<Slider>(),     typeOf<Driver>(),
        typeOf<LayerSettings>(), typeOf<Path>(),       typeOf<OffsetPath>(), typeOf<SkeletonRoute>(),
        typeOf<SurfaceRoute>(),  typeOf<FollowPath>(), typeOf<LookAt>(),     typeOf<CopyPosition>(),
        typeOf<CopyRotation>(),  typeOf<Parent>(),
    };
    return types;
}

std::vector<FeatureId> constraintsOf(const Object& object) {
    std::vector<FeatureId> constraints;
    for (const Feature& feature : object.features) {
        if (const FeatureType* type = findFeatureType(feature.settings.schema().key); type && type->isConstraint()) {
            constraints.push_back(feature.id);
        }
    }
    return constraints;
}

const Feature* tracerOf(const Object& object) {
    const auto found = std::ranges::find_if(object.features, [](const Feature& feature) {
        const FeatureType* type = findFeatureType(feature.settings.schema().key);
        return type && type->trace;
    });
    return found == object.features.end() ? nullptr : &*found;
}

const FeatureType* findFeatureType(std::string_view key) {
    const std::span<const FeatureType> types = featureTypes();
    const auto found = std::ranges::find(types, key, [](const FeatureType& type) { return type.schema->key; });
    return found == types.end() ? nullptr : &*found;
}

} // namespace inbetween
