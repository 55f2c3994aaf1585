#include "core/features/framework/catalogue.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/features/constraints/copy_position.h"
#include "core/features/constraints/copy_rotation.h"
#include "core/features/constraints/follow_path.h"
#include "core/features/constraints/look_at.h"
#include "core/features/constraints/parent.h"
#include "core/features/crowds/crowd_body.h"
#include "core/features/deformers/axial_deformers.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/cage.h"
#include "core/features/deformers/curve_deformer.h"
#include "core/features/deformers/delta_mush.h"
#include "core/features/deformers/elastic_solid.h"
#include "core/features/deformers/lattice.h"
#include "core/features/deformers/point_handle.h"
#include "core/features/deformers/shrink_wrap.h"
#include "core/features/deformers/skin.h"
#include "core/features/deformers/subdivision.h"
#include "core/features/footage/green_screen.h"
#include "core/features/footage/plate.h"
#include "core/features/footage/stand_in.h"
#include "core/features/footage/tracking.h"
#include "core/features/framework/driver.h"
#include "core/features/framework/entry.h"
#include "core/features/framework/joint.h"
#include "core/features/framework/layer_settings.h"
#include "core/features/framework/unknown.h"
#include "core/features/generators/image_plane.h"
#include "core/features/generators/primitives.h"
#include "core/features/generators/stored_mesh.h"
#include "core/features/generators/surface_patch.h"
#include "core/features/paths/planned_paths.h"
#include "core/features/rig/body_role.h"
#include "core/features/rig/control.h"
#include "core/features/rig/fingers.h"
#include "core/features/rig/follow_control.h"
#include "core/features/rig/foot_roll.h"
#include "core/features/rig/gaze.h"
#include "core/features/rig/ik.h"
#include "core/features/rig/library.h"
#include "core/features/rig/motion_aids.h"
#include "core/features/rig/pose_reader.h"
#include "core/features/rig/space.h"
#include "core/features/rig/twist_joint.h"
#include "core/features/scene/camera.h"
#include "core/features/scene/light.h"
#include "core/features/scene/link_root.h"
#include "core/features/scene/material.h"
#include "core/features/scene/scene.h"
#include "core/features/scene/sketch.h"
#include "core/features/scene/slider.h"
#include "core/features/scene/surface.h"
#include "core/features/simulation/breakable.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/cuttable.h"
#include "core/features/simulation/elastic.h"
#include "core/features/simulation/emitter.h"
#include "core/features/simulation/force_field.h"
#include "core/features/simulation/hair_body.h"
#include "core/features/simulation/liquid_body.h"
#include "core/features/simulation/particle_look.h"
#include "core/features/simulation/ragdoll.h"
#include "core/features/simulation/rigid_body.h"
#include "core/features/simulation/rope_body.h"
#include "core/features/simulation/smoke_body.h"
#include "core/features/simulation/spring_bones.h"
#include "core/features/simulation/trigger.h"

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

FeatureType completed(FeatureType type) {
    type.readsMeshes =
        type.build || type.trace || std::ranges::any_of(type.schema->properties, [](const Property& own) {
            return std::ranges::count(own.refersTo, ObjectKind::Mesh) > 0;
        });
    const bool poses = type.isConstraint() || type.solve;
    Presentation& shown = type.presentation;
    shown.removable = shown.removable || (!type.isSource() && (poses || type.isInStack() || type.isDynamic));
    if (poses || type.schema == &schemaOf<Transform>()) {
        shown.category = FeatureCategory::Placement;
    } else if (type.isInStack() && !type.isSource()) {
        shown.category = FeatureCategory::Stack;
    }
    return type;
}

std::span<const FeatureType> featureTypes() {
    static const std::vector<FeatureType> types = [] {
        std::vector<FeatureType> all{
            entry<Transform>(),
            entry<Cube>(),
            entry<Sphere>(),
            entry<Plane>(),
            entry<Cylinder>(),
            entry<Cone>(),
            entry<Torus>(),
            entry<StoredMesh>(),
            entry<BlendShapes>(),
            entry<Skin>(),
            entry<Surface>(),
            entry<Joint>(),
            entry<Camera>(),
            entry<Light>(),
            entry<Material>(),
            entry<World>(),
            entry<Output>(),
            entry<ImagePlane>(),
            entry<Slider>(),
            entry<Driver>(),
            entry<LayerSettings>(),
            entry<Path>(),
            entry<OffsetPath>(),
            entry<SkeletonRoute>(),
            entry<SurfaceRoute>(),
            entry<FollowPath>(),
            entry<LookAt>(),
            entry<CopyPosition>(),
            entry<CopyRotation>(),
            entry<Parent>(),
            entry<Subdivision>(),
            entry<Lattice>(),
            entry<LatticeDeformer>(),
            entry<Bend>(),
            entry<Twist>(),
            entry<Taper>(),
            entry<Squash>(),
            entry<Wave>(),
            entry<Cage>(),
            entry<SurfacePatch>(),
            entry<CurveDeformer>(),
            entry<PointHandle>(),
            entry<ShrinkWrap>(),
            entry<Ik>(),
            entry<SplineIk>(),
            entry<FootRoll>(),
            entry<Control>(),
            entry<SelectionSet>(),
            entry<SavedPose>(),
            entry<ForceField>(),
            entry<Collider>(),
            entry<RigidBody>(),
            entry<BodyLink>(),
            entry<Cloth>(),
            entry<SoftBody>(),
            entry<SpringBones>(),
            entry<Emitter>(),
            entry<ParticleLook>(),
            entry<Flock>(),
            entry<Liquid>(),
            entry<BodyRole>(),
            entry<RigControl>(),
            entry<JointMarkers>(),
            entry<FollowControl>(),
            entry<Space>(),
            entry<Fingers>(),
            entry<FingerCurl>(),
            entry<TwistJoint>(),
            entry<PoseReader>(),
            entry<Gaze>(),
            entry<Eye>(),
            entry<Eyelid>(),
            entry<GazeReader>(),
            entry<DeltaMush>(),
            entry<LinkRoot>(),
            entry<StrayFeature>(),
            entry<Sketch>(),
            entry<Ragdoll>(),
            entry<RagdollSegment>(),
            entry<Planted>(),
            entry<TemporaryControl>(),
            entry<Footprints>(),
            entry<ElasticSolid>(),
            entry<Breakable>(),
            entry<Tearing>(),
            entry<Cuttable>(),
            entry<Rope>(),
            entry<Scalp>(),
            entry<Hair>(),
            entry<Plate>(),
            entry<Tracking>(),
            entry<StandIn>(),
            entry<GreenScreen>(),
            entry<HairLook>(),
            entry<Smoke>(),
            entry<SmokeLook>(),
            entry<SmokeSource>(),
            entry<Crowd>(),
            entry<Trigger>(),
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

bool isLocked(const Object& object, std::string_view property) {
    return std::ranges::any_of(object.features, [&](const Feature& feature) {
        const auto locks = typeOf(feature).locks;
        return locks && locks(feature.settings.data(), property);
    });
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
