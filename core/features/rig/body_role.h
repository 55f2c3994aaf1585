#pragma once

#include "core/features/framework/presentation.h"
#include "core/features/framework/scene_query.h"
#include "core/rigging/roles.h"

namespace inbetween {

/// For any type that is a Role. They have no rows: the figure of the Picker panel keeps each role to one joint.
template <class T>
std::vector<Property> roleProperties() {
    return {property<&Role::part, T>("part", "Part", "What it is to its character")
                .oneOf({{"none", "None"},
                        {"root", "Root"},
                        {"hips", "Hips"},
                        {"spine", "Spine"},
                        {"neck", "Neck"},
                        {"head", "Head"},
                        {"jaw", "Jaw"},
                        {"eye", "Eye"},
                        {"ear", "Ear"},
                        {"tail", "Tail"},
                        {"shoulder", "Shoulder"},
                        {"upperArm", "Upper arm"},
                        {"lowerArm", "Forearm"},
                        {"hand", "Hand"},
                        {"thumb", "Thumb"},
                        {"indexFinger", "Index finger"},
                        {"middleFinger", "Middle finger"},
                        {"ringFinger", "Ring finger"},
                        {"littleFinger", "Little finger"},
                        {"upperLeg", "Thigh"},
                        {"lowerLeg", "Shin"},
                        {"foot", "Foot"},
                        {"toes", "Toes"},
                        {"tip", "Tip"}})
                .unkeyed()
                .unlisted(),
            property<&Role::side, T>("side", "Side", "As the character sees it")
                .oneOf({{"centre", "Centre"}, {"left", "Left"}, {"right", "Right"}})
                .unkeyed()
                .unlisted(),
            property<&Role::number, T>("number", "Number", "Its place along a chain, or which pair of limbs it is in")
                .between(1, 1000)
                .unkeyed()
                .unlisted()};
}

/// A joint's role. While no joint of a skeleton has one, they are guessed afresh from its names and its shape.
struct BodyRole : Role {
    bool isIdle(const FeatureContext&) const { return part == BodyPart::Tip; }
    static Schema describe();
};

enum class ControlDuty : std::uint8_t {
    Fk,
    Ik,        ///< A hand's or a foot's target, the pole of a middle joint, or what the head looks at.
    Secondary, ///< The pelvis under the body, the chest on the spine, or the dials of a hand's fingers.
};

/// Names one control of any character's rig.
struct ControlRole {
    Role role;
    ControlDuty duty = ControlDuty::Fk;

    auto operator<=>(const ControlRole&) const = default;
};

/// Makes its object a control of a character's rig. Its channels are zero in the rest pose.
struct RigControl : Role {
    static constexpr Presentation presentation{.icon = "circle"};
    static constexpr bool restsAtZero = true;

    ControlDuty duty = ControlDuty::Fk;
    ObjectId skeleton{};   ///< The root joint.
    ObjectId switchedBy{}; ///< The object whose IK or look-at decides whether it does anything.

    ControlRole role() const { return {*this, duty}; }
    bool isIdle(const FeatureContext& context) const;
    static Schema describe();
};

/// On the root of a proposed skeleton, whose joints show as markers until it is accepted.
struct JointMarkers {
    ObjectList meshes{};
    bool mirrored = true;

    static Schema describe();
};

} // namespace inbetween
