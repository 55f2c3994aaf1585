#include "core/procedural/solids/stitching.h"

#include "core/geometry/box_tree.h"
#include "core/geometry/half_edges.h"

#include <algorithm>
#include <numeric>

namespace inbetween {
namespace {

/// About fifty rounding errors at the largest coordinate. Distinct grid points are at least 1 apart.
constexpr double stitchGap = 3e-9;

GridPolygons weldedQuilt(std::span<const std::vector<Vec3d>> polygons) {
    struct Entry {
        double height;
        const Vec3d* place;
        Index* number;
    };
    GridPolygons quilt;
    quilt.faces.resize(polygons.size());
    std::vector<Entry> entries;
    const Vec3d slant(0.5377, 0.2917, 0.1706); // An irregular direction, so that few points project alike.
    for (std::size_t face = 0; face < polygons.size(); ++face) {
        quilt.faces[face].resize(polygons[face].size());
        for (Index* number = quilt.faces[face].data(); const Vec3d& place : polygons[face]) {
            entries.push_back({slant.dot(place), &place, number++});
        }
    }
    std::ranges::stable_sort(entries, {}, &Entry::height);
    for (auto entry = entries.begin(), first = entry; entry != entries.end(); ++entry) {
        first =
            std::find_if(first, entry, [&](const Entry& other) { return other.height > entry->height - stitchGap; });
        const auto twin = std::find_if(
            first, entry, [&](const Entry& other) { return (*other.place - *entry->place).norm() < stitchGap; });
        *entry->number = twin == entry ? quilt.points.size() : *twin->number;
        if (twin == entry) {
            quilt.points.push_back(*entry->place);
        }
    }
    return quilt;
}

std::vector<Edge> looseEdgesOf(const GridPolygons& quilt) {
    std::array<std::vector<Edge>, 2> ways;
    for (const std::vector<Index>& face : quilt.faces) {
        for (Index from = face.back(); const Index to : face) {
            ways[from < to ? 0 : 1].emplace_back(from, to);
            from = to;
        }
    }
    std::ranges::for_each(ways, std::ranges::sort);
    std::vector<Edge> loose;
    std::ranges::set_symmetric_difference(ways[0], ways[1], std::back_inserter(loose));
    return loose;
}

} // namespace

GridPolygons stitched(std::span<const std::vector<Vec3d>> polygons) {
    GridPolygons quilt = weldedQuilt(polygons);
    const std::vector<Edge> loose = looseEdgesOf(quilt);
    std::vector<Index> ends;
    std::ranges::for_each(loose, [&](Edge edge) { ends.insert(ends.end(), {edge.low, edge.high}); });
    ends = sortedSet(std::move(ends));
    std::vector<Box> boxes(ends.size());
    const auto boxOf = [&](Index point) { return Box(quilt.points[point].cast<float>()); };
    std::ranges::transform(ends, boxes.begin(), boxOf);
    const BoxTree tree(boxes);
    for (std::vector<Index>& face : quilt.faces) {
        std::vector<Index> corners;
        for (std::size_t corner = 0; corner < face.size(); ++corner) {
            const Edge edge(face[corner], face[(corner + 1) % face.size()]);
            corners.push_back(face[corner]);
            if (!std::ranges::binary_search(loose, edge)) {
                continue;
            }
            const Vec3d& origin = quilt.points[edge.low];
            const Vec3d side = quilt.points[edge.high] - origin;
            const auto shareOf = [&](Index point) {
                return (quilt.points[point] - origin).dot(side) / side.squaredNorm();
            };
            const auto first = std::ssize(corners);
            const Box box = boxOf(edge.low).merged(boxOf(edge.high));
            tree.forEachMeeting({box.min().array() - 1, box.max().array() + 1}, [&](Index end) {
                const Index point = ends[end];
                if (const double share = shareOf(point);
                    !edge.has(point) && share > 0 && share < 1 &&
                    (origin + share * side - quilt.points[point]).norm() < stitchGap) {
                    corners.push_back(point);
                }
            });
            std::ranges::sort(corners.begin() + first, corners.end(), {},
                              [&](Index point) { return face[corner] == edge.low ? shareOf(point) : -shareOf(point); });
        }
        face = std::move(corners);
    }
    return quilt;
}

} // namespace inbetween
