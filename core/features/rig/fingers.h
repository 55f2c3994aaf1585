#pragma once

#include "core/features/framework/constraint.h"
#include "core/features/framework/presentation.h"
#include "core/math/rotation.h"

namespace inbetween {

/// The dials of one hand. The controls of its fingers turn on top of them.
struct Fingers {
    static constexpr Presentation presentation{.category = FeatureCategory::Placement};

    float curl = 0;
    float spread = 0;
    float thumb = 0;
    float index = 0;
    float middle = 0;
    float ring = 0;
    float little = 0;

    /// Counted from the thumb.
    float curlOf(int finger) const { return curl + std::array{thumb, index, middle, ring, little}.at(finger); }

    static Schema describe() {
        using F = Fingers;
        constexpr const char* tip = "Adds to the curl of this finger";
        return schema<F>("fingers", "Fingers",
                         {property<&F::curl>("curl", "Curl", "At 1 the hand is a fist").between(-0.5F, 1.25F).inPose(),
                          property<&F::spread>("spread", "Spread", "Fans the fingers out, or closes them up")
                              .between(-1, 1)
                              .inPose(),
                          property<&F::thumb>("thumb", "Thumb", tip).between(-1.25F, 1.25F).inPose(),
                          property<&F::index>("index", "Index", tip).between(-1.25F, 1.25F).inPose(),
                          property<&F::middle>("middle", "Middle", tip).between(-1.25F, 1.25F).inPose(),
                          property<&F::ring>("ring", "Ring", tip).between(-1.25F, 1.25F).inPose(),
                          property<&F::little>("little", "Little", tip).between(-1.25F, 1.25F).inPose()});
    }
};

/// Turns one control of a finger by its hand's dials.
struct FingerCurl : Constraint {
    ObjectId dials{};
    int finger = 0;
    Vec3 curlTurn = Vec3::Zero(); ///< The rotation vector for a curl of 1.
    Vec3 spreadTurn = Vec3::Zero();

    Affine carry(const Affine& space, const FeatureContext& context) const {
        const Fingers* hand = context.query.exists(dials) ? context.query.find<Fingers>(dials) : nullptr;
        if (!hand || (hand->spread == 0 && hand->curlOf(finger) == 0)) {
            return space;
        }
        return space *
               (fromRotationVector(hand->spread * spreadTurn) * fromRotationVector(hand->curlOf(finger) * curlTurn));
    }

    static Schema describe() {
        using C = FingerCurl;
        return constraintSchema<C>(
            "fingerCurl", "Finger curl",
            {property<&C::curlTurn>("curlTurn", "In a fist", "How far a curl of 1 turns it")
                 .in(Unit::Radians)
                 .unkeyed(),
             property<&C::spreadTurn>("spreadTurn", "Spread out", "How far a spread of 1 turns it")
                 .in(Unit::Radians)
                 .unkeyed(),
             property<&C::dials>("dials", "Dials", "The control that has the hand's dials").unlisted(),
             property<&C::finger>("finger", "Finger", "Counted from the thumb").between(0, 4).unkeyed().unlisted()});
    }
};

} // namespace inbetween
