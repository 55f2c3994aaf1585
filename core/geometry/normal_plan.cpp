#include "core/geometry/normal_plan.h"

#include "core/base/parallel.h"
#include "core/math/lanes.h"

#include <cmath>
#include <numeric>

namespace inbetween {
namespace {

constexpr std::size_t mostFacesInBlock = 6144;
constexpr Index noSlot = UINT32_MAX;

/// The order in which faces are dealt into blocks, with the ranks of those that use each normal.
struct FaceOrder {
    FaceOrder(const Mesh& mesh, std::vector<Index> listed) : faces(std::move(listed)) {
        std::vector<Index> normals;
        std::vector<Index> ranks;
        normals.reserve(mesh.cornerPoints.size());
        ranks.reserve(mesh.cornerPoints.size());
        for (Index rank = 0; rank < faces.size(); ++rank) {
            for (Index corner = mesh.faceStarts[faces[rank]]; corner < mesh.faceStarts[faces[rank] + 1]; ++corner) {
                normals.push_back(mesh.normals.indices[corner]);
                ranks.push_back(rank);
            }
        }
        users = groupsOf(normals, mesh.normals.values.size(), ranks);
    }

    std::vector<Index> faces;
    Groups users;
};

/// Breadth first from neighbour to neighbour. It reads no positions, so it is the same for every pose.
std::vector<Index> facesByAdjacency(const Mesh& mesh, const Groups& users) {
    std::vector<Index> faces;
    std::vector<bool> isListed(mesh.faceCount());
    const auto list = [&](Index face) {
        if (!isListed[face]) {
            isListed[face] = true;
            faces.push_back(face);
        }
    };
    for (Index seed = 0, next = 0; seed < isListed.size(); ++seed) {
        for (list(seed); next < faces.size(); ++next) {
            for (Index corner = mesh.faceStarts[faces[next]]; corner < mesh.faceStarts[faces[next] + 1]; ++corner) {
                std::ranges::for_each(users.of(mesh.normals.indices[corner]), list);
            }
        }
    }
    return faces;
}

/// For a range of ranks. `slots` holds `noSlot` for every normal, before and after.
NormalPlan::Block blockOf(const Mesh& mesh, const FaceOrder& order, Index begin, Index end, std::vector<Index>& slots) {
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
    for (Index rank = begin; rank < end; ++rank) {
        const Index face = order.faces[rank];
        faces.push_back(rank);
        for (Index corner = mesh.faceStarts[face]; corner < mesh.faceStarts[face + 1]; ++corner) {
            const Index normal = mesh.normals.indices[corner];
            if (const std::span<const Index> own = order.users.of(normal);
                own.front() == rank && slots[normal] == noSlot) {
                slotOf(corner);
                faces.insert(faces.end(), std::ranges::lower_bound(own, end), own.end());
            }
        }
    }
    // In the order of their points, so that reading those and writing the normals both run forward through memory.
    std::vector<std::pair<Index, Index>> owned;
    std::ranges::transform(block.points, normals, std::back_inserter(owned),
                           [](Index point, Index normal) { return std::pair(point, normal); });
    std::ranges::sort(owned);
    for (Index slot = 0; slot < owned.size(); ++slot) {
        std::tie(block.points[slot], normals[slot]) = owned[slot];
        slots[normals[slot]] = slot;
    }
    block.normals = normals;
    std::ranges::sort(faces);
    faces.erase(std::ranges::unique(faces).begin(), faces.end());
    for (const Index rank : faces) {
        const Index face = order.faces[rank];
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

/// There is one, or an even number of them, so that two cores finish together.
std::vector<NormalPlan::Block> blocksOf(const Mesh& mesh, const FaceOrder& order) {
    const std::size_t faces = order.faces.size();
    const std::size_t pairs = (faces + 2 * mostFacesInBlock - 1) / (2 * mostFacesInBlock);
    std::vector<NormalPlan::Block> blocks(faces > mostFacesInBlock ? 2 * pairs : pairs);
    std::vector<Index> slots(mesh.normals.values.size(), noSlot);
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        blocks[block] = blockOf(mesh, order, faces * block / blocks.size(), faces * (block + 1) / blocks.size(), slots);
    }
    return blocks;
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
[[gnu::always_inline]] inline void findBlockNormals(const NormalPlan::Block& block, const float* points,
                                                    NormalSum* slots, float* normals) {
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
    std::vector<Index> asStored(mesh.faceCount());
    std::iota(asStored.begin(), asStored.end(), 0);
    const FaceOrder order(mesh, std::move(asStored));
    const Groups& users = order.users;
    blocks_ = blocksOf(mesh, order);
    // Faces that are stored in no useful order make blocks that overlap, and so repeat each other's work.
    std::size_t slots = 0;
    std::ranges::for_each(blocks_, [&](const Block& block) { slots += block.points.size(); });
    if (2 * slots > 3 * count_) {
        blocks_ = blocksOf(mesh, {mesh, facesByAdjacency(mesh, users)});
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
        vectorised<findBlockNormals>(block, points.front().data(), slots.data(), normals.front().data());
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
