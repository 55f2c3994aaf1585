#include "core/geometry/mesh.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/geometry/normal_plan.h"
#include "core/geometry/normals.h"
#include "core/geometry/triangulate.h"
#include "core/math/lanes.h"

#include <mutex>
#include <numeric>

namespace inbetween {
namespace {

void requireOfMesh(bool holds, const char* problem) {
    if (!holds) {
        throw Error("The mesh is damaged. %1", translate(problem));
    }
}

bool allBelow(const Buffer<std::uint32_t>& indices, std::size_t limit) {
    return std::ranges::all_of(indices, [limit](std::uint32_t index) { return index < limit; });
}

template <class T>
bool allFinite(const Buffer<T>& values) {
    return std::ranges::all_of(values, [](const T& value) { return value.allFinite(); });
}

/// Whether `starts` cuts `total` items into consecutive runs of at least `shortest`.
bool isPartition(const Buffer<std::uint32_t>& starts, std::size_t total, std::uint64_t shortest) {
    if (starts.empty()) {
        return total == 0;
    }
    const auto tooShort = [shortest](std::uint32_t start, std::uint32_t next) { return next < start + shortest; };
    return starts[0] == 0 && starts.span().back() == total &&
           std::ranges::adjacent_find(starts, tooShort) == starts.end();
}

template <class T>
bool fitsCorners(const CornerValues<T>& attribute, std::size_t corners) {
    return attribute.indices.size() == (attribute.empty() ? 0 : corners) &&
           allBelow(attribute.indices, attribute.values.size()) && allFinite(attribute.values);
}

void validate(const Shape& shape, std::size_t points) {
    const auto fits = [points](const Buffer<Vec3>& offsets) { return offsets.size() == points && allFinite(offsets); };
    requireOfMesh(fits(shape.offsets) && std::ranges::all_of(shape.inBetweens, fits, &InBetween::offsets),
                  translatable("A shape does not match its points."));
    float last = -HUGE_VALF;
    for (const InBetween& own : shape.inBetweens) {
        requireOfMesh(std::isfinite(own.weight) && own.weight > std::exchange(last, own.weight) && own.weight != 0 &&
                          own.weight != 1,
                      translatable("A shape's in-betweens are out of order."));
    }
}

void validate(const Mesh& mesh) {
    const std::size_t points = mesh.points.size();
    const std::size_t corners = mesh.cornerPoints.size();
    requireOfMesh(allFinite(mesh.points), translatable("A point is not a finite number."));
    requireOfMesh(isPartition(mesh.faceStarts, corners, 3), translatable("A face has fewer than three corners."));
    requireOfMesh(allBelow(mesh.cornerPoints, points), translatable("A face uses a point that does not exist."));
    requireOfMesh(mesh.faceMaterials.empty() || mesh.faceMaterials.size() == mesh.faceCount(),
                  translatable("Its materials do not match its faces."));
    requireOfMesh(fitsCorners(mesh.normals, corners), translatable("Its normals do not match its faces."));
    requireOfMesh(fitsCorners(mesh.uvs, corners) && fitsCorners(mesh.secondUvs, corners),
                  translatable("Its UVs do not match its faces."));
    requireOfMesh(mesh.colours.empty() || mesh.colours.size() == points,
                  translatable("Its colours do not match its points."));
    requireOfMesh(isPartition(mesh.skin.starts, mesh.skin.influences.size(), 0) &&
                      (mesh.skin.empty() || mesh.skin.starts.size() == points + 1) &&
                      std::ranges::all_of(mesh.skin.influences, [](Influence i) { return std::isfinite(i.weight); }),
                  translatable("Its skin weights do not match its points."));
    const auto fitsPoints = [points](const Buffer<float>& values) {
        return values.size() == points && std::ranges::all_of(values, [](float own) { return std::isfinite(own); });
    };
    requireOfMesh(std::ranges::all_of(mesh.masks, fitsPoints), translatable("A mask does not match its points."));
    requireOfMesh(mesh.alphas.empty() || fitsPoints(mesh.alphas),
                  translatable("Its opacities do not match its points."));
    requireOfMesh(mesh.dualShares.empty() || fitsPoints(mesh.dualShares),
                  translatable("Its skin's blend does not match its points."));
    const auto isSound = [points](const Crease& crease) {
        return crease.edge.low < crease.edge.high && crease.edge.high < points && crease.sharpness >= 0;
    };
    requireOfMesh(std::ranges::all_of(mesh.creases, isSound) && std::ranges::is_sorted(mesh.creases, {}, &Crease::edge),
                  translatable("Its creases do not match its points."));
    std::ranges::for_each(mesh.shapes, [points](const Shape& shape) { validate(shape, points); });
}

/// Eight points fill three registers, and each lane always holds the same axis.
[[gnu::always_inline]] inline Box boxAround(std::span<const Vec3> points) {
    constexpr Lanes endless = Lanes{} + HUGE_VALF;
    std::array low{endless, endless, endless};
    std::array high{-endless, -endless, -endless};
    const std::size_t whole = points.size() / laneCount * laneCount;
    for (std::size_t first = 0; first < whole; first += laneCount) {
#pragma GCC unroll 3
        for (std::size_t third = 0; third < 3; ++third) {
            Lanes numbers;
            __builtin_memcpy(&numbers, points[first].data() + third * laneCount, sizeof numbers);
            low[third] = low[third] < numbers ? low[third] : numbers;
            high[third] = high[third] > numbers ? high[third] : numbers;
        }
    }
    std::array<Vec3, 2 * laneCount> extremes;
    __builtin_memcpy(static_cast<void*>(extremes.data()), low.data(), sizeof low);
    __builtin_memcpy(static_cast<void*>(extremes.data() + laneCount), high.data(), sizeof high);
    Box box;
    for (const std::span<const Vec3> rest :
         {std::span<const Vec3>(extremes).first(whole > 0 ? extremes.size() : 0), points.subspan(whole)}) {
        std::ranges::for_each(rest, [&](const Vec3& point) { box.extend(point); });
    }
    return box;
}

} // namespace

Mesh finished(Mesh mesh) {
    validate(mesh);
    mesh.triangles = Buffer(triangulate(mesh));
    if (mesh.normals.empty()) {
        mesh.normals = creasedNormals(mesh, 0);
    }
    mesh.normalPlan = {};
    return mesh;
}

Mesh withPoints(const Mesh& mesh, std::vector<Vec3> points, std::vector<Vec3> normals) {
    Mesh moved = mesh;
    moved.points = Buffer(std::move(points));
    moved.normals.values =
        Buffer(normals.empty() ? mesh.normalPlan.get([&] { return NormalPlan(mesh); }).normalsFor(moved.points)
                               : std::move(normals));
    return moved;
}

Groups normalsOfPoints(const Mesh& mesh) {
    std::vector<Index> owners(mesh.normals.values.size()); // The first point takes any that no face has.
    for (std::size_t corner = 0; corner < mesh.cornerPoints.size(); ++corner) {
        owners[mesh.normals.indices[corner]] = mesh.cornerPoints[corner];
    }
    return groupsOf(owners, mesh.points.size());
}

Groups groupsOf(std::span<const Index> named, std::size_t count, std::span<const Index> labels) {
    std::vector<Index> starts(count + 1);
    std::ranges::for_each(named, [&](Index group) { ++starts[group]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Index> members(named.size());
    for (Index place = named.size(); place-- > 0;) {
        members[--starts[named[place]]] = labels.empty() ? place : labels[place];
    }
    return {Buffer(std::move(starts)), Buffer(std::move(members))};
}

void SkinBuilder::add(Index joint, float weight) {
    const auto found =
        std::ranges::find(influences_.begin() + starts_.back(), influences_.end(), joint, &Influence::joint);
    (found == influences_.end() ? influences_.emplace_back(Influence{joint, 0}) : *found).weight += weight;
}

void SkinBuilder::endPoint() {
    const auto first = influences_.begin() + starts_.back();
    influences_.erase(std::remove_if(first, influences_.end(), [](Influence own) { return own.weight < 1e-4F; }),
                      influences_.end());
    const std::span<Influence> own = std::span(influences_).subspan(starts_.back());
    const float total =
        std::accumulate(own.begin(), own.end(), 0.0F, [](float sum, Influence one) { return sum + one.weight; });
    std::ranges::for_each(own, [total](Influence& one) { one.weight /= total; });
    starts_.push_back(influences_.size());
}

std::vector<Index> facesOfCorners(const Mesh& mesh) {
    std::vector<Index> faces;
    faces.reserve(mesh.cornerPoints.size());
    for (Index face = 0; face < mesh.faceCount(); ++face) {
        faces.resize(mesh.faceStarts[face + 1], face);
    }
    return faces;
}

float sharpnessOf(const Mesh& mesh, Edge edge) {
    const Crease* found = std::ranges::lower_bound(mesh.creases, edge, {}, &Crease::edge);
    return found != mesh.creases.end() && found->edge == edge ? found->sharpness : 0;
}

Buffer<Crease> creasesFrom(const std::map<Edge, float>& sharpnesses) {
    std::vector<Crease> creases;
    for (const auto& [edge, sharpness] : sharpnesses) {
        if (sharpness > 0 && edge.low != edge.high) {
            creases.push_back({edge, sharpness});
        }
    }
    return Buffer(std::move(creases));
}

Box boundsOf(std::span<const Vec3> points) {
    Box box;
    std::mutex merging;
    parallelRanges(points.size(), 65536, [&](std::size_t begin, std::size_t end) {
        const Box own = vectorised<boxAround>(points.subspan(begin, end - begin));
        const std::scoped_lock lock(merging);
        box.extend(own);
    });
    return box;
}

std::size_t bytesOf(const Mesh& mesh, const Mesh* earlier) {
    static const Mesh none;
    const Mesh& other = earlier ? *earlier : none;
    const auto own = [](const auto& buffer, const auto& before) { return buffer == before ? 0 : buffer.bytes(); };
    const auto fields = [&](auto... members) { return (own(mesh.*members, other.*members) + ...); };
    const auto corners = [&](auto... members) {
        return ((own((mesh.*members).values, (other.*members).values) +
                 own((mesh.*members).indices, (other.*members).indices)) +
                ...);
    };
    std::size_t bytes = fields(&Mesh::points, &Mesh::faceStarts, &Mesh::cornerPoints, &Mesh::faceMaterials,
                               &Mesh::colours, &Mesh::alphas, &Mesh::dualShares, &Mesh::creases, &Mesh::triangles) +
                        corners(&Mesh::normals, &Mesh::uvs, &Mesh::secondUvs) +
                        own(mesh.skin.starts, other.skin.starts) + own(mesh.skin.influences, other.skin.influences);
    for (const Shape& shape : mesh.shapes) {
        const bool isShared = std::ranges::count(other.shapes, shape.offsets, &Shape::offsets) > 0;
        bytes += isShared ? 0 : shape.offsets.bytes() * (1 + shape.inBetweens.size());
    }
    for (const Buffer<float>& mask : mesh.masks) {
        bytes += std::ranges::count(other.masks, mask) > 0 ? 0 : mask.bytes();
    }
    return bytes;
}

} // namespace inbetween
