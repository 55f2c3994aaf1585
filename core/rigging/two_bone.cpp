#include "core/rigging/two_bone.h"

namespace inbetween {
namespace {

constexpr float nearlyStraight = 0.15F; // Radians. So slight a bend may be an accident of the modelling.

struct LimbShape {
    explicit LimbShape(std::span<const Link> limb)
        : top(Placing().next(limb[0])), middle(top.next(limb[1])), upper(middle.place - top.place),
          lower(middle.rotation * limb[2].offset) {}

    Vec3 bend() const { return upper.normalized().cross(lower.normalized()); }

    /// The normal of the limb's plane. As the limb comes straight, its hinge takes over. A bend backward counts as one
    /// forward, so that the pole never changes sides.
    Vec3 normal(const Vec3& hinge) const {
        const float doubt = fadeOut(std::max(2 * bend().norm() / nearlyStraight - 1, 0.0F));
        const Vec3 pin = top.rotation * hinge.normalized();
        return (1 - doubt) * (bend() - 2 * std::min(bend().dot(pin), 0.0F) * pin) + doubt * nearlyStraight * pin;
    }

    Placing top;
    Placing middle;
    Vec3 upper;
    Vec3 lower;
};

/// Of unit length, at right angles to a unit direction.
Vec3 squareTo(const Vec3& direction, const Vec3& vector) {
    const Vec3 across = direction.cross(vector.normalized());
    return across.isZero(1e-6F) ? direction.unitOrthogonal() : Vec3(across.cross(direction).normalized());
}

Quat boneFrame(const Vec3& bone, const Vec3& normal) {
    const Vec3 along = bone.normalized();
    const Vec3 side = squareTo(along, normal);
    return Quat((Mat3() << along, side, along.cross(side)).finished());
}

/// Soft IK: within the soft zone, the distance approaches the full length exponentially, and never reaches it.
double softened(double distance, double length, double softness) {
    const double zone = softness * length;
    return zone > 0 && distance > length - zone ? length - zone * std::exp((length - zone - distance) / zone)
                                                : std::min(distance, length);
}

} // namespace

void solveTwoBone(std::span<Link> limb, const Goal& goal, const LimbOptions& options) {
    const LimbShape shape(limb);
    const Vec3 way = goal.place - shape.top.place;
    const double upper = shape.upper.cast<double>().norm();
    const double lower = shape.lower.cast<double>().norm();
    if (upper > 0 && lower > 0) {
        // A straight limb's middle moves by the square root of a change in reach, so rounding must not count as one.
        const double posed = (shape.upper.cast<double>() + shape.lower.cast<double>()).norm();
        const double rounding = 1e-6 * (upper + lower + goal.place.norm());
        const double further = softened(way.norm(), upper + lower, options.softness) - posed;
        const double counted = further * std::clamp(std::abs(further) / rounding - 1, 0.0, 1.0);
        const double reach = std::max({posed + counted, std::abs(upper - lower), 1e-7 * upper});
        const Vec3 now = (shape.upper + shape.lower).isZero(1e-9F) ? shape.upper : Vec3(shape.upper + shape.lower);
        const Vec3 along = (way.isZero(1e-9F) ? now : way).normalized();
        const Vec3 normal = shape.normal(options.hinge);
        const Vec3 out = squareTo(along, options.pole ? Vec3(*options.pole - shape.top.place)
                                                      : Vec3(turnBetween(now, along) * now.cross(normal)));
        const auto angle = static_cast<float>(
            std::acos(std::clamp((reach * reach - upper * upper - lower * lower) / (2 * upper * lower), -1.0, 1.0)));
        // A nearly straight limb's plane is unreliable, so it blends to the hinge's plane as the solved angle departs
        // from the posed one. A clearly bent limb always keeps its own plane, even if it is bent backward.
        const float slightness = fadeOut(shape.bend().norm() / (3 * nearlyStraight));
        const float change =
            std::abs(angle - std::atan2(shape.upper.cross(shape.lower).norm(), shape.upper.dot(shape.lower)));
        const Vec3 pin =
            squareTo(shape.upper.normalized(), shape.bend() + (4 * change * slightness + 1e-6F) * normal.normalized());
        const Vec3 bent = static_cast<float>(lower) * (fromAxisAngle({pin, angle}) * shape.upper.normalized());
        const Quat carry =
            boneFrame(along, out.cross(along)) *
            boneFrame((shape.upper + bent).isZero(1e-9F) ? now : Vec3(shape.upper + bent), normal).conjugate();
        const Placing top{shape.top.place, carry * shape.top.rotation};
        orientLink(limb[1], shape.top,
                   boneFrame(bent, pin) * boneFrame(shape.lower, pin).conjugate() * shape.middle.rotation);
        // If the middle joint was limited, the top joint turns to aim the end at the goal again.
        const Vec3 reached = top.next(limb[1]).next(limb[2]).place - top.place;
        const bool limited = limb[1].limit.kind != LimitKind::Free && !reached.isZero(1e-9F);
        orientLink(limb[0], {}, limited ? turnBetween(reached, along) * top.rotation : top.rotation);
        for (Link& link : limb.subspan(1)) {
            link.offset *= options.stretches ? std::max(1.0F, way.norm() / static_cast<float>(reach)) : 1;
        }
    }
    if (goal.rotation) {
        orientLink(limb[2], endOf(limb.first(2)), *goal.rotation);
    }
}

LimbMatch matchOf(std::span<const Link> limb, float softness, bool stretches) {
    const LimbShape shape(limb);
    const Vec3 whole = shape.upper + shape.lower;
    const double length = lengthOf(limb);
    const double zone = softness * length;
    const double slack = length - whole.norm();
    if (slack >= zone || zone == 0) {
        return {shape.top.place + whole, softness};
    }
    // The inverse of `softened` runs off to infinity as the limb comes straight, and a stretch would follow it.
    if (stretches || slack < 0.02 * zone) {
        return {shape.top.place + whole, static_cast<float>(std::max(slack / length - 1e-5, 0.0))};
    }
    const double distance = length - zone + zone * std::log(zone / slack);
    return {shape.top.place + static_cast<float>(distance) * whole.normalized(), softness};
}

Vec3 poleOf(std::span<const Link> limb, const Vec3& hinge) {
    const LimbShape shape(limb);
    const Vec3 whole = shape.upper + shape.lower;
    return shape.top.place + whole / 2 + lengthOf(limb) * whole.cross(shape.normal(hinge)).normalized();
}

Vec3 hingeOf(std::span<const Link> limb, const Vec3& front) {
    const LimbShape shape(limb);
    const Vec3 along = shape.upper.normalized();
    const Vec3 normal = shape.bend().norm() > nearlyStraight ? shape.bend() : Vec3(squareTo(along, front).cross(along));
    return shape.top.rotation.conjugate() * normal.normalized();
}

} // namespace inbetween
