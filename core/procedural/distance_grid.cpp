#include "core/procedural/distance_grid.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/geometry/bvh.h"
#include "core/geometry/isosurface.h"
#include "core/procedural/assembly.h"

namespace inbetween {

void DistanceGrid::check(const Vec3& sizes, float spacing) {
    if (!std::isfinite(spacing) || spacing < 1e-9F) {
        throw Error("It has no size that can be measured.");
    }
    refuseSize("That would need %1 cells, and the limit is %2.",
               (sizes.cast<double>().array() / spacing).ceil().max(1).prod(), mostNodes);
}

DistanceGrid::DistanceGrid(const Box& box, float spacing, int margin, float far) : spacing_(spacing) {
    check(box.sizes(), spacing);
    counts_ = (box.sizes().array() / spacing - 1e-3F).ceil().cast<int>().max(1) + 2 * margin;
    origin_ = box.center() - spacing / 2 * (counts_ - 1).cast<float>().matrix();
    distances.assign(counts_.prod(), far);
}

DistanceGrid::DistanceGrid(const Mesh& mesh, const Box& box, float spacing) : DistanceGrid(box, spacing, 2, HUGE_VALF) {
    std::vector<Vec3> nearest(distances.size(), Vec3::Constant(1e18F));
    measureNear(mesh, nearest);
    for (const int axis : {0, 1, 2, 0, 1}) {
        passOn(axis, nearest);
    }
    if (openEdgesOf(mesh) == 0) {
        markInside(mesh);
    } else {
        std::ranges::for_each(distances, [=](float& distance) { distance -= 0.75F * spacing; });
    }
}

void DistanceGrid::measureNear(const Mesh& mesh, std::span<Vec3> nearest) {
    const Bvh tree(mesh);
    constexpr int side = 3;
    const Node bricks = (counts_ + side - 1) / side;
    parallelFor(bricks.prod(), 8, [&](std::size_t index) {
        const auto number = static_cast<int>(index);
        const Node first =
            side * Node(number % bricks.x(), number / bricks.x() % bricks.y(), number / (bricks.x() * bricks.y()));
        const Box brick(placeOf(first - 1), placeOf(first + side));
        if (!tree.anyOf([&](const Box& own) { return brick.intersects(own); },
                        [&](const std::array<Vec3, 3>& corners) { return brick.intersects(boundsOf(corners)); })) {
            return;
        }
        for (int own = 0; own < side * side * side; ++own) {
            if (const Node node = first + Node(own % side, own / side % side, own / (side * side)); has(node)) {
                const Vec3& point = nearest[numberOf(node)] =
                    tree.nearest(placeOf(node)).value_or(NearestPoint{placeOf(node), 0}).point;
                distances[numberOf(node)] = (point - placeOf(node)).norm();
            }
        }
    });
}

[[gnu::flatten]] void DistanceGrid::passOn(int axis, std::span<Vec3> nearest) {
    const int across = counts_[(axis + 1) % 3];
    parallelFor(distances.size() / counts_[axis], 64, [&](std::size_t row) {
        Node node = Node::Zero();
        node[(axis + 1) % 3] = static_cast<int>(row) % across;
        node[(axis + 2) % 3] = static_cast<int>(row) / across;
        for (int step = 0; step < 2 * (counts_[axis] - 1); ++step) {
            const Vec3& offered = nearest[numberOf(node)];
            node[axis] += step < counts_[axis] - 1 ? 1 : -1;
            if (const float distance = (offered - placeOf(node)).norm(); distance < distances[numberOf(node)]) {
                distances[numberOf(node)] = distance;
                nearest[numberOf(node)] = offered;
            }
        }
    });
}

// Finds the inside by winding number: along each row in Z, the faces entered less the faces left.
void DistanceGrid::markInside(const Mesh& mesh) {
    std::vector<std::int16_t> entered(distances.size());
    const Vec3d askew(1.37e-4, 2.71e-4, 0); // Keeps rows off the edges of grid-aligned meshes.
    for (const Triangle& triangle : mesh.triangles) {
        Eigen::Matrix3d corners;
        for (int corner = 0; corner < 3; ++corner) {
            corners.col(corner) = (mesh.pointAt(triangle.corners[corner]) - origin_).cast<double>() / spacing_ + askew;
        }
        const Node first = corners.rowwise().minCoeff().array().ceil().cast<int>().max(0);
        const Node last = corners.rowwise().maxCoeff().array().floor().cast<int>().min(counts_ - 1);
        for (int y = first.y(); y <= last.y(); ++y) {
            for (int x = first.x(); x <= last.x(); ++x) {
                const Vec3d areas = Vec3d(corners.row(0).array() - x).cross(Vec3d(corners.row(1).array() - y));
                if (areas.minCoeff() > 0 || areas.maxCoeff() < 0) {
                    const auto z = static_cast<int>(std::ceil(corners.row(2).dot(areas) / areas.sum()));
                    entered[numberOf({x, y, std::clamp(z, 0, counts_.z() - 1)})] += areas.sum() < 0 ? 1 : -1;
                }
            }
        }
    }
    for (std::size_t layer = numberOf({0, 0, 1}), node = layer; node < distances.size(); ++node) {
        entered[node] = static_cast<std::int16_t>(entered[node] + entered[node - layer]);
        distances[node] *= entered[node] == 0 ? 1.0F : -1.0F;
    }
}

Mesh DistanceGrid::surface(int smoothing) const {
    // The field's nodes are whole numbers. Only the rows that come near the surface are given to it.
    SparseField field(1);
    for (int row = 0; row < counts_.y() * counts_.z(); ++row) {
        const std::span<const float> own =
            std::span(distances).subspan(std::size_t{1} * row * counts_.x(), counts_.x());
        Box near;
        for (int x = 0; x < counts_.x(); ++x) {
            if (own[x] < 2 * spacing_) {
                near.extend(Node(x, row % counts_.y(), row / counts_.y()).cast<float>().matrix());
            }
        }
        if (!near.isEmpty()) {
            field.add(near, [&](const Vec3& node) {
                return std::max(2 - own[static_cast<std::size_t>(node.x())] / spacing_, 0.0F);
            });
        }
    }
    Mesh mesh = field.surfaceAt(2, smoothing);
    std::vector<Vec3> points = mesh.points.copy();
    std::ranges::for_each(points, [this](Vec3& point) { point = origin_ + spacing_ * point; });
    mesh.points = Buffer(std::move(points));
    return mesh;
}

Mesh DistanceGrid::blocks() const {
    Assembly made;
    std::unordered_map<std::size_t, Index> numbers;
    const auto isInside = [this](const Node& node) { return has(node) && distances[numberOf(node)] < 0; };
    const auto cornerAt = [&](const Node& node) {
        const auto [entry, isNew] = numbers.try_emplace(numberOf(node));
        return entry->second = isNew ? made.addPoint(placeOf(node).array() - spacing_ / 2) : entry->second;
    };
    for (std::size_t number = 0; number < distances.size(); ++number) {
        for (int face = 0; face < 6 && distances[number] < 0; ++face) {
            const Node node = nodeOf(number);
            const auto unit = [](int axis) -> Node { return Eigen::Vector3i::Unit(axis % 3); };
            const bool isHigh = face < 3;
            if (!isInside(node + unit(face) * (isHigh ? 1 : -1))) {
                const Node base = node + unit(face) * (isHigh ? 1 : 0);
                const Node u = unit(face + (isHigh ? 1 : 2));
                const Node v = unit(face + (isHigh ? 2 : 1));
                made.addFace({cornerAt(base), cornerAt(base + u), cornerAt(base + u + v), cornerAt(base + v)},
                             {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
            }
        }
    }
    return finished(made.rough());
}

} // namespace inbetween
