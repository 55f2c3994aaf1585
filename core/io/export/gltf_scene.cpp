#include "core/io/export/gltf_scene.h"

#include "core/edit/objects.h"
#include "core/features/scene.h"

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

void addChannel(tinygltf::Animation& animation, int sampler, int node, const std::string& path) {
    tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
    channel.sampler = sampler;
    channel.target_node = node;
    channel.target_path = path;
}

} // namespace

GltfScene::GltfScene(const Document& document, const Frame& first, const GameMeshes& meshes,
                     std::span<const GameMotion> motions)
    : document_(&document), first_(&first), meshes_(&meshes) {
    const std::set<ObjectId> needed = neededObjects();
    for (const PlacedObject& object : first.objects) {
        if (needed.contains(object.id)) {
            nodes_[object.id] = {
                motions.front().restOf(object.id),
                std::ranges::any_of(motions, [&](const GameMotion& own) { return own.shears(object.id); })};
            addObject(object);
        }
    }
    std::vector<int>& roots = draft.model.scenes[0].nodes;
    if (roots.size() > 1 && std::ranges::any_of(meshes, [](const auto& entry) { return bool(entry.second.skin); })) {
        // A skin's joints must have a root in common.
        const std::vector<int> tops = std::exchange(roots, {});
        const int root = addNode("Scene", -1, {});
        draft.model.nodes[root].children = tops;
    }
    for (const auto& [id, game] : meshes) {
        if (!game.mesh.points.empty()) {
            addMesh(id, game, motions.front().restWeightsOf(id, game));
        }
    }
}

bool GltfScene::addClip(const std::string& name, const GameMotion& motion, ProgressSpan progress) {
    tinygltf::Animation animation;
    animation.name = name;
    std::size_t done = 0;
    for (const auto& [id, nodes] : nodes_) {
        progress.reach(done++, nodes_.size());
        const std::array<GameMotion::Samplers, 3> samplers =
            nodes.shears ? motion.shearingTransformOf(id, nodes.rest)
                         : std::array<GameMotion::Samplers, 3>{motion.transformOf(id, nodes.rest)};
        for (std::size_t node = 0; node < samplers.size(); ++node) {
            for (const auto& [path, keys] : samplers[node]) {
                const int sampler = addSampler(animation, keys);
                for (const std::vector<int>& copy : nodes.moving) {
                    addChannel(animation, sampler, copy[node], path);
                }
            }
        }
        const auto game = meshes_->find(id);
        if (std::optional<TrackSampler> weights = game != meshes_->end() && !game->second.mesh.shapes.empty()
                                                      ? motion.weightsOf(id, game->second)
                                                      : std::nullopt) {
            weights->values.resize(1, weights->values.size());
            addChannel(animation, addSampler(animation, *weights), nodes.mesh, "weights");
        }
    }
    if (!animation.channels.empty()) {
        draft.model.animations.push_back(animation);
    }
    return !animation.channels.empty();
}

/// Paths, lattices and controls are only tools, unless something else hangs from them. So is a mesh that is left out.
std::set<ObjectId> GltfScene::neededObjects() const {
    std::set<ObjectId> needed;
    for (const PlacedObject& object : first_->objects) {
        const bool isTool = object.kind == ObjectKind::Path || object.kind == ObjectKind::Lattice ||
                            (object.kind == ObjectKind::Empty && object.wires) ||
                            (object.mesh && !meshes_->contains(object.id));
        for (ObjectId id = isTool ? ObjectId() : object.id; id && needed.insert(id).second;) {
            id = document_->object(id).parent;
        }
    }
    return needed;
}

int GltfScene::addNode(const std::string& name, int parent, const Trs& local) {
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

int GltfScene::addNodesOf(ObjectId id, const std::string& name, int parent) {
    const NodeForm form(document_->object(id));
    Nodes& nodes = nodes_.at(id);
    std::ranges::for_each(form.above, [&](const Trs& local) { parent = addNode(name + " offset", parent, local); });
    const std::string inner = form.pivot.isZero(0) ? name : name + " pivot";
    std::vector<int>& moving =
        nodes.moving.emplace_back(1, addNode(nodes.shears ? name + " turn" : inner, parent, nodes.rest));
    if (nodes.shears) {
        moving.push_back(addNode(name + " stretch", moving.back(), {}));
        moving.push_back(addNode(inner, moving.back(), {}));
    }
    return form.pivot.isZero(0) ? moving.back() : addNode(name, moving.back(), {-form.pivot});
}

void GltfScene::addObject(const PlacedObject& placed) {
    // A skinned mesh has a node of its own at the root, which takes the name.
    const std::string name = document_->object(placed.id).name +
                             (meshes_->contains(placed.id) && meshes_->at(placed.id).skin ? " place" : "");
    const int node = addNodesOf(placed.id, name, placed.parent ? nodes_.at(placed.parent).own : -1);
    nodes_.at(placed.id).own = nodes_.at(placed.id).mesh = node;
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

std::map<ObjectId, int> GltfScene::addSkeletonCopy(ObjectId mesh, ObjectId holder, const Skin& skin) {
    const auto worldOf = [this](ObjectId id) { return id ? first_->find(id)->world : Affine::Identity(); };
    const Object& object = document_->object(mesh);
    int top = nodes_.at(mesh).own;
    for (const Trs& local : stillNodesOf(safeInverse(worldOf(object.parent) * object.offset) * worldOf(holder))) {
        top = addNode(object.name + " skeleton", top, local);
    }
    std::set<ObjectId> copied;
    for (ObjectId id : skin.joints) {
        while (id != holder && copied.insert(id).second) {
            id = document_->object(id).parent;
        }
    }
    std::map<ObjectId, int> copies{{holder, top}};
    for (const PlacedObject& placed : first_->objects) {
        if (copied.contains(placed.id)) {
            const std::string name = document_->object(placed.id).name + " of " + object.name;
            copies[placed.id] = addNodesOf(placed.id, name, copies.at(placed.parent));
        }
    }
    return copies;
}

/// The object's own node comes last, for points that no joint holds.
int GltfScene::addSkin(ObjectId id, const GameMesh& game, const Skin& skin) {
    ObjectIds joints = skin.joints.copy();
    std::vector<Affine> binds = skin.inverseBinds.copy();
    if (std::ranges::adjacent_find(game.mesh.skin.starts) != game.mesh.skin.starts.end()) {
        joints.push_back(id);
        binds.push_back(Affine::Identity());
    }
    const std::map<ObjectId, int> copies =
        game.skeletonHolder ? addSkeletonCopy(id, *game.skeletonHolder, skin) : std::map<ObjectId, int>();
    tinygltf::Skin made;
    Eigen::MatrixXf matrices(16, binds.size());
    for (Eigen::Index joint = 0; joint < matrices.cols(); ++joint) {
        const int node = copies.contains(joints[joint]) && joints[joint] != id ? copies.at(joints[joint])
                                                                               : nodes_.at(joints[joint]).own;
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

void GltfScene::addMesh(ObjectId id, const GameMesh& game, const Eigen::VectorXf& weights) {
    const Object& object = document_->object(id);
    const PlacedObject& placed = *first_->find(id);
    std::vector<int> materials;
    for (std::size_t slot = 0;
         slot <= (game.mesh.faceMaterials.empty() ? 0U : std::ranges::max(game.mesh.faceMaterials)); ++slot) {
        const ObjectId material = slot < placed.materials.size() && first_->materials.contains(placed.materials[slot])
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

int GltfScene::addSampler(tinygltf::Animation& animation, const TrackSampler& keys) {
    const auto [times, isNew] = times_.try_emplace(keys.times);
    if (isNew) {
        times->second = draft.addFloats(Eigen::RowVectorXf::Map(keys.times.data(), std::ssize(keys.times)), 0, true);
    }
    tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
    sampler.input = times->second;
    sampler.output = draft.addFloats(keys.values);
    sampler.interpolation = keys.interpolation;
    return static_cast<int>(animation.samplers.size()) - 1;
}

} // namespace inbetween
