#include "core/geometry/normal_plan.h"

#include "core/base/parallel.h"
#include "core/math/lanes.h"

#include <cmath>

namespace inbetween {
namespace {

constexpr std::size_t mostFacesInBlock = 6144;
constexpr Index noSlot = UINT32_MAX;

/// `slots` holds `noSlot` for every normal, before and after.
NormalPlan::Block blockOf(const Mesh& mesh, const Groups& users, Index begin, Index end, std::vector<Index>& slots) {
    NormalPlan::Block block;
    std::vector<Index> normals;
    const auto slotOf = [&](Index corner) {
        const Index normal = mesh.normals.indices[corner];
        if (slots[normal] == noSlot) {
            slots[normal] = normals.size();
            normals.push_back(normal);
            block.points.push_back(mesh.cornerPoints[corner]);
        }
        return slots[normal];
    };
    // A normal belongs to the block of its first face.
    std::vector<Index> faces;
    for (Index face = begin; face < end; ++face) {
        faces.push_back(face);
        for (Index corner = mesh.faceStarts[face]; corner < mesh.faceStarts[face + 1]; ++corner) {
            const Index normal = mesh.normals.indices[corner];
            if (const std::span<const Index> own = users.of(normal); own.front() == face && slots[normal] == noSlot) {
                slotOf(corner);
                faces.insert(faces.end(), std::ranges::lower_bound(own, end), own.end());
            }
        }
    }
    block.normals = normals;
    std::ranges::sort(faces);
    faces.erase(std::ranges::unique(faces).begin(), faces.end());
    for (const Index face : faces) {
        const Index size = mesh.pointsOf(face).size();
        std::vector<Index>& list = *std::array{&block.triangles, &block.quads, &block.polygons}[std::min(size, 5U) - 3];
        if (size > 4) {
            list.push_back(size);
        }
        for (Index corner = mesh.faceStarts[face]; corner < mesh.faceStarts[face + 1]; ++corner) {
            list.push_back(slotOf(corner));
        }
    }
    std::ranges::for_each(normals, [&](Index normal) { slots[normal] = noSlot; });
    return block;
}

struct NormalSum {
    Four place;
    Four sum;
};

[[gnu::always_inline]] inline void addFaceNormals(const NormalPlan::Block& block, NormalSum* slots) {
    for (const Index *face = block.triangles.data(), *end = face + block.triangles.size(); face != end; face += 3) {
        NormalSum& a = slots[face[0]];
        NormalSum& b = slots[face[1]];
        NormalSum& c = slots[face[2]];
        const Four normal = crossOf(b.place - a.place, c.place - a.place);
        a.sum += normal;
        b.sum += normal;
        c.sum += normal;
    }
    for (const Index *face = block.quads.data(), *end = face + block.quads.size(); face != end; face += 4) {
        NormalSum& a = slots[face[0]];
        NormalSum& b = slots[face[1]];
        NormalSum& c = slots[face[2]];
        NormalSum& d = slots[face[3]];
        const Four normal = crossOf(c.place - a.place, d.place - b.place);
        a.sum += normal;
        b.sum += normal;
        c.sum += normal;
        d.sum += normal;
    }
    for (const Index *face = block.polygons.data(), *end = face + block.polygons.size(); face != end;
         face += *face + 1) {
        const Four origin = slots[face[1]].place;
        Four normal{};
        for (Index corner = 2; corner < *face; ++corner) {
            normal += crossOf(slots[face[corner]].place - origin, slots[face[corner + 1]].place - origin);
        }
        for (Index corner = 1; corner <= *face; ++corner) {
            slots[face[corner]].sum += normal;
        }
    }
}

/// The reciprocal lengths of four consecutive normal sums.
[[gnu::always_inline]] inline Four inverseLengths(const NormalSum* slots) {
    const auto pairs = [](Four a, Four b) __attribute__((always_inline)) {
        return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
    };
    const Four squares = pairs(pairs(slots[0].sum * slots[0].sum, slots[1].sum * slots[1].sum),
                               pairs(slots[2].sum * slots[2].sum, slots[3].sum * slots[3].sum));
    return 1 / Four{__builtin_sqrtf(squares[0]), __builtin_sqrtf(squares[1]), __builtin_sqrtf(squares[2]),
                    __builtin_sqrtf(squares[3])};
}

/// Points and normals are three floats each. `slots` has room for the block's, and three more.
INBETWEEN_WIDE void findBlockNormals(const NormalPlan::Block& block, const float* points, NormalSum* slots,
                                     float* normals) {
    const Index* pointOfSlot = block.points.data();
    for (std::size_t slot = 0, count = block.points.size(); slot < count; ++slot) {
        slots[slot] = {loadThree(points + std::size_t{3} * pointOfSlot[slot]), Four{}};
    }
    addFaceNormals(block, slots);
    const Index* normalOfSlot = block.normals.data();
    for (std::size_t first = 0, count = block.normals.size(); first < count; first += 4) {
        const Four scales = inverseLengths(slots + first);
#pragma GCC unroll 4
        for (std::size_t lane = 0; lane < 4; ++lane) {
            if (first + lane < count) {
                storeThree(scales[lane] < HUGE_VALF ? slots[first + lane].sum * scales[lane] : Four{0, 1, 0, 0},
                           normals + std::size_t{3} * normalOfSlot[first + lane]);
            }
        }
    }
}

/// Unit axes, with a normal as the third and the second toward an edge. The first two are zero if it has no length.
[[gnu::flatten]] inline Mat3 axesAlong(const Vec3& normal, const Vec3& edge) {
    Mat3 axes;
    axes.col(0) = edge.cross(normal).normalized();
    axes.col(1) = normal.cross(axes.col(0));
    axes.col(2) = normal;
    return axes;
}

} // namespace

NormalPlan::NormalPlan(const Mesh& mesh) : count_(mesh.normals.values.size()) {
    const Groups users = groupsOf(mesh.normals.indices, count_, facesOfCorners(mesh));
    std::vector<Index> slots(count_, noSlot);
    const std::size_t faces = mesh.faceCount();
    blocks_.resize((faces + mostFacesInBlock - 1) / mostFacesInBlock);
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        blocks_[block] =
            blockOf(mesh, users, faces * block / blocks_.size(), faces * (block + 1) / blocks_.size(), slots);
    }
    for (Index normal = 0; normal < count_; ++normal) {
        if (users.of(normal).empty()) {
            unused_.push_back(normal);
        }
    }
    if (mesh.hasAuthoredNormals) {
        keepLeans(mesh);
    }
}

void NormalPlan::keepLeans(const Mesh& mesh) {
    const float negligible = std::cos(radians(0.5F));
    const std::vector<Vec3> means = normalsFor(mesh.points);
    std::vector<bool> isSettled(count_);
    for (std::size_t face = 0; face < mesh.faceCount(); ++face) {
        const std::span<const Index> points = mesh.pointsOf(face);
        for (std::size_t side = 0; side < points.size(); ++side) {
            const Index normal = mesh.normals.indices[mesh.faceStarts[face] + side];
            const Vec3& authored = mesh.normals.values[normal];
            if (isSettled[normal] || authored.dot(means[normal]) > negligible) {
                continue;
            }
            const std::array edge{points[side], points[(side + 1) % points.size()]};
            if (const Mat3 axes = axesAlong(means[normal], mesh.points[edge[1]] - mesh.points[edge[0]]);
                !axes.col(0).isZero()) {
                leans_.push_back({normal, edge, axes.transpose() * authored});
                isSettled[normal] = true;
            }
        }
    }
}

std::vector<Vec3> NormalPlan::normalsFor(std::span<const Vec3> points) const {
    std::vector<Vec3> normals(count_);
    std::ranges::for_each(unused_, [&](Index normal) { normals[normal] = Vec3::UnitY(); });
    parallelFor(blocks_.size(), 1, [&](std::size_t index) {
        thread_local std::vector<NormalSum> slots;
        const Block& block = blocks_[index];
        slots.resize(std::max(slots.size(), block.points.size() + 3));
        findBlockNormals(block, points.front().data(), slots.data(), normals.front().data());
    });
    parallelRanges(leans_.size(), 8192, [&](std::size_t begin, std::size_t end) {
        for (const auto& [normal, edge, direction] : std::span(leans_).subspan(begin, end - begin)) {
            if (const Mat3 axes = axesAlong(normals[normal], points[edge[1]] - points[edge[0]]);
                !axes.col(0).isZero()) {
                normals[normal] = axes * direction;
            }
        }
    });
    return normals;
}

} // namespace inbetween
