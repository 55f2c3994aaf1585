#include "core/document/hierarchy.h"
#include "core/document/limits.h"
#include "core/io/import/gltf/gltf_file.h"
#include "core/io/import/gltf/gltf_parts.h"
#include "core/io/import/importers.h"
#include "core/io/import/lamp_units.h"

#include <cstring>
#include <numeric>
#include <ranges>
#include <set>

namespace inbetween {
namespace {

void checkExtensions(const tinygltf::Model& model, Warnings& warnings) {
    const std::set<std::string> known{
        "KHR_draco_mesh_compression", "KHR_lights_punctual",     "KHR_materials_emissive_strength",
        "KHR_materials_transmission", "KHR_materials_specular",  "KHR_materials_sheen",
        "KHR_materials_clearcoat",    "KHR_materials_ior",       "KHR_materials_volume",
        "KHR_mesh_quantization",      "KHR_texture_transform",   "KHR_materials_pbrSpecularGlossiness",
        "EXT_texture_webp",           "EXT_meshopt_compression", "EXT_mesh_gpu_instancing"};
    for (const std::string& extension : model.extensionsRequired) {
        const bool onlyLooks =
            extension.starts_with("KHR_materials_") || extension.find("_texture_") != std::string::npos;
        if (!known.contains(extension) && !onlyLooks) {
            throw Error("It needs the glTF extension %1, which is not supported.", inQuotes(extension));
        }
    }
    for (const std::string& extension : model.extensionsUsed) {
        if (!known.contains(extension)) {
            warnOnce(warnings, "What the glTF extension %1 adds was left out.", inQuotes(extension));
        }
    }
}

void placeGltfNode(const tinygltf::Node& source, DraftNode& node) {
    Trs local;
    if (source.matrix.size() == 16) {
        const Affine matrix(Eigen::Matrix4d(source.matrix.data()).cast<float>());
        if (isTrs(matrix)) {
            local = decompose(matrix);
        } else {
            node.offset = matrix;
        }
    }
    if (source.translation.size() == 3) {
        local.translation = Eigen::Vector3d(source.translation.data()).cast<float>();
    }
    if (source.rotation.size() == 4) {
        local.rotation = unitQuat(Eigen::Vector4d(source.rotation.data()).cast<float>());
    }
    if (source.scale.size() == 3) {
        local.scale = Eigen::Vector3d(source.scale.data()).cast<float>();
    }
    node.place(local);
}

Camera gltfCamera(const tinygltf::Camera& source) {
    Camera camera;
    if (source.type == "orthographic") {
        camera.projection = Projection::Orthographic;
        camera.height = 2 * static_cast<float>(source.orthographic.ymag);
        camera.near = static_cast<float>(source.orthographic.znear);
        camera.far = static_cast<float>(source.orthographic.zfar);
    } else {
        camera.setVerticalAngle(static_cast<float>(source.perspective.yfov));
        camera.near = static_cast<float>(source.perspective.znear);
        camera.far = source.perspective.zfar > 0 ? static_cast<float>(source.perspective.zfar) : 1e6F;
    }
    return camera;
}

Light gltfLight(const tinygltf::Light& source) {
    Light light{.intensity = static_cast<float>(source.intensity), .radius = 0};
    if (source.color.size() == 3) {
        light.colour.rgb = Eigen::Vector3d(source.color.data()).cast<float>();
    }
    if (source.type == "directional") {
        light.type = LightType::Sun;
    } else if (source.type == "spot" && source.spot.outerConeAngle > 0) {
        light.type = LightType::Spot;
        light.coneAngle = 2 * static_cast<float>(source.spot.outerConeAngle);
        light.softness = 1 - static_cast<float>(source.spot.innerConeAngle / source.spot.outerConeAngle);
    }
    return light;
}

std::vector<int> rootNodes(const tinygltf::Model& model, Warnings& warnings) {
    if (model.scenes.size() > 1) {
        warnOnce(warnings, "The file has several scenes. Only its main one was brought in.");
    }
    if (!model.scenes.empty()) {
        return gltfItem(model.scenes, std::max(model.defaultScene, 0), "It refers to a scene that does not exist.")
            .nodes;
    }
    std::set<int> children;
    for (const tinygltf::Node& node : model.nodes) {
        children.insert(node.children.begin(), node.children.end());
    }
    std::vector<int> roots(model.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    std::erase_if(roots, [&](int node) { return children.contains(node); });
    return roots;
}

/// Adds the scene's nodes, parents first, and gives the place of each in the draft.
std::map<int, std::size_t> addGltfNodes(const tinygltf::Model& model, SceneDraft& draft, Warnings& warnings) {
    std::map<int, std::size_t> places;
    std::vector<std::pair<int, std::optional<std::size_t>>> waiting;
    const auto await = [&](const std::vector<int>& nodes, std::optional<std::size_t> parent) {
        for (const int node : std::views::reverse(nodes)) {
            waiting.emplace_back(node, parent);
        }
    };
    await(rootNodes(model, warnings), std::nullopt);
    while (!waiting.empty()) {
        const auto [index, parent] = waiting.back();
        waiting.pop_back();
        const tinygltf::Node& source = gltfItem(model.nodes, index, "It refers to a node that does not exist.");
        if (!places.emplace(index, draft.nodes.size()).second) {
            throw Error("The node %1 lies under itself, or under two parents.", inQuotes(source.name));
        }
        DraftNode node{source.name, parent};
        if (node.name.empty() && source.mesh >= 0) {
            node.name = gltfItem(model.meshes, source.mesh, "It refers to a mesh that does not exist.").name;
        }
        if (node.name.empty()) {
            node.name = (source.camera >= 0 ? "Camera " : "Node ") + std::to_string(index + 1);
        }
        placeGltfNode(source, node);
        await(source.children, draft.nodes.size());
        draft.nodes.push_back(std::move(node));
    }
    return places;
}

void bindGltfSkin(const tinygltf::Model& model, const tinygltf::Skin& skin, const std::map<int, std::size_t>& places,
                  SceneDraft& draft, DraftNode& node) {
    Eigen::MatrixXf binds;
    if (skin.inverseBindMatrices >= 0) {
        binds = readAccessor(model, skin.inverseBindMatrices, 16, 16).cast<float>();
    }
    for (const int joint : skin.joints) {
        if (!places.contains(joint)) {
            throw Error("A joint of %1 is not in the scene.", inQuotes(node.name));
        }
        const auto column = std::ssize(node.skinJoints);
        node.inverseBinds.push_back(column < binds.cols() ? Affine(Mat4(binds.col(column).data()))
                                                          : Affine::Identity());
        node.skinJoints.push_back(places.at(joint));
        draft.nodes[places.at(joint)].joint = true;
    }
}

/// A node's mesh goes to a child for each copy.
void addGpuInstances(const tinygltf::Model& model, const tinygltf::Value& attributes, std::size_t place,
                     SceneDraft& draft) {
    const auto read = [&](const char* name, int size) -> Eigen::MatrixXf {
        return attributes.Has(name)
                   ? Eigen::MatrixXf(readAccessor(model, gltfIndex(attributes, name), size, size).cast<float>())
                   : Eigen::MatrixXf();
    };
    const Eigen::MatrixXf translations = read("TRANSLATION", 3);
    const Eigen::MatrixXf rotations = read("ROTATION", 4);
    const Eigen::MatrixXf scales = read("SCALE", 3);
    const Eigen::Index count = std::max({translations.cols(), rotations.cols(), scales.cols()});
    refuseMoreThan("It passes the limit of %1 objects.", limits::objects, draft.nodes.size() + count);
    const DraftNode original = draft.nodes[place];
    for (Eigen::Index copy = 0; copy < count; ++copy) {
        draft.nodes[place].mesh = {};
        DraftNode& node = draft.nodes.emplace_back(DraftNode{.name = original.name + " " + std::to_string(copy + 1),
                                                             .parent = place,
                                                             .mesh = original.mesh,
                                                             .materials = original.materials,
                                                             .shapeWeights = original.shapeWeights});
        node.place({copy < translations.cols() ? Vec3(translations.col(copy)) : Vec3::Zero(),
                    copy < rotations.cols() ? unitQuat(rotations.col(copy)) : Quat::Identity(),
                    copy < scales.cols() ? Vec3(scales.col(copy)) : Vec3::Ones()});
    }
}

/// glTF's lamps are in candelas and lux, and it has no exposure. Blender since 3.4 writes real ones, and before that
/// its own watts. Many other files are made for viewers in which 3 lux is daylight. The two are hundreds of times
/// apart, so how much light reaches the scene tells which a file has.
void convertLampUnits(const tinygltf::Asset& asset, Document& document) {
    const ObjectIds lamps = objectsOfKind(document, ObjectKind::Light);
    const std::string blender = "Khronos glTF Blender I/O v";
    const bool isBlenders = asset.generator.starts_with(blender);
    const bool isInWatts = isBlenders && strverscmp(asset.generator.c_str(), (blender + "3.4").c_str()) < 0;
    const float dimmestReal = isBlenders ? 0.01F * lumensPerWatt : pi * std::sqrt(lumensPerWatt);
    const bool isReal = !lamps.empty() && !isInWatts &&
                        (asset.extras.Has("lumensPerWatt") || irradianceOfSubject(document) > dimmestReal);
    for (const ObjectId lamp : isReal || isInWatts ? lamps : ObjectIds()) {
        scaleIntensity(document, lamp,
                       isReal ? 1 / lumensPerWatt : intensityOfBlenderWatt(document.object(lamp).find<Light>()->type));
    }
}

} // namespace

Document importGltf(const SourceFile& file, Warnings& warnings, const ShareReport& /*report*/) {
    const tinygltf::Model model = parseGltf(file);
    checkExtensions(model, warnings);
    const GltfMaterials materials = readGltfMaterials(model, warnings);
    SceneDraft draft{.materials = materials.materials};
    const std::map<int, std::size_t> places = addGltfNodes(model, draft, warnings);
    std::map<int, GltfMesh> meshes;
    for (const auto& [index, place] : places) {
        const tinygltf::Node& source = model.nodes[index];
        DraftNode& node = draft.nodes[place];
        if (source.mesh >= 0) {
            const tinygltf::Mesh& mesh =
                gltfItem(model.meshes, source.mesh, "It refers to a mesh that does not exist.");
            if (!meshes.contains(source.mesh)) {
                meshes[source.mesh] = readGltfMesh(model, mesh, materials, warnings);
            }
            node.mesh = meshes[source.mesh].mesh;
            node.materials = meshes[source.mesh].materials;
            for (const double weight : source.weights.empty() ? mesh.weights : source.weights) {
                node.shapeWeights.push_back(static_cast<float>(weight));
            }
            if (source.skin >= 0 && !node.mesh->skin.empty()) {
                bindGltfSkin(model, gltfItem(model.skins, source.skin, "It refers to a skin that does not exist."),
                             places, draft, node);
            }
        }
        if (source.camera >= 0) {
            node.camera =
                gltfCamera(gltfItem(model.cameras, source.camera, "It refers to a camera that does not exist."));
        }
        if (const auto lamp = source.extensions.find("KHR_lights_punctual");
            lamp != source.extensions.end() && lamp->second.Has("light")) {
            node.light = gltfLight(gltfItem(model.lights, lamp->second.Get("light").GetNumberAsInt(),
                                            "It refers to a light that does not exist."));
        }
    }
    for (const auto& [index, place] : places) {
        addGpuInstances(model,
                        gltfMember(gltfMember(model.nodes[index].extensions, "EXT_mesh_gpu_instancing"), "attributes"),
                        place, draft);
    }
    for (const tinygltf::Animation& animation : model.animations) {
        draft.clips.push_back(readGltfClip(model, animation, places, warnings));
    }
    Document document = buildDocument(std::move(draft), warnings);
    convertLampUnits(model.asset, document);
    return document;
}

} // namespace inbetween
