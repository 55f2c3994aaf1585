#include "core/io/export/fbx/fbx_draft.h"

#include <numeric>
#include <ranges>

namespace inbetween {

// Meshes, with their skins and blend shapes.

namespace {

template <class Items, class Convert>
std::vector<double> flattened(const Items& items, Convert&& convert) {
    std::vector<double> numbers;
    for (const auto& item : items) {
        const auto own = convert(item).eval();
        numbers.insert(numbers.end(), own.begin(), own.end());
    }
    return numbers;
}

std::vector<double> numbersOf(const Eigen::Affine3d& matrix) {
    return {matrix.data(), matrix.data() + 16};
}

template <class Numbers>
std::vector<std::int32_t> asIndices(const Numbers& numbers) {
    return {numbers.begin(), numbers.end()};
}

/// Adds a layer element to a mesh, and names it in the layer of that number.
FbxRecord& addElement(FbxRecord& geometry, std::array<FbxRecord, 2>& layers, const std::string& type, int number,
                      const std::string& mapping, bool isIndexed, const std::string& name = {}) {
    FbxRecord& entry = layers.at(number).add("LayerElement");
    entry.add("Type", type);
    entry.add("TypedIndex", number);
    FbxRecord& element = geometry.add(type, number);
    element.add("Version", 101);
    element.add("Name", name);
    element.add("MappingInformationType", mapping);
    element.add("ReferenceInformationType", std::string(isIndexed ? "IndexToDirect" : "Direct"));
    return element;
}

void addElements(FbxRecord& geometry, const Mesh& mesh, const Buffer<Vec3>& normals) {
    std::array layers{FbxRecord{"Layer", {0}}, FbxRecord{"Layer", {1}}};
    std::ranges::for_each(layers, [](FbxRecord& layer) { layer.add("Version", 100); });
    addElement(geometry, layers, "LayerElementNormal", 0, "ByPolygonVertex", false)
        .add("Normals", flattened(mesh.normals.indices, [&](Index normal) { return normals[normal].cast<double>(); }));
    for (int set = 0; set < 2 && !(set == 0 ? mesh.uvs : mesh.secondUvs).empty(); ++set) {
        FbxRecord& element =
            addElement(geometry, layers, "LayerElementUV", set, "ByPolygonVertex", true, fbxUvSets.at(set));
        element.add("UV", flattened(mesh.uvSet(set == 1).values,
                                    [](const Vec2& uv) { return Eigen::Vector2d(uv.x(), 1.0 - uv.y()); }));
        element.add("UVIndex", asIndices(mesh.uvSet(set == 1).indices));
    }
    if (!mesh.colours.empty() || !mesh.alphas.empty()) {
        FbxRecord& element = addElement(geometry, layers, "LayerElementColor", 0, "ByPolygonVertex", true, "Colour");
        element.add("Colors",
                    flattened(std::views::iota(Index{0}, static_cast<Index>(mesh.points.size())), [&](Index point) {
                        const Vec4 own = colourOfPoint(mesh, point);
                        return Eigen::Vector4d(encodeSrgb(own[0]), encodeSrgb(own[1]), encodeSrgb(own[2]), own[3]);
                    }));
        element.add("ColorIndex", asIndices(mesh.cornerPoints));
    }
    const bool hasOneMaterial = mesh.faceMaterials.empty();
    addElement(geometry, layers, "LayerElementMaterial", 0, hasOneMaterial ? "AllSame" : "ByPolygon", true)
        .add("Materials", hasOneMaterial ? std::vector<std::int32_t>{0} : asIndices(mesh.faceMaterials));
    geometry.children.insert(geometry.children.end(), layers.begin(),
                             layers.begin() + (mesh.secondUvs.empty() ? 1 : 2));
}

/// With each material's `tilingInUvs` on its own faces.
CornerValues<Vec2> tiledUvsOf(const FbxDraft& draft, const GameNode& node, const Mesh& mesh) {
    std::vector<std::optional<Eigen::Affine2f>> tilings;
    for (const auto& [id, material] : draft.scene->materialsOf(node)) {
        tilings.push_back(tilingInUvs(*material));
    }
    if (mesh.uvs.empty() || std::ranges::none_of(tilings, [](const auto& own) { return own.has_value(); })) {
        return mesh.uvs;
    }
    std::map<std::pair<Index, std::uint16_t>, Index> places;
    std::vector<Vec2> values;
    std::vector<Index> indices;
    for (const Index face : facesOfCorners(mesh)) {
        const Index given = mesh.uvs.indices[indices.size()];
        const auto [place, isNew] = places.try_emplace({given, mesh.materialOf(face)}, values.size());
        if (isNew) {
            values.push_back(tilings[mesh.materialOf(face)].value_or(Eigen::Affine2f::Identity()) *
                             mesh.uvs.values[given]);
        }
        indices.push_back(place->second);
    }
    return {Buffer(std::move(values)), Buffer(std::move(indices))};
}

FbxId addGeometry(FbxDraft& draft, const GameNode& node, const GameMesh& game) {
    Mesh mesh = game.mesh;
    mesh.uvs = tiledUvsOf(draft, node, mesh);
    FbxRecord& geometry = draft.addObject("Geometry", "Geometry", node.name, "Mesh", std::nullopt);
    geometry.add("GeometryVersion", 124);
    geometry.add("Vertices",
                 flattened(mesh.points, [&](const Vec3& point) -> Vec3d { return draft.unit * point.cast<double>(); }));
    std::vector<std::int32_t> corners = asIndices(mesh.cornerPoints);
    for (std::size_t face = 1; face <= mesh.faceCount(); ++face) {
        corners[mesh.faceStarts[face] - 1] = ~corners[mesh.faceStarts[face] - 1];
    }
    geometry.add("PolygonVertexIndex", std::move(corners));
    if (mesh.faceCount() > 0) {
        addElements(geometry, mesh, game.restNormals.empty() ? mesh.normals.values : game.restNormals);
    }
    return draft.lastId();
}

void addTarget(FbxDraft& draft, FbxId channel, const std::string& name, const Buffer<Vec3>& offsets) {
    std::vector<std::int32_t> moved;
    for (std::int32_t point = 0; std::cmp_less(point, offsets.size()); ++point) {
        if (!offsets[point].isZero(0)) {
            moved.push_back(point);
        }
    }
    moved.resize(std::max<std::size_t>(moved.size(), 1)); // Not every reader takes an empty list.
    FbxRecord& shape = draft.addObject("Geometry", "Geometry", name, "Shape", channel);
    shape.add("Version", 100);
    shape.add("Indexes", moved);
    shape.add("Vertices", flattened(moved, [&](std::int32_t point) -> Vec3d {
                  return draft.unit * offsets[point].cast<double>();
              }));
}

void addShapes(FbxDraft& draft, std::size_t place, const Mesh& mesh, FbxId geometry) {
    const GameNode& node = draft.scene->nodes[place];
    draft.addObject("Deformer", "Deformer", node.name, "BlendShape", geometry).add("Version", 100);
    const FbxId deformer = draft.lastId();
    for (const Shape& shape : mesh.shapes) {
        std::vector<InBetween> targets = shape.inBetweens;
        targets.insert(std::ranges::upper_bound(targets, 1.0F, {}, &InBetween::weight), {1, shape.offsets});
        std::vector<double> percents;
        std::ranges::for_each(targets, [&](const InBetween& own) { percents.push_back(100.0 * own.weight); });
        const double percent = 100.0 * node.shapeWeights.at(draft.models[place].shapes.size());
        FbxRecord& channel = draft.addObject("Deformer", "SubDeformer", shape.name, "BlendShapeChannel", deformer);
        channel.add("Version", 100);
        FbxProperties(channel).keyable("DeformPercent", "Number", percent);
        channel.add("DeformPercent", percent);
        channel.add("FullWeights", std::move(percents));
        const FbxId id = draft.models[place].shapes.emplace_back(draft.lastId());
        for (const auto& [weight, offsets] : targets) {
            addTarget(draft, id,
                      weight == 1 ? shape.name : shape.name + " " + std::to_string(std::lround(100 * weight)), offsets);
        }
    }
}

/// With the joints' ancestors, which Autodesk's library asks for.
void addBindPose(FbxDraft& draft, const std::string& name, std::map<std::size_t, Eigen::Affine3d> worlds) {
    for (const auto& [joint, world] : std::map(worlds)) {
        for (std::optional<std::size_t> above = draft.scene->nodes[joint].parent; above && !worlds.contains(*above);
             above = draft.scene->nodes[*above].parent) {
            worlds.emplace(*above, draft.worldOf(*above));
        }
    }
    FbxRecord& pose = draft.addObject("Pose", "Pose", name, "BindPose", std::nullopt);
    pose.add("Type", std::string("BindPose"));
    pose.add("Version", 100);
    pose.add("NbPoseNodes", static_cast<int>(worlds.size()));
    for (const auto& [node, world] : worlds) {
        FbxRecord& own = pose.add("PoseNode");
        own.add("Node", draft.models[node].id);
        own.add("Matrix", numbersOf(world));
    }
}

/// Blender makes the node above a skeleton its armature, and binds a mesh wrongly unless each cluster says where that
/// is.
Eigen::Affine3d worldOfSkeletonsHolder(const FbxDraft& draft, std::size_t joint) {
    const std::vector<GameNode>& nodes = draft.scene->nodes;
    for (std::optional<std::size_t> above = joint; above; above = nodes[*above].parent) {
        joint = nodes[*above].isJoint ? *above : joint;
    }
    return nodes[joint].parent ? draft.worldOf(*nodes[joint].parent) : Eigen::Affine3d::Identity();
}

void addSkinMethod(FbxRecord& skin, const GameMesh& game) {
    const Buffer<float>& shares = game.mesh.dualShares;
    const char* ofDual = shares.empty() ? "DualQuaternion" : "Blend";
    skin.add("SkinningType", std::string(game.isDualQuaternion ? ofDual : "Linear"));
    if (game.isDualQuaternion && !shares.empty()) {
        std::vector<std::int32_t> points(shares.size());
        std::iota(points.begin(), points.end(), 0);
        skin.add("Indexes", std::move(points));
        skin.add("BlendWeights", std::vector<double>(shares.begin(), shares.end()));
    }
}

void addSkin(FbxDraft& draft, std::size_t place, const GameMesh& game, FbxId geometry) {
    const GameNode& node = draft.scene->nodes[place];
    std::vector<std::pair<std::vector<std::int32_t>, std::vector<double>>> clusters(node.skinJoints.size());
    const std::array unweighted{Influence{static_cast<Index>(clusters.size()) - 1, 1}};
    for (std::int32_t point = 0; std::cmp_less(point, game.mesh.points.size()); ++point) {
        const std::span<const Influence> own = game.mesh.skin.of(point);
        for (const auto& [joint, weight] : own.empty() && !node.object ? unweighted : own) {
            clusters.at(joint).first.push_back(point);
            clusters.at(joint).second.push_back(weight);
        }
    }
    FbxRecord& skin = draft.addObject("Deformer", "Deformer", node.name, "Skin", geometry);
    skin.add("Version", 101);
    skin.add("Link_DeformAcuracy", 50.0);
    addSkinMethod(skin, game);
    const FbxId skinId = draft.lastId();
    std::map<std::size_t, Eigen::Affine3d> bound{{place, draft.worldOf(place)}};
    for (std::size_t index = 0; index < clusters.size(); ++index) {
        const std::size_t joint = node.skinJoints[index];
        bound[joint] = bound.at(place) * draft.inUnits(safeInverse(node.inverseBinds[index]));
        FbxRecord& cluster =
            draft.addObject("Deformer", "SubDeformer", draft.scene->nodes[joint].name, "Cluster", skinId);
        cluster.add("Version", 100);
        cluster.add("UserData", std::string(), std::string());
        if (auto& [points, weights] = clusters[index]; !points.empty()) {
            cluster.add("Indexes", std::move(points));
            cluster.add("Weights", std::move(weights));
        }
        cluster.add("Transform", numbersOf(draft.inUnits(node.inverseBinds[index])));
        cluster.add("TransformLink", numbersOf(bound.at(joint)));
        cluster.add("TransformAssociateModel", numbersOf(worldOfSkeletonsHolder(draft, joint)));
        draft.connect(draft.models[joint].id, draft.lastId());
    }
    addBindPose(draft, node.name, std::move(bound));
}

} // namespace

void addFbxMeshes(FbxDraft& draft) {
    const GameScene& scene = *draft.scene;
    // Blender keeps materials with the mesh, so objects share one only if they have the same.
    std::map<std::pair<std::vector<Revision>, std::vector<std::pair<ObjectId, const Material*>>>, FbxId> stillMeshes;
    std::map<ObjectId, FbxId> materials;
    std::map<Revision, FbxId> videos;
    for (std::size_t place = 0; place < scene.nodes.size(); ++place) {
        const GameNode& node = scene.nodes[place];
        if (!node.mesh) {
            continue;
        }
        const GameMesh& game = scene.meshes.at(node.mesh);
        const bool deforms = !node.skinJoints.empty() || !game.mesh.shapes.empty();
        FbxId own = 0;
        FbxId& geometry = deforms ? own : stillMeshes[{revisionsOf(game.mesh), scene.materialsOf(node)}];
        geometry = geometry == 0 ? addGeometry(draft, node, game) : geometry;
        draft.connect(geometry, draft.models[place].id);
        for (const auto& [id, material] : scene.materialsOf(node)) {
            materials[id] = materials.contains(id) ? materials[id] : addFbxMaterial(draft, id, *material, videos);
            draft.connect(materials[id], draft.models[place].id);
        }
        if (!game.mesh.shapes.empty()) {
            addShapes(draft, place, game.mesh, geometry);
        }
        if (!node.skinJoints.empty()) {
            addSkin(draft, place, game, geometry);
        }
    }
}

} // namespace inbetween
