#include "core/motion/route.h"

#include "core/base/error.h"
#include "core/math/polyline.h"
#include "core/motion/filters.h"

namespace inbetween {

WalkRoute::WalkRoute(const Rail& rail, const GroundHeight& ground, float spacing) {
    const auto count = static_cast<std::size_t>(std::clamp(rail.length() / spacing, 16.0, 1e5));
    Polyline fromAbove;
    std::vector<float> heights;
    for (std::size_t index = 0; index <= count; ++index) {
        const Vec3d point =
            rail.pointAt(rail.length() * (1 - 1e-9) * static_cast<double>(index) / static_cast<double>(count));
        fromAbove.emplace_back(point.x(), 0, point.z());
        heights.push_back(static_cast<float>(point.y()));
    }
    const std::vector<double> distances = distancesAlong(fromAbove);
    if (!(distances.back() > spacing)) {
        throw Error("The path is too short to walk along.");
    }
    spacing_ = static_cast<float>(distances.back() / static_cast<double>(count));
    for (const Vec3d& point : resampled(fromAbove, count + 1)) {
        const auto nearest = std::ranges::lower_bound(distances, spacing_ * static_cast<double>(points_.size()));
        Vec3 place = point.cast<float>();
        place.y() = heights[std::min<std::size_t>(nearest - distances.begin(), count)];
        // Only ground that is really there lifts the route off the path.
        const Vec3 probe(
            place.x(), std::max(place.y(), points_.empty() ? place.y() + 30 * spacing : points_.back().y()), place.z());
        const float height = ground(probe);
        points_.emplace_back(
            place.x(), height == probe.y() && ground(probe + spacing * Vec3::UnitY()) != height ? place.y() : height,
            place.z());
    }
}

Vec3 WalkRoute::placeAt(float distance) const {
    const float steps = distance / spacing_;
    const auto index = static_cast<std::size_t>(std::clamp(steps, 0.0F, static_cast<float>(points_.size() - 2)));
    const float share = steps - static_cast<float>(index);
    Vec3 place = points_[index] + share * (points_[index + 1] - points_[index]);
    place.y() = std::lerp(points_[index].y(), points_[index + 1].y(), std::clamp(share, 0.0F, 1.0F));
    return place;
}

Quat WalkRoute::headingAt(float distance, const Vec3& forward) const {
    const Vec3 way = levelled(placeAt(distance + 2 * spacing_) - placeAt(distance - 2 * spacing_));
    return fromAxisAngle({Vec3::UnitY(), std::atan2(forward.cross(way).y(), forward.dot(way))});
}

void addTravel(const Body& body, BodyMotion& motion, const Vec3& step) {
    for (std::size_t frame = 0; frame < motion.size(); ++frame) {
        shiftBody(body, motion[frame], static_cast<float>(frame) * levelled(step));
    }
}

void steerAlong(const Body& body, BodyMotion& motion, const WalkRoute& route, float floor, float step) {
    const Vec3 start = levelled(motion.front()[body.base].place);
    const Vec3 travel = levelled(motion.back()[body.base].place) - start;
    if (travel.norm() < 0.3F * body.legLength()) {
        throw Error("The character does not travel in this range.");
    }
    const Vec3 forward = travel.normalized();
    std::vector<Vec4> bases;
    std::ranges::transform(motion, std::back_inserter(bases), [&](const BodyPose& pose) -> Vec4 {
        return route.placeAt((pose[body.base].place - start).dot(forward)).homogeneous();
    });
    std::vector<Vec4> eased = bases;
    smoothSignal(eased, 0.2F / step);
    for (std::size_t frame = 0; frame < motion.size(); ++frame) {
        BodyPose& pose = motion[frame];
        const Vec3 from = pose[body.base].place - start - floor * Vec3::UnitY();
        const Quat heading = route.headingAt(from.dot(forward), forward);
        turnBranch(body, pose, body.base, heading);
        shiftBody(body, pose,
                  Vec3(bases[frame].x(), eased[frame].y(), bases[frame].z()) +
                      heading * (from - from.dot(forward) * forward) - pose[body.base].place);
    }
}

} // namespace inbetween
