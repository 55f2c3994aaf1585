#include "core/procedural/fractals.h"

#include "core/base/parallel.h"
#include "core/geometry/normals.h"
#include "core/math/hashed_random.h"
#include "core/procedural/assembly.h"

#include <numeric>

namespace inbetween {
namespace {

void addSimplices(Assembly& made, std::span<const Vec3> corners, float depth) {
    if (depth > 0) {
        const float size = 1 - std::min(depth, 1.0F) / 2;
        for (const Vec3& corner : corners) {
            std::array<Vec3, 4> smaller;
            std::ranges::transform(corners, smaller.begin(),
                                   [&](const Vec3& other) -> Vec3 { return corner + size * (other - corner); });
            addSimplices(made, std::span(smaller).first(corners.size()), depth - 1);
        }
        return;
    }
    std::array<Index, 4> at{};
    std::ranges::transform(corners, at.begin(), [&](const Vec3& corner) { return made.addPoint(corner); });
    made.addFace({at[0], at[1], at[2]});
    for (int side = 0; side < 3 && corners.size() == 4; ++side) {
        made.addFace({at[(side + 1) % 3], at[side], at[3]});
    }
}

} // namespace

Raster<float> displacedHeights(int depth, float roughness, int seed) {
    const int cells = 1 << depth;
    Raster<float> heights(cells + 1, cells + 1, 0);
    float reach = 1;
    // Nodes are named by their places on the finest grid that there could be.
    const auto jolt = [&](int x, int y) {
        return reach * (2 * HashedRandom(seed, (x << (15 - depth)) << 16 | y << (15 - depth)).share() - 1);
    };
    for (int half = cells / 2; half > 0; half /= 2, reach *= roughness) {
        for (int y = half; y < cells; y += 2 * half) {
            for (int x = half; x < cells; x += 2 * half) {
                heights.at(x, y) = (heights.at(x - half, y - half) + heights.at(x + half, y - half) +
                                    heights.at(x - half, y + half) + heights.at(x + half, y + half)) /
                                       4 +
                                   jolt(x, y);
            }
        }
        for (int y = 0; y <= cells; y += half) {
            for (int x = (y + half) % (2 * half); x <= cells; x += 2 * half) {
                // Beyond the rim it is mirrored.
                const auto at = [&](int across, int down) {
                    return heights.at(cells - std::abs(cells - std::abs(across)),
                                      cells - std::abs(cells - std::abs(down)));
                };
                heights.at(x, y) = (at(x - half, y) + at(x + half, y) + at(x, y - half) + at(x, y + half)) / 4 +
                                   std::sqrt(roughness) * jolt(x, y);
            }
        }
    }
    return heights;
}

Mesh meshOfGrid(const Raster<Vec3>& points, const std::function<bool(const std::array<Vec3, 4>&)>& keeps) {
    std::vector<Index> starts{0};
    std::vector<Index> corners;
    std::vector<Vec2> uvs;
    const auto width = static_cast<Index>(points.width);
    for (int y = 0; y < points.height; ++y) {
        for (int x = 0; x < points.width; ++x) {
            const Index own = uvs.size();
            uvs.emplace_back(static_cast<float>(x) / static_cast<float>(points.width - 1),
                             static_cast<float>(y) / static_cast<float>(points.height - 1));
            if (x + 1 < points.width && y + 1 < points.height &&
                (!keeps ||
                 keeps({points.at(x, y), points.at(x, y + 1), points.at(x + 1, y + 1), points.at(x + 1, y)}))) {
                corners.insert(corners.end(), {own, own + width, own + width + 1, own + 1});
                starts.push_back(corners.size());
            }
        }
    }
    Mesh mesh{Buffer(points.pixels), Buffer(std::move(starts)), Buffer(std::move(corners))};
    if (mesh.faceCount() == 0) {
        return {};
    }
    mesh.uvs = {Buffer(std::move(uvs)), mesh.cornerPoints};
    mesh.normals = {
        Buffer(averageNormals(mesh, groupsOf(mesh.cornerPoints.span(), mesh.points.size(), facesOfCorners(mesh)))),
        mesh.cornerPoints};
    return finished(std::move(mesh));
}

Polyline kochCurve(Outline outline, float depth, float peak) {
    const Vec3d normal = outline.areaNormal().isZero(1e-9) ? Vec3d::UnitY() : outline.areaNormal().normalized();
    Polyline line = std::move(outline.points);
    if (outline.closed) {
        line.push_back(line.front());
    }
    for (int level = 0; static_cast<float>(level) < depth; ++level) {
        const double height = peak * std::min(double{depth} - level, 1.0) * std::numbers::sqrt3 / 2;
        Polyline finer{line.front()};
        for (std::size_t next = 1; next < line.size(); ++next) {
            const Vec3d& from = line[next - 1];
            const Vec3d third = (line[next] - from) / 3;
            finer.insert(finer.end(),
                         {from + third, from + 1.5 * third + height * third.norm() * third.cross(normal).normalized(),
                          from + 2 * third, line[next]});
        }
        line = std::move(finer);
    }
    line.resize(line.size() - (outline.closed ? 1 : 0));
    return line;
}

Mesh sierpinski(std::span<const Vec3> corners, float depth) {
    Assembly made;
    addSimplices(made, corners, depth);
    return finished(made.rough());
}

} // namespace inbetween
