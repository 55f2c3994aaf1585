#include "core/io/import/gltf/gltf_parts.h"
#include "core/io/import/mesh_draft.h"

#include <numeric>

namespace inbetween {
namespace {

using GltfAttributes = std::map<std::string, int>;

template <class T>
std::vector<T> readAttribute(const tinygltf::Model& model, const GltfAttributes& attributes, const std::string& name) {
    std::vector<T> values;
    if (const auto found = attributes.find(name); found != attributes.end()) {
        const Eigen::MatrixXd numbers = readAccessor(model, found->second, T::SizeAtCompileTime, 4);
        for (Eigen::Index element = 0; element < numbers.cols(); ++element) {
            values.emplace_back(numbers.col(element).head<T::SizeAtCompileTime>().template cast<float>());
        }
    }
    return values;
}

void readInfluences(const tinygltf::Model& model, const GltfAttributes& attributes, MeshPart& part) {
    for (int set = 0; attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
        const auto joints = readAttribute<Vec4>(model, attributes, "JOINTS_" + std::to_string(set));
        const auto weights = readAttribute<Vec4>(model, attributes, "WEIGHTS_" + std::to_string(set));
        part.influences.resize(part.positions.size());
        for (std::size_t vertex = 0; vertex < std::min({joints.size(), weights.size(), part.positions.size()});
             ++vertex) {
            for (int slot = 0; slot < 4; ++slot) {
                part.influences[vertex].push_back(
                    {static_cast<std::uint32_t>(joints[vertex][slot]), weights[vertex][slot]});
            }
        }
    }
}

void readTriangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive, MeshPart& part) {
    std::vector<std::uint32_t> order(part.positions.size());
    std::iota(order.begin(), order.end(), 0);
    if (primitive.indices >= 0) {
        const Eigen::MatrixX<std::uint32_t> given = readAccessor(model, primitive.indices, 1, 1).cast<std::uint32_t>();
        order.assign(given.data(), given.data() + given.size());
    }
    const std::size_t step = primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
    for (std::size_t first = 0; first + 2 < order.size(); first += step) {
        std::array corners{order[primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : first], order[first + 1],
                           order[first + 2]};
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && first % 2 == 1) {
            std::swap(corners[1], corners[2]);
        }
        std::ranges::copy(corners, std::back_inserter(part.cornerVertices));
        part.faceSizes.push_back(3);
    }
}

std::vector<Vec4> readColours(const tinygltf::Model& model, const GltfAttributes& attributes) {
    std::vector<Vec4> colours;
    if (const auto found = attributes.find("COLOR_0"); found != attributes.end()) {
        const Eigen::MatrixXf numbers = readAccessor(model, found->second, 3, 4).cast<float>();
        for (const auto own : numbers.colwise()) {
            colours.emplace_back(own[0], own[1], own[2], own.size() > 3 ? own[3] : 1);
        }
    }
    return colours;
}

} // namespace

GltfMesh readGltfMesh(const tinygltf::Model& model, const tinygltf::Mesh& source, const GltfMaterials& materials,
                      Warnings& warnings) {
    const auto hasFaces = [](const tinygltf::Primitive& primitive) {
        return primitive.mode >= TINYGLTF_MODE_TRIANGLES;
    };
    const bool anyFaces = std::ranges::any_of(source.primitives, hasFaces);
    GltfMesh made;
    std::vector<MeshPart> parts;
    std::vector<std::string> shapeNames;
    for (const tinygltf::Primitive& primitive : source.primitives) {
        if (!hasFaces(primitive) && (anyFaces || primitive.mode != TINYGLTF_MODE_POINTS)) {
            warnOnce(warnings, "The lines or loose points of the mesh %1 were left out.", inQuotes(source.name));
            continue;
        }
        MeshPart& part = parts.emplace_back();
        part.positions = readAttribute<Vec3>(model, primitive.attributes, "POSITION");
        part.normals = readAttribute<Vec3>(model, primitive.attributes, "NORMAL");
        const std::array<int, 2> sets =
            primitive.material < 0
                ? std::array{0, 1}
                : gltfItem(materials.uvSets, primitive.material, "It refers to a material that does not exist.");
        part.uvs = readAttribute<Vec2>(model, primitive.attributes, "TEXCOORD_" + std::to_string(sets[0]));
        part.secondUvs = readAttribute<Vec2>(model, primitive.attributes, "TEXCOORD_" + std::to_string(sets[1]));
        part.colours = readColours(model, primitive.attributes);
        if (primitive.attributes.contains("TEXCOORD_2") || primitive.attributes.contains("COLOR_1")) {
            warnOnce(warnings, "Meshes keep two sets of UVs and one of colours. Further sets were left out.");
        }
        readInfluences(model, primitive.attributes, part);
        for (const GltfAttributes& target : primitive.targets) {
            part.shapes.push_back(readAttribute<Vec3>(model, target, "POSITION"));
        }
        shapeNames.resize(std::max(shapeNames.size(), part.shapes.size()));
        if (anyFaces) {
            readTriangles(model, primitive, part);
        }
        made.materials.push_back(primitive.material < 0 ? std::nullopt
                                                        : std::optional<std::size_t>(primitive.material));
    }
    const tinygltf::Value names =
        source.extras.Has("targetNames") ? source.extras.Get("targetNames") : tinygltf::Value();
    for (int shape = 0; shape < std::ssize(shapeNames); ++shape) {
        const bool named = names.IsArray() && names.Get(shape).IsString();
        shapeNames[shape] = named ? names.Get(shape).Get<std::string>() : "Shape " + std::to_string(shape + 1);
    }
    made.mesh = Shared(weld(std::move(parts), shapeNames, 0));
    return made;
}

} // namespace inbetween
