#pragma once

#include "core/edit/context.h"
#include "core/edit/rig/character.h"
#include "core/rigging/contacts.h"

namespace inbetween {

/// One foot over a clip's range. Frames count from the first of that.
struct FootTrack {
    Limb leg;
    float legLength;
    std::vector<Vec3> places; ///< Of its ball, or of its ankle if it has no toe.
    std::vector<Contact> contacts;

    bool slides(const Contact& contact) const { return contact.slide > 0.004F * legLength; }
};

std::vector<FootTrack> trackFeet(const Document& document, const Request& request, const Character& character);

/// The furthest that a foot travels in one contact.
struct FootSlide {
    float before = 0;
    float after = 0; ///< On the same frames.
};

/// Holds each foot still while it is down, through its IK target or else its joints. The hips are lowered where a leg
/// would not reach. Throws an Error if no foot is ever down.
FootSlide lockFeet(Document& document, const EditContext& context, const Character& character);

/// Takes the steady level travel between a clip's first and last frame out of every character.
void keepInPlace(Document& document, ClipId clip);

} // namespace inbetween
