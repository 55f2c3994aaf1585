#include "core/tracking/solver/reconstruction.h"

#include "core/tracking/solver/bundle_adjustment.h"

namespace inbetween {
namespace {

/// The depth that is assumed where the views do not show one.
double usualInverseDepth(const Reconstruction& scene) {
    std::vector<double> known{0};
    for (const auto& [track, point] : scene.points) {
        known.insert(known.end(), point.isInlier ? 1 : 0, point.inverseDepth());
    }
    std::ranges::nth_element(known, known.begin() + std::ssize(known) / 2);
    return std::max(known[known.size() / 2], 0.0);
}

} // namespace

Mat3d Reconstruction::View::rotation() const {
    return Eigen::AngleAxisd(turn.norm(), turn.normalized()).toRotationMatrix();
}

void Reconstruction::View::setRotation(const Mat3d& rotation) {
    const Eigen::AngleAxisd own(rotation);
    turn = own.angle() * own.axis();
}

Vec3d Reconstruction::rayOf(const View& view, const Vec2& place) const {
    const LensDistortion distortion{static_cast<float>(lens[1]), static_cast<float>(lens[2])};
    const Vec2 ideal = distortion.undistorted(place / static_cast<float>(lens[0] * view.zoom));
    return {ideal.x(), ideal.y(), -1};
}

Vec2d Reconstruction::residualOf(const View& view, const Point& point, const Vec2& place) const {
    Vec2d residual;
    Reprojection{&point, place.cast<double>(), pixels}(view.turn.data(), view.centre.data(), &view.zoom,
                                                       point.parameters.data(), lens.data(), residual.data());
    return residual;
}

// Each view wants the point on its ray, which is two equations that are linear in the point's parameters.
void Reconstruction::triangulate(std::optional<int> onFrame) {
    const double usual = usualInverseDepth(*this);
    // The usual depth weighs as much as a view whose baseline is about a thousandth of the camera's path.
    Eigen::AlignedBox3d path;
    std::ranges::for_each(views, [&](const auto& own) { path.extend(own.second.centre); });
    const double pull = 1e-6 * path.diagonal().squaredNorm() + 1e-12;
    std::map<int, Mat3d> rotations;
    std::ranges::for_each(views, [&](const auto& own) { rotations[own.first] = own.second.rotation(); });
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        const auto seeing = viewsOf(tracks[index]);
        if (std::ranges::distance(seeing) < 2 || (onFrame && !tracks[index].shows(*onFrame))) {
            continue;
        }
        Point point{rotations[seeing.front().first].transpose(), seeing.front().second.centre};
        Mat3d normal = Vec3d(0, 0, pull).asDiagonal();
        Vec3d sum(0, 0, pull * usual);
        for (const auto& [frame, view] : seeing) {
            const Vec3d ray = rayOf(view, tracks[index].at(frame));
            Eigen::Matrix<double, 2, 3> offRay;
            offRay << 1, 0, ray.x(), 0, 1, ray.y();
            offRay *= rotations[frame];
            Eigen::Matrix<double, 2, 3> rows;
            rows << offRay * point.toWorld.leftCols<2>(), offRay * (point.anchor - view.centre);
            normal += rows.transpose() * rows;
            sum += rows.transpose() * (offRay * point.toWorld.col(2));
        }
        point.parameters = Vec3d(lens[0], lens[0], 1).cwiseProduct(normal.inverse() * sum);
        if (point.parameters.allFinite()) {
            point.isInlier = !points.contains(index) || points.at(index).isInlier;
            points.insert_or_assign(index, point);
        }
    }
}

void Reconstruction::judgePoints() {
    for (auto& [index, point] : points) {
        double squares = 0;
        double worst = 0;
        const auto seeing = viewsOf(tracks[index]);
        for (const auto& [frame, view] : seeing) {
            const double own = residualOf(view, point, tracks[index].at(frame)).squaredNorm();
            squares += own;
            worst = std::max(worst, own);
        }
        point.error = std::sqrt(std::max(squares / static_cast<double>(std::ranges::distance(seeing)), worst / 9));
        // Only what moves seems to lie behind the camera.
        point.error = std::min(point.error + std::max(-parallaxOf(index) - 2, 0.0), 1e3);
    }
    const double limit = std::max(2.5 * errorAtShare(0.5), 0.25);
    std::ranges::for_each(points, [&](auto& own) { own.second.isInlier = own.second.error < limit; });
}

double Reconstruction::errorAtShare(double share) const {
    std::vector<double> errors{1e3};
    for (const auto& [index, point] : points) {
        errors.insert(errors.end(), std::ranges::distance(viewsOf(tracks[index])) - 1, point.error);
    }
    const auto place = errors.begin() + std::lround(share * static_cast<double>(errors.size() - 1));
    std::ranges::nth_element(errors, place);
    return *place;
}

double Reconstruction::cappedCost() const {
    double cost = 0;
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        const auto count = static_cast<double>(std::ranges::distance(viewsOf(tracks[index])));
        const double error = points.contains(index) ? std::min(points.at(index).error, 2.0) : 2;
        cost += count < 2 ? 0 : count * std::log1p(4 * error * error);
    }
    return cost;
}

double Reconstruction::parallaxOf(std::size_t track) const {
    const Point& point = points.at(track);
    double widest = 0;
    for (const auto& [frame, view] : viewsOf(tracks[track])) {
        widest = std::max(widest, (view.centre - point.anchor).cross(point.direction(lens[0]).normalized()).norm());
    }
    return widest * point.inverseDepth() * lens[0] * pixels;
}

} // namespace inbetween
