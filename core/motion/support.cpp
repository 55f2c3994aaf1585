#include "core/motion/support.h"

#include <algorithm>

namespace inbetween {
namespace {

std::vector<Vec3> bearingPoints(const Body& body, const BodyPose& pose, std::size_t limb) {
    std::vector<Vec3> points;
    const std::size_t end = body.anatomy.limbs[limb].end;
    std::ranges::transform(body.soles[limb], std::back_inserter(points),
                           [&](const BodyPoint& point) { return placeOf(pose, point); });
    if (points.empty()) {
        points.push_back(pose[end].place);
        std::ranges::transform(body.joints[end].hull, std::back_inserter(points),
                               [&](const Vec3& point) { return placeOf(pose, {end, point}); });
    }
    return points;
}

} // namespace

// Andrew's monotone chain (1979).
SupportPolygon::SupportPolygon(std::vector<Vec3> points) {
    std::erase_if(points, [](const Vec3& point) { return !point.allFinite(); });
    std::ranges::sort(points, {}, [](const Vec3& point) { return std::pair(point.x(), point.z()); });
    for (int side = 0; side < 2 && !points.empty(); ++side) {
        const std::size_t start = corners_.size();
        for (const Vec3& point : points) {
            while (corners_.size() >= start + 2 &&
                   (corners_.back() - corners_[corners_.size() - 2]).cross(point - corners_.back()).y() <= 0) {
                corners_.pop_back();
            }
            corners_.push_back(point);
        }
        corners_.pop_back();
        std::ranges::reverse(points);
    }
    corners_ = corners_.empty() ? points : corners_;
}

std::vector<SupportPolygon::Edge> SupportPolygon::edges() const {
    std::vector<Edge> all;
    for (std::size_t corner = 0; corner < corners_.size() && corners_.size() > 2; ++corner) {
        const Vec3 inward =
            Vec3::UnitY().cross(corners_[(corner + 1) % corners_.size()] - corners_[corner]).normalized();
        all.push_back({inward, inward.dot(corners_[corner])});
    }
    return all;
}

SupportPolygon SupportPolygon::shrunk(float share) const {
    Box box;
    std::ranges::for_each(corners_, [&](const Vec3& corner) { box.extend(corner); });
    SupportPolygon smaller = *this;
    std::ranges::for_each(smaller.corners_,
                          [&](Vec3& corner) { corner = box.center() + share * (corner - box.center()); });
    return smaller;
}

Vec3 SupportPolygon::wayInto(const Vec3& place) const {
    const std::vector<Edge> sides = edges();
    if (!sides.empty() &&
        std::ranges::all_of(sides, [&](const Edge& edge) { return edge.inward.dot(place) >= edge.offset; })) {
        return Vec3::Zero();
    }
    Vec3 least = levelled(corners_.front() - place);
    for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
        const Vec3 start = levelled(corners_[corner] - place);
        const Vec3 edge = levelled(corners_[(corner + 1) % corners_.size()] - corners_[corner]);
        const Vec3 way = start + std::clamp(-start.dot(edge) / std::max(edge.squaredNorm(), 1e-20F), 0.0F, 1.0F) * edge;
        least = way.norm() < least.norm() ? way : least;
    }
    return least;
}

float clearanceOf(const Body& body, const BodyPose& pose, std::size_t limb, const GroundHeight& ground) {
    float least = HUGE_VALF;
    for (const Vec3& point : bearingPoints(body, pose, limb)) {
        least = std::min(least, point.y() - ground(point));
    }
    return least;
}

float clearanceOf(const Body& body, const BodyPose& pose, const GroundHeight& ground) {
    float least = HUGE_VALF;
    for (std::size_t limb = 0; limb < body.soles.size(); ++limb) {
        least = std::min(least, clearanceOf(body, pose, limb, ground));
    }
    Vec3 lowest = pose[body.base].place;
    for (std::size_t joint = body.base; body.carries(body.base, joint); ++joint) {
        for (const Vec3& point : body.limbOver(joint) ? std::span<const Vec3>() : body.joints[joint].hull) {
            const Vec3 place = placeOf(pose, {joint, point});
            lowest = place.y() < lowest.y() ? place : lowest;
        }
    }
    return std::min(least, lowest.y() - ground(lowest));
}

SupportPolygon supportOf(const Body& body, const BodyPose& pose, const GroundHeight& ground) {
    std::vector<Vec3> touching;
    for (std::size_t limb = 0; limb < body.soles.size(); ++limb) {
        std::ranges::copy_if(bearingPoints(body, pose, limb), std::back_inserter(touching),
                             [&](const Vec3& point) { return point.y() - ground(point) < touchingDistance(body); });
    }
    return SupportPolygon(std::move(touching));
}

} // namespace inbetween
