#include "core/dynamics/crowd/walls.h"

#include "core/geometry/measures.h"

#include <queue>

namespace inbetween {

CrowdWalls::CrowdWalls(std::span<const Barrier> barriers, float lowest, float highest) {
    constexpr float headroom = 1.9F;
    std::vector<Box> boxes;
    for (const Barrier& barrier : barriers) {
        const std::vector<Vec3> points = barrier.shape.points();
        // A wall may be made of many low faces, so its height is that of all that it belongs to.
        const bool isTall = boundsOf(points).max().y() > lowest + stepHeight;
        for (const Triangle& triangle : isTall ? barrier.shape.mesh->triangles.span() : std::span<const Triangle>()) {
            const auto [a, b, c] = pointsOfTriangle(*barrier.shape.mesh, triangle);
            const std::array corners{points[a], points[b], points[c]};
            const Box box = boundsOf(corners);
            const Vec3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            const bool isRiser = box.sizes().y() < stepHeight && box.sizes().maxCoeff() > 2.5F * box.sizes().y();
            if (!(std::abs(normal.y()) < 0.6F * normal.norm()) || isRiser || box.min().y() > highest + headroom ||
                box.max().y() < lowest) {
                continue;
            }
            const std::array<Segment, 3> sides{{{inPlan(corners[0]), inPlan(corners[1])},
                                                {inPlan(corners[1]), inPlan(corners[2])},
                                                {inPlan(corners[2]), inPlan(corners[0])}}};
            const Segment& wall = walls_.emplace_back(
                std::ranges::max(sides, {}, [](const Segment& own) { return (own.to - own.from).squaredNorm(); }));
            bounds_.extend(
                boxes.emplace_back(onLevel(wall.from.cwiseMin(wall.to)), onLevel(wall.from.cwiseMax(wall.to))));
        }
    }
    tree_ = BoxTree(boxes);
}

std::size_t CrowdWalls::digest() const {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(walls_.data()), walls_.size() * sizeof(Segment)});
}

bool CrowdWalls::Segment::parts(const Segment& other) const {
    const Vec2 across((to - from).y(), -(to - from).x());
    return across.dot(other.from - from) * across.dot(other.to - from) < 0;
}

bool CrowdWalls::isClear(const Vec2& from, const Vec2& to, float clearance) const {
    const Segment way{from, to};
    bool clear = true;
    tree_.forEachMeeting(
        {onLevel(from.cwiseMin(to).array() - clearance), onLevel(from.cwiseMax(to).array() + clearance)},
        [&](Index index) {
            const Segment& wall = walls_[index];
            const auto grazes = [&](const Vec2& end) {
                return (way.nearestTo(end) - end).norm() < clearance && (end - from).dot(to - from) > 0;
            };
            clear = clear && !(way.parts(wall) && wall.parts(way)) && !grazes(wall.from) && !grazes(wall.to);
        });
    return clear;
}

FlowField::FlowField(const CrowdWalls& walls, Box region, const Vec2& goal, float clearance) {
    constexpr float mostAcross = 400;
    region.extend(onLevel(goal));
    const float room = region.sizes().maxCoeff() + 20;
    region.extend(walls.bounds().intersection({region.min().array() - room, region.max().array() + room}));
    origin_ = inPlan(region.min()).array() - 4;
    spacing_ = std::max(clearance, (inPlan(region.sizes()).maxCoeff() + 8) / mostAcross);
    counts_ = ((inPlan(region.sizes()).array() + 8) / spacing_).cast<int>() + 3;
    next_.resize(counts_.prod(), -1);

    // Passing close to a wall costs more, and the cells that one runs through cannot be crossed.
    std::vector<float> costs(next_.size(), 1);
    for (int cell = 0; cell < counts_.prod(); ++cell) {
        walls.forEachNear(middleOf(cell), std::max(3 * clearance, spacing_), [&](const Vec2& point) {
            const float distance = (point - middleOf(cell)).norm();
            costs[cell] = std::max(costs[cell], distance < 0.72F * spacing_ ? HUGE_VALF : 3 * clearance / distance);
        });
    }
    std::vector<float> distances(next_.size(), HUGE_VALF);
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> front;
    front.emplace(distances[cellAt(goal)] = 0, next_[cellAt(goal)] = cellAt(goal));
    while (!front.empty()) {
        const auto [distance, cell] = front.top();
        front.pop();
        for (int way = 0; way < 9 && distance == distances[cell]; ++way) {
            const Eigen::Array2i step(way % 3 - 1, way / 3 - 1);
            const Eigen::Array2i at = Eigen::Array2i(cell % counts_.x(), cell / counts_.x()) + step;
            const int other = at.x() + counts_.x() * at.y();
            if ((at < 0).any() || (at >= counts_).any() || other == cell) {
                continue;
            }
            if (const float reached = distance + costs[other] * step.cast<float>().matrix().norm();
                reached < distances[other]) {
                front.emplace(distances[other] = reached, other);
                next_[other] = cell;
            }
        }
    }
}

int FlowField::cellAt(const Vec2& place) const {
    const Eigen::Array2i at = ((place - origin_).array() / spacing_).max(0).min(counts_.cast<float>() - 1).cast<int>();
    return at.x() + counts_.x() * at.y();
}

Vec2 FlowField::middleOf(int cell) const {
    return origin_.array() + spacing_ * (Eigen::Array2i(cell % counts_.x(), cell / counts_.x()).cast<float>() + 0.5F);
}

std::optional<Vec2> FlowField::ahead(const Vec2& place) const {
    int cell = cellAt(place);
    for (int steps = 0; steps < 4 && cell >= 0; ++steps) {
        cell = next_[cell];
    }
    return cell < 0 ? std::nullopt : std::optional(middleOf(cell));
}

} // namespace inbetween
