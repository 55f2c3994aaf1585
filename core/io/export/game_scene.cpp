#include "core/io/export/game_scene.h"

#include "core/edit/objects.h"
#include "core/evaluate/values.h"
#include "core/io/export/own_keys.h"

namespace inbetween {

namespace {

bool hasUnweightedPoints(const Mesh& mesh) {
    return std::ranges::adjacent_find(mesh.skin.starts) != mesh.skin.starts.end();
}

} // namespace

GameScene::GameScene(const Document& scene, const Frame& opening, GameMeshes ownMeshes,
                     std::span<const GameMotion> motions, const SceneStyle& ownStyle)
    : document(&scene), first(&opening), meshes(std::move(ownMeshes)), style(ownStyle) {
    const std::set<ObjectId> needed = neededObjects();
    for (const PlacedObject& object : first->objects) {
        if (needed.contains(object.id)) {
            ofObjects_[object.id] = {
                motions.front().restOf(object.id),
                std::ranges::any_of(motions, [&](const GameMotion& own) { return own.shears(object.id); }),
                std::ranges::any_of(motions, [&](const GameMotion& own) { return own.isSolved(object.id); })};
            addObject(object);
        }
    }
    for (const auto& [id, game] : meshes) {
        if (!game.mesh.points.empty()) {
            addMesh(id, game, motions.front().restWeightsOf(id, game));
        }
    }
}

void GameScene::addClip(const std::string& name, const ExportedClip& clip, const GameMotion& motion,
                        ProgressSpan progress) {
    GameClip& made = clips.emplace_back(GameClip{name, clip});
    for (std::size_t done = 0; const auto& [id, own] : ofObjects_) {
        progress.reach(done++, ofObjects_.size());
        const GameMesh* game = meshes.contains(id) ? &meshes.at(id) : nullptr;
        if (nodes[own.own].isWhole && own.moving.size() == 1 && !(game && game->surfaceTolerance) &&
            hasOwnKeys(*document, clip.id, id)) {
            made.unbaked.insert(id);
            continue;
        }
        const std::array<GameMotion::Samplers, 3> samplers =
            own.shears ? motion.shearingTransformOf(id, own.rest)
                       : std::array<GameMotion::Samplers, 3>{motion.transformOf(id, own.rest)};
        for (std::size_t node = 0; node < samplers.size(); ++node) {
            for (const auto& [property, keys] : samplers[node]) {
                GameChannel& channel = made.channels.emplace_back(GameChannel{{}, property, keys});
                std::ranges::for_each(
                    own.moving, [&](const std::vector<std::size_t>& copy) { channel.nodes.push_back(copy[node]); });
            }
        }
        if (std::optional<TrackSampler> weights =
                game && !game->mesh.shapes.empty() ? motion.weightsOf(id, *game) : std::nullopt) {
            made.channels.push_back({{own.mesh}, "weights", std::move(*weights)});
        }
    }
}

std::vector<std::pair<ObjectId, const Material*>> GameScene::materialsOf(const GameNode& node) const {
    const PlacedObject& placed = *first->find(node.mesh);
    const Buffer<std::uint16_t>& slots = meshes.at(node.mesh).mesh.faceMaterials;
    std::vector<std::pair<ObjectId, const Material*>> materials;
    for (std::size_t slot = 0, last = slots.empty() ? 0U : std::ranges::max(slots); slot <= last; ++slot) {
        const bool isSet = slot < placed.materials.size() && first->materials.contains(placed.materials[slot]);
        materials.emplace_back(isSet ? placed.materials[slot] : ObjectId(), &first->materialOf(placed, slot));
    }
    return materials;
}

/// Paths, lattices, controls and meshes that are left out get nodes only if a written object is under them.
std::set<ObjectId> GameScene::neededObjects() const {
    std::set<ObjectId> needed;
    for (const PlacedObject& object : first->objects) {
        const bool isTool = object.kind == ObjectKind::Path || object.kind == ObjectKind::Lattice ||
                            (object.kind == ObjectKind::Empty && object.wires) ||
                            (object.geometry && !meshes.contains(object.id));
        for (ObjectId id = isTool ? ObjectId() : object.id; id && needed.insert(id).second;) {
            id = document->object(id).parent;
        }
    }
    return needed;
}

bool GameScene::liftsMesh(ObjectId id) const {
    const auto game = meshes.find(id);
    return game != meshes.end() && game->second.skin && (!style.keepsRig || game->second.skeletonHolder);
}

std::size_t GameScene::addNode(const std::string& name, std::optional<std::size_t> parent, const Trs& local) {
    nodes.push_back({*taken_.insert(uniqueName(taken_, name.empty() ? "Node" : name)).first, parent, local});
    return nodes.size() - 1;
}

std::size_t GameScene::addNodesOf(ObjectId id, const std::string& name, std::optional<std::size_t> parent) {
    const NodeForm form(document->object(id));
    NodesOfObject& own = ofObjects_.at(id);
    std::ranges::for_each(form.above, [&](const Trs& local) { parent = addNode(name + " offset", parent, local); });
    const bool isWhole = style.keepsRig && !own.isSolved && own.moving.empty();
    const bool movesBack = !form.pivot.isZero(0) && !isWhole;
    const std::string inner = movesBack ? name + " pivot" : name;
    std::vector<std::size_t>& moving =
        own.moving.emplace_back(1, addNode(own.shears ? name + " turn" : inner, parent, own.rest));
    if (own.shears) {
        moving.push_back(addNode(name + " stretch", moving.back(), {}));
        moving.push_back(addNode(inner, moving.back(), {}));
        nodes[moving.back()].undoesTurn = true;
    }
    GameNode& last = nodes[movesBack ? addNode(name, moving.back(), {-form.pivot}) : moving.back()];
    last.isWhole = isWhole;
    last.isJoint = document->object(id).kind == ObjectKind::Joint;
    return &last - nodes.data();
}

void GameScene::addObject(const PlacedObject& placed) {
    // If the mesh has its own top-level node, that node gets the object's name.
    const std::string name = document->object(placed.id).name + (liftsMesh(placed.id) ? " place" : "");
    const std::size_t node =
        addNodesOf(placed.id, name, placed.parent ? std::optional(ofObjects_.at(placed.parent).own) : std::nullopt);
    ofObjects_.at(placed.id).own = ofObjects_.at(placed.id).mesh = node;
    nodes[node].object = placed.id;
    names[placed.id] = {nodes[node].name, nodes[node].name};
}

std::map<ObjectId, std::size_t> GameScene::addSkeletonCopy(ObjectId mesh, ObjectId holder, const Skin& skin) {
    const auto worldOf = [this](ObjectId id) { return id ? first->find(id)->world : Affine::Identity(); };
    const Object& object = document->object(mesh);
    std::size_t top = ofObjects_.at(mesh).own;
    for (const Trs& local : stillNodesOf(safeInverse(worldOf(object.parent) * object.offset) * worldOf(holder))) {
        top = addNode(object.name + " skeleton", top, local);
    }
    std::set<ObjectId> copied;
    for (ObjectId id : skin.joints) {
        while (id != holder && copied.insert(id).second) {
            id = document->object(id).parent;
        }
    }
    std::map<ObjectId, std::size_t> copies{{holder, top}};
    for (const PlacedObject& placed : first->objects) {
        if (copied.contains(placed.id)) {
            const std::string name = document->object(placed.id).name + " of " + object.name;
            copies[placed.id] = addNodesOf(placed.id, name, copies.at(placed.parent));
        }
    }
    return copies;
}

/// A top-level skinned mesh has the object's own node as an extra joint, for points with no weights.
void GameScene::addSkin(ObjectId id, const GameMesh& game, std::size_t node) {
    const Skin& skin = *document->object(id).feature(game.skin)->settings.as<Skin>();
    ObjectIds joints = skin.joints.copy();
    std::vector<Affine> binds = skin.inverseBinds.copy();
    if (liftsMesh(id) && hasUnweightedPoints(game.mesh)) {
        joints.push_back(id);
        binds.push_back(Affine::Identity());
    }
    const std::map<ObjectId, std::size_t> copies =
        game.skeletonHolder ? addSkeletonCopy(id, *game.skeletonHolder, skin) : std::map<ObjectId, std::size_t>();
    std::vector<std::size_t> places;
    for (const ObjectId joint : joints) {
        const std::size_t own = copies.contains(joint) && joint != id ? copies.at(joint) : ofObjects_.at(joint).own;
        places.push_back(std::ranges::find(places, own) == places.end() ? own : addNode(names[joint].node, own, {}));
        nodes[places.back()].isJoint = true;
    }
    std::ranges::for_each(binds, [](Affine& bind) { bind.makeAffine(); });
    if (liftsMesh(id) && style.placesSkins && !joints.empty()) {
        const Request rest{.clip = document->clips.front().id, .pose = Pose::Rest};
        nodes[node].rest = decompose(worldAt(*document, rest, joints.front()) * binds.front());
    }
    nodes[node].skinJoints = std::move(places);
    nodes[node].inverseBinds = std::move(binds);
}

void GameScene::addMesh(ObjectId id, const GameMesh& game, const Eigen::VectorXf& weights) {
    std::size_t& node = ofObjects_.at(id).mesh;
    if (liftsMesh(id)) {
        node = addNode(document->object(id).name, std::nullopt, {});
        names[id].mesh = nodes[node].name;
    }
    nodes[node].mesh = id;
    nodes[node].shapeWeights.assign(weights.begin(), weights.end());
    if (game.skin) {
        addSkin(id, game, node);
    }
}

} // namespace inbetween
