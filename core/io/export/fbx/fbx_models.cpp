#include "core/edit/objects.h"
#include "core/evaluate/values.h"
#include "core/features/scene/scene.h"
#include "core/features/scene/slider.h"
#include "core/io/export/fbx/fbx_keys.h"
#include "core/io/fbx/conventions.h"
#include "core/io/import/lamp_units.h"
#include "core/io/import/transform_stack.h"

namespace inbetween {

// Nodes, with their joints, cameras and lights.

namespace {

FbxRecord& addAttribute(FbxDraft& draft, const std::string& name, const std::string& subtype, FbxId model) {
    FbxRecord& attribute = draft.addObject("NodeAttribute", "NodeAttribute", name, subtype, model);
    attribute.add("TypeFlags", subtype == "LimbNode" ? "Skeleton" : subtype);
    return attribute;
}

/// Its film is 24 mm high as ours is, and as wide as the picture.
void addCameraAttribute(FbxDraft& draft, ObjectId id, FbxId model) {
    constexpr int fixedResolution = 2;
    constexpr int byFocalLength = 3;
    constexpr int horizontal = 2;
    const Object& object = draft.scene->document->object(id);
    const Camera& lens = draft.scene->first->findCamera(id)->lens;
    const Output& output = outputOf(*draft.scene->document);
    const double filmHeight = Camera::sensorHeight / millimetresPerInch;
    const auto angleOver = [&](double span) {
        return 2 * degrees(std::atan(static_cast<float>(span) * Camera::sensorHeight / (2 * lens.focalLength)));
    };
    const double zoom = output.aspect() * draft.unit / fbxOrthographicUnit;
    FbxRecord& camera = addAttribute(draft, object.name, "Camera", model);
    camera.add("GeometryVersion", 124);
    FbxProperties(camera)
        .choice("CameraProjectionType", lens.isPerspective() ? 0 : 1)
        .choice("AspectRatioMode", fixedResolution)
        .number("AspectWidth", output.width)
        .number("AspectHeight", output.height)
        .number("FilmWidth", filmHeight * output.aspect())
        .number("FilmHeight", filmHeight)
        .number("FilmAspectRatio", output.aspect())
        .choice("ApertureMode", byFocalLength)
        .choice("GateFit", horizontal)
        .keyable("FocalLength", "Number", lens.focalLength)
        .keyable("FieldOfView", "FieldOfView", angleOver(output.aspect()))
        .keyable("FieldOfViewX", "FieldOfViewX", angleOver(output.aspect()))
        .keyable("FieldOfViewY", "FieldOfViewY", angleOver(1))
        .keyable("OrthoZoom", "Number", zoom * lens.height)
        .number("NearPlane", draft.unit * lens.near)
        .number("FarPlane", draft.unit * lens.far)
        .flag("UseDepthOfField", lens.depthOfField)
        .keyable("FocusDistance", "Number", draft.unit * lens.focusDistance);
    const FeatureId feature = object.featureOf<Camera>()->id;
    draft.keyables.insert(draft.keyables.end(),
                          {{{id, feature, "focalLength"}, draft.lastId(), "FocalLength"},
                           {{id, feature, "height"}, draft.lastId(), "OrthoZoom", zoom},
                           {{id, feature, "focusDistance"}, draft.lastId(), "FocusDistance", draft.unit}});
}

/// Intensity is in Blender's watts. For an engine, where 100 is full light, it follows the irradiance at the scene.
void addLightAttribute(FbxDraft& draft, ObjectId id, FbxId model) {
    const Object& object = draft.scene->document->object(id);
    const Light& lamp = *object.find<Light>();
    const float distance =
        lamp.isSun() ? 1 : distanceToSubject(*draft.scene->first, draft.scene->first->find(id)->world.translation());
    const double strength =
        100 / (draft.preset.isForEngine() ? pi * distance * distance : intensityOfBlenderWatt(lamp.type));
    FbxRecord& light = addAttribute(draft, object.name, "Light", model);
    light.add("GeometryVersion", 124);
    FbxProperties(light)
        .choice("LightType", static_cast<int>(std::ranges::find(fbxLightTypes, lamp.type) - fbxLightTypes.begin()))
        .choice("DecayType", draft.preset.isForEngine() ? 0 : 2)
        .flag("CastLight", true)
        .flag("CastShadows", true)
        .keyable("Color", "Color", lamp.colour.rgb.cast<double>())
        .keyable("Intensity", "Number", strength * lamp.intensity)
        .keyable("OuterAngle", "Number", degrees(lamp.coneAngle))
        .keyable("InnerAngle", "Number", degrees(lamp.coneAngle) * (1 - lamp.softness));
    const FeatureId feature = object.featureOf<Light>()->id;
    draft.keyables.insert(draft.keyables.end(),
                          {{{id, feature, "intensity"}, draft.lastId(), "Intensity", strength},
                           {{id, feature, "colour"}, draft.lastId(), "Color"},
                           {{id, feature, "coneAngle"}, draft.lastId(), "OuterAngle", degrees(1)}});
}

/// `aim` is a further turn of the model's own axes.
FbxRecord& addModelRecord(FbxDraft& draft, const std::string& name, const std::string& subtype, const FbxModel& model,
                          const Trs& rest, const Quat& aim) {
    constexpr std::array inheritTypes{1, 0, 2};
    const Transform& form = model.form;
    Transform turned = form;
    if (turned.rotation().angularDistance(rest.rotation) > 1e-6F) {
        turned.setRotation(rest.rotation);
    }
    const Vec3d pivot = draft.unit * form.pivot.cast<double>();
    FbxRecord& record = draft.addObject("Model", "Model", name, subtype, std::nullopt);
    record.add("Version", 232);
    record.add("Shading", char{1});
    record.add("Culling", std::string("CullingOff"));
    FbxProperties properties(record);
    properties.flag("RotationActive", true)
        .choice("RotationOrder", static_cast<int>(std::ranges::find(fbxOrders, form.order()) - fbxOrders.begin()))
        .choice("InheritType", inheritTypes.at(static_cast<std::size_t>(form.inheritance)))
        .integer("DefaultAttributeIndex", 0)
        .keyable("Lcl Translation", "Lcl Translation",
                 draft.unit * (model.axes * rest.translation).cast<double>() - pivot)
        .keyable("Lcl Rotation", "Lcl Rotation", turned.euler.cast<double>() * (180 / std::numbers::pi))
        .keyable("Lcl Scaling", "Lcl Scaling", rest.scale.cast<double>());
    for (const auto& [property, value] : {std::pair("PreRotation", fbxAnglesOf(model.axes * form.preRotation)),
                                          {"PostRotation", fbxAnglesOf(aim * form.postRotation.conjugate())},
                                          {"RotationPivot", pivot},
                                          {"ScalingPivot", pivot}}) {
        if (!value.isZero(1e-9)) {
            properties.vector(property, value);
        }
    }
    return record;
}

/// A skinned mesh that was moved to the top level has no ancestors there, so it has only its own visibility.
void addVisibilityAndSliders(FbxDraft& draft, const GameNode& node, FbxRecord& record) {
    const ObjectId id = node.object ? node.object : node.mesh;
    if (!id) {
        return;
    }
    const Object& object = draft.scene->document->object(id);
    FbxProperties properties(record);
    properties.keyable("Visibility", "Visibility", object.find<Transform>()->visible ? 1 : 0);
    draft.keyables.push_back({transformChannel(id, "visible"), draft.lastId(), "Visibility"});
    std::set<std::string> taken{"Visibility"};
    for (const Feature& feature : object.features) {
        if (const auto* slider = node.object ? feature.settings.as<Slider>() : nullptr) {
            const std::string name =
                *taken.insert(uniqueName(taken, slider->name.empty() ? "Slider" : slider->name)).first;
            properties.add(name, "Number", "", "AU",
                           {double{slider->value}, double{slider->minimum}, double{slider->maximum}});
            draft.keyables.push_back({{id, feature.id, "value"}, draft.lastId(), name});
        }
    }
}

/// An FBX camera or light faces along another axis than ours. Nothing for other nodes.
std::optional<Quat> aimOf(const FbxDraft& draft, const GameNode& node) {
    const ObjectKind kind = node.object ? draft.scene->document->object(node.object).kind : ObjectKind::Empty;
    if (kind != ObjectKind::Camera && kind != ObjectKind::Light) {
        return std::nullopt;
    }
    return kind == ObjectKind::Camera ? fbxCameraAim() : fbxLightAim();
}

bool hasOwnAngles(const GameScene& scene, const GameNode& node) {
    return std::ranges::any_of(scene.clips, [&](const GameClip& clip) {
        return clip.unbaked.contains(node.object) && animatedChannels(*scene.document, clip.source.id, node.object)
                                                         .contains(transformChannel(node.object, "euler"));
    });
}

FbxModel modelOf(const FbxDraft& draft, const GameNode& node, std::span<const TrackSampler* const> rotations,
                 bool isLeaf) {
    FbxModel model{.axes = draft.preset.hasZUp && !node.parent ? fbxTurnToZUp() : Quat::Identity()};
    Transform& form = model.form;
    if (node.isWhole) {
        const Object& object = draft.scene->document->object(node.object);
        form = *object.find<Transform>();
        form.preRotation = NodeForm(object).folded.rotation * form.preRotation;
        form.rotationMode = static_cast<RotationMode>(form.order());
    }
    // The aim goes into the angles, and never into PostRotation, which Blender 3 applies backward. Where that would
    // turn children or change keys, the camera or light becomes a child.
    const std::optional<Quat> aim = aimOf(draft, node);
    const bool mayTurn = aim && isLeaf && form.pivot.isZero(0) && !node.isJoint && !node.undoesTurn;
    const bool takesAim = mayTurn && !hasOwnAngles(*draft.scene, node);
    form.postRotation = takesAim ? *aim : form.postRotation;
    model.isAimed = mayTurn && form.postRotation.angularDistance(*aim) < 1e-6F;
    if (node.undoesTurn) {
        const std::array axes = axesOf(draft.models.at(node.parent.value()).form.order());
        form.rotationMode = static_cast<RotationMode>(orderOfListed({axes.begin(), axes.end()}));
    } else if (!node.isWhole || takesAim) {
        form.rotationMode = static_cast<RotationMode>(clearestOrderFor(rotations, form.postRotation));
    }
    return model;
}

void addModel(FbxDraft& draft, const GameNode& node, FbxModel& model) {
    const ObjectKind kind = node.object ? draft.scene->document->object(node.object).kind : ObjectKind::Empty;
    const std::optional<Quat> aim = aimOf(draft, node);
    const std::string ofOptic = kind == ObjectKind::Camera ? "Camera" : "Light";
    std::string subtype = node.isJoint ? "LimbNode" : "Null";
    subtype = node.mesh ? "Mesh" : subtype;
    addVisibilityAndSliders(draft, node,
                            addModelRecord(draft, node.name, model.isAimed ? ofOptic : subtype, model, node.rest,
                                           model.isAimed ? *aim : Quat::Identity()));
    model.id = draft.lastId();
    if (!model.isAimed && !node.mesh) {
        addAttribute(draft, node.name, subtype, model.id);
    }
    if (aim && !model.isAimed) {
        addModelRecord(draft, node.name + " " + std::string(nameOf(kind)), ofOptic, {.form = {.postRotation = *aim}},
                       {}, *aim);
        draft.connect(draft.lastId(), model.id);
    }
    if (aim) {
        (kind == ObjectKind::Camera ? addCameraAttribute : addLightAttribute)(draft, node.object, draft.lastId());
    }
}

} // namespace

void addFbxModels(FbxDraft& draft) {
    const std::vector<GameNode>& nodes = draft.scene->nodes;
    std::set<std::optional<std::size_t>> parents;
    std::ranges::transform(nodes, std::inserter(parents, parents.end()), &GameNode::parent);
    std::vector<std::vector<const TrackSampler*>> rotations(nodes.size());
    for (const GameClip& clip : draft.scene->clips) {
        for (const GameChannel& channel : clip.channels) {
            for (const std::size_t node :
                 channel.property == "rotation" ? channel.nodes : std::span<const std::size_t>()) {
                rotations[node].push_back(&channel.keys);
            }
        }
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        addModel(draft, nodes[node],
                 draft.models.emplace_back(modelOf(draft, nodes[node], rotations[node], !parents.contains(node))));
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        draft.connect(draft.models[node].id, nodes[node].parent ? draft.models[*nodes[node].parent].id : 0);
    }
}

} // namespace inbetween
