#pragma once

#include "core/animation/curve.h"
#include "core/features/framework/building.h"
#include "core/features/simulation/particle_look.h"

namespace inbetween {

enum class SweepProfile : std::uint8_t { Round, Flat, Drawn };

/// A profile that is carried along a path.
struct Sweep {
    static constexpr Presentation presentation{.icon = "sweep"};

    ObjectId path{};
    SweepProfile profile = SweepProfile::Round;
    ObjectId drawn{};
    float width = 0.4F;
    float thickness = 0.05F;
    int sides = 16;
    int steps = 96;
    float start = 0;
    float end = 1;
    float twist = 0;
    Shared<Curve> scaleCurve = ParticleLook::steady();
    Shared<Curve> twistCurve = rising();
    bool upright = false;
    bool capped = true;

    bool isRound() const { return profile == SweepProfile::Round; }
    bool isFlat() const { return profile == SweepProfile::Flat; }
    bool isDrawn() const { return profile == SweepProfile::Drawn; }

    static Shared<Curve> rising() {
        static const Shared curve(Curve{.keys = {Key{.time = 0, .value = 0, .interpolation = Interpolation::Linear},
                                                 Key{.time = 1, .value = 1, .interpolation = Interpolation::Linear}}});
        return curve;
    }

    /// About the origin of X and Y.
    Outline outline2d(const FeatureContext& context) const {
        Outline flat{{}, true};
        if (isDrawn()) {
            flat = outlineOf(railIn(context, drawn, translatable("Choose a path for the profile."))->spline(),
                             std::max(sides / 4, 1));
            Eigen::AlignedBox3d box;
            std::ranges::for_each(flat.points, [&](const Vec3d& point) { box.extend(point); });
            int thin = 0;
            box.sizes().minCoeff(&thin);
            for (Vec3d& point : flat.points) {
                const Vec3d arm = (point - box.center()) * width / box.sizes().maxCoeff();
                point = {arm[thin == 0 ? 2 : 0], thin == 1 ? -arm.z() : arm.y(), 0};
            }
        } else if (isFlat()) {
            flat.points = {
                {-width / 2, 0, 0}, {width / 2, 0, 0}, {width / 2, thickness, 0}, {-width / 2, thickness, 0}};
        }
        for (int side = 0; isRound() && side < sides; ++side) {
            flat.points.emplace_back(Eigen::AngleAxisd(2.0 * pi * side / sides, Vec3d::UnitZ()) *
                                     Vec3d(width / 2, 0, 0));
        }
        return flat;
    }

    void check() const { refuseFaces(static_cast<double>(steps) * (isFlat() ? 4 : sides)); }

    Built build(const BuildContext& context) const {
        const auto heightOf = [](const Shared<Curve>& curve, double share) {
            return curve && !curve->keys.empty() ? sample(*curve, share) : 1;
        };
        return {swept(outline2d(context), *railIn(context, path),
                      {start, end, steps, upright, capped, [&](double share) {
                           return Vec2(heightOf(scaleCurve, share), twist * heightOf(twistCurve, share));
                       }})};
    }

    Handles handles(const FeatureContext& context) const {
        const Shared<Rail> rail = railIn(context, path);
        Handles handles;
        const auto shareAt = [rail](const Vec3& place) {
            return static_cast<float>(rail->distanceNearest(place.cast<double>()) / rail->length());
        };
        handles.addDial("end", Affine::Identity(), rail->pointAt(end * rail->length()).cast<float>(), shareAt);
        handles.addDial("start", Affine::Identity(), rail->pointAt(start * rail->length()).cast<float>(), shareAt);
        const Affine middle = sweepFrameAt(*rail, (start + end) / 2 * rail->length(), upright);
        addRuler(handles, "width", {middle.translation(), middle.linear().col(0) / 2}, width);
        return handles;
    }

    static Schema describe() {
        using S = Sweep;
        return schema<S>(
            "sweep", "Sweep",
            {property<&S::path>("path", "Path", "What it runs along").naming({ObjectKind::Path}),
             property<&S::profile>("profile", "Profile", "A tube, a strip such as a road, or any path")
                 .oneOf({{"round", "Round"}, {"flat", "Flat"}, {"drawn", "Drawn"}}),
             property<&S::drawn>("drawn", "Drawn as", "Its shape counts, and not its size or place")
                 .naming({ObjectKind::Path})
                 .when<&S::isDrawn>(),
             sizeProperty<&S::width>("width", "Width", "Across the profile"),
             sizeProperty<&S::thickness>("thickness", "Thickness", "Of the strip").when<&S::isFlat>(),
             property<&S::start>("start", "Start", "How far along the path it begins").between(0, 1),
             property<&S::end>("end", "End", "How far along the path it stops. Key it to make it grow").between(0, 1),
             property<&S::scaleCurve>("scaleCurve", "Size from start to end", "Multiplies the profile"),
             property<&S::twist>("twist", "Twist", "The turn where the twist curve is at 1").in(Unit::Radians),
             property<&S::twistCurve>("twistCurve", "Twist from start to end", "Multiplies the twist"),
             property<&S::upright>("upright", "Upright", "Whether it stays level from side to side"),
             property<&S::capped>("capped", "Caps", "Whether its ends are closed"),
             property<&S::sides>("sides", "Sides", "Faces round a round profile").between(3, 1e5F),
             property<&S::steps>("steps", "Steps", "Faces from start to end").between(3, 1e6F)});
    }
};

} // namespace inbetween
