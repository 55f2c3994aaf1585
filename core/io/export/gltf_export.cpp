#include "core/base/files.h"
#include "core/edit/objects.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/values.h"
#include "core/features/catalogue.h"
#include "core/features/scene.h"
#include "core/features/skin.h"
#include "core/io/export/exporters.h"
#include "core/io/export/game_motion.h"
#include "core/io/export/gltf_draft.h"
#include "core/io/export/read_back.h"
#include "core/io/import/importers.h"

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
    made.intensity = light.intensity * peak;
    made.spot.outerConeAngle = light.isArea() ? 1.57 : std::min(light.coneAngle / 2.0, 1.57);
    made.spot.innerConeAngle = made.spot.outerConeAngle * (light.isArea() ? 0 : std::min(1.0 - light.softness, 0.999));
    return made;
}

/// Lays a scene's objects out as nodes.
class GltfScene {
public:
    GltfScene(const Document& document, const Frame& first, const std::map<ObjectId, GameMesh>& meshes,
              const GameMotion& motion)
        : document_(&document), first_(&first), meshes_(&meshes) {
        const std::set<ObjectId> needed = neededObjects();
        for (const PlacedObject& object : first.objects) {
            if (needed.contains(object.id)) {
                addObject(object, motion.restOf(object.id));
            }
        }
        std::vector<int>& roots = draft.model.scenes[0].nodes;
        if (roots.size() > 1 &&
            std::ranges::any_of(meshes, [](const auto& entry) { return bool(entry.second.skin); })) {
            // A skin's joints must have a root in common.
            const std::vector<int> tops = std::exchange(roots, {});
            const int root = addNode("Scene", -1, {});
            draft.model.nodes[root].children = tops;
        }
        for (const auto& [id, game] : meshes) {
            addMesh(id, game, motion.restWeightsOf(id, game));
        }
    }

    /// Gives whether anything moves in the clip.
    bool addClip(const std::string& name, const GameMotion& motion) {
        tinygltf::Animation animation;
        animation.name = name;
        for (const auto& [id, nodes] : nodes_) {
            for (const auto& [path, sampler] : motion.transformOf(id, nodes.rest)) {
                addChannel(animation, nodes.moving, path, sampler);
            }
            if (std::optional<TrackSampler> weights = meshes_->contains(id) && !meshes_->at(id).mesh.shapes.empty()
                                                          ? motion.weightsOf(id, meshes_->at(id))
                                                          : std::nullopt) {
                weights->values.resize(1, weights->values.size());
                addChannel(animation, nodes.mesh, "weights", *weights);
            }
        }
        if (!animation.channels.empty()) {
            draft.model.animations.push_back(animation);
        }
        return !animation.channels.empty();
    }

    GltfDraft draft;
    std::map<ObjectId, ExportedNames> names;

private:
    struct Nodes {
        int moving;
        int own;
        int mesh;
        Trs rest;
    };

    /// Paths, lattices, controls and reference cards are only tools, unless something else hangs from them.
    std::set<ObjectId> neededObjects() const {
        std::set<ObjectId> needed;
        for (const PlacedObject& object : first_->objects) {
            const bool isTool = object.kind == ObjectKind::Path || object.kind == ObjectKind::Lattice || object.guide ||
                                (object.kind == ObjectKind::Empty && object.wires);
            for (ObjectId id = isTool ? ObjectId() : object.id; id && needed.insert(id).second;) {
                id = document_->object(id).parent;
            }
        }
        return needed;
    }

    int addNode(const std::string& name, int parent, const Trs& local) {
        tinygltf::Node node;
        node.name = *taken_.insert(uniqueName(taken_, name.empty() ? "Node" : name)).first;
        node.translation = local.translation.isZero(0) ? node.translation : asDoubles(local.translation);
        node.rotation =
            local.rotation.vec().isZero(0) ? node.rotation : asDoubles(Vec4(local.rotation.normalized().coeffs()));
        node.scale = local.scale.isOnes(0) ? node.scale : asDoubles(local.scale);
        const auto added = static_cast<int>(draft.model.nodes.size());
        draft.model.nodes.push_back(std::move(node));
        (parent < 0 ? draft.model.scenes[0].nodes : draft.model.nodes[parent].children).push_back(added);
        return added;
    }

    void addObject(const PlacedObject& placed, const Trs& rest) {
        const Object& object = document_->object(placed.id);
        const NodeForm form(object);
        // A skinned mesh has a node of its own at the root, which takes the name.
        const std::string name =
            object.name + (meshes_->contains(placed.id) && meshes_->at(placed.id).skin ? " place" : "");
        int node = placed.parent ? nodes_.at(placed.parent).own : -1;
        std::ranges::for_each(form.above, [&](const Trs& local) { node = addNode(name + " offset", node, local); });
        const int moving = addNode(form.pivot.isZero(0) ? name : name + " pivot", node, rest);
        node = form.pivot.isZero(0) ? moving : addNode(name, moving, {-form.pivot});
        nodes_[placed.id] = {moving, node, node, rest};
        tinygltf::Model& model = draft.model;
        names[placed.id] = {model.nodes[node].name, model.nodes[node].name};
        if (const PlacedCamera* camera = first_->findCamera(placed.id)) {
            model.nodes[node].camera = static_cast<int>(model.cameras.size());
            model.cameras.push_back(gltfCameraOf(camera->lens, outputOf(*document_).aspect()));
        }
        if (const auto lamp = std::ranges::find(first_->lights, placed.id, &PlacedLight::id);
            lamp != first_->lights.end()) {
            using tinygltf::Value;
            draft.useExtension("KHR_lights_punctual");
            model.nodes[node].extensions["KHR_lights_punctual"] =
                Value(Value::Object{{"light", Value(static_cast<int>(model.lights.size()))}});
            model.lights.push_back(gltfLightOf(lamp->light));
        }
    }

    /// The object's own node comes last, for points that no joint holds.
    int addSkin(ObjectId id, const GameMesh& game, const Skin& skin) {
        ObjectIds joints = skin.joints.copy();
        std::vector<Affine> binds = skin.inverseBinds.copy();
        if (std::ranges::adjacent_find(game.mesh.skin.starts) != game.mesh.skin.starts.end()) {
            joints.push_back(id);
            binds.push_back(Affine::Identity());
        }
        tinygltf::Skin made;
        Eigen::MatrixXf matrices(16, binds.size());
        for (Eigen::Index joint = 0; joint < matrices.cols(); ++joint) {
            const int node = nodes_.at(joints[joint]).own;
            made.joints.push_back(std::ranges::find(made.joints, node) == made.joints.end()
                                      ? node
                                      : addNode(names[joints[joint]].node, node, {}));
            binds[joint].makeAffine();
            matrices.col(joint) = binds[joint].matrix().reshaped();
        }
        made.inverseBindMatrices = draft.addFloats(matrices);
        draft.model.skins.push_back(made);
        return static_cast<int>(draft.model.skins.size()) - 1;
    }

    void addMesh(ObjectId id, const GameMesh& game, const Eigen::VectorXf& weights) {
        const Object& object = document_->object(id);
        const PlacedObject& placed = *first_->find(id);
        std::vector<int> materials;
        for (std::size_t slot = 0;
             slot <= (game.mesh.faceMaterials.empty() ? 0U : std::ranges::max(game.mesh.faceMaterials)); ++slot) {
            const ObjectId material =
                slot < placed.materials.size() && first_->materials.contains(placed.materials[slot])
                    ? placed.materials[slot]
                    : ObjectId();
            materials.push_back(draft.addMaterial(material, material ? document_->object(material).name : "Plain",
                                                  first_->materialOf(placed, slot), !game.mesh.uvs.empty()));
        }
        const auto* skin = game.skin ? object.feature(game.skin)->settings.as<Skin>() : nullptr;
        int& node = nodes_[id].mesh;
        if (skin) {
            const int added = addSkin(id, game, *skin);
            node = addNode(object.name, -1, {});
            draft.model.nodes[node].skin = added;
            names[id].mesh = draft.model.nodes[node].name;
        }
        draft.model.nodes[node].mesh = draft.addMesh(object.name, game, materials, skin ? skin->joints.size() : 0);
        draft.model.meshes[draft.model.nodes[node].mesh].weights = asDoubles(weights);
    }

    void addChannel(tinygltf::Animation& animation, int node, const std::string& path, const TrackSampler& keys) {
        const auto [times, isNew] = times_.try_emplace(keys.times);
        if (isNew) {
            times->second =
                draft.addFloats(Eigen::RowVectorXf::Map(keys.times.data(), std::ssize(keys.times)), 0, true);
        }
        tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
        channel.sampler = static_cast<int>(animation.samplers.size());
        channel.target_node = node;
        channel.target_path = path;
        tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
        sampler.input = times->second;
        sampler.output = draft.addFloats(keys.values);
        sampler.interpolation = keys.interpolation;
    }

    const Document* document_;
    const Frame* first_;
    const std::map<ObjectId, GameMesh>* meshes_;
    std::map<ObjectId, Nodes> nodes_;
    std::set<std::string> taken_;
    std::map<std::vector<float>, int> times_;
};

void noteWhatGltfLacks(const Document& document, const Frame& first, const Clip& clip, Warnings& leftOut) {
    for (const auto& [id, object] : document.objects) {
        for (const Channel& channel : animatedChannels(document, clip.id, id)) {
            const Settings& settings = document.findFeature(channel)->settings;
            if (channel.property == "visible" || settings.as<Material>() || settings.as<Camera>() ||
                settings.as<Light>()) {
                warnOnce(leftOut, "glTF cannot animate " + std::string(document.findProperty(channel)->label) + " of " +
                                      inQuotes(object.name) + ".");
            }
        }
        if (const auto* material = object.find<Material>();
            material && (material->hasPattern() || material->scatters())) {
            warnOnce(leftOut, "glTF has no patterns or subsurface, so " + inQuotes(object.name) + " is plain.");
        }
        if (const PlacedObject* placed = first.find(id); placed && placed->mesh && !placed->visible && !placed->guide &&
                                                         !isKeyed(document, clip.id, transformChannel(id, "visible"))) {
            warnOnce(leftOut, inQuotes(object.name) + " is hidden, and was left out.");
        }
    }
    if (clip.sound || !clip.markers.empty()) {
        warnOnce(leftOut, "Sound, markers and camera cuts were left out.");
    }
}

} // namespace

ExportReport exportGltf(const Document& document, std::span<const ClipId> clips, const ModelExport& job,
                        Progress& progress) {
    ExportReport report;
    std::vector<ExportedClip> spans;
    std::ranges::for_each(clips, [&](ClipId clip) { spans.emplace_back(document, clip, job, report.leftOut); });
    const Frame first = Evaluator().evaluate(document, {clips.front(), spans.front().first, job.quality});
    const std::map<ObjectId, GameMesh> meshes = gameMeshesOf(document, first, spans, job, report.leftOut, progress);
    std::optional<GltfScene> scene;
    for (const ExportedClip& span : spans) {
        progress.throwIfCancelled();
        const Clip& clip = document.clip(span.id);
        const GameMotion motion(document, first, span, job.tolerance);
        if (!(scene ? *scene : scene.emplace(document, first, meshes, motion)).addClip(clip.name, motion) &&
            clips.size() > 1) {
            warnOnce(report.leftOut, "Nothing moves in the clip " + inQuotes(clip.name) + ", so it was left out.");
        }
        noteWhatGltfLacks(document, first, clip, report.leftOut);
    }
    if (!scene || scene->names.empty()) {
        throw Error("The scene has nothing that glTF can hold.");
    }
    writeFileAtomically(job.path, scene->draft.bytes(extensionOf(job.path) == ".glb"));
    const Document read = importGltf({job.path, readFile(job.path)}, report.leftOut);
    measureExport(document, read, spans, scene->names, meshes, job.quality, report, progress);
    return report;
}

} // namespace inbetween
