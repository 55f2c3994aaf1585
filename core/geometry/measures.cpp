#include "core/geometry/measures.h"

#include <cmath>

namespace inbetween {

float surfaceArea(const Mesh& mesh, std::span<const Vec3> points) {
    double sum = 0;
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = pointsOfTriangle(mesh, triangle);
        sum += (points[b] - points[a]).cross(points[c] - points[a]).norm() / 2;
    }
    return static_cast<float>(sum);
}

Vec3 centreOfVolume(const Mesh& mesh) {
    const Box box = boundsOf(mesh.points);
    double volume = 0;
    Vec3d moment = Vec3d::Zero();
    for (const Triangle& triangle : mesh.triangles) {
        Eigen::Matrix3d arms;
        for (int corner = 0; corner < 3; ++corner) {
            arms.col(corner) = (mesh.pointAt(triangle.corners[corner]) - box.center()).cast<double>();
        }
        volume += arms.determinant();
        moment += arms.determinant() * arms.rowwise().sum() / 4;
    }
    const Vec3 centre = box.center() + (moment / volume).cast<float>();
    return std::abs(volume) > 0.01 * box.volume() && box.contains(centre) ? centre : Vec3(box.center());
}

namespace {

/// Two triangles work out the same number for the edge that they share, so a ray near it crosses just one of them.
bool crosses(const std::array<Vec3, 3>& corners, const Vec3& point, const Vec3& way) {
    const auto arm = [&](int corner) -> Vec3d { return corners[corner].cast<double>() - point.cast<double>(); };
    const double volume = arm(0).dot(arm(1).cross(arm(2)));
    const auto passesInside = [&](int from, int to) {
        return volume * way.cast<double>().dot(arm(from).cross(arm(to))) > 0;
    };
    return passesInside(0, 1) && passesInside(1, 2) && passesInside(2, 0);
}

} // namespace

bool encloses(const Bvh& mesh, const Vec3& point) {
    const Vec3 way(0.4311F, 0.8237F, 0.3683F); // Irregular, so that the ray is unlikely to graze an edge.
    bool inside = false;
    mesh.anyOf([&](const Box& box) { return entryInto(box, point, way).has_value(); },
               [&](const std::array<Vec3, 3>& corners) {
                   inside = inside != crosses(corners, point, way);
                   return false;
               });
    return inside;
}

} // namespace inbetween
