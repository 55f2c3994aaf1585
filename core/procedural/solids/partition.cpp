#include "core/procedural/solids/partition.h"

#include <algorithm>
#include <optional>

namespace inbetween {
namespace {

/// Where a face of the cutter meets the plane of a facet.
struct Incision {
    const ExactPlane* plane;
    std::vector<ExactPoint> ends;

    bool reaches(const ExactPlane& other, int side) const {
        return std::ranges::any_of(ends, [&](const ExactPoint& end) { return end.sideOf(other) == side; });
    }
};

std::optional<Incision> incisionBy(const Facet& cutter, const Facet& facet) {
    std::array<int, 3> sides{};
    std::ranges::transform(cutter.corners, sides.begin(),
                           [&](const GridPoint& corner) { return ExactPoint(corner).sideOf(facet.plane); });
    const auto facetReaches = [&](int side) {
        return std::ranges::any_of(
            facet.corners, [&](const GridPoint& corner) { return ExactPoint(corner).sideOf(cutter.plane) == side; });
    };
    if (!facetReaches(1) || !facetReaches(-1)) {
        return std::nullopt;
    }
    Incision incision{&cutter.plane, {}};
    for (int corner = 0; corner < 3; ++corner) {
        if (sides[corner] == 0) {
            incision.ends.emplace_back(cutter.corners[corner]);
        } else if (sides[corner] == -sides[(corner + 1) % 3]) {
            incision.ends.emplace_back(facet.plane, cutter.plane, cutter.fence(corner));
        }
    }
    return incision.ends.size() == 2 ? std::optional(std::move(incision)) : std::nullopt;
}

/// Whether a point lies within a facet as seen along an axis. Of two facets that share an edge, just one holds a point
/// of that edge.
bool covers(const Facet& facet, const Vec3d& point, int axis) {
    const auto flat = [&](int corner) {
        return Eigen::Vector2d(static_cast<double>(facet.corners[corner][(axis + 1) % 3]) - point[(axis + 1) % 3],
                               static_cast<double>(facet.corners[corner][(axis + 2) % 3]) - point[(axis + 2) % 3]);
    };
    for (int corner = 0; corner < 3; ++corner) {
        const Eigen::Vector2d from = flat(corner);
        const Eigen::Vector2d to = flat((corner + 1) % 3);
        const double left = from.x() * to.y();
        const double right = from.y() * to.x();
        const bool turnsLeft = left == right ? std::pair(from.y(), to.x()) > std::pair(to.y(), from.x()) : left > right;
        if (turnsLeft != (facet.plane.normal[axis] > 0)) {
            return false;
        }
    }
    return true;
}

} // namespace

/// A convex polygon, and the incisions that may still cross it.
struct Cutter::Leaf {
    struct Corner {
        ExactPoint point;
        ExactPlane fence; ///< Of the edge that leaves it.
    };
    std::vector<Corner> corners;
    std::vector<const Incision*> incisions{};

    bool reaches(const ExactPlane& plane, int side) const {
        return std::ranges::any_of(corners, [&](const Corner& corner) { return corner.point.sideOf(plane) == side; });
    }
    bool isCrossedBy(const Incision& incision) const {
        return reaches(*incision.plane, 1) && reaches(*incision.plane, -1) &&
               std::ranges::all_of(corners, [&](const Corner& corner) { return incision.reaches(corner.fence, -1); });
    }

    /// The parts behind a plane and in front of it.
    std::array<Leaf, 2> split(const ExactPlane& own, const ExactPlane& plane) const {
        std::array<Leaf, 2> parts;
        const std::array<ExactPlane, 2> fences{plane, {-plane.normal, -plane.offset}};
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Corner& corner = corners[index];
            const int here = corner.point.sideOf(plane);
            const int next = corners[(index + 1) % corners.size()].point.sideOf(plane);
            const int ahead = next > 0 ? 1 : 0;
            if (here != 0) {
                parts[here > 0 ? 1 : 0].corners.push_back(corner);
            }
            if (here == 0 || here == -next) {
                const ExactPoint crossing = here == 0 ? corner.point : ExactPoint(own, corner.fence, plane);
                parts[ahead].corners.push_back({crossing, corner.fence});
                parts[1 - ahead].corners.push_back({crossing, fences[1 - ahead]});
            }
        }
        parts[0].incisions = parts[1].incisions = incisions;
        return parts;
    }
};

Box Facet::box() const {
    Box all;
    std::ranges::for_each(corners, [&](const GridPoint& corner) { all.extend(corner.cast<float>()); });
    return all;
}

Cutter::Cutter(std::span<const Facet> facets) : facets_(facets) {
    std::vector<Box> boxes(facets.size());
    std::ranges::transform(facets, boxes.begin(), &Facet::box);
    tree_ = BoxTree(boxes);
}

std::vector<ConvexFragment> Cutter::shardsOf(const Facet& facet) const {
    std::vector<Incision> incisions;
    tree_.forEachMeeting(facet.box(), [&](Index other) {
        if (std::optional<Incision> incision = incisionBy(facets_[other], facet)) {
            incisions.push_back(std::move(*incision));
        }
    });
    std::vector<Leaf> waiting(1);
    for (int corner = 0; corner < 3; ++corner) {
        waiting[0].corners.push_back({ExactPoint(facet.corners[corner]), facet.fence(corner)});
    }
    std::ranges::transform(incisions, std::back_inserter(waiting[0].incisions),
                           [](const Incision& own) { return &own; });
    std::vector<ConvexFragment> shards;
    while (!waiting.empty()) {
        Leaf leaf = std::move(waiting.back());
        waiting.pop_back();
        std::erase_if(leaf.incisions, [&](const Incision* incision) { return !leaf.isCrossedBy(*incision); });
        if (leaf.incisions.empty()) {
            shards.push_back(judged(leaf, facet.plane));
        } else {
            std::ranges::move(leaf.split(facet.plane, *leaf.incisions[leaf.incisions.size() / 2]->plane),
                              std::back_inserter(waiting));
        }
    }
    return shards;
}

// Finds a leaf's winding number: along a ray from its centre, the faces left less the faces entered.
ConvexFragment Cutter::judged(const Leaf& leaf, const ExactPlane& plane) const {
    ConvexFragment shard;
    Eigen::Vector4d sum = Eigen::Vector4d::Zero();
    for (const Leaf::Corner& corner : leaf.corners) {
        const Vec3d& place = shard.corners.emplace_back(corner.point.place());
        sum += std::sqrt(static_cast<double>(shard.corners.size() + 4)) * place.homogeneous();
    }
    const Vec3d middle = sum.hnormalized();
    const int axis = plane.axis();
    const int way = plane.normal[axis] > 0 ? 1 : -1;
    Box ray(middle.cast<float>().array() - 1, middle.cast<float>().array() + 1);
    (way > 0 ? ray.max() : ray.min())[axis] = static_cast<float>(2 * gridReach * way);
    tree_.forEachMeeting(ray, [&](Index index) {
        const ExactPlane& other = facets_[index].plane;
        if (other.normal[axis] == 0 || !covers(facets_[index], middle, axis)) {
            return;
        }
        const int leaves = other.normal[axis] > 0 ? way : -way;
        const bool inFront = leaf.reaches(other, 1);
        const bool behind = leaf.reaches(other, -1);
        const bool isBehind = inFront && behind
                                  ? other.normal.cast<double>().dot(middle) + static_cast<double>(other.offset) < 0
                                  : behind;
        if (!inFront && !behind) {
            shard.back += leaves;
            shard.isShared = true;
        } else if (isBehind == (leaves > 0)) {
            shard.front += leaves;
            shard.back += leaves;
        }
    });
    return shard;
}

} // namespace inbetween
