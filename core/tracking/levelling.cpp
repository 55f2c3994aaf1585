#include "core/tracking/levelling.h"

#include "core/base/error.h"
#include "core/math/affine.h"
#include "core/math/hashed_random.h"
#include "core/math/rotation.h"

#include <Eigen/Eigenvalues>

namespace inbetween {
namespace {

using FloorPlane = Eigen::Hyperplane<float, 3>;

constexpr float eyeLevel = 1.5F;

/// A camera is seldom rolled, so up is square to its sideways axis. A pan shows the rest, and else the mean of its own.
Vec3 meanUp(std::span<const SolvedView> views) {
    Vec3 up = Vec3::Zero();
    Mat3 sideways = Mat3::Zero();
    for (const SolvedView& view : views) {
        up += view.rotation * Vec3::UnitY();
        sideways += (view.rotation * Vec3::UnitX()) * (view.rotation * Vec3::UnitX()).transpose();
    }
    const Mat3 pulled = sideways / static_cast<float>(views.size()) + 0.002F * Mat3::Identity();
    return (pulled.inverse() * up).normalized();
}

FloorPlane fittedPlane(std::span<const Vec3> points, const Vec3& up) {
    Vec3 middle = Vec3::Zero();
    Mat3 spread = Mat3::Zero();
    std::ranges::for_each(points, [&](const Vec3& point) { middle += point / static_cast<float>(points.size()); });
    std::ranges::for_each(points,
                          [&](const Vec3& point) { spread += (point - middle) * (point - middle).transpose(); });
    const Vec3 normal = Eigen::SelfAdjointEigenSolver<Mat3>(spread).eigenvectors().col(0);
    return {normal.dot(up) < 0 ? Vec3(-normal) : normal, middle};
}

/// By random sampling (Fischler and Bolles 1981). Points under a plane count against it, since a floor hides them.
std::optional<FloorPlane> floorAmong(std::span<const Vec3> points, const Vec3& eye, const Vec3& up) {
    const auto heightOf = [&](const FloorPlane& plane, const Vec3& point) {
        return plane.signedDistance(point) / (0.02F * plane.signedDistance(eye));
    };
    HashedRandom random(1, 0);
    std::vector<Vec3> best;
    std::ptrdiff_t most = std::max<std::ptrdiff_t>(std::ssize(points) / 12, 7);
    for (int attempt = 0; attempt < 600 && points.size() >= 8; ++attempt) {
        const auto any = [&] { return points[random.bits() % points.size()]; };
        const FloorPlane plane = fittedPlane(std::array{any(), any(), any()}, up);
        if (plane.normal().dot(up) < 0.45F || !(plane.signedDistance(eye) > 0)) {
            continue;
        }
        std::vector<Vec3> on;
        std::ranges::copy_if(points, std::back_inserter(on),
                             [&](const Vec3& own) { return std::abs(heightOf(plane, own)) < 1; });
        const auto under = std::ranges::count_if(points, [&](const Vec3& own) { return heightOf(plane, own) < -4; });
        if (const std::ptrdiff_t score = std::ssize(on) - 2 * under; score > most) {
            most = score;
            best = std::move(on);
        }
    }
    return best.empty() ? std::nullopt : std::optional(fittedPlane(best, up));
}

Affine levelledAt(const Vec3& origin, const Vec3& up, const Vec3& across, float scale) {
    Mat3 axes;
    axes.col(0) = (across - up * up.dot(across)).normalized();
    axes.col(1) = up;
    axes.col(2) = axes.col(0).cross(up);
    return Eigen::Scaling(scale) * Affine(axes.transpose()) * Eigen::Translation3f(-origin);
}

std::vector<Vec3> pointsWithDepth(const CameraSolution& solution) {
    std::vector<Vec3> points;
    for (const std::optional<SolvedPoint>& point : solution.points) {
        if (point && point->hasDepth) {
            points.push_back(point->position);
        }
    }
    return points;
}

} // namespace

Affine guessedLevelling(const CameraSolution& solution) {
    const SolvedView& view = solution.views.front();
    std::vector<Vec3> points = pointsWithDepth(solution);
    const auto distanceOf = [&](const Vec3& point) { return (point - view.position).norm(); };
    std::ranges::sort(points, {}, distanceOf);
    const Vec3 upright = meanUp(solution.views);
    const float height = points.empty() ? eyeLevel : distanceOf(points[points.size() / 2]) / 4;
    const FloorPlane floor = floorAmong(points, view.position, upright)
                                 .value_or(FloorPlane(upright, Vec3(view.position - height * upright)));
    const float above = floor.signedDistance(view.position);
    // The origin is where new things go, so it is put on the floor in the lower half of the picture.
    const Vec3 aim = (view.rotation * Vec3(0, -0.25F, -view.focalLength)).normalized();
    const float reach = above / std::max(-aim.dot(floor.normal()), 0.15F);
    return levelledAt(floor.projection(view.position + reach * aim), floor.normal(), view.rotation * Vec3::UnitX(),
                      eyeLevel / above);
}

Affine levellingByFloor(std::span<const Vec3, 3> points, const Vec3& eye) {
    const Vec3 across = points[1] - points[0];
    const Vec3 normal = across.normalized().cross((points[2] - points[0]).normalized());
    if (!(normal.norm() > 0.05F)) {
        throw Error("Those three points lie in a line. Choose them far apart.");
    }
    return levelledAt(points[0], normal.normalized() * std::copysign(1.0F, normal.dot(eye - points[0])), across, 1);
}

Affine levellingLike(const CameraSolution& solution, const Affine& firstView,
                     std::span<const std::optional<Vec3>> points) {
    const SolvedView& view = solution.views.front();
    std::vector<float> ratios;
    for (std::size_t track = 0; track < std::min(points.size(), solution.points.size()); ++track) {
        if (const std::optional<SolvedPoint>& now = solution.points[track]; now && now->hasDepth && points[track]) {
            ratios.push_back((*points[track] - firstView.translation()).norm() /
                             (now->position - view.position).norm());
        }
    }
    std::ranges::sort(ratios);
    const Vec3 scale = Vec3::Constant(ratios.empty() ? 1 : ratios[ratios.size() / 2]);
    return compose({firstView.translation(), decompose(firstView).rotation, scale}) *
           compose({view.position, view.rotation}).inverse(Eigen::Isometry);
}

void transform(CameraSolution& solution, const Affine& similarity) {
    const Quat turn = decompose(similarity).rotation;
    for (SolvedView& view : solution.views) {
        view.position = similarity * view.position;
        view.rotation = turn * view.rotation;
    }
    for (std::optional<SolvedPoint>& point : solution.points) {
        if (point) {
            point->position = similarity * point->position;
        }
    }
}

} // namespace inbetween
