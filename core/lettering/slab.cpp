#include "core/lettering/slab.h"

#include "core/geometry/triangulate.h"
#include "core/procedural/assembly.h"

#include <clipper.hpp>

#include <numeric>

namespace inbetween {
namespace {

constexpr float stepsInUnit = 1 << 14;

/// A piece of a letter: an outline that runs anticlockwise, and then its holes, which run the other way.
struct Island {
    std::vector<Vec2> points;
    std::vector<std::vector<Index>> rings;

    void add(const ClipperLib::Path& path) {
        std::vector<Index>& ring = rings.emplace_back(path.size());
        std::iota(ring.begin(), ring.end(), points.size());
        for (const ClipperLib::IntPoint& point : path) {
            points.emplace_back(static_cast<float>(point.X) / stepsInUnit, static_cast<float>(point.Y) / stepsInUnit);
        }
    }
};

std::vector<Island> islandsOfRings(std::span<const Vec4> rings) {
    ClipperLib::Paths paths;
    for (const Vec4& point : rings) {
        (paths.empty() || point.z() > 0 ? paths.emplace_back() : paths.back())
            .emplace_back(std::llround(point.x() * stepsInUnit), std::llround(point.y() * stepsInUnit));
    }
    ClipperLib::CleanPolygons(paths);
    ClipperLib::Clipper uniter;
    uniter.AddPaths(paths, ClipperLib::ptSubject, true);
    ClipperLib::PolyTree tree;
    uniter.Execute(ClipperLib::ctUnion, tree, ClipperLib::pftNonZero);
    std::vector<Island> islands;
    for (const ClipperLib::PolyNode* node = tree.GetFirst(); node; node = node->GetNext()) {
        if (!node->IsHole()) {
            islands.emplace_back().add(node->Contour);
            std::ranges::for_each(node->Childs,
                                  [&](const ClipperLib::PolyNode* hole) { islands.back().add(hole->Contour); });
        }
    }
    return islands;
}

double turnOf(const Vec2& from, const Vec2& corner, const Vec2& to) {
    const Eigen::Vector2d one = (corner - from).cast<double>();
    const Eigen::Vector2d other = (to - from).cast<double>();
    return one.x() * other.y() - one.y() * other.x();
}

/// Whether a line from a corner of a ring to a point sets off into the solid, and meets no edge.
bool seesPoint(const Island& island, std::span<const Index> ring, std::size_t corner, const Vec2& to) {
    const auto pointOf = [&](std::span<const Index> own, std::size_t place) -> const Vec2& {
        return island.points[own[place % own.size()]];
    };
    const Vec2& from = pointOf(ring, corner);
    const Vec2& before = pointOf(ring, corner + ring.size() - 1);
    const Vec2& after = pointOf(ring, corner + 1);
    const bool leftOfLast = turnOf(before, from, to) > 0;
    const bool leftOfNext = turnOf(from, after, to) > 0;
    const auto crosses = [&](std::span<const Index> own) {
        for (std::size_t place = 0; place < own.size(); ++place) {
            const Vec2& start = pointOf(own, place);
            const Vec2& end = pointOf(own, place + 1);
            if (turnOf(from, to, start) * turnOf(from, to, end) <= 0 &&
                turnOf(start, end, from) * turnOf(start, end, to) < 0) {
                return true;
            }
        }
        return false;
    };
    return (turnOf(before, from, after) > 0 ? leftOfLast && leftOfNext : leftOfLast || leftOfNext) && !crosses(ring) &&
           std::ranges::none_of(island.rings, crosses);
}

/// Joins each hole to the outline by a cut, from the rightmost, so that one polygon is left to clip ears from (Eberly
/// 2002).
std::vector<Triangle> capOf(const Island& island) {
    const auto across = [&](Index point) { return island.points[point].x(); };
    std::vector<std::vector<Index>> holes(island.rings.begin() + 1, island.rings.end());
    std::ranges::for_each(holes,
                          [&](auto& hole) { std::ranges::rotate(hole, std::ranges::max_element(hole, {}, across)); });
    std::ranges::sort(holes, std::greater(), [&](const auto& hole) { return across(hole.front()); });
    std::vector<Index> outline = island.rings.front();
    for (std::vector<Index>& hole : holes) {
        const Vec2& tip = island.points[hole.front()];
        std::vector<std::size_t> corners(outline.size());
        std::iota(corners.begin(), corners.end(), 0);
        std::ranges::sort(corners, {}, [&](std::size_t corner) {
            return std::pair(across(outline[corner]) <= tip.x(), (island.points[outline[corner]] - tip).squaredNorm());
        });
        const auto seeing =
            std::ranges::find_if(corners, [&](std::size_t corner) { return seesPoint(island, outline, corner, tip); });
        const std::size_t corner = seeing == corners.end() ? corners.front() : *seeing;
        hole.insert(hole.end(), {hole.front(), outline[corner]});
        outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(corner) + 1, hole.begin(), hole.end());
    }
    Assembly flat;
    std::ranges::for_each(island.points, [&](const Vec2& point) { flat.addPoint({point.x(), point.y(), 0}); });
    flat.addFace(outline);
    const Mesh polygon = flat.rough();
    std::vector<Triangle> triangles = triangulate(polygon);
    for (Triangle& triangle : triangles) {
        std::ranges::for_each(triangle.corners, [&](Index& corner) { corner = polygon.cornerPoints[corner]; });
    }
    return triangles;
}

/// For each point, the move that takes both its edges outward by one. A sharp spike's is cut short.
std::vector<Vec2> mitresOf(const Island& island) {
    std::vector<Vec2> mitres(island.points.size());
    for (const std::vector<Index>& ring : island.rings) {
        const auto normalOf = [&](std::size_t place) {
            const Vec2 along =
                (island.points[ring[(place + 1) % ring.size()]] - island.points[ring[place % ring.size()]])
                    .normalized();
            return Vec2(along.y(), -along.x());
        };
        for (std::size_t place = 0; place < ring.size(); ++place) {
            const Vec2 last = normalOf(place + ring.size() - 1);
            mitres[ring[place]] = (last + normalOf(place)) / std::max(1 + last.dot(normalOf(place)), 0.25F);
        }
    }
    return mitres;
}

/// How far out and how far back each ring of the wall lies, from the front to the back.
std::vector<Vec2> wallProfile(const SlabShape& shape) {
    const float bevel = std::min(shape.bevel, 0.499F * shape.depth);
    const int steps = bevel > 0 ? shape.bevelSteps : 0;
    std::vector<Vec2> profile{Vec2::Zero()};
    for (int step = 1; step <= steps; ++step) {
        const float angle = pi / 2 * static_cast<float>(step) / static_cast<float>(steps);
        profile.emplace_back(bevel * std::sin(angle), bevel * (1 - std::cos(angle)));
    }
    for (int step = steps; step >= 0 && shape.depth > 0; --step) {
        const Vec2 front = profile[step];
        profile.emplace_back(front.x(), shape.depth - front.y());
    }
    return profile;
}

} // namespace

Mesh slabOf(std::span<const Vec4> rings, const SlabShape& shape) {
    const std::vector<Vec2> profile = wallProfile(shape);
    refuseFaces(static_cast<double>(rings.size() * (profile.size() + 1)));
    Assembly assembly;
    Index first = 0;
    for (const Island& island : islandsOfRings(rings)) {
        const std::vector<Vec2> mitres = mitresOf(island);
        const auto count = static_cast<Index>(island.points.size());
        for (const Vec2& level : profile) {
            for (Index point = 0; point < count; ++point) {
                const Vec2 place = shape.size * island.points[point] + level.x() * mitres[point];
                assembly.addPoint({place.x(), place.y(), -level.y()});
            }
        }
        const auto addFace = [&](std::initializer_list<Index> own) {
            std::vector<Index> corners;
            std::vector<Vec2> uvs;
            for (const Index corner : own) {
                corners.push_back(first + corner);
                uvs.push_back(island.points[corner % count]);
            }
            assembly.addFace(corners, uvs);
        };
        const Index back = count * static_cast<Index>(profile.size() - 1);
        for (const Triangle& triangle : capOf(island)) {
            const auto [a, b, c] = triangle.corners;
            addFace({a, b, c});
            if (back > 0) {
                addFace({back + c, back + b, back + a});
            }
        }
        for (const std::vector<Index>& ring : island.rings) {
            for (Index level = 0; level < back; level += count) {
                for (std::size_t place = 0; place < ring.size(); ++place) {
                    const Index next = ring[(place + 1) % ring.size()];
                    addFace({level + next, level + ring[place], level + count + ring[place], level + count + next});
                }
            }
        }
        first += back + count;
    }
    return assembly.take(radians(14));
}

} // namespace inbetween
