#include "core/geometry/primitives.h"

#include <map>

namespace inbetween {
namespace {

/// Joins rectangular patches of quads into one mesh. Welding goes by whole-number names and not by position, so
/// the topology stays the same when a size is animated through zero.
class PatchMesh {
public:
    using Name = std::array<int, 3>;
    struct Sample {
        Name name;
        Vec3 point;
        Vec3 normal;
        Vec2 uv;
        int crease = 0; ///< Samples of a patch at one point share a normal if this is equal.
    };

    /// `sample(column, row)` runs right and down as seen from outside. Quads with a collapsed side become triangles.
    template <class Sampler>
    void addPatch(int columns, int rows, Sampler sample) {
        std::map<std::pair<Name, int>, std::uint32_t> normalsByName;
        std::vector<Corner> grid;
        for (int row = 0; row <= rows; ++row) {
            for (int column = 0; column <= columns; ++column) {
                const Sample at = sample(column, row);
                grid.push_back({indexOf(pointsByName_, at.name, points_, at.point),
                                indexOf(normalsByName, {at.name, at.crease}, normals_, at.normal),
                                static_cast<std::uint32_t>(uvs_.size())});
                uvs_.push_back(at.uv);
            }
        }
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const int top = row * (columns + 1) + column;
                const int bottom = top + columns + 1;
                addFace({grid[top], grid[bottom], grid[bottom + 1], grid[top + 1]});
            }
        }
    }

    Mesh take() {
        return finished({.points = Buffer(std::move(points_)),
                         .faceStarts = Buffer(std::move(faceStarts_)),
                         .cornerPoints = Buffer(std::move(cornerPoints_)),
                         .normals = {Buffer(std::move(normals_)), Buffer(std::move(cornerNormals_))},
                         .uvs = {Buffer(std::move(uvs_)), Buffer(std::move(cornerUvs_))}});
    }

private:
    struct Corner {
        std::uint32_t point, normal, uv;
    };

    template <class Key>
    static std::uint32_t indexOf(std::map<Key, std::uint32_t>& indices, const Key& key, std::vector<Vec3>& values,
                                 const Vec3& value) {
        const auto [entry, isNew] = indices.try_emplace(key, values.size());
        if (isNew) {
            values.push_back(value);
        }
        return entry->second;
    }

    void addFace(const std::array<Corner, 4>& quad) {
        for (std::size_t index = 0; index < 4; ++index) {
            if (quad[index].point != quad[(index + 3) % 4].point) {
                cornerPoints_.push_back(quad[index].point);
                cornerNormals_.push_back(quad[index].normal);
                cornerUvs_.push_back(quad[index].uv);
            }
        }
        faceStarts_.push_back(static_cast<std::uint32_t>(cornerPoints_.size()));
    }

    std::map<Name, std::uint32_t> pointsByName_;
    std::vector<Vec3> points_, normals_;
    std::vector<Vec2> uvs_;
    std::vector<std::uint32_t> faceStarts_{0}, cornerPoints_, cornerNormals_, cornerUvs_;
};

float share(int part, int whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
}

/// A point of an outline, as distance from the Y axis and height, turned about that axis. The seam is at the back.
Vec3 turned(const Vec2& outline, int segment, int segments) {
    const float angle = 2 * pi * share(segment % segments, segments);
    return {-outline.x() * std::sin(angle), outline.y(), -outline.x() * std::cos(angle)};
}

/// Closes ring number `ring` of a turned shape. `facing` is 1 for up and -1 for down.
void addCap(PatchMesh& mesh, const Vec2& rim, int ring, int segments, int facing) {
    const auto up = static_cast<float>(facing);
    mesh.addPatch(segments, 1, [&](int segment, int row) -> PatchMesh::Sample {
        const bool onRim = (row == 1) == (facing > 0);
        const Vec3 outward = turned({onRim ? 1 : 0, 0}, segment, segments);
        return {{onRim ? segment % segments : -1, ring, 0},
                rim.x() * outward + Vec3(0, rim.y(), 0),
                Vec3(0, up, 0),
                Vec2(1 + outward.x(), 1 + up * outward.z()) / 2};
    });
}

} // namespace

Mesh planeMesh(float width, float depth, int divisions) {
    PatchMesh mesh;
    mesh.addPatch(divisions, divisions, [&](int column, int row) -> PatchMesh::Sample {
        const Vec2 uv(share(column, divisions), share(row, divisions));
        return {{column, row, 0}, Vec3((uv.x() - 0.5F) * width, 0, (uv.y() - 0.5F) * depth), Vec3::UnitY(), uv};
    });
    return mesh.take();
}

Mesh boxMesh(const Vec3& size, int divisions) {
    using Step = Eigen::Vector3i;
    const std::array<std::pair<Step, Step>, 6> rightAndDown{{{{1, 0, 0}, {0, -1, 0}},
                                                             {{0, 0, -1}, {0, -1, 0}},
                                                             {{-1, 0, 0}, {0, -1, 0}},
                                                             {{0, 0, 1}, {0, -1, 0}},
                                                             {{1, 0, 0}, {0, 0, 1}},
                                                             {{1, 0, 0}, {0, 0, -1}}}};
    PatchMesh mesh;
    for (const auto& side : rightAndDown) {
        const Step normal = side.second.cross(side.first);
        mesh.addPatch(divisions, divisions, [&](int column, int row) -> PatchMesh::Sample {
            const Step at =
                normal * divisions + side.first * (2 * column - divisions) + side.second * (2 * row - divisions);
            return {{at.x(), at.y(), at.z()},
                    at.cast<float>().cwiseProduct(size) / static_cast<float>(2 * divisions),
                    normal.cast<float>(),
                    Vec2(share(column, divisions), share(row, divisions))};
        });
    }
    return mesh.take();
}

Mesh sphereMesh(float radius, int segments, int rings) {
    PatchMesh mesh;
    mesh.addPatch(segments, rings, [&](int segment, int ring) -> PatchMesh::Sample {
        const bool pole = ring == 0 || ring == rings;
        const float angle = pi * share(ring, rings);
        const Vec3 normal = turned({pole ? 0 : std::sin(angle), std::cos(angle)}, segment, segments);
        return {{pole ? 0 : segment % segments, ring, 0},
                radius * normal,
                normal,
                Vec2(share(segment, segments), share(ring, rings))};
    });
    return mesh.take();
}

Mesh cylinderMesh(float radius, float height, int segments, int rings) {
    PatchMesh mesh;
    mesh.addPatch(segments, rings, [&](int segment, int ring) -> PatchMesh::Sample {
        const Vec2 uv(share(segment, segments), share(ring, rings));
        return {{segment % segments, ring, 0},
                turned({radius, (0.5F - uv.y()) * height}, segment, segments),
                turned({1, 0}, segment, segments),
                uv};
    });
    addCap(mesh, {radius, height / 2}, 0, segments, 1);
    addCap(mesh, {radius, -height / 2}, rings, segments, -1);
    return mesh.take();
}

Mesh coneMesh(float radius, float height, int segments, int rings) {
    const Vec2 slope = radius > 0 ? Vec2(height, radius).normalized() : Vec2::UnitX();
    PatchMesh mesh;
    mesh.addPatch(segments, rings, [&](int segment, int ring) -> PatchMesh::Sample {
        const Vec2 uv(share(segment, segments), share(ring, rings));
        return {{ring == 0 ? 0 : segment % segments, ring, 0},
                turned({radius * uv.y(), (0.5F - uv.y()) * height}, segment, segments),
                turned(slope, segment, segments),
                uv,
                segment % segments};
    });
    addCap(mesh, {radius, -height / 2}, rings, segments, -1);
    return mesh.take();
}

Mesh torusMesh(float radius, float tubeRadius, int segments, int sides) {
    PatchMesh mesh;
    mesh.addPatch(segments, sides, [&](int segment, int side) -> PatchMesh::Sample {
        const float angle = 2 * pi * share(side % sides, sides);
        const Vec2 outward(-std::cos(angle), std::sin(angle));
        return {{segment % segments, side % sides, 0},
                turned(Vec2(radius, 0) + tubeRadius * outward, segment, segments),
                turned(outward, segment, segments),
                Vec2(share(segment, segments), share(side, sides))};
    });
    return mesh.take();
}

} // namespace inbetween
