#include "core/features/rig/gaze.h"

#include "core/base/error.h"
#include "core/face/eye_motion.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

template <class T>
std::vector<Property> withGazeTarget(std::vector<Property> properties) {
    properties.insert(
        properties.end(),
        {property<&GazeFollower::target, T>("target", "Target", "The gaze that it follows"),
         property<&GazeFollower::forward, T>("forward", "Forward", "The way that the face looks, in its own axes"),
         property<&GazeFollower::up, T>("up", "Up", "The top of the face, in its own axes")});
    return properties;
}

Affine turnedAbout(const Vec3& pivot, const Quat& turn, const Affine& world) {
    return Eigen::Translation3f(pivot) * turn * Eigen::Translation3f(-pivot) * world;
}

} // namespace

Vec2 anglesOfGlance(const Vec3& way) {
    return {std::atan2(way.x(), way.z()), std::atan2(way.y(), std::hypot(way.x(), way.z()))};
}

float Gaze::closureOf(BodySide side, double time) const {
    const float both = std::max(leftLid, rightLid);
    const float own = side == BodySide::Left ? leftLid : rightLid;
    return std::lerp(side == BodySide::Centre ? both : own, 1.0F, blinkAt(time, blinks, seed));
}

Schema Gaze::describe() {
    return schema<Gaze>(
        "gaze", "Gaze",
        {property<&Gaze::leftLid>("leftLid", "Left lid", "At 1 it is shut, and below 0 it is wide")
             .between(-1, 1)
             .inPose(),
         property<&Gaze::rightLid>("rightLid", "Right lid", "At 1 it is shut, and below 0 it is wide")
             .between(-1, 1)
             .inPose(),
         property<&Gaze::blinks>("blinks", "Blinks", "How many come by themselves in a minute")
             .between(0, 60)
             .inSteps(),
         property<&Gaze::darts>("darts", "Darts", "How far the eyes flick about their target")
             .in(Unit::Radians)
             .between(0, radians(20)),
         property<&Gaze::lidFollow>("lidFollow", "Lids follow", "How much the lids go up and down with the eyes")
             .between(0, 1),
         property<&Gaze::reach>("reach", "Reach", "The furthest that an eye turns")
             .in(Unit::Radians)
             .between(radians(1), pi),
         property<&Gaze::seed>("seed", "Seed", "Another number gives other blinks and darts").unkeyed()});
}

const Gaze& GazeFollower::gazeIn(const FeatureContext& context) const {
    const Gaze* gaze = context.query.exists(target) ? context.query.find<Gaze>(target) : nullptr;
    return gaze ? *gaze : throw Error("Choose the gaze that it follows.");
}

Mat3 GazeFollower::axesIn(const Affine& world) const {
    Mat3 axes;
    axes.col(2) = (world.linear() * forward).normalized();
    axes.col(0) = (world.linear() * up).cross(axes.col(2)).normalized();
    axes.col(1) = axes.col(2).cross(axes.col(0));
    return axes.col(1).isZero(0) ? Mat3::Identity() : axes;
}

Vec2 GazeFollower::anglesFrom(const Vec3& eye, const Mat3& axes, const FeatureContext& context) const {
    const Gaze gaze = gazeIn(context);
    const Vec3 way = axes.transpose() * (context.query.pivotOf(target) - eye);
    const Vec2 angles = anglesOfGlance(way) + gaze.darts * dartAt(context.query.time(), gaze.seed);
    return angles * std::min(1.0F, gaze.reach / std::max(angles.norm(), 1e-6F));
}

Affine Eye::constrain(const Affine& world, const Vec3& pivot, const FeatureContext& context) const {
    const Mat3 axes = axesIn(world);
    const Vec2 angles = anglesFrom(pivot, axes, context);
    return turnedAbout(pivot, Eigen::AngleAxisf(angles.x(), axes.col(1)) * Eigen::AngleAxisf(-angles.y(), axes.col(0)),
                       world);
}

Schema Eye::describe() {
    return constraintSchema<Eye>("eye", "Eye", withGazeTarget<Eye>({}));
}

Affine Eyelid::constrain(const Affine& world, const Vec3& pivot, const FeatureContext& context) const {
    const Gaze gaze = gazeIn(context);
    const Mat3 axes = axesIn(world);
    const float open = -gaze.lidFollow * anglesFrom(pivot, axes, context).y() * (shutAngle < 0 ? 0.4F : 1);
    const float closure = gaze.closureOf(side, context.query.time());
    const float angle = closure < 0 ? open + 0.4F * closure * shutAngle : std::lerp(open, shutAngle, closure);
    return turnedAbout(pivot, Quat(Eigen::AngleAxisf(angle, axes.col(0))), world);
}

Schema Eyelid::describe() {
    return constraintSchema<Eyelid>(
        "eyelid", "Eyelid",
        withGazeTarget<Eyelid>(
            {property<&Eyelid::shutAngle>("shutAngle", "Shut at", "How far it turns down to shut. A lower lid turns up")
                 .in(Unit::Radians)
                 .between(-pi, pi),
             property<&Eyelid::side>("side", "Side", "The eye that it covers")
                 .oneOf({{"both", "Both"}, {"left", "Left"}, {"right", "Right"}})
                 .unkeyed()}));
}

float GazeReader::measure(std::string_view key, const FeatureContext& context) const {
    const Gaze gaze = gazeIn(context);
    const Affine world = context.query.worldOf(head);
    const Vec2 shares = anglesFrom(world * centre, axesIn(world), context) / gaze.reach;
    if (key == "across" || key == "rise") {
        return key == "across" ? shares.x() : shares.y();
    }
    const float open = lowersLids ? -0.6F * gaze.lidFollow * shares.y() : 0;
    const float closure = gaze.closureOf(key == "leftLid" ? BodySide::Left : BodySide::Right, context.query.time());
    return closure < 0 ? open + closure : std::lerp(open, 1.0F, closure);
}

Schema GazeReader::describe() {
    using R = GazeReader;
    return schema<R>(
        "gazeReader", "Gaze reader",
        withGazeTarget<R>(
            {property<&R::across>("across", "Across", "From -1 at the face's right to 1 at its left").asMeasure(),
             property<&R::rise>("rise", "Rise", "From -1 for looking down to 1 for looking up").asMeasure(),
             property<&R::leftLid>("leftLid", "Left lid", "At 1 it is shut, and below 0 it is wide").asMeasure(),
             property<&R::rightLid>("rightLid", "Right lid", "At 1 it is shut, and below 0 it is wide").asMeasure(),
             property<&R::head>("head", "Head", "What carries the face"),
             property<&R::centre>("centre", "Between the eyes", "In the head's space").in(Unit::Metres),
             property<&R::lowersLids>("lowersLids", "Lower the lids", "Whether looking down closes them a little")
                 .unkeyed()}));
}

ObjectId gazeFollowedBy(const Object& object) {
    for (const GazeFollower* follower :
         std::array<const GazeFollower*, 3>{object.find<Eye>(), object.find<Eyelid>(), object.find<GazeReader>()}) {
        if (follower) {
            return follower->target;
        }
    }
    return {};
}

} // namespace inbetween
