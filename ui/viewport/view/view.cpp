#include "ui/viewport/view/view.h"

#include "core/math/affine.h"
#include "core/math/nearest.h"

namespace inbetween {

View::View(const PlacedCamera& camera, const QSizeF& size, const Loupe& loupe)
    : camera_(camera), size_(Vec2(size.width(), size.height()).cwiseMax(1)), loupe_(loupe),
      viewProjection_(camera.lens.projectionMatrix(aspect()) * camera.world.inverse(Eigen::Isometry).matrix()) {
    viewProjection_.topRows<2>() += normalised(size_ / 2 + loupe.shift) * viewProjection_.row(3);
}

std::optional<Vec2> View::project(const Vec3& point) const {
    const Vec4 clip = viewProjection_ * point.homogeneous();
    if (clip.w() <= 0) {
        return std::nullopt;
    }
    return Vec2(1 + clip.x() / clip.w(), 1 - clip.y() / clip.w()).cwiseProduct(size_) / 2;
}

std::optional<Stroke> View::project(Stroke stroke) const {
    const auto ahead = [&](const Vec3& point) {
        return camera_.forward().dot(point - camera_.world.translation()) - camera_.lens.near;
    };
    const float first = ahead(stroke.from);
    const float last = ahead(stroke.to);
    if (first < 0 && last < 0) {
        return std::nullopt;
    }
    if (first < 0 || last < 0) {
        (first < 0 ? stroke.from : stroke.to) = Vec3(stroke.from + (stroke.to - stroke.from) * first / (first - last));
    }
    const std::optional<Vec2> from = project(stroke.from);
    const std::optional<Vec2> to = project(stroke.to);
    if (!from || !to) {
        return std::nullopt;
    }
    stroke.from = onScreen(*from);
    stroke.to = onScreen(*to);
    return stroke;
}

Vec2 View::normalised(const Vec2& pixel) const {
    return {2 * pixel.x() / size_.x() - 1, 1 - 2 * pixel.y() / size_.y()};
}

std::optional<Vec3> View::onPlane(const Vec2& pixel, const Vec3& point, const Vec3& normal) const {
    const Ray ray = rayAt(pixel);
    const float approach = ray.direction.dot(normal);
    const float distance = (point - ray.origin).dot(normal) / approach;
    const bool behind = camera_.lens.isPerspective() && distance < 0;
    return std::abs(approach) < 1e-3F || behind ? std::nullopt : std::optional(ray.at(distance));
}

float View::pixelSizeAt(const Vec3& point) const {
    const float depth = std::max(camera_.forward().dot(point - camera_.world.translation()), 1e-6F);
    return 2 * camera_.lens.halfHeightAt(depth) / size_.y();
}

Affine View::nudge() const {
    constexpr float pixels = 4;
    if (camera_.lens.isOrthographic()) {
        return Affine(Eigen::Translation3f(-pixels * pixelSizeAt(Vec3::Zero()) * camera_.forward()));
    }
    const Vec3 eye = camera_.world.translation();
    return Eigen::Translation3f(eye) * Eigen::Scaling(1 - pixels * 2 * camera_.lens.halfHeightAt(1) / size_.y()) *
           Eigen::Translation3f(-eye);
}

void View::bringForward(std::span<Stroke> strokes) const {
    const Affine nearer = nudge();
    for (Stroke& stroke : strokes) {
        stroke.from = nearer * stroke.from;
        stroke.to = nearer * stroke.to;
    }
}

Vec3 View::toViewer(const Vec3& point) const {
    return camera_.lens.isPerspective() ? Vec3((camera_.world.translation() - point).normalized()) : -camera_.forward();
}

float distanceTo(const Stroke& stroke, const Vec2& pixel) {
    const Vec2 along = (stroke.to - stroke.from).head<2>();
    const Vec2 offset = pixel - stroke.from.head<2>();
    const float share = std::clamp(offset.dot(along) / std::max(along.squaredNorm(), 1e-6F), 0.0F, 1.0F);
    return (offset - share * along).norm() - std::lerp(stroke.fromWidth, stroke.toWidth, share) / 2;
}

Vec3 pointNearest(const Stroke& stroke, const Ray& ray) {
    const auto across = [&](const Vec3& point) -> Vec3d {
        return (point - ray.origin).cross(ray.direction).cast<double>();
    };
    return stroke.from +
           shareNearest(across(stroke.from), across(stroke.to), Vec3d::Zero()) * (stroke.to - stroke.from);
}

Orbit Orbit::behind(const PlacedCamera& camera, float distance) {
    return {camera.world.translation() + camera.forward() * distance, Quat(camera.world.linear()), distance};
}

PlacedCamera Orbit::camera() const {
    Camera lens{.near = distance / 200, .far = distance * 500};
    float back = distance;
    if (orthographic) {
        // It shows as much at the target as the perspective view does, from far enough back to miss nothing.
        lens = {
            .projection = Projection::Orthographic, .height = 2 * lens.halfHeightAt(distance), .far = distance * 200};
        back = distance * 100;
    }
    return {.world = compose({target + rotation * Vec3(0, 0, back), rotation}), .lens = lens};
}

void Orbit::turn(const Vec2& travel) {
    const Vec2 angles = -radians(0.4F) * travel;
    rotation = (Eigen::AngleAxisf(angles.x(), Vec3::UnitY()) * rotation * Eigen::AngleAxisf(angles.y(), Vec3::UnitX()))
                   .normalized();
    orthographic = false;
}

void Orbit::pan(const Vec2& travel, const View& view) {
    target += rotation * Vec3(-travel.x(), travel.y(), 0) * view.pixelSizeAt(target);
}

void Orbit::zoom(float factor, const Vec3& fixed) {
    const float allowed = std::clamp(distance * factor, 1e-4F, 1e7F) / distance;
    target = fixed + (target - fixed) * allowed;
    distance *= allowed;
}

void Orbit::frame(const Box& box, float aspect) {
    if (box.isEmpty()) {
        *this = {.rotation = rotation, .orthographic = orthographic};
        return;
    }
    target = box.center();
    if (const float radius = box.diagonal().norm() / 2; radius > 0) {
        distance = std::clamp(1.15F * radius / (Camera().halfHeightAt(1) * std::min(aspect, 1.0F)), 1e-4F, 1e7F);
    }
}

} // namespace inbetween
