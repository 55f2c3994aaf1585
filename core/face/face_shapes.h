#pragma once

#include "core/rigging/roles.h"

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace inbetween {

/// The shapes of the mouth in speech, as MPEG-4 has them.
enum class Viseme : std::uint8_t { PP, FF, TH, DD, KK, CH, SS, NN, RR, AA, E, IH, OH, OU };
constexpr std::array<std::string_view, 14> visemeKeys{"PP", "FF", "TH", "DD", "kk", "CH", "SS",
                                                      "nn", "RR", "aa", "E",  "ih", "oh", "ou"};

/// What a blend shape does to a face, whatever it is called.
struct FaceShape {
    std::string_view key{}; ///< One of `visemeKeys`, or one of ARKit's names without its side. Empty if it is neither.
    BodySide side = BodySide::Centre;

    /// A shape with no side stands for both.
    bool matches(const FaceShape& other) const {
        return key == other.key && (side == other.side || side == BodySide::Centre || other.side == BodySide::Centre);
    }
    bool operator==(const FaceShape&) const = default;
};

/// Knows ARKit's names, and the visemes of MPEG-4, VRChat, VRM, Character Creator and Preston Blair, in any case and
/// with any separators.
FaceShape readShapeName(std::string_view name);

/// A square in which one point sets up to four opposed sets of shapes.
struct FacePad {
    std::string_view key;
    std::string_view label;
    /// Toward +X, -X, +Y and -Y, as the face is seen from the front.
    std::array<std::vector<FaceShape>, 4> toward;
};

/// In rows of three, as they lie on a face that is seen from the front.
std::span<const FacePad> facePads();
/// The same pad on the other side. One in the middle is its own.
std::size_t oppositePad(std::size_t pad);

} // namespace inbetween
