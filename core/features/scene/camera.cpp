#include "core/features/scene/camera.h"

#include "core/features/scene/scenery.h"
#include "core/math/affine.h"

namespace inbetween {

void Camera::setVerticalAngle(float angle) {
    focalLength = sensorHeight / (2 * std::tan(std::clamp(angle, radians(0.3F), radians(170)) / 2));
}

Mat4 Camera::projectionMatrix(float aspect) const {
    const float back = std::max(far, near + std::abs(near) * 1e-3F);
    Mat4 matrix = Mat4::Zero();
    matrix(1, 1) = 1 / halfHeightAt(1);
    matrix(0, 0) = matrix(1, 1) / aspect;
    if (isPerspective()) {
        matrix(2, 2) = (back + near) / (near - back);
        matrix(2, 3) = 2 * back * near / (near - back);
        matrix(3, 2) = -1;
    } else {
        matrix(2, 2) = 2 / (near - back);
        matrix(2, 3) = (back + near) / (near - back);
        matrix(3, 3) = 1;
    }
    return matrix;
}

Vec2 Camera::placeOf(const Vec3& point) const {
    if (isPanorama()) {
        return Vec2(std::atan2(point.x(), -point.z()), std::atan2(point.y(), std::hypot(point.x(), point.z()))) / pi;
    }
    const Vec2 ideal = point.head<2>() / (isPerspective() ? std::max(-point.z(), 1e-4F) : 1);
    return lensDistortion().distorted(ideal) / (2 * halfHeightAt(1));
}

[[gnu::flatten]] Ray Camera::rayAt(const Vec2& place) const {
    if (isPanorama()) {
        const Vec2 angles = pi * place;
        const float level = std::cos(angles.y());
        return {Vec3::Zero(), {level * std::sin(angles.x()), std::sin(angles.y()), -level * std::cos(angles.x())}};
    }
    const Vec2 shown = 2 * halfHeightAt(1) * place;
    const Vec2 ideal = lensDistortion().isNone() ? shown : lensDistortion().undistorted(shown);
    return isPerspective() ? Ray{Vec3::Zero(), Vec3(ideal.x(), ideal.y(), -1).normalized()}
                           : Ray{{ideal.x(), ideal.y(), 0}, -Vec3::UnitZ()};
}

void Camera::addTo(Scenery& scenery, const Staging& object) const {
    scenery.cameras.push_back({object.id, compose({object.position, object.facing}), *this});
}

Schema Camera::describe() {
    using C = Camera;
    return schema<C>(
        "camera", "Camera",
        {property<&C::projection>("projection", "Projection", "Whether distant things look smaller")
             .oneOf({{"perspective", "Perspective"}, {"orthographic", "Orthographic"}, {"panorama", "360° panorama"}}),
         property<&C::focalLength>("focalLength", "Focal length", "Longer is closer; the film is 24 mm high")
             .in(Unit::Millimetres)
             .between(1, 5000)
             .when<&C::hasLens>(),
         property<&C::height>("height", "View height", "How much it sees from top to bottom")
             .in(Unit::Metres)
             .atLeast(1e-4F)
             .when<&C::isOrthographic>(),
         property<&C::depthOfField>("depthOfField", "Depth of field", "Whether renders blur what is out of focus")
             .when<&C::hasLens>(),
         property<&C::focusDistance>("focusDistance", "Focus", "The distance that is sharp")
             .in(Unit::Metres)
             .atLeast(1e-3F)
             .when<&C::blurs>(),
         property<&C::fStop>("fStop", "F-stop", "Lower blurs more").between(0.01F, 64).when<&C::blurs>(),
         property<&C::distortion>("distortion", "Distortion",
                                  "Below 0, straight lines bulge in renders. It is the radial k1")
             .between(-2, 2)
             .when<&C::hasLens>(),
         property<&C::distortion2>("distortion2", "At the rim",
                                   "More distortion toward the corners. It is the radial k2")
             .between(-10, 10)
             .when<&C::hasLens>(),
         property<&C::near>("near", "Near", "Nothing nearer is seen").in(Unit::Metres).atLeast(1e-5F),
         property<&C::far>("far", "Far", "Nothing further is seen").in(Unit::Metres).atLeast(1e-4F)});
}

[[gnu::flatten]] Ray PlacedCamera::rayThrough(const Vec2& point, float aspect) const {
    const Vec3 across = world.linear() * Vec3(point.x() * aspect, point.y(), 0) * lens.halfHeightAt(1);
    if (lens.isPerspective()) {
        return {world.translation(), (forward() + across).normalized()};
    }
    return {world.translation() + across, forward()};
}

} // namespace inbetween
