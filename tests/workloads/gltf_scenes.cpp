#include "tests/workloads/gltf_scenes.h"

#include "core/geometry/primitives.h"

#include <nlohmann/json.hpp>

#include <random>

namespace inbetween {
namespace {

using Gltf = nlohmann::json;
using Floats = std::vector<float>;

void append(Floats& numbers, const Eigen::VectorXf& more) {
    numbers.insert(numbers.end(), more.begin(), more.end());
}

class GlbFile {
public:
    int add(const char* list, Gltf item) {
        json_[list].push_back(std::move(item));
        return static_cast<int>(json_[list].size()) - 1;
    }

    int addRoot(Gltf node) { return roots_.emplace_back(add("nodes", std::move(node))); }

    template <class T>
    int accessor(const std::vector<T>& numbers, std::size_t width, bool bounded = false) {
        const std::size_t size = numbers.size() * sizeof(T);
        Gltf item{
            {"bufferView", add("bufferViews", {{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", size}})},
            {"componentType", std::is_integral_v<T> ? 5121 + sizeof(T) : 5126},
            {"count", numbers.size() / width},
            {"type",
             std::map<std::size_t, const char*>{{1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}}.at(
                 width)}};
        if (bounded) {
            const Eigen::Map<const Eigen::MatrixX<T>> columns(numbers.data(), width, numbers.size() / width);
            for (const auto& row : columns.rowwise()) {
                item["min"].push_back(row.minCoeff());
                item["max"].push_back(row.maxCoeff());
            }
        }
        bytes_.append(reinterpret_cast<const char*>(numbers.data()), size);
        return add("accessors", std::move(item));
    }

    int mesh(Gltf attributes, const std::vector<Index>& triangles) {
        return add("meshes",
                   {{"primitives", {{{"attributes", std::move(attributes)}, {"indices", accessor(triangles, 1)}}}}});
    }

    void animate(int node, const char* path, int times, int values, const char* interpolation) {
        clip_["channels"].push_back(
            {{"sampler", clip_["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
        clip_["samplers"].push_back({{"input", times}, {"output", values}, {"interpolation", interpolation}});
    }

    std::string finish() {
        json_["asset"] = {{"version", "2.0"}};
        add("scenes", {{"nodes", roots_}});
        add("buffers", {{"byteLength", bytes_.size()}});
        if (!clip_.is_null()) {
            add("animations", std::move(clip_));
        }
        std::string text = json_.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t number) { return std::string(reinterpret_cast<const char*>(&number), 4); };
        const std::string chunks = word(text.size()) + "JSON" + text + word(bytes_.size()) + "BIN" + '\0' + bytes_;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

private:
    Gltf json_;
    Gltf clip_;
    std::vector<int> roots_;
    std::string bytes_;
};

void addGridTriangles(std::vector<Index>& triangles, Index first, Index columns, Index rows) {
    for (Index row = 0; row + 1 < rows; ++row) {
        for (Index at = first + row * columns; at + 1 < first + (row + 1) * columns; ++at) {
            triangles.insert(triangles.end(), {at, at + columns, at + 1, at + 1, at + columns, at + columns + 1});
        }
    }
}

Floats evenTimes(int count, float first, float step) {
    Floats times(count);
    std::ranges::generate(times, [&, key = 0.0F]() mutable { return (first + step * key++) / 24; });
    return times;
}

/// A straight run of joints with a tube round it.
struct WalkerLimb {
    Vec3 start;
    Vec3 bone;
    int joints;
    int parent; ///< Among all of a walker's joints.
    Index rings;
    float swing;
};

std::array<WalkerLimb, 5> limbsOfWalker() {
    return {{{{0, 0.9F, 0}, {0, 0.16F, 0}, 5, -1, 39, 0.03F},
             {{0.1F, 0.85F, 0}, {0, -0.21F, 0}, 4, 0, 30, 0.2F},
             {{-0.1F, 0.85F, 0}, {0, -0.21F, 0}, 4, 0, 30, -0.2F},
             {{0.15F, 1.4F, 0}, {0.05F, -0.2F, 0}, 3, 3, 19, -0.2F},
             {{-0.15F, 1.4F, 0}, {-0.05F, -0.2F, 0}, 3, 3, 19, 0.2F}}};
}

int addWalkerMesh(GlbFile& file) {
    constexpr Index around = 24;
    Floats points;
    Floats normals;
    Floats weights;
    std::vector<std::uint16_t> joints;
    std::vector<Index> triangles;
    int firstJoint = 0;
    for (const WalkerLimb& limb : limbsOfWalker()) {
        addGridTriangles(triangles, points.size() / 3, around, limb.rings);
        for (Index vertex = 0; vertex < around * limb.rings; ++vertex) {
            const auto [ring, side] = std::div(static_cast<int>(vertex), static_cast<int>(around));
            const float share = static_cast<float>(ring) / static_cast<float>(limb.rings - 1);
            const float angle = std::copysign(2 * pi, limb.bone.y()) * static_cast<float>(side) /
                                23.01F; // Just open, so that no point is welded.
            const Vec3 out(std::cos(angle), 0, std::sin(angle));
            const float along = share * static_cast<float>(limb.joints);
            append(points,
                   limb.start + along * limb.bone +
                       0.02F * static_cast<float>(limb.joints) * std::sqrt(std::sin(0.02F + 3.1F * share)) * out);
            append(normals, out);
            const int first = std::clamp(static_cast<int>(along) - 1, 0, limb.joints - 3);
            Vec4 own = Vec4::Zero();
            for (int slot = 0; slot < 4; ++slot) {
                joints.push_back(slot < 3 ? firstJoint + first + slot : 0);
                own[slot] = slot < 3 ? std::exp(-std::pow(static_cast<float>(first + slot) + 0.5F - along, 2.0F)) : 0;
            }
            append(weights, own / own.sum());
        }
        firstJoint += limb.joints;
    }
    return file.mesh({{"POSITION", file.accessor(points, 3, true)},
                      {"NORMAL", file.accessor(normals, 3)},
                      {"JOINTS_0", file.accessor(joints, 4)},
                      {"WEIGHTS_0", file.accessor(weights, 4)}},
                     triangles);
}

/// A joint of the walker that all the others copy.
struct WalkerJoint {
    int parent;
    Vec3 place;
    std::array<int, 3> keys; ///< Accessors of position, rotation and scale.
};

std::vector<WalkerJoint> addWalkerJoints(GlbFile& file) {
    std::vector<WalkerJoint> joints;
    for (const WalkerLimb& limb : limbsOfWalker()) {
        for (int link = 0; link < limb.joints; ++link) {
            const int parent = link == 0 ? limb.parent : static_cast<int>(joints.size()) - 1;
            const Vec3 place = limb.start + static_cast<float>(link) * limb.bone;
            std::array<Floats, 3> keys;
            for (int key = 0; key < 48; ++key) {
                const float wave = std::sin(2 * pi * static_cast<float>(key - 2 * link) / 24);
                append(keys[0],
                       parent < 0 ? Vec3(place + 0.02F * wave * Vec3::UnitY()) : Vec3(place - joints[parent].place));
                append(keys[1], Quat(Eigen::AngleAxisf(limb.swing * wave, Vec3::UnitX())).coeffs());
                append(keys[2], Vec3::Constant(1 + wave / 200));
            }
            joints.push_back(
                {parent, place, {file.accessor(keys[0], 3), file.accessor(keys[1], 4), file.accessor(keys[2], 3)}});
        }
    }
    return joints;
}

constexpr std::array keyedPaths{"translation", "rotation", "scale"};

} // namespace

std::string keyedCubes(int count) {
    GlbFile file;
    const Mesh cube = boxMesh(Vec3::Constant(2), 1);
    std::vector<Index> triangles;
    for (const Triangle& triangle : cube.triangles) {
        std::ranges::transform(triangle.corners, std::back_inserter(triangles),
                               [&](Index corner) { return cube.cornerPoints[corner]; });
    }
    Floats points;
    std::ranges::for_each(cube.points, [&](const Vec3& point) { append(points, point); });
    const int mesh = file.mesh({{"POSITION", file.accessor(points, 3, true)}}, triangles);
    const int times = file.accessor(evenTimes(25, 0, 4), 1, true);
    std::mt19937 engine(1);
    const auto random = [&] { return std::uniform_real_distribution<float>(-1, 1)(engine); };
    for (int index = 0; index < count; ++index) {
        const int node = file.addRoot({{"name", "Cube " + std::to_string(index + 1)}, {"mesh", mesh}});
        std::array<Floats, 3> keys; // Each key is a level slope, a value and a level slope.
        for (int key = 0; key < 25; ++key) {
            const float half = 0.75F * random();
            keys[0].insert(keys[0].end(), {0, 0, 0, 20 * random(), 20 * random(), 20 * random(), 0, 0, 0});
            keys[1].insert(keys[1].end(), {0, 0, 0, 0, 0, std::sin(half), 0, std::cos(half), 0, 0, 0, 0});
            keys[2].insert(keys[2].end(),
                           {0, 0, 0, 0.2F + random() / 10, 0.2F + random() / 10, 0.2F + random() / 10, 0, 0, 0});
        }
        for (std::size_t part = 0; part < 3; ++part) {
            file.animate(node, keyedPaths.at(part), times, file.accessor(keys.at(part), part == 1 ? 4 : 3),
                         "CUBICSPLINE");
        }
    }
    return file.finish();
}

std::string walkers(int count) {
    GlbFile file;
    const int mesh = addWalkerMesh(file);
    const std::vector<WalkerJoint> joints = addWalkerJoints(file);
    Floats matrices;
    for (const WalkerJoint& joint : joints) {
        append(matrices, Affine(Eigen::Translation3f(-joint.place)).matrix().reshaped());
    }
    const int binds = file.accessor(matrices, 16);
    for (int walker = 0; walker < count; ++walker) {
        const float pace = 1 + static_cast<float>(walker) / static_cast<float>(2 * count);
        const int times = file.accessor(evenTimes(48, pace, pace), 1, true);
        std::vector<int> nodes(joints.size());
        std::vector<Gltf> drafts(joints.size(), Gltf::object());
        for (std::size_t joint = joints.size(); joint-- > 0;) { // Children first, so that their parents can list them.
            const auto& [parent, place, keys] = joints[joint];
            const Vec3 offset = parent < 0 ? place : Vec3(place - joints[parent].place);
            drafts[joint]["name"] = "Joint " + std::to_string(joint + 1);
            drafts[joint]["translation"] = {offset.x(), offset.y(), offset.z()};
            nodes[joint] = file.add("nodes", drafts[joint]);
            if (parent >= 0) {
                drafts[parent]["children"].push_back(nodes[joint]);
            }
            for (std::size_t part = 0; part < 3; ++part) {
                file.animate(nodes[joint], keyedPaths.at(part), times, keys.at(part), "LINEAR");
            }
        }
        const int skin = file.add("skins", {{"inverseBindMatrices", binds}, {"joints", nodes}});
        file.addRoot(
            {{"name", "Walker " + std::to_string(walker + 1)},
             {"translation", {walker % 10, 0, walker / 10}},
             {"children", {nodes.front(), file.add("nodes", {{"name", "Body"}, {"mesh", mesh}, {"skin", skin}})}}});
    }
    return file.finish();
}

std::string hillside(int side) {
    GlbFile file;
    Floats points;
    Floats normals;
    Floats uvs;
    for (int row = 0; row <= side; ++row) {
        for (int column = 0; column <= side; ++column) {
            const float u = static_cast<float>(column) / static_cast<float>(side);
            const float v = static_cast<float>(row) / static_cast<float>(side);
            const float slope = 0.9F * std::cos(18 * (u + v));
            const float length = std::hypot(slope, 1.0F, slope);
            points.insert(points.end(), {10 * u - 5, 0.5F * std::sin(18 * (u + v)), 10 * v - 5});
            normals.insert(normals.end(), {-slope / length, 1 / length, -slope / length});
            uvs.insert(uvs.end(), {u, v});
        }
    }
    std::vector<Index> triangles;
    addGridTriangles(triangles, 0, side + 1, side + 1);
    file.addRoot({{"name", "Hillside"},
                  {"mesh", file.mesh({{"POSITION", file.accessor(points, 3, true)},
                                      {"NORMAL", file.accessor(normals, 3)},
                                      {"TEXCOORD_0", file.accessor(uvs, 2)}},
                                     triangles)}});
    return file.finish();
}

} // namespace inbetween
