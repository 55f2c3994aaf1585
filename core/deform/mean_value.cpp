#include "core/deform/mean_value.h"

#include "core/base/parallel.h"

namespace inbetween {
namespace {

Eigen::VectorXd weightsAt(const Vec3& point, const Mesh& cage, double tolerance) {
    const auto count = static_cast<Eigen::Index>(cage.points.size());
    Eigen::VectorXd distances(count);
    Eigen::Matrix3Xd directions(3, count);
    for (Eigen::Index index = 0; index < count; ++index) {
        const Vec3d arm = cage.points[index].cast<double>() - point.cast<double>();
        distances[index] = arm.norm();
        if (distances[index] <= tolerance) {
            return Eigen::VectorXd::Unit(count, index);
        }
        directions.col(index) = arm / distances[index];
    }
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(count);
    for (const Triangle& triangle : cage.triangles) {
        // Each side of the triangle, as the point sees it: its angle, and the normal of the plane that holds it.
        const auto own = [&](std::size_t corner) { return cage.cornerPoints[triangle.corners[corner % 3]]; };
        Vec3d angles;
        std::array<Vec3d, 3> normals;
        Vec3d mean = Vec3d::Zero();
        for (int side = 0; side < 3; ++side) {
            normals[side] = directions.col(own(side + 1)).cross(directions.col(own(side + 2)));
            angles[side] =
                std::atan2(normals[side].norm(), directions.col(own(side + 1)).dot(directions.col(own(side + 2))));
            mean += normals[side].normalized() * angles[side] / 2;
        }
        if (angles.sum() > 2 * std::numbers::pi - 1e-9) { // The point is on the triangle.
            weights.setZero();
            for (int side = 0; side < 3; ++side) {
                weights[own(side)] = normals[side].norm() / distances[own(side)];
            }
            break;
        }
        const double volume = normals[0].dot(directions.col(own(0)));
        for (int side = 0; side < 3 && std::abs(volume) > 1e-9; ++side) {
            weights[own(side)] += normals[side].dot(mean) / (volume * distances[own(side)]);
        }
    }
    weights /= weights.sum();
    return weights.allFinite() ? weights : Eigen::VectorXd::Zero(count);
}

} // namespace

Eigen::MatrixXf meanValueWeights(std::span<const Vec3> points, const Mesh& cage) {
    const double tolerance = 1e-7 * boundsOf(cage.points).diagonal().norm();
    Eigen::MatrixXf weights(cage.points.size(), points.size());
    parallelFor(points.size(), 16, [&](std::size_t point) {
        weights.col(static_cast<Eigen::Index>(point)) = weightsAt(points[point], cage, tolerance).cast<float>();
    });
    return weights;
}

void deformByCage(std::span<Vec3> points, const Eigen::MatrixXf& weights, std::span<const Vec3> offsets) {
    const Eigen::MatrixX3f moves = Eigen::Matrix3Xf::Map(offsets.front().data(), 3, weights.rows()).transpose();
    parallelFor(points.size(), 512, [&](std::size_t point) {
        for (int axis = 0; axis < 3; ++axis) {
            points[point][axis] += moves.col(axis).dot(weights.col(static_cast<Eigen::Index>(point)));
        }
    });
}

} // namespace inbetween
