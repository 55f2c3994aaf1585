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
#include "core/features/entry.h"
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
    static const std::vector<FeatureType> types = [] {
        std::vector<FeatureType> all{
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
        std::ranges::copy(liveShapeTypes(), std::back_inserter(all));
        return all;
    }();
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
