#include "core/dynamics/crowd/orca.h"

namespace inbetween {
namespace {

Vec2 leftOfWay(const Vec2& way) {
    return {-way.y(), way.x()};
}

/// Incremental linear programming: when a plane rules out the best so far, the new best lies on its edge.
std::optional<Vec2> nearestAllowed(std::span<const HalfPlane> planes, std::size_t firm, float slack, const Vec2& wanted,
                                   float fastest) {
    // The two triangles of a wall give the same plane, and rounding must not set one against the other.
    constexpr float tolerance = 1e-4F;
    const auto leastOf = [&](std::size_t plane) { return planes[plane].least - (plane < firm ? 0 : slack); };
    Vec2 best = wanted * std::min(fastest / (wanted.norm() + 1e-9F), 1.0F);
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        const Vec2& normal = planes[plane].normal;
        const float least = leastOf(plane);
        if (normal.dot(best) >= least) {
            continue;
        }
        const Vec2 along = leftOfWay(normal);
        float high = std::sqrt(std::max(fastest * fastest - least * least, 0.0F));
        float low = -high;
        for (std::size_t earlier = 0; earlier < plane; ++earlier) {
            const float slope = planes[earlier].normal.dot(along);
            const float bound = (leastOf(earlier) - tolerance - least * planes[earlier].normal.dot(normal)) /
                                std::copysign(std::max(std::abs(slope), 1e-6F), slope);
            std::signbit(slope) ? high = std::min(high, bound) : low = std::max(low, bound);
        }
        if (low > high || least > fastest) {
            return std::nullopt;
        }
        best = least * normal + std::clamp(wanted.dot(along), low, high) * along;
    }
    return best;
}

} // namespace

// The closing velocities that collide within the horizon fill a cone round the offset, with its tip cut off by a disc.
// The plane touches that shape where it is nearest to the present closing velocity.
HalfPlane avoiding(const Vec2& velocity, const Vec2& offset, const Vec2& closing, float gap, float horizon,
                   float step) {
    const float squared = offset.squaredNorm();
    const bool overlaps = squared <= gap * gap;
    const float time = overlaps ? step : horizon;
    const Vec2 fromDisc = closing - offset / time;
    Vec2 normal = fromDisc.isZero(1e-9F) ? Vec2::UnitX() : fromDisc.normalized();
    float change = gap / time - fromDisc.norm();
    if (!overlaps && -normal.dot(offset) < gap) {
        const float side = leftOfWay(offset).dot(closing) > 0 ? 1 : -1;
        normal = (side * std::sqrt(squared - gap * gap) * leftOfWay(offset) - gap * offset) / squared;
        change = -normal.dot(closing);
    }
    return {normal, normal.dot(velocity) + change / 2};
}

Vec2 bestVelocity(std::span<const HalfPlane> planes, std::size_t firm, const Vec2& wanted, float fastest) {
    if (const std::optional<Vec2> best = nearestAllowed(planes, firm, 0, wanted, fastest)) {
        return *best;
    }
    Vec2 best = Vec2::Zero();
    float slack = fastest;
    for (int round = 1; round < 8; ++round) {
        const std::optional<Vec2> found = nearestAllowed(planes, firm, slack, wanted, fastest);
        best = found.value_or(best);
        slack += std::ldexp(found ? -fastest : fastest, -round);
    }
    return best;
}

} // namespace inbetween
