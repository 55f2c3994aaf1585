#include "core/io/import/mesh_draft.h"

#include "core/base/error.h"
#include "core/geometry/normals.h"
#include "core/io/import/polygon_mesh.h"

#include <numeric>
#include <unordered_map>

namespace inbetween {
namespace {

/// Numbers things in the order that their descriptions are first seen.
class Numbering {
public:
    template <class Numbers>
    void describe(const Numbers& numbers) {
        // Adding zero turns -0 into 0.
        for (const float number : numbers) {
            describeBits(number + 0.0F);
        }
    }

    template <class T>
    void describeBits(T bits) {
        description_.append(reinterpret_cast<const char*>(&bits), sizeof bits);
    }

    /// The number of what has just been described, and whether it is new.
    std::pair<std::uint32_t, bool> finish() {
        const auto [entry, added] = numbers_.try_emplace(description_, numbers_.size());
        description_.clear();
        return {entry->second, added};
    }

private:
    std::string description_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
};

template <class T>
void appendList(std::vector<T>& all, std::vector<T>& own, std::size_t before, std::size_t count, const T& absent) {
    if (!own.empty() && own.size() != count) {
        throw Error("A mesh has lists of different lengths for its vertices.");
    }
    if (!own.empty() || !all.empty()) {
        all.resize(before, absent);
        std::ranges::move(own, std::back_inserter(all));
        all.resize(before + count, absent);
    }
}

MeshPart joined(std::vector<MeshPart>& parts, std::size_t shapeCount) {
    MeshPart all;
    all.shapes.resize(shapeCount);
    for (MeshPart& part : parts) {
        const std::size_t before = all.positions.size();
        const std::size_t count = part.positions.size();
        for (const std::uint32_t vertex : part.cornerVertices) {
            if (vertex >= count) {
                throw Error("A face uses a vertex that does not exist.");
            }
            all.cornerVertices.push_back(before + vertex);
        }
        std::ranges::copy(part.faceSizes, std::back_inserter(all.faceSizes));
        appendList<Vec3>(all.positions, part.positions, before, count, Vec3::Zero());
        appendList<Vec3>(all.normals, part.normals, before, count, Vec3::Zero());
        appendList<Vec2>(all.uvs, part.uvs, before, count, Vec2::Zero());
        appendList<Vec2>(all.secondUvs, part.secondUvs, before, count, Vec2::Zero());
        appendList<Vec4>(all.colours, part.colours, before, count, Vec4::Ones());
        appendList(all.influences, part.influences, before, count, {});
        part.shapes.resize(shapeCount);
        for (std::size_t shape = 0; shape < shapeCount; ++shape) {
            appendList<Vec3>(all.shapes[shape], part.shapes[shape], before, count, Vec3::Zero());
            all.shapes[shape].resize(before + count, Vec3::Zero());
        }
    }
    return all;
}

void normalise(std::vector<Influence>& influences) {
    std::erase_if(influences, [](const Influence& influence) { return !(influence.weight > 0); });
    std::ranges::sort(influences, {}, &Influence::joint);
    const float total =
        std::transform_reduce(influences.begin(), influences.end(), 0.0F, std::plus(), std::mem_fn(&Influence::weight));
    for (Influence& influence : influences) {
        influence.weight /= total;
    }
}

/// Gives each vertex's point, and fills `firsts` with each point's first vertex.
std::vector<std::uint32_t> weldVertices(const MeshPart& all, std::vector<std::uint32_t>& firsts) {
    Numbering numbering;
    std::vector<std::uint32_t> points;
    for (std::uint32_t vertex = 0; vertex < all.positions.size(); ++vertex) {
        numbering.describe(all.positions[vertex]);
        if (!all.colours.empty()) {
            numbering.describe(all.colours[vertex]);
        }
        for (const std::vector<Vec3>& offsets : all.shapes) {
            numbering.describe(offsets[vertex]);
        }
        for (const Influence& influence :
             all.influences.empty() ? std::span<const Influence>() : all.influences[vertex]) {
            numbering.describeBits(influence);
        }
        const auto [point, isNew] = numbering.finish();
        points.push_back(point);
        if (isNew) {
            firsts.push_back(vertex);
        }
    }
    return points;
}

template <class T>
Buffer<T> gathered(const std::vector<T>& values, const std::vector<std::uint32_t>& places) {
    std::vector<T> picked;
    if (!values.empty()) {
        std::ranges::transform(places, std::back_inserter(picked), [&](std::uint32_t place) { return values[place]; });
    }
    return Buffer(std::move(picked));
}

template <class T>
CornerValues<T> perCorner(const std::vector<T>& values, const MeshPart& all,
                          const Buffer<std::uint32_t>& cornerPoints) {
    Numbering numbering;
    std::vector<T> distinct;
    std::vector<std::uint32_t> indices;
    std::vector<std::optional<std::uint32_t>> ofVertices(values.size());
    for (std::size_t corner = 0; !values.empty() && corner < cornerPoints.size(); ++corner) {
        std::optional<std::uint32_t>& known = ofVertices[all.cornerVertices[corner]];
        if (!known) {
            const T& given = values[all.cornerVertices[corner]];
            const T value = given.allFinite() ? given : T::Zero();
            numbering.describeBits(cornerPoints[corner]);
            numbering.describe(value);
            const auto [index, isNew] = numbering.finish();
            known = index;
            if (isNew) {
                distinct.push_back(value);
            }
        }
        indices.push_back(*known);
    }
    return {Buffer(std::move(distinct)), Buffer(std::move(indices))};
}

SkinWeights skinOf(const MeshPart& all, const std::vector<std::uint32_t>& firsts) {
    if (all.influences.empty()) {
        return {};
    }
    std::vector<std::uint32_t> starts{0};
    std::vector<Influence> influences;
    for (const std::uint32_t vertex : firsts) {
        std::ranges::copy(all.influences[vertex], std::back_inserter(influences));
        starts.push_back(influences.size());
    }
    return {Buffer(std::move(starts)), Buffer(std::move(influences))};
}

} // namespace

Mesh weld(std::vector<MeshPart> parts, const std::vector<std::string>& shapeNames, float creaseAngle) {
    std::vector<std::uint16_t> faceMaterials;
    for (std::size_t slot = 0; parts.size() > 1 && slot < parts.size(); ++slot) {
        faceMaterials.insert(faceMaterials.end(), parts[slot].faceSizes.size(), static_cast<std::uint16_t>(slot));
    }
    MeshPart all = joined(parts, shapeNames.size());
    std::ranges::for_each(all.influences, normalise);
    std::vector<std::uint32_t> firsts;
    const std::vector<std::uint32_t> points = weldVertices(all, firsts);

    Mesh mesh;
    mesh.points = gathered(all.positions, firsts);
    setPointColours(mesh, gathered(all.colours, firsts));
    mesh.skin = skinOf(all, firsts);
    for (std::size_t shape = 0; shape < shapeNames.size(); ++shape) {
        mesh.shapes.push_back({shapeNames[shape], gathered(all.shapes[shape], firsts)});
    }
    if (all.faceSizes.empty()) {
        return finished(std::move(mesh));
    }
    std::vector<std::uint32_t> starts{0};
    std::inclusive_scan(all.faceSizes.begin(), all.faceSizes.end(), std::back_inserter(starts));
    mesh.faceStarts = Buffer(std::move(starts));
    mesh.cornerPoints = gathered(points, all.cornerVertices);
    mesh.faceMaterials = Buffer(std::move(faceMaterials));
    mesh.uvs = perCorner(all.uvs, all, mesh.cornerPoints);
    mesh.secondUvs = perCorner(all.secondUvs, all, mesh.cornerPoints);
    std::ranges::for_each(all.normals, [](Vec3& normal) { normal.normalize(); });
    const auto hasNormal = [&](std::uint32_t vertex) { return all.normals[vertex].squaredNorm() > 0.5F; };
    mesh.hasAuthoredNormals = !all.normals.empty() && std::ranges::all_of(all.cornerVertices, hasNormal);
    mesh.normals =
        mesh.hasAuthoredNormals ? perCorner(all.normals, all, mesh.cornerPoints) : creasedNormals(mesh, creaseAngle);
    return finished(std::move(mesh));
}

} // namespace inbetween
