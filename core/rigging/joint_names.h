#pragma once

#include "core/rigging/roles.h"

#include <set>
#include <string_view>

namespace inbetween {

/// In lower case, without any namespace: "mixamorig:LeftHandIndex1" gives left, hand, index and 1.
std::set<std::string> wordsOfName(std::string_view name);

/// What a joint's name says, in the habits of Mixamo, Unreal, Unity, Rigify, 3ds Max and the CMU capture library. They
/// disagree on the long bones: "Shoulder", "Arm" and "Leg" each name two different ones. So only the parts that all
/// call alike are read, and the long bones are found above a hand or a foot.
struct NameReading {
    explicit NameReading(std::string_view name);

    BodyPart part = BodyPart::None;
    BodySide side = BodySide::Centre;
    bool isTwist = false;  ///< It spreads a limb's twist.
    bool isHelper = false; ///< It is that, or belongs to another program's rig, or is a palm's or a bone's later part.
};

} // namespace inbetween
