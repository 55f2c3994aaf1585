#include "core/dynamics/obstacles.h"

#include "core/geometry/measures.h"
#include "core/math/affine.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

/// Of the three corners, for the point of a triangle's plane that is nearest to a place.
Vec3 cornerWeights(const std::array<Vec3, 3>& corners, const Vec3& place) {
    const auto& [a, b, c] = corners;
    const Vec3 normal = (b - a).cross(c - a);
    const Vec3 across = (place - a).cross(normal) / normal.squaredNorm();
    const float second = -across.dot(c - a);
    const float third = across.dot(b - a);
    return {1 - second - third, second, third};
}

/// The same for the nearest point of the triangle's rim. `inPlane` has a weight below zero.
Vec3 rimWeights(const std::array<Vec3, 3>& corners, const Vec3& place, const Vec3& inPlane) {
    Vec3 weights = Vec3::UnitX();
    float least = HUGE_VALF;
    for (int far = 0; far < 3; ++far) {
        if (inPlane[far] < 0) {
            const Vec3& from = corners[(far + 1) % 3];
            const Vec3 side = corners[(far + 2) % 3] - from;
            const float share = std::clamp((place - from).dot(side) / side.squaredNorm(), 0.0F, 1.0F);
            if (const float distance = (from + share * side - place).squaredNorm(); distance < least) {
                least = distance;
                weights = (1 - share) * Vec3::Unit((far + 1) % 3) + share * Vec3::Unit((far + 2) % 3);
            }
        }
    }
    return weights;
}

Vec3 weighted(const std::array<Vec3, 3>& corners, const Vec3& weights) {
    return weights[0] * corners[0] + weights[1] * corners[1] + weights[2] * corners[2];
}

Vec3 areaOfCorners(const std::array<Vec3, 3>& corners) {
    return (corners[1] - corners[0]).cross(corners[2] - corners[0]);
}

} // namespace

Obstacles::Obstacles(const Environment& from, const Environment& to, float seconds) {
    std::vector<Box> boxes;
    for (const Barrier& barrier : to.barriers) {
        const auto earlier = std::ranges::find(from.barriers, barrier.id, &Barrier::id);
        const std::vector<Vec3> ends = barrier.shape.points();
        const bool moved = earlier != from.barriers.end() && earlier->shape.mesh->points.size() == ends.size();
        const std::vector<Vec3> starts = moved ? earlier->shape.points() : ends;
        areStill_ = areStill_ && starts == ends;
        const auto first = static_cast<Index>(points_.size());
        for (std::size_t point = 0; point < ends.size(); ++point) {
            points_.push_back(starts[point]);
            velocities_.emplace_back((ends[point] - starts[point]) / seconds);
        }
        for (const Triangle& triangle : barrier.shape.mesh->triangles) {
            const auto [a, b, c] = pointsOfTriangle(*barrier.shape.mesh, triangle);
            if (const Vec3 area = areaOfCorners({ends[a], ends[b], ends[c]}); area.squaredNorm() > 1e-24F) {
                Plate plate{{first + a, first + b, first + c}, barrier.surface, area.normalized()};
                const std::array hull{starts[a], starts[b], starts[c], ends[a], ends[b], ends[c]};
                for (const Vec3& corner : hull) {
                    const float rounding = 1e-6F * corner.norm();
                    plate.low = std::min(plate.low, plate.normal.dot(corner) - rounding);
                    plate.high = std::max(plate.high, plate.normal.dot(corner) + rounding);
                }
                passes_.push_back(plate);
                boxes.push_back(boundsOf(hull));
            }
        }
    }
    tree_ = BoxTree(boxes);
    bounds_ = boundsOf(points_);
}

void Obstacles::meet(std::span<FreeBody> bodies, float start, float end, std::uint32_t except) {
    bodies_ = bodies;
    tickMiddle_ = (start + end) / 2;
    carried_.clear();
    std::vector<Box> boxes;
    for (FreeBody& body : bodies) {
        body.shift = body.turn = Vec3d::Zero();
        for (const auto& [surface, offset] : std::span(body.parts).first(body.id == except ? 0 : body.parts.size())) {
            const auto placedAt = [&own = offset](const Placing& placing) {
                return compose({placing.place + placing.rotation * own, placing.rotation});
            };
            const Affine foreseen = placedAt(body.foreseen);
            const std::array ends{placedAt(body.placing), placedAt(body.after(end - start))};
            carried_.push_back({surface,
                                &body,
                                foreseen.inverse(Eigen::Isometry),
                                ends,
                                {ends[0].inverse(Eigen::Isometry), ends[1].inverse(Eigen::Isometry)}});
            const Box& own = surface->bounds_;
            boxes.push_back(
                transformed(own, foreseen).extend(transformed(own, ends[0])).extend(transformed(own, ends[1])));
        }
    }
    carriedTree_ = BoxTree(boxes);
}

ContactPlane Obstacles::Carried::inWorld(const ContactPlane& own, std::size_t end) const {
    const Vec3 point = toWorld[end] * own.point;
    return {toWorld[end].linear() * own.normal, point, body->velocity + body->spin.cross(point - body->placing.place),
            body->material, body};
}

std::optional<ContactPlane> Obstacles::firstCrossing(const Vec3& from, const Vec3& to, float start, float end) const {
    std::optional<ContactPlane> first = firstSceneryCrossing(from, to, start, end);
    carriedTree_.forEachMeeting({from.cwiseMin(to), from.cwiseMax(to)}, [&](Index item) {
        const Carried& part = carried_[item];
        if (const std::optional<ContactPlane> own =
                first ? std::nullopt
                      : part.surface->firstSceneryCrossing(part.foreseenToOwn * from, part.toOwn[1] * to, 0, 0)) {
            first = part.inWorld(*own, 1);
        }
    });
    return first;
}

ContactPlanes Obstacles::around(const Vec3& place, float reach, float time) const {
    ContactPlanes touches = aroundScenery(place, reach, time);
    const std::size_t end = time > tickMiddle_ ? 1 : 0;
    carriedTree_.forEachMeeting({place.array() - reach, place.array() + reach}, [&](Index item) {
        const Carried& part = carried_[item];
        for (const ContactPlane& own : part.surface->aroundScenery(part.toOwn[end] * place, reach, 0)) {
            if (touches.count < 3) {
                touches.planes[touches.count++] = part.inWorld(own, end);
            }
        }
    });
    return touches;
}

Obstacles::Corners3 Obstacles::cornersAt(const Plate& plate, float time) const {
    const auto& [a, b, c] = plate.points;
    return {points_[a] + time * velocities_[a], points_[b] + time * velocities_[b], points_[c] + time * velocities_[c]};
}

Vec3 Obstacles::velocityAt(const Plate& plate, const Vec3& weights) const {
    const auto& [a, b, c] = plate.points;
    return weighted({velocities_[a], velocities_[b], velocities_[c]}, weights);
}

[[gnu::flatten, gnu::noinline]] std::optional<ContactPlane>
Obstacles::firstSceneryCrossing(const Vec3& from, const Vec3& to, float start, float end) const {
    std::optional<ContactPlane> first;
    float soonest = 2;
    tree_.forEachMeeting({from.cwiseMin(to), from.cwiseMax(to)}, [&](Index item) {
        const Plate& plate = passes_[item];
        if (plate.gapTo(from) * plate.gapTo(to) > 0) {
            return;
        }
        const Corners3 before = cornersAt(plate, start);
        const Corners3 after = cornersAt(plate, end);
        const float above = areaOfCorners(before).dot(from - before[0]);
        const float aboveAfter = areaOfCorners(after).dot(to - after[0]);
        if ((above < 0) == (aboveAfter < 0)) {
            return;
        }
        const float share = above / (above - aboveAfter);
        const Vec3 weights = cornerWeights(cornersAt(plate, start + share * (end - start)), from + share * (to - from));
        // Triangles overlap a little, so that nothing slips between them.
        if (share < soonest && weights.allFinite() && weights.minCoeff() > -0.005F) {
            soonest = share;
            first = {areaOfCorners(after).normalized() * (above < 0 ? -1 : 1), weighted(after, weights),
                     velocityAt(plate, weights), plate.surface};
        }
    });
    return first;
}

std::optional<ContactPlane> Obstacles::sweep(const Vec3& from, Vec3& to, float radius, float start, float end) const {
    std::optional<ContactPlane> first = firstCrossing(from, to, start, end);
    std::optional<ContactPlane> met = first;
    for (int turn = 0; met && turn < 4; ++turn) {
        to += met->normal * (radius - met->normal.dot(to - met->point));
        met = firstCrossing(from, to, start, end);
    }
    if (met && first) { // It is trapped between surfaces, so it moves with the one that it hit.
        to = from + (end - start) * first->velocity;
    }
    return first;
}

[[gnu::flatten, gnu::noinline]] ContactPlanes Obstacles::aroundScenery(const Vec3& place, float reach,
                                                                       float time) const {
    std::optional<ContactPlane> nearest;
    float least = reach * reach;
    // Other planes count only where the point is over their faces. A rim's would stop it from sliding past.
    std::array<ContactPlane, 8> faces;
    std::size_t faceCount = 0;
    tree_.forEachMeeting({place.array() - reach, place.array() + reach}, [&](Index item) {
        const Plate& plate = passes_[item];
        const float gap = plate.gapTo(place);
        if (std::abs(gap) >= reach ||
            (nearest && gap * gap > least && std::abs(plate.normal.dot(nearest->normal)) > 0.95F &&
             gap * plate.normal.dot(nearest->normal) > 0)) {
            return;
        }
        const Corners3 corners = cornersAt(plate, time);
        const Vec3 inPlane = cornerWeights(corners, place);
        const bool isOver = inPlane.minCoeff() >= -1e-5F;
        const Vec3 weights = isOver ? inPlane : rimWeights(corners, place, inPlane);
        const Vec3 point = weighted(corners, weights);
        const float distance = (place - point).squaredNorm();
        if (!(distance < (isOver ? reach * reach : least))) {
            return;
        }
        const Vec3 area = areaOfCorners(corners);
        const float side = area.dot(place - corners[0]) < 0 ? -1 : 1;
        const Vec3 away = isOver ? Vec3(side * area) : Vec3(place - point);
        const ContactPlane touch{away.normalized(), point, velocityAt(plate, weights), plate.surface};
        if (distance < least) {
            least = distance;
            nearest = touch;
        }
        if (isOver && faceCount < faces.size()) {
            faces[faceCount++] = touch;
        }
    });
    ContactPlanes touches;
    if (nearest) {
        touches.planes[touches.count++] = *nearest;
    }
    for (const ContactPlane& face : std::span(faces).first(faceCount)) {
        if (touches.count < 3 &&
            std::ranges::all_of(
                touches, [&](const ContactPlane& other) { return other.normal.dot(face.normal) < 0.9F; })) {
            touches.planes[touches.count++] = face;
        }
    }
    return touches;
}

std::optional<ContactPlane> Obstacles::keepClear(const Vec3& from, Vec3& to, float radius, float start,
                                                 float end) const {
    std::optional<ContactPlane> met = sweep(from, to, radius, start, end);
    const Vec3 safe = to;
    for (const ContactPlane& touch : around(safe, radius, end)) {
        to += touch.normal * std::max(radius - touch.normal.dot(to - touch.point), 0.0F);
        met = met ? met : touch;
    }
    if (to != safe && firstCrossing(safe, to, end, end)) {
        to = safe;
    }
    return met;
}

} // namespace inbetween
