#pragma once

#include "core/features/framework/constraint.h"
#include "core/math/affine.h"
#include "core/motion/walk.h"

namespace inbetween {

// What the motion tools keep in a project.

/// On the joint at the end of a limb. In a clip that keys it, it says when the limb bears on something.
struct Planted {
    static constexpr Presentation presentation{.removable = true};

    bool planted = false;

    static Schema describe() {
        return schema<Planted>("contact", "Contact",
                               {property<&Planted::planted>(
                                   "planted", "Planted",
                                   "Whether it bears on something. With no keys, contacts are found from the motion")});
    }
};

/// Puts its object where a control is, until that is baked back.
struct TemporaryControl : Constraint {
    ObjectId control{};
    ObjectId carrier{}; ///< What holds the motion, if that is not the control itself.
    bool turnsOnly = false;

    Affine constrain(const Affine& world, const Vec3& pivot, const FeatureContext& context) const {
        requireTarget(context, control, translatable("Choose a control."));
        const Affine followed = context.query.worldOf(control);
        return Eigen::Translation3f(turnsOnly ? Vec3::Zero() : Vec3(followed.translation() - pivot)) *
               turnedTo(world, decompose(followed).rotation, pivot);
    }
    bool isIdle(const FeatureContext& context) const { return enabled && context.query.exists(control); }

    static Schema describe() {
        using T = TemporaryControl;
        return constraintSchema<T>(
            "temporaryControl", "Temporary control",
            {property<&T::control>("control", "Control", "What poses it for now"),
             property<&T::carrier>("carrier", "Carrier", "What a temporary pivot rides on").asOutput().unlisted(),
             property<&T::turnsOnly>("turnsOnly", "Turns only", "Whether its place stays its own")
                 .unkeyed()
                 .unlisted()});
    }
};

/// For any type that is a WalkSettings.
template <class T>
std::vector<Property> walkProperties() {
    return {property<&WalkSettings::pace, T>("pace", "Pace", "On four legs, a run is a trot")
                .oneOf({{"walk", "Walk"}, {"run", "Run"}}),
            property<&WalkSettings::stride, T>("stride", "Stride", "How long its steps are, for its legs")
                .between(0.3F, 1.5F),
            property<&WalkSettings::tempo, T>("tempo", "Tempo", "How quick its steps are").between(0.25F, 3),
            property<&WalkSettings::bounce, T>("bounce", "Bounce", "How far the hips rise and fall").between(0, 3),
            property<&WalkSettings::lean, T>("lean", "Lean", "How far forward the trunk tilts")
                .in(Unit::Radians)
                .between(radians(-20), radians(40)),
            property<&WalkSettings::swing, T>("swing", "Swing", "How far the arms, the hips and the tail swing")
                .between(0, 3)};
}

/// On a path: how a walk was last made along it, so that its footprints can be moved and it can be made again.
struct Footprints : WalkSettings {
    static constexpr Presentation presentation{.removable = true};

    ObjectId character{};
    int from = 1;
    int to = 1;
    Buffer<Affine> prints{}; ///< In the world, with Z forward and the size of the sole. A right one is mirrored.
    Vectors nudges{};        ///< By the place of a footprint.

    static Schema describe() {
        using F = Footprints;
        std::vector<Property> all = walkProperties<F>();
        all.insert(all.end(),
                   {property<&F::character>("character", "Character", "Who walks").asOutput(),
                    property<&F::from>("from", "From", "The first frame of the walk").between(-1e7F, 1e7F),
                    property<&F::to>("to", "To", "Its last").between(-1e7F, 1e7F),
                    property<&F::prints>("prints", "Footprints", "Where the feet land"),
                    property<&F::nudges>("nudges", "Nudges", "How far each has been dragged").between(-1e3F, 1e3F)});
        std::ranges::for_each(all, [](Property& own) { own = Property(std::move(own).unkeyed().unlisted()); });
        return schema<F>("footprints", "Footprints", std::move(all));
    }
};

} // namespace inbetween
