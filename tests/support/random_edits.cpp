#include "tests/support/random_edits.h"

#include "core/edit/checks.h"
#include "core/edit/drivers.h"
#include "core/edit/dynamics/physical_keys.h"
#include "core/edit/dynamics/simulations.h"
#include "core/edit/keys/curves.h"
#include "core/edit/keys/keys.h"
#include "core/edit/keys/rotation.h"
#include "core/edit/keys/simplifying.h"
#include "core/edit/keys/timing.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/meshes/lattices.h"
#include "core/edit/meshes/masks.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/objects.h"
#include "core/edit/objects/constraints.h"
#include "core/edit/objects/copying.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/paths/following.h"
#include "core/edit/paths/paths.h"
#include "core/edit/paths/points.h"
#include "core/edit/procedural/live_shapes.h"
#include "core/edit/rig/binding.h"
#include "core/edit/rig/controls.h"
#include "core/edit/rig/poses.h"
#include "core/edit/rig/reaching.h"
#include "core/edit/rig/skeleton.h"
#include "core/edit/scene/choices.h"
#include "core/edit/scene/clips.h"
#include "core/edit/scene/looks.h"
#include "core/edit/transforms.h"
#include "core/edit/values.h"
#include "core/evaluate/driving.h"
#include "core/features/framework/catalogue.h"
#include "core/features/generators/primitives.h"
#include "core/features/paths/path.h"
#include "core/features/scene/driver.h"
#include "core/geometry/half_edges.h"
#include "core/math/affine.h"
#include "core/modelling/mesh_edits.h"

namespace inbetween {
namespace {

std::vector<const Schema*> typesThat(bool (*test)(const FeatureType&)) {
    std::vector<const Schema*> found;
    for (const FeatureType& type : featureTypes()) {
        if (test(type)) {
            found.push_back(type.schema);
        }
    }
    return found;
}

} // namespace

template <class List>
auto RandomEdits::among(const List& list) {
    if (std::empty(list)) {
        throw Error("There is nothing to choose from.");
    }
    return *std::next(std::begin(list), random_.integer(0, static_cast<int>(std::size(list)) - 1));
}

EditContext RandomEdits::context(const Document& document) {
    const Clip& clip = document.clip(among(document.clips).id);
    return {clip.id, document.rate.timeOf(random_.integer(-2, 30)), toss(), {}, among(clip.layerIds())};
}

ObjectId RandomEdits::any(std::optional<ObjectKind> kind) {
    return among(kind ? objectsOfKind(draft_, *kind) : hierarchyOrder(draft_));
}

/// Each type of feature is as likely as any other.
Channel RandomEdits::anyChannel() {
    const Schema* type = among(featureTypes()).schema;
    std::vector<Channel> found;
    for (const auto& [id, object] : draft_.objects) {
        for (const Feature& feature : object.features) {
            if (&feature.settings.schema() == type) {
                const Property& property = *type->find(among(type->properties).key);
                const std::vector<int> elements = feature.settings.elements(property);
                found.push_back({id, feature.id, std::string(property.key), elements.empty() ? 0 : among(elements)});
            }
        }
    }
    return among(found);
}

/// Counts stay small, to keep meshes so. The ends of a range, and zero, come up often.
Vec4 RandomEdits::numbersFor(const Property& property) {
    const float low = std::max(property.minimum, -3.0F);
    const float high = std::min(property.maximum, low + (property.is<int>() && property.choices.empty() ? 3.0F : 9.0F));
    Vec4 numbers = Vec4::Zero();
    for (float& number : numbers.head(property.components)) {
        number = among(std::array{low, high, 0.0F, random_.number(low, high), random_.number(low, high)});
    }
    return property.is<Quat>() ? random_.rotation().coeffs() : numbers;
}

void RandomEdits::changeValue() {
    const Channel channel = anyChannel();
    const Property& property = *draft_.findProperty(channel);
    const Settings settings = draft_.findFeature(channel)->settings;
    const auto named = [&] {
        return any(property.refersTo.empty() ? std::nullopt : std::optional(among(property.refersTo)));
    };
    if (property.measured) {
        return;
    }
    if (property.keyable()) {
        (toss() ? setKey : setNumbers)(draft_, at_, channel, numbersFor(property));
    } else if (property.is<ObjectId>()) {
        chooseValue(draft_, at_, channel, toss() ? named() : ObjectId());
    } else if (property.is<ObjectList>()) {
        chooseValue(draft_, at_, channel, ObjectList(ObjectIds{named(), named()}));
    } else if (property.is<std::string>()) {
        chooseValue(draft_, at_, channel, std::string("<b>\"名\\前\"\n"));
    } else if (property.is<Component>() && property.listed) {
        const Channel source = anyChannel();
        if (draft_.findProperty(source)->components > 0) {
            setDriverSource(draft_, at_, settings.as<Driver>()->target, {source, 0});
        }
    } else if (property.read) {
        Property counted = property;
        counted.components = 1;
        chooseValue(draft_, at_, channel,
                    settings.withNumbers(property, channel.element, numbersFor(counted)).get(property));
    } else {
        setStored(draft_, channel, property.standard);
    }
    changedTypes_.insert(settings.schema().key);
}

RandomEdits::Operations RandomEdits::objectEdits() {
    const auto some = [this] { return ObjectIds{any()}; };
    const auto makesShape = [](const FeatureType& type) {
        return type.generate && !type.isSource() && !type.build && type.schema->key != "mesh" &&
               type.schema->key != "reference";
    };
    return {
        {"add shape", [=, this] { addPrimitive(draft_, *among(typesThat(makesShape)), random_.vector(3)); }},
        {"add camera", [this] { addCamera(draft_, compose({random_.vector(5), random_.rotation()})); }},
        {"add light", [this] { addLight(draft_, static_cast<LightType>(random_.integer(0, 3)), random_.vector(3)); }},
        {"delete",
         [=, this] {
             const ObjectIds gone = some();
             releaseJoints(draft_, at_.request(), gone);
             deleteObjects(draft_, gone);
         }},
        {"duplicate", [=, this] { duplicateObjects(draft_, some()); }},
        {"copy and paste", [=, this] { merge(draft_, extractObjects(draft_, at_, some())); }},
        {"parent", [=, this] { setParent(draft_, at_, some(), toss() ? any() : ObjectId()); }},
        {"group", [=, this] { groupObjects(draft_, at_, some()); }},
        {"rename", [this] { renameObject(draft_, any(), "Zoë 雪"); }},
        {"hide", [=, this] { setVisible(draft_, at_, some(), toss()); }},
        {"move", [=, this] { moveObjects(draft_, at_, some(), random_.vector(1)); }},
        {"turn",
         [=, this] {
             turnObjects(draft_, at_, some(), random_.vector(1),
                         {random_.rotation() * Vec3::UnitX(), random_.number(-7, 7)});
         }},
        {"scale", [=, this] { scaleObjects(draft_, at_, some(), Vec3::Zero(), Mat3::Identity(), random_.vector(2)); }},
        {"pivot", [=, this] { movePivots(draft_, at_, some(), random_.vector(1)); }},
        {"reset", [=, this] { resetTransforms(draft_, at_, some()); }},
        {"material", [=, this] { applyPreset(draft_, some(), among(materialPresets())); }},
        {"constrain",
         [this] {
             const auto aims = [](const FeatureType& type) {
                 return type.isConstraint() && type.schema->find("target");
             };
             addConstraint(draft_, any(), *among(typesThat(aims)), any());
         }},
        {"hand over", [this] { handOver(draft_, at_, any(), any()); }},
        {"bake constraints", [this] { bakeConstraints(draft_, at_, any()); }},
        {"add slider", [this] { addSlider(draft_, any()); }},
        {"drive",
         [this] {
             const Component target{transformChannel(any(), "position"), 1};
             if (!driverOf(draft_, target)) {
                 addDriver(draft_, target);
             }
             setDriverSource(draft_, at_, target, {transformChannel(any(), "scale"), 0});
         }},
        {"remove feature",
         [this] {
             const ObjectId owner = any();
             removeFeature(draft_, owner,
                           among(toss() ? stackOf(draft_.object(owner)) : constraintsOf(draft_.object(owner))));
         }},
    };
}

RandomEdits::Operations RandomEdits::keyEdits() {
    const auto keys = [this] {
        return allKeys(layerOf(draft_, at_), toss() ? ObjectIds{any()} : hierarchyOrder(draft_));
    };
    const auto clip = [this] { return among(draft_.clips).id; };
    return {
        {"key", [this] { keyObjects(draft_, at_, ObjectIds{any()}); }},
        {"remove key", [this] { removeKey(draft_, at_, transformChannel(any(), "position")); }},
        {"retime", [=, this] { retimeKeys(draft_, at_, keys(), {random_.number(-1, 1), random_.number(-2, 2)}); }},
        {"snap keys", [=, this] { snapKeys(draft_, at_, keys()); }},
        {"delete keys", [this] { deleteKeys(draft_, at_, allKeys(layerOf(draft_, at_), ObjectIds{any()})); }},
        {"interpolation",
         [=, this] { setInterpolation(draft_, at_, keys(), static_cast<Interpolation>(random_.integer(0, 3))); }},
        {"tangents", [=, this] { setTangents(draft_, at_, keys(), static_cast<Tangents>(random_.integer(0, 5))); }},
        {"weights", [=, this] { setWeighted(draft_, at_, keys(), toss()); }},
        {"easing", [=, this] { setEasing(draft_, at_, keys(), static_cast<Easing>(random_.integer(0, 5)), {}); }},
        {"extrapolation",
         [=, this] {
             setExtrapolation(draft_, at_, keys(), toss(), static_cast<Extrapolation>(random_.integer(0, 4)));
         }},
        {"noise", [=, this] { setNoise(draft_, at_, keys(), toss() ? std::optional(Noise()) : std::nullopt); }},
        {"insert keys", [=, this] { insertKeys(draft_, at_, keys(), at_.time); }},
        {"smooth keys", [=, this] { smoothKeys(draft_, at_, keys()); }},
        {"simplify keys", [=, this] { simplifyKeys(draft_, at_, keys(), 0.01F); }},
        {"bake keys", [this] { bakeKeys(draft_, at_, allKeys(layerOf(draft_, at_), ObjectIds{any()})); }},
        {"rotation mode", [this] { setRotationMode(draft_, any(), static_cast<RotationMode>(random_.integer(0, 7))); }},
        {"ripple", [=, this] { ripple(draft_, at_, keys(), random_.number(-0.3F, 0.3F), true); }},
        {"frame rate",
         [this] {
             setRate(draft_, Rate::near(among(std::array{24.0, 29.97, 12.0})),
                     toss() ? KeptTiming::Frames : KeptTiming::Seconds);
         }},
        {"duplicate clip", [=, this] { duplicateClip(draft_, clip()); }},
        {"delete clip", [=, this] { deleteClip(draft_, clip()); }},
        {"add layer", [this] { addLayer(draft_, at_.clip, toss() ? LayerMode::Additive : LayerMode::Override); }},
        {"delete layer", [this] { deleteLayer(draft_, at_.clip, at_.layer); }},
        {"add strip", [=, this] { appendStrip(draft_, at_.clip, clip()); }},
        {"cut", [this] { addMarker(draft_, at_.clip, {at_.time, "Cut", any(ObjectKind::Camera)}); }},
    };
}

RandomEdits::Operations RandomEdits::shapeEdits() {
    const auto mesh = [this] { return among(meshesAmong(draft_, ObjectIds{any(ObjectKind::Mesh)})); };
    const auto path = [this] { return any(ObjectKind::Path); };
    const auto points = [this] {
        return Points{
            among(controlPointsOf(draft_, at_.request(), any(toss() ? ObjectKind::Path : ObjectKind::Lattice)))
                .channel};
    };
    return {
        {"add deformer",
         [=, this] {
             addDeformer(draft_, at_, mesh(), *among(typesThat([](const FeatureType& type) {
                             return type.fit && !type.schema->find("path");
                         })));
         }},
        {"add lattice", [=, this] { addLattice(draft_, at_, ObjectIds{mesh()}, toss()); }},
        {"add curve deformer", [=, this] { addCurveDeformer(draft_, at_, mesh(), path()); }},
        {"reorder",
         [=, this] {
             const ObjectId owner = mesh();
             moveInStack(draft_, owner, among(stackOf(draft_.object(owner))), toss());
         }},
        {"add blend shape", [=, this] { addBlendShape(draft_, at_, mesh()); }},
        {"model",
         [=, this] {
             const ObjectId owner = mesh();
             const Shared<Mesh> before = makeEditable(draft_, at_, owner);
             const MeshSelection face = completed(
                 *before, {.kind = PartKind::Face, .faces = {among(wholeMesh(*before, PartKind::Face).faces)}});
             setMesh(draft_, owner, (toss() ? extruded : inset)(*before, face, 0.1F).mesh);
         }},
        {"add live shape", [this] { among(shapeRecipes()).add(draft_, at_, sortedSet(ObjectIds{any(), any()})); }},
        {"add path",
         [this] { addPath(draft_, Settings::of(Path{.points = {{0, random_.vector(3)}, {1, random_.vector(3)}}})); }},
        {"append point", [=, this] { appendPoint(draft_, at_, path(), random_.vector(3)); }},
        {"move point", [=, this] { movePoints(draft_, at_, points(), compose({random_.vector(1)})); }},
        {"key point", [=, this] { keyPoints(draft_, at_, points()); }},
        {"delete point",
         [=, this] { deletePoints(draft_, Points{among(controlPointsOf(draft_, at_.request(), path())).channel}); }},
        {"attach", [=, this] { attachToPath(draft_, at_, ObjectIds{any()}, path()); }},
        {"motion to path", [this] { motionToPath(draft_, at_, any()); }},
        {"roll", [=, this] { rollByDistance(draft_, at_, mesh()); }},
    };
}

RandomEdits::Operations RandomEdits::rigEdits() {
    const auto joint = [this] { return any(ObjectKind::Joint); };
    return {
        {"add joint", [=, this] { addJointAt(draft_, at_.request(), joint(), random_.vector(2)); }},
        {"insert joint", [=, this] { insertJoint(draft_, at_, joint()); }},
        {"mirror joints", [=, this] { mirrorJoints(draft_, at_.request(), ObjectIds{joint()}); }},
        {"rest pose", [=, this] { setRestPose(draft_, at_.request(), ObjectIds{joint()}); }},
        {"add IK",
         [=, this] {
             const ObjectId top = joint();
             (toss() ? addIk : addSplineIk)(draft_, at_, top, among(withDescendants(draft_, ObjectIds{top})));
         }},
        {"add control", [=, this] { addControls(draft_, at_, ObjectIds{joint()}); }},
        {"drag joint", [=, this] { dragJoint(draft_, at_, joint(), random_.vector(2)); }},
        {"reset pose", [=, this] { resetPose(draft_, at_, ObjectIds{joint()}); }},
        {"bind",
         [=, this] {
             Progress progress;
             bindSkin(draft_, at_, among(meshesAmong(draft_, ObjectIds{any(ObjectKind::Mesh)})), joint(), progress);
         }},
    };
}

RandomEdits::Operations RandomEdits::simulationEdits() {
    const auto mesh = [this] { return among(meshesAmong(draft_, ObjectIds{any(ObjectKind::Mesh)})); };
    return {
        {"add force", [this] { addForce(draft_, static_cast<ForceKind>(random_.integer(0, 5))); }},
        {"add emitter", [=, this] { addEmitter(draft_, at_, among(particlePresets()), toss() ? mesh() : ObjectId()); }},
        {"add liquid", [this] { addLiquid(draft_, liquidPresets().back()); }},
        {"make collider", [=, this] { makeColliders(draft_, ObjectIds{mesh()}); }},
        {"make rigid", [=, this] { makeRigid(draft_, at_, ObjectIds{mesh()}); }},
        {"link bodies",
         [=, this] {
             linkBodies(draft_, at_, toss() ? CouplingKind::Hinge : CouplingKind::Spring, ObjectIds{mesh(), mesh()});
         }},
        {"make cloth", [=, this] { makeCloth(draft_, at_, mesh(), among(clothPresets())); }},
        {"make soft", [=, this] { makeSoft(draft_, at_, mesh(), among(softBodyPresets())); }},
        {"pin", [=, this] { pinPoints(draft_, at_, mesh(), std::array{Index{0}}, 1); }},
        {"spring bones", [this] { addSpringBones(draft_, ObjectIds{any(ObjectKind::Joint)}); }},
        {"ballistic", [this] { makeBallistic(draft_, at_, ObjectIds{any()}, {}); }},
    };
}

std::optional<std::string> RandomEdits::apply(Document& document) {
    draft_ = document;
    at_ = context(document);
    if (!draft_.overrides.holdAt(at_.clip, at_.time)) {
        draft_.overrides = {};
    }
    Operations operations{{"change a value", [this] { changeValue(); }}};
    if (random_.integer(0, 2) > 0) {
        for (const Operations& more : {objectEdits(), keyEdits(), shapeEdits(), rigEdits(), simulationEdits()}) {
            operations.insert(more.begin(), more.end());
        }
    }
    const auto [name, operation] = among(operations);
    try {
        operation();
        checkEdit(draft_, at_, document);
    } catch (const Error&) {
        return std::nullopt;
    }
    document = draft_;
    return name;
}

} // namespace inbetween
