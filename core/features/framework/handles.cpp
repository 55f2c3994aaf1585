#include "core/features/framework/handles.h"

namespace inbetween {

void Wires::addCurve(int steps, const std::function<Vec3(float)>& pointAt) {
    points.push_back(pointAt(0));
    for (int step = 1; step <= steps; ++step) {
        edges.emplace_back(points.size() - 1, points.size());
        points.push_back(pointAt(static_cast<float>(step) / static_cast<float>(steps)));
    }
}

void Wires::addArrow(const Vec3& from, const Vec3& to) {
    const Vec3 back = 0.12F * (from - to).normalized();
    const Vec3 side = 0.05F * back.unitOrthogonal();
    const auto tip = static_cast<Index>(points.size());
    points.insert(points.end(), {to, from, to + back + side, to + back - side});
    edges.insert(edges.end(), {{tip, tip + 1}, {tip, tip + 2}, {tip, tip + 3}});
}

void Wires::addBall(float radius) {
    for (int axis = 0; axis < 3; ++axis) {
        addCurve(48, [=](float share) -> Vec3 {
            return radius * (std::cos(2 * pi * share) * Vec3::Unit(axis) +
                             std::sin(2 * pi * share) * Vec3::Unit((axis + 1) % 3));
        });
    }
}

Wires Wires::unitCube() {
    Wires wires{std::vector<Vec3>(8), gridEdges({2, 2, 2})};
    for (int corner = 0; corner < 8; ++corner) {
        wires.points[corner] = Eigen::Array3i(corner % 2, corner / 2 % 2, corner / 4).cast<float>() - 0.5F;
    }
    return wires;
}

void Handles::addPoint(std::string_view property, const Vec3& value, const Vec3& origin, int element) {
    knobs.push_back({property, origin + value,
                     [origin](const Vec3& place) -> Vec4 { return (place - origin).homogeneous(); }, element});
}

void Handles::addDial(std::string_view property, const Affine& frame, const Vec3& place,
                      std::function<float(const Vec3&)> valueAt) {
    knobs.push_back({property, frame * place, [back = frame.inverse(), read = std::move(valueAt)](const Vec3& moved) {
                         return Vec4(read(back * moved), 0, 0, 0);
                     }});
}

Handles handlesOfNet(Wires rest, std::span<const Vec3> offsets) {
    Handles handles{{}, std::move(rest)};
    for (int point = 0; point < std::ssize(offsets); ++point) {
        handles.addPoint(offsetsKey, offsets[point], handles.wires.points[point], point);
        handles.wires.points[point] += offsets[point];
    }
    return handles;
}

std::vector<Edge> gridEdges(const Eigen::Array3i& counts) {
    std::vector<Edge> edges;
    int stride = 1;
    for (const int count : counts) {
        for (int point = 0; point < counts.prod(); ++point) {
            if (point / stride % count + 1 < count) {
                edges.emplace_back(point, point + stride);
            }
        }
        stride *= count;
    }
    return edges;
}

} // namespace inbetween
