#include "core/rigging/roles.h"

#include "core/base/translation.h"

#include <array>

namespace inbetween {
namespace {

struct PartLabels {
    const char* left;
    const char* right = left;
};

constexpr auto partLabels = std::to_array<PartLabels>({
    {translatable("No role")},
    {translatable("Root")},
    {translatable("Hips")},
    {translatable("Spine")},
    {translatable("Neck")},
    {translatable("Head")},
    {translatable("Jaw")},
    {translatable("Left eye"), translatable("Right eye")},
    {translatable("Left ear"), translatable("Right ear")},
    {translatable("Tail")},
    {translatable("Left shoulder"), translatable("Right shoulder")},
    {translatable("Left upper arm"), translatable("Right upper arm")},
    {translatable("Left forearm"), translatable("Right forearm")},
    {translatable("Left hand"), translatable("Right hand")},
    {translatable("Left thumb"), translatable("Right thumb")},
    {translatable("Left index finger"), translatable("Right index finger")},
    {translatable("Left middle finger"), translatable("Right middle finger")},
    {translatable("Left ring finger"), translatable("Right ring finger")},
    {translatable("Left little finger"), translatable("Right little finger")},
    {translatable("Left thigh"), translatable("Right thigh")},
    {translatable("Left shin"), translatable("Right shin")},
    {translatable("Left foot"), translatable("Right foot")},
    {translatable("Left toes"), translatable("Right toes")},
    {translatable("Tip")},
});
static_assert(partLabels.size() == static_cast<std::size_t>(BodyPart::Tip) + 1);

} // namespace

Role Role::opposite() const {
    constexpr std::array sides{BodySide::Centre, BodySide::Right, BodySide::Left};
    return {part, sides.at(static_cast<std::size_t>(side)), number};
}

std::string roleName(const Role& role, Wording wording) {
    const PartLabels& labels = partLabels.at(static_cast<std::size_t>(role.part));
    const char* english = role.side == BodySide::Right ? labels.right : labels.left;
    const std::string label = wording == Wording::Shown ? translate(english) : english;
    const bool isCounted = role.isFinger() || role.part == BodyPart::Spine || role.part == BodyPart::Tail;
    return isCounted || role.number > 1 ? substituted("%1 %2", {label, role.number}) : label;
}

BodyRegion regionOf(const Role& role) {
    using enum BodyRegion;
    const bool isRight = role.side == BodySide::Right;
    if (role.part <= BodyPart::Spine || role.part == BodyPart::Tip) {
        return Trunk;
    }
    if (role.part <= BodyPart::Tail) {
        return role.part == BodyPart::Tail ? Tail : Head;
    }
    if (role.part <= BodyPart::Hand) {
        return isRight ? RightArm : LeftArm;
    }
    if (role.isFinger()) {
        return isRight ? RightHand : LeftHand;
    }
    return isRight ? RightLeg : LeftLeg;
}

std::string regionName(BodyRegion region) {
    constexpr std::array names{translatable("Trunk"),     translatable("Head"),         translatable("Left arm"),
                               translatable("Right arm"), translatable("Left fingers"), translatable("Right fingers"),
                               translatable("Left leg"),  translatable("Right leg"),    translatable("Tail")};
    return translate(names.at(static_cast<std::size_t>(region)));
}

} // namespace inbetween
