#include "core/features/constraints/follow_path.h"

#include "core/base/error.h"
#include "core/math/affine.h"
#include "core/math/rotation.h"

namespace inbetween {

const Course& FollowPath::course(const FeatureContext& context) const {
    requireTarget(context, path, translatable("Choose a path to follow."));
    return context.query.courseOf(path);
}

double FollowPath::distanceOfShare(const Rail& rail, double share) const {
    const double laps = rail.spline().closed() ? std::floor(share) : 0;
    const double part = std::clamp(share - laps, 0.0, 1.0);
    const auto spans = static_cast<double>(rail.spline().spanCount());
    return laps * rail.length() + (spacing == Spacing::ByPoints ? rail.distanceAt(part * spans) : part * rail.length());
}

double FollowPath::shareOfDistance(const Rail& rail, double along) const {
    const auto spans = static_cast<double>(rail.spline().spanCount());
    return spacing == Spacing::ByPoints ? rail.parameterAt(along) / spans : along / rail.length();
}

double FollowPath::distanceOfPin(const Pin& pin, const FeatureContext& context) const {
    const Course& own = course(context);
    if (const auto point = std::ranges::find(own.pointIds, pin.point); point != own.pointIds.end()) {
        return own.rail->distanceAt(static_cast<double>(point - own.pointIds.begin()));
    }
    return own.rail->distanceNearest((context.query.worldOf(path) * pin.place).cast<double>());
}

std::vector<Detour> FollowPath::detours(const FeatureContext& context) const {
    const Rail& rail = *course(context).rail;
    std::vector<Detour> found;
    for (const Pin& pin : pins) {
        const double unpinned = pace()(context.query.numberAt(context.channel("progress"), pin.time));
        double pinned = shareOfDistance(rail, distanceOfPin(pin, context));
        if (rail.spline().closed()) {
            // The pin is met in the lap that is under way. The seam is the nearer of that lap's start and end.
            const double lap = unpinned > 0 ? std::ceil(unpinned) - 1 : std::floor(unpinned);
            pinned = std::abs(std::remainder(pinned, 1)) < 1e-6 ? std::round(unpinned) : lap + pinned;
        }
        if (!rail.spline().closed() && unpinned >= 1 && pinned < 1 - 1e-6) {
            context.warn(translate("Progress has already reached 1 on a pin's frame, so the trip ends at that pin."));
        }
        if (std::ranges::any_of(found,
                                [&](const Detour& other) { return std::abs(other.unpinned - unpinned) <= sameTime; })) {
            context.warn(
                translate("A pin is passed over, because Progress is the same on its frame as on another pin's."));
        } else {
            found.push_back({unpinned, pinned});
        }
    }
    std::ranges::sort(found, {}, &Detour::unpinned);
    return found;
}

double FollowPath::travelled(const FeatureContext& context) const {
    return distanceOfShare(*course(context).rail, throughDetours(detours(context), pace()(progress)));
}

FollowPath FollowPath::paced(const FeatureContext& context) const {
    const auto now = [&](const char* key) {
        return context.query.numberAt(context.channel(key), context.query.time());
    };
    FollowPath follow = *this;
    follow.progress = now("progress");
    follow.easeIn = now("easeIn");
    follow.easeOut = now("easeOut");
    return follow;
}

float FollowPath::measure(std::string_view property, const FeatureContext& context) const {
    const auto after = [&](double seconds) {
        const std::unique_ptr<SceneQuery> scene = context.query.at(context.query.time() + seconds);
        const FeatureContext then{*scene, context.object, context.feature};
        return paced(then).travelled(then);
    };
    if (property == "distance") {
        return static_cast<float>(after(0));
    }
    // Each side is measured apart, so that neither a standing start nor a cycle's jump back spoils it.
    constexpr double step = 1e-3;
    const double before = std::abs(after(-step / 4) - after(-step)) / (0.75 * step);
    const double later = std::abs(after(step) - after(step / 4)) / (0.75 * step);
    return static_cast<float>(before == 0 || later == 0 ? before + later : std::min(before, later));
}

Quat FollowPath::facingAt(double along, const FeatureContext& context) const {
    const Course& own = course(context);
    const Rail& rail = *own.rail;
    const Vec3d tangent = rail.tangentAt(along);
    Vec3d way = tangent;
    Vec3d top = up.cast<double>();
    switch (heading) {
    case Heading::RotationMinimising:
        top = rail.steadyUpAt(along);
        break;
    case Heading::Frenet:
        top = rail.frenetUpAt(along);
        break;
    case Heading::SetAtPoints:
        if (!own.facings.empty()) {
            return own.facingAt(along);
        }
        context.warn(translate("No point of the path has a facing yet. Select some, and choose Path > Set facing."));
        break;
    case Heading::TowardObject:
        if (context.query.exists(interest)) {
            way = context.query.pivotOf(interest).cast<double>() - rail.pointAt(along);
        } else {
            context.warn(translate("Choose an object to look at."));
        }
        break;
    case Heading::TowardPath:
        if (context.query.exists(interestPath)) {
            const Rail& other = *context.query.courseOf(interestPath).rail;
            way = other.pointAt(along / rail.length() * other.length()) - rail.pointAt(along);
        } else {
            context.warn(translate("Choose a second path to look at."));
        }
        break;
    case Heading::TowardPointAhead: {
        // The path is taken to run straight on past its end.
        const double beyond = rail.spline().closed() ? 0 : along + ahead - rail.within(along + ahead);
        way = rail.pointAt(along + ahead) + beyond * rail.tangentAt(along + ahead) - rail.pointAt(along);
        break;
    }
    case Heading::Unturned:
    case Heading::FixedUp:
        break;
    }
    way = way.norm() > 1e-9 ? way.normalized() : tangent;
    top = top.normalized().cross(way).norm() > 1e-4 ? top.normalized() : rail.steadyUpAt(along);
    return lookRotation(way.cast<float>(), top.cast<float>());
}

Affine FollowPath::carry(const Affine& space, const FeatureContext& context) const {
    const Rail& rail = *course(context).rail;
    const double along = travelled(context);
    Affine carried = space;
    if (turns()) {
        const Quat facing = facingAt(along, context);
        // Curvature is averaged over a stretch, since that of most splines is discontinuous at their points.
        const float rightward = (facing * Vec3::UnitX()).dot(rail.bendAt(along, rail.length() / 50).cast<float>());
        const Quat lean = fromAxisAngle({Vec3::UnitZ(), -std::atan(banking * rightward)});
        carried = turnedTo(space, facing * lean * toCameraAxes(forward), Vec3::Zero());
    }
    carried.translation() = rail.pointAt(along).cast<float>();
    return carried;
}

Schema FollowPath::describe() {
    using F = FollowPath;
    return constraintSchema<F>(
        "followPath", "Follow path",
        {property<&F::path>("path", "Path", "The path to travel").naming({ObjectKind::Path}),
         property<&F::progress>("progress", "Progress", "From 0 at the start to 1 at the end. Its keys time the trip"),
         property<&F::paceShape>("pace", "Pace", "How the speed changes on the way")
             .oneOf({{"constant", "Constant"},
                     {"sineEase", "Sine ease"},
                     {"sineSteadyMiddle", "Sine, steady middle"},
                     {"cubicEase", "Cubic ease"},
                     {"constantAcceleration", "Constant acceleration"},
                     {"freeCurve", "Free curve"}}),
         property<&F::easeIn>("easeIn", "Ease in", "The share of the time spent speeding up")
             .between(0, 1)
             .when<&F::hasEaseLengths>(),
         property<&F::easeOut>("easeOut", "Ease out", "The share of the time spent slowing down")
             .between(0, 1)
             .when<&F::hasEaseLengths>(),
         property<&F::pins>("pins", "Pins",
                            "Distance over time, with the places that must be reached on certain frames"),
         property<&F::spacing>("spacing", "Spacing",
                               "Whether equal progress is equal distance, or an equal part of each span")
             .oneOf({{"byDistance", "By distance"}, {"byPoints", "By points"}}),
         property<&F::distance>("distance", "Distance", "How far it has come. A driver can read it")
             .in(Unit::Metres)
             .asMeasure(),
         property<&F::speed>("speed", "Speed", "How fast it goes. A driver can read it")
             .in(Unit::MetresPerSecond)
             .asMeasure(),
         property<&F::heading>("heading", "Facing", "How it is turned on the way")
             .oneOf({{"notTurned", "Not turned"},
                     {"alongFixedUp", "Along, fixed up"},
                     {"alongLeastTwist", "Along, least twist"},
                     {"alongFrenet", "Along, Frenet"},
                     {"asSetAtThePoints", "As set at the points"},
                     {"atAnObject", "At an object"},
                     {"atASecondPath", "At a second path"},
                     {"atAPointAhead", "At a point ahead"}}),
         property<&F::interest>("interest", "Looks at", "The centre of interest").when<&F::facesObject>(),
         property<&F::interestPath>("interestPath", "Looks at", "It looks at the place that is as far along this path")
             .naming({ObjectKind::Path})
             .when<&F::facesPath>(),
         property<&F::ahead>("ahead", "Ahead", "How far along the path it looks")
             .in(Unit::Metres)
             .when<&F::facesAhead>(),
         forwardProperty<&F::forward>().when<&F::turns>(),
         property<&F::up>("up", "Up", "The direction in the world that its top leans toward").when<&F::usesUp>(),
         property<&F::banking>("banking", "Banking",
                               "It leans 45° into a bend of this radius, and less into wider ones")
             .in(Unit::Metres)
             .when<&F::turns>()});
}

} // namespace inbetween
