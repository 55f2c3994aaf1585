#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"
#include "core/rigging/contacts.h"

namespace inbetween {

/// One foot, or one hand, over a clip's range. Frames count from the first of that.
struct FootTrack {
    Limb leg;
    BodySide side;
    float legLength;
    std::vector<Vec3> places; ///< Of its ball, or of its ankle if it has no toe.
    std::vector<Contact> contacts;
    std::vector<float> heights; ///< Of its lowest point, over the floor.
    Vec3 belt = Vec3::Zero();   ///< As `beltStep` gives it. `places` have it taken out, as if the character travelled.

    bool slides(const Contact& contact) const { return contact.slide > 0.004F * legLength; }
    bool isUnderFloor(std::size_t frame) const { return heights[frame] < -0.01F * legLength; }
    /// The height that is furthest from zero.
    float worstHeight(const Contact& contact) const;
    bool missesFloor(const Contact& contact) const {
        return leg.isLeg && std::abs(worstHeight(contact)) > 0.01F * legLength;
    }
};

/// With no frames yet.
std::vector<FootTrack> feetOf(const Character& character);

/// The floor is where the character's soles are at rest. If it has no flesh, or the clip stands it well above or below
/// that, the floor is where its feet mostly rest.
std::vector<FootTrack> trackFeet(const Document& document, const EditContext& context, const Character& character);

/// One for each of the character's limbs. Unless its contacts are keyed, a hand has one only while it rests on the
/// floor.
std::vector<FootTrack> trackLimbs(const Document& document, const EditContext& context, const Character& character);

/// Keys when the limb that ends at a joint is planted, throughout the clip. Frames count from the first of that.
void keyContacts(Document& document, const EditContext& context, ObjectId end, std::span<const Contact> contacts);

/// How long a correction takes to fade.
int footEaseFrames(const Rate& rate);

/// Moves each foot by a shift for each frame of the clip's range. The hips are lowered where a leg would not reach.
void shiftFeet(Document& document, const EditContext& context, const Character& character,
               std::span<const FootTrack> feet, std::span<const std::vector<Vec3>> footShifts);

/// The furthest that a foot travels in one contact.
struct FootSlide {
    float before = 0;
    float after = 0; ///< On the same frames.
    // The furthest that a foot goes under the floor.
    float depthBefore = 0;
    float depthAfter = 0;
};

/// Holds each planted hand still, and each foot still and on the floor while it is down, and above the floor otherwise,
/// through its IK target or else its joints. The hips are lowered where a leg would not reach. Throws an Error if no
/// foot is ever down.
FootSlide lockFeet(Document& document, const EditContext& context, const Character& character);

/// Takes the steady level travel between a clip's first and last frame out of every character.
void keepInPlace(Document& document, ClipId clip);

} // namespace inbetween
