#include "core/base/files.h"
#include "core/edit/objects.h"
#include "core/features/scene/scene.h"
#include "core/io/export/game_format.h"
#include "core/io/export/gltf/gltf_draft.h"
#include "core/io/export/omissions.h"
#include "core/io/import/lamp_units.h"

namespace inbetween {

namespace {

tinygltf::Camera gltfCameraOf(const Camera& lens, float aspect) {
    tinygltf::Camera camera;
    const double far = std::max(lens.far, 2 * lens.near);
    camera.type = lens.isPerspective() ? "perspective" : "orthographic";
    camera.perspective.yfov = 2 * std::atan(lens.halfHeightAt(1));
    camera.perspective.aspectRatio = aspect;
    camera.orthographic.ymag = lens.height / 2;
    camera.orthographic.xmag = aspect * lens.height / 2;
    camera.perspective.znear = camera.orthographic.znear = lens.near;
    camera.perspective.zfar = camera.orthographic.zfar = far;
    return camera;
}

tinygltf::Light gltfLightOf(const Light& light) {
    tinygltf::Light made;
    const float peak = std::max(light.colour.rgb.maxCoeff(), 1.0F);
    // glTF has no area lights. The nearest is the widest and softest spot.
    made.type = std::array{"point", "spot", "directional", "spot"}.at(static_cast<std::size_t>(light.type));
    made.color = asDoubles(Vec3(light.colour.rgb / peak));
    made.intensity = lumensPerWatt * light.intensity * peak;
    made.spot.outerConeAngle = light.isArea() ? 1.57 : std::min(light.coneAngle / 2.0, 1.57);
    made.spot.innerConeAngle = made.spot.outerConeAngle * (light.isArea() ? 0 : std::min(1.0 - light.softness, 0.999));
    return made;
}

void addOptics(const GameScene& scene, ObjectId object, GltfDraft& draft, tinygltf::Node& node) {
    tinygltf::Model& model = draft.model;
    if (const PlacedCamera* camera = scene.first->findCamera(object)) {
        node.camera = static_cast<int>(model.cameras.size());
        model.cameras.push_back(gltfCameraOf(camera->lens, outputOf(*scene.document).aspect()));
    }
    if (const auto lamp = std::ranges::find(scene.first->lights, object, &PlacedLight::id);
        lamp != scene.first->lights.end()) {
        using tinygltf::Value;
        draft.useExtension("KHR_lights_punctual");
        node.extensions["KHR_lights_punctual"] =
            Value(Value::Object{{"light", Value(static_cast<int>(model.lights.size()))}});
        model.lights.push_back(gltfLightOf(lamp->light));
        model.asset.extras = Value(Value::Object{{"lumensPerWatt", Value(double{lumensPerWatt})}});
    }
}

void addGltfMesh(const GameScene& scene, const GameNode& given, GltfDraft& draft, tinygltf::Node& node) {
    const GameMesh& game = scene.meshes.at(given.mesh);
    std::vector<int> materials;
    for (const auto& [id, material] : scene.materialsOf(given)) {
        materials.push_back(
            draft.addMaterial(id, id ? scene.document->object(id).name : "Plain", *material, game.mesh));
    }
    if (!given.skinJoints.empty()) {
        node.skin = static_cast<int>(draft.model.skins.size());
        tinygltf::Skin skin;
        skin.joints.assign(given.skinJoints.begin(), given.skinJoints.end());
        skin.inverseBindMatrices = draft.addFloats(
            Eigen::MatrixXf::Map(given.inverseBinds.front().data(), 16, std::ssize(given.inverseBinds)));
        draft.model.skins.push_back(skin);
    }
    node.mesh = draft.addMesh(scene.document->object(given.mesh).name, game, materials,
                              std::max<Index>(given.skinJoints.size(), 1) - 1);
    draft.model.meshes[node.mesh].weights = asDoubles(given.shapeWeights);
}

void addGltfNodes(const GameScene& scene, GltfDraft& draft) {
    std::vector<tinygltf::Node> nodes(scene.nodes.size());
    std::vector<int> tops;
    std::vector<int> skinned;
    for (int place = 0; const GameNode& given : scene.nodes) {
        tinygltf::Node& node = nodes[place];
        const Trs& local = given.rest;
        node.name = given.name;
        node.translation = local.translation.isZero(0) ? node.translation : asDoubles(local.translation);
        node.rotation =
            local.rotation.vec().isZero(0) ? node.rotation : asDoubles(Vec4(local.rotation.normalized().coeffs()));
        node.scale = local.scale.isOnes(0) ? node.scale : asDoubles(local.scale);
        addOptics(scene, given.object, draft, node);
        if (given.mesh) {
            addGltfMesh(scene, given, draft, node);
        }
        std::vector<int>& roots = node.skin < 0 ? tops : skinned;
        (given.parent ? nodes[*given.parent].children : roots).push_back(place++);
    }
    if (tops.size() > 1 && !skinned.empty()) { // A skin's joints must have a root in common.
        std::set<std::string> taken;
        std::ranges::transform(scene.nodes, std::inserter(taken, taken.end()), &GameNode::name);
        nodes.emplace_back().name = uniqueName(taken, "Scene");
        nodes.back().children = std::exchange(tops, {static_cast<int>(nodes.size()) - 1});
    }
    tops.insert(tops.end(), skinned.begin(), skinned.end());
    draft.model.scenes[0].nodes = std::move(tops);
    draft.model.nodes = std::move(nodes);
}

std::string gltfOf(const GameScene& scene, std::span<const GameClip> clips, const ModelExport& job) {
    GltfDraft draft;
    addGltfNodes(scene, draft);
    std::map<std::vector<double>, int> inputs;
    for (const GameClip& clip : clips) {
        tinygltf::Animation animation;
        animation.name = clip.name;
        for (const auto& [nodes, property, keys] : clip.channels) {
            const auto [input, isNew] = inputs.try_emplace(keys.times);
            input->second =
                isNew ? draft.addFloats(
                            Eigen::RowVectorXd::Map(keys.times.data(), std::ssize(keys.times)).cast<float>(), 0, true)
                      : input->second;
            tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
            sampler.input = input->second;
            sampler.output = draft.addFloats(
                property == "weights" ? Eigen::MatrixXf(keys.values.reshaped(1, keys.values.size())) : keys.values);
            sampler.interpolation = keys.interpolation;
            for (const std::size_t node : nodes) {
                tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
                channel.sampler = static_cast<int>(animation.samplers.size()) - 1;
                channel.target_node = static_cast<int>(node);
                channel.target_path = property;
            }
        }
        if (!animation.channels.empty()) {
            draft.model.animations.push_back(std::move(animation));
        }
    }
    return draft.bytes(extensionOf(job.path) == ".glb");
}

} // namespace

const GameFormat gltfFormat{"glTF",
                            [](const Document&, std::span<const ClipId>, const ModelExport&) {
                                return SceneStyle{.hasCubicKeys = true, .hasFloatTimes = true};
                            },
                            gltfOf, importGltf, noteWhatGltfLacks};

} // namespace inbetween
