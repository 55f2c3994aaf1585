#include "core/geometry/isosurface.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace inbetween {
namespace {

/// An edge of a cube. Its corners are numbered with a bit for each axis.
struct CubeEdge {
    unsigned low;
    int axis;
    bool operator==(const CubeEdge&) const = default;
};
using CubeCut = std::vector<std::vector<CubeEdge>>;

/// The polygons for a cube with these corners inside. On each face, a segment cuts off each run of inside corners. That
/// depends on the face alone, so neighbouring cubes agree and the surface has no holes.
CubeCut cutOfCube(unsigned inside) {
    std::vector<std::pair<CubeEdge, CubeEdge>> strokes;
    for (unsigned face = 0; face < 6; ++face) {
        const unsigned base = (face % 2) << (face / 2);
        const unsigned u = 1U << ((face / 2 + 2 - face % 2) % 3);
        const unsigned v = 1U << ((face / 2 + 1 + face % 2) % 3);
        const std::array ring{base, base | u, base | u | v, base | v}; // Anticlockwise from outside.
        const auto isInside = [&](unsigned step) { return (inside >> ring[step % 4] & 1U) != 0; };
        const auto edgeAfter = [&](unsigned step) {
            const unsigned from = ring[step % 4];
            const unsigned to = ring[(step + 1) % 4];
            return CubeEdge{from & to, static_cast<int>((from ^ to) / 2)};
        };
        for (unsigned step = 0; step < 4; ++step) {
            if (!isInside(step) && isInside(step + 1)) {
                unsigned last = step + 1;
                while (isInside(last + 1)) {
                    ++last;
                }
                strokes.emplace_back(edgeAfter(step), edgeAfter(last));
            }
        }
    }
    CubeCut polygons;
    while (!strokes.empty()) {
        std::vector<CubeEdge>& polygon = polygons.emplace_back();
        for (auto stroke = strokes.begin(); stroke != strokes.end();) {
            const auto [from, to] = *stroke;
            polygon.push_back(from);
            strokes.erase(stroke);
            stroke = std::ranges::find(strokes, to, &std::pair<CubeEdge, CubeEdge>::first);
        }
    }
    return polygons;
}

const CubeCut& knownCut(unsigned inside) {
    static const std::vector<CubeCut> cuts = [] {
        std::vector<CubeCut> all(256);
        std::ranges::generate(all, [corners = 0U]() mutable { return cutOfCube(corners++); });
        return all;
    }();
    return cuts[inside];
}

Eigen::Array3i cubeCorner(unsigned corner) {
    return Eigen::Array<unsigned, 3, 1>(corner & 1U, corner >> 1U & 1U, corner >> 2U).cast<int>();
}

} // namespace

class SparseField::Marcher {
public:
    Marcher(const SparseField& field, float level) : field_(&field), level_(level), edgePoints_(field.bricks_.size()) {}

    void march(const Brick& brick) {
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto found = field_->places_.find(keyOf(brickOf(brick.origin) + cubeCorner(corner)));
            near_[corner] = found == field_->places_.end() ? std::nullopt : std::optional(found->second);
        }
        forEachCell(Cell::Zero(), {0, side, side}, [this](const Cell& row) {
            for (const auto& [x, count] : {std::pair(0, side), {side, 1}}) {
                const Cell node(x, row.y(), row.z());
                const std::optional<Index> home = homeOf(node);
                home ? std::copy_n(&field_->bricks_[*home].values[placeInBrick(node - side * brickOf(node))], count,
                                   &valueAt(node))
                     : std::fill_n(&valueAt(node), count, 0.0F);
            }
        });
        if (const auto all = Eigen::ArrayXf::Map(values_.data(), paddedNodes);
            all.minCoeff() > level_ || all.maxCoeff() <= level_) {
            return;
        }
        forEachCell(Cell::Zero(), Cell::Constant(side - 1), [&](const Cell& cube) {
            unsigned inside = 0;
            for (unsigned corner = 0; corner < 8; ++corner) {
                inside |= (valueAt(cube + cubeCorner(corner)) > level_ ? 1U : 0U) << corner;
            }
            for (const std::vector<CubeEdge>& polygon : knownCut(inside)) {
                for (const auto& [low, axis] : polygon) {
                    corners_.push_back(pointOnEdge(brick, cube + cubeCorner(low), axis));
                }
                starts_.push_back(corners_.size());
            }
        });
    }

    /// Each pass moves each point by a share of the way to the mean of its neighbours.
    void smooth(int rounds) {
        std::vector<Index> froms;
        std::vector<Index> tos;
        forEachSide([&](Index from, Index to) {
            froms.push_back(from);
            tos.push_back(to);
        });
        const Groups neighbours = groupsOf(froms, points_.size(), tos);
        std::vector<Vec3> moved(points_.size());
        for (int pass = 0; pass < 2 * rounds; ++pass) {
            parallelFor(points_.size(), 2048, [&, share = pass % 2 == 0 ? 0.6F : -0.62F](std::size_t point) {
                Vec3 sum = Vec3::Zero();
                std::ranges::for_each(neighbours.of(point), [&](Index other) { sum += points_[other]; });
                moved[point] = points_[point] + share * (sum / neighbours.of(point).size() - points_[point]);
            });
            points_.swap(moved);
        }
    }

    Mesh take() {
        std::vector<Vec3> normals(points_.size(), Vec3::Zero());
        for (std::size_t face = 0; face + 1 < starts_.size(); ++face) {
            const std::span<const Index> own(&corners_[starts_[face]], starts_[face + 1] - starts_[face]);
            Vec3 area = Vec3::Zero();
            for (std::size_t corner = 2; corner < own.size(); ++corner) {
                area += (points_[own[corner - 1]] - points_[own[0]]).cross(points_[own[corner]] - points_[own[0]]);
            }
            std::ranges::for_each(own, [&](Index point) { normals[point] += area; });
        }
        for (Vec3& normal : normals) {
            normal = normal.squaredNorm() > 0 ? normal.normalized() : Vec3::UnitY();
        }
        Mesh mesh{Buffer(std::move(points_)), Buffer(std::move(starts_)), Buffer(std::move(corners_))};
        mesh.normals = {Buffer(std::move(normals)), mesh.cornerPoints};
        return mesh.points.empty() ? Mesh() : finished(std::move(mesh));
    }

private:
    static constexpr int paddedSide = side + 1;
    static constexpr int paddedNodes = paddedSide * paddedSide * paddedSide;
    static constexpr int brickEdges = 3 * brickNodes;

    float& valueAt(const Cell& node) { return values_[node.x() + paddedSide * (node.y() + paddedSide * node.z())]; }
    std::optional<Index> homeOf(const Cell& node) const { return near_[(brickOf(node) * Cell(1, 2, 4)).sum()]; }

    Index pointOnEdge(const Brick& brick, const Cell& node, int axis) {
        std::vector<Index>& known = edgePoints_[*homeOf(node)];
        known.resize(brickEdges, UINT32_MAX);
        Index& point = known[3 * placeInBrick(node - side * brickOf(node)) + axis];
        if (point == UINT32_MAX) {
            point = points_.size();
            Vec3 place = (brick.origin + node).cast<float>();
            place[axis] += (level_ - valueAt(node)) /
                           (valueAt(node + cubeCorner(1U << static_cast<unsigned>(axis))) - valueAt(node));
            points_.emplace_back(place * field_->spacing_);
        }
        return point;
    }

    template <class Visit>
    void forEachSide(Visit&& visit) const {
        for (std::size_t face = 0; face + 1 < starts_.size(); ++face) {
            for (Index before = starts_[face + 1] - 1, corner = starts_[face]; corner < starts_[face + 1];
                 before = corner++) {
                visit(corners_[before], corners_[corner]);
            }
        }
    }

    const SparseField* field_;
    float level_;
    std::vector<std::vector<Index>> edgePoints_; ///< For each brick, the point on each edge that leaves a node.
    std::array<std::optional<Index>, 8> near_;   ///< The brick being marched, and those above it.
    std::array<float, paddedNodes> values_{};
    std::vector<Vec3> points_;
    std::vector<Index> starts_{0};
    std::vector<Index> corners_;
};

SparseField::Brick& SparseField::madeBrick(const Cell& brick) {
    const auto [place, isNew] = places_.try_emplace(keyOf(brick), bricks_.size());
    return isNew ? bricks_.emplace_back(Brick{brick * side}) : bricks_[place->second];
}

void SparseField::addBumps(std::span<const Vec4> bumps, float reach) {
    const auto nodesOf = [&](const Vec4& bump) {
        return std::array<Cell, 2>{((bump.head<3>().array() - reach) / spacing_).ceil().cast<int>(),
                                   ((bump.head<3>().array() + reach) / spacing_).floor().cast<int>()};
    };
    std::vector<std::vector<Index>> members;
    std::array<Cell, 2> lastRange{Cell::Zero(), -Cell::Ones()};
    std::vector<Index> touched;
    for (Index bump = 0; bump < bumps.size(); ++bump) {
        const auto [first, last] = nodesOf(bumps[bump]);
        if (const std::array range{brickOf(first - 1), brickOf(last)};
            (range[0] != lastRange[0]).any() || (range[1] != lastRange[1]).any()) {
            lastRange = range;
            touched.clear();
            forEachCell(range[0], range[1], [&](const Cell& brick) {
                const Brick* made = &madeBrick(brick);
                touched.push_back(made - bricks_.data());
            });
            members.resize(bricks_.size());
        }
        std::ranges::for_each(touched, [&](Index brick) { members[brick].push_back(bump); });
    }
    parallelFor(members.size(), 4, [&](std::size_t index) {
        using Row = Eigen::Array<float, side, 1>;
        Brick& brick = bricks_[index];
        const float step = spacing_ / reach;
        for (const Index bump : members[index]) {
            const auto [first, last] = nodesOf(bumps[bump]);
            const Eigen::Array3f start =
                (brick.origin.cast<float>() * spacing_ - bumps[bump].head<3>().array()) / reach;
            const Row along = 1 - (start.x() + step * Row::LinSpaced(0, side - 1)).square();
            const Cell from = (first - brick.origin).max(0);
            const Cell to = (last - brick.origin).min(side - 1);
            forEachCell({0, from.y(), from.z()}, {0, to.y(), to.z()}, [&](const Cell& node) {
                const float across = (start + step * node.cast<float>()).tail<2>().square().sum();
                Row::Map(&brick.values[placeInBrick(node)]) += bumps[bump].w() * (along - across).max(0).cube();
            });
        }
    });
}

Mesh SparseField::surfaceAt(float level, int smoothing) const {
    Marcher marcher(*this, level);
    std::ranges::for_each(bricks_, [&](const Brick& brick) { marcher.march(brick); });
    marcher.smooth(smoothing);
    return marcher.take();
}

} // namespace inbetween
