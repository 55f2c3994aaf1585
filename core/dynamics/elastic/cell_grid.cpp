#include "core/dynamics/elastic/cell_grid.h"

#include "core/geometry/measures.h"

namespace inbetween {

std::vector<Vec3> placesOver(const Mesh& mesh, const CellGrid& grid) {
    std::vector<Vec3> places(mesh.points.size());
    std::ranges::transform(mesh.points, places.begin(), [&](const Vec3& point) { return grid.inGrid(point); });
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = pointsOfTriangle(mesh, triangle);
        const Vec3 origin = places[a];
        const Vec3 first = places[b] - origin;
        const Vec3 second = places[c] - origin;
        const int steps = 1 + static_cast<int>(2.5F * std::max({first.norm(), second.norm(), (first - second).norm()}));
        for (int along = 0; steps > 1 && along <= steps; ++along) {
            for (int across = 0; along + across <= steps; ++across) {
                places.emplace_back(origin + (along * first + across * second) / steps);
            }
        }
    }
    return places;
}

} // namespace inbetween
