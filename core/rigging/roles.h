#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace inbetween {

/// A foreleg has the parts of an arm, so that motion moves between characters on two legs and on four.
enum class BodyPart : std::uint8_t {
    None,
    Root, ///< Above the hips. It carries the whole character.
    Hips,
    Spine,
    Neck,
    Head,
    Jaw,
    Eye,
    Ear,
    Tail,
    Shoulder, ///< The collar bone.
    UpperArm,
    LowerArm,
    Hand,
    Thumb,
    IndexFinger,
    MiddleFinger,
    RingFinger,
    LittleFinger,
    UpperLeg,
    LowerLeg,
    Foot,
    Toes,
    Tip, ///< It only marks where its parent's bone ends. Any number of joints may be one.
};

enum class BodySide : std::uint8_t { Centre, Left, Right };

/// What a joint is to its character, whatever it is called.
struct Role {
    BodyPart part = BodyPart::None;
    BodySide side = BodySide::Centre;
    int number = 1; ///< Counts along a spine, a neck, a tail, an ear or a finger. In a limb, it counts the pairs.

    Role as(BodyPart other) const { return {other, side, number}; }
    Role opposite() const;
    bool isFinger() const { return part >= BodyPart::Thumb && part <= BodyPart::LittleFinger; }
    bool isUnique() const { return part != BodyPart::None && part != BodyPart::Tip; }
    /// 1 on the left, -1 on the right, and 0 between.
    float sign() const { return static_cast<float>(int{side == BodySide::Left} - int{side == BodySide::Right}); }
    auto operator<=>(const Role&) const = default;
};

/// What is stored in a project is English, whatever language shows.
enum class Wording : std::uint8_t { Shown, Stored };
/// "Left foot" or "Tail 3", in the artist's language.
std::string roleName(const Role& role, Wording wording = Wording::Shown);

/// The rows that a character's keys are listed in.
enum class BodyRegion : std::uint8_t { Trunk, Head, LeftArm, RightArm, LeftHand, RightHand, LeftLeg, RightLeg, Tail };

BodyRegion regionOf(const Role& role);
std::string regionName(BodyRegion region);

} // namespace inbetween
