#include "core/face/face_shapes.h"

#include "core/base/translation.h"
#include "core/rigging/joint_names.h"

#include <map>

namespace inbetween {
namespace {

using NameWords = std::set<std::string>;

std::map<NameWords, std::string_view> knownShapeNames() {
    // clang-format off
    constexpr std::array arkit{
        "browDown", "browInnerUp", "browOuterUp", "cheekPuff", "cheekSquint", "eyeBlink", "eyeLookDown", "eyeLookIn",
        "eyeLookOut", "eyeLookUp", "eyeSquint", "eyeWide", "jaw", "jawForward", "jawOpen", "mouth", "mouthClose",
        "mouthDimple", "mouthFrown", "mouthFunnel", "mouthLowerDown", "mouthPress", "mouthPucker", "mouthRollLower",
        "mouthRollUpper", "mouthShrugLower", "mouthShrugUpper", "mouthSmile", "mouthStretch", "mouthUpperUp",
        "noseSneer", "tongueOut"};
    constexpr auto others = std::to_array<std::pair<const char*, const char*>>({
        {"blink", "eyeBlink"}, {"eyes closed", "eyeBlink"}, {"eye close", "eyeBlink"}, {"smile", "mouthSmile"},
        {"frown", "mouthFrown"}, {"mouth open", "jawOpen"}, {"pucker", "mouthPucker"}, {"brow up", "browOuterUp"},
        {"mbp", "PP"}, {"bmp", "PP"}, {"explosive", "PP"}, {"fv", "FF"}, {"dental lip", "FF"}, {"etc", "DD"},
        {"lip open", "DD"}, {"affricate", "CH"}, {"sh", "CH"}, {"a", "aa"}, {"ai", "aa"}, {"ah", "aa"}, {"open", "aa"},
        {"eh", "E"}, {"wide", "E"}, {"i", "ih"}, {"ee", "ih"}, {"o", "oh"}, {"tight o", "oh"}, {"u", "ou"},
        {"oo", "ou"}, {"wq", "ou"}, {"tight", "ou"}});
    // clang-format on
    std::map<NameWords, std::string_view> known;
    std::ranges::for_each(arkit, [&](std::string_view key) { known[wordsOfName(key)] = key; });
    std::ranges::for_each(visemeKeys, [&](std::string_view key) { known[wordsOfName(key)] = key; });
    std::ranges::for_each(others, [&](const auto& own) { known[wordsOfName(own.first)] = own.second; });
    return known;
}

/// The pad of one side of the face.
FacePad sidedPad(std::string_view key, std::string_view label, BodySide side,
                 std::array<std::string_view, 4> outInUpDown) {
    FacePad pad{key, label, {}};
    for (std::size_t way = 0; way < outInUpDown.size(); ++way) {
        if (!outInUpDown.at(way).empty()) {
            pad.toward.at(way < 2 && side == BodySide::Right ? 1 - way : way) = {{outInUpDown.at(way), side}};
        }
    }
    return pad;
}

} // namespace

FaceShape readShapeName(std::string_view name) {
    static const std::map<NameWords, std::string_view> known = knownShapeNames();
    // Maya puts its node's name and a dot in front, and Blender puts a dot and the side behind.
    const std::size_t dot = name.size() < 3 ? std::string_view::npos : name.rfind('.', name.size() - 3);
    NameWords words = wordsOfName(name.substr(dot + 1));
    for (const char* filler : {"viseme", "vrc", "v", "fcl", "mth"}) {
        words.erase(filler);
    }
    const bool isLeft = words.erase("left") + words.erase("l") > 0;
    const bool isRight = words.erase("right") + words.erase("r") > 0;
    const auto found = known.find(words);
    if (found == known.end() || (isLeft == isRight && (found->second == "jaw" || found->second == "mouth"))) {
        return {};
    }
    const BodySide side = isLeft ? BodySide::Left : BodySide::Right;
    return {found->second, isLeft == isRight ? BodySide::Centre : side};
}

std::span<const FacePad> facePads() {
    using enum BodySide;
    using Shapes = std::vector<FaceShape>;
    constexpr std::array<std::string_view, 4> brow{"", "noseSneer", "browOuterUp", "browDown"};
    constexpr std::array<std::string_view, 4> lids{"cheekSquint", "eyeSquint", "eyeWide", "eyeBlink"};
    constexpr std::array<std::string_view, 4> corner{"mouthStretch", "mouthPress", "mouthSmile", "mouthFrown"};
    static const std::array pads{
        sidedPad("rightBrow", translatable("Right brow"), Right, brow),
        FacePad{"innerBrows", translatable("Inner brows"), {Shapes{}, {}, {{"browInnerUp"}}, {}}},
        sidedPad("leftBrow", translatable("Left brow"), Left, brow),
        sidedPad("rightLids", translatable("Right lids"), Right, lids),
        FacePad{"look",
                translatable("Look"),
                {Shapes{{"eyeLookOut", Left}, {"eyeLookIn", Right}},
                 {{"eyeLookIn", Left}, {"eyeLookOut", Right}},
                 {{"eyeLookUp"}},
                 {{"eyeLookDown"}}}},
        sidedPad("leftLids", translatable("Left lids"), Left, lids),
        sidedPad("rightCorner", translatable("Right corner"), Right, corner),
        FacePad{"lips",
                translatable("Lips"),
                {Shapes{{"mouthFunnel"}},
                 {{"mouthPucker"}},
                 {{"mouthUpperUp"}, {"mouthLowerDown"}},
                 {{"mouthRollUpper"}, {"mouthRollLower"}}}},
        sidedPad("leftCorner", translatable("Left corner"), Left, corner),
        FacePad{"cheeks", translatable("Cheeks"), {Shapes{{"mouthDimple"}}, {}, {{"cheekPuff"}}, {{"tongueOut"}}}},
        FacePad{"jaw", translatable("Jaw"), {Shapes{{"jaw", Left}}, {{"jaw", Right}}, {{"jawForward"}}, {{"jawOpen"}}}},
        FacePad{"mouth",
                translatable("Mouth"),
                {Shapes{{"mouth", Left}},
                 {{"mouth", Right}},
                 {{"mouthShrugUpper"}, {"mouthShrugLower"}},
                 {{"mouthClose"}}}}};
    return pads;
}

std::size_t oppositePad(std::size_t pad) {
    constexpr std::size_t sidedPads = 9;
    return pad < sidedPads ? pad + 2 - 2 * (pad % 3) : pad;
}

} // namespace inbetween
