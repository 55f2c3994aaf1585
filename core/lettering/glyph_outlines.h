#pragma once

#include "core/base/shared.h"
#include "core/math/types.h"

#include <string>

namespace inbetween {

enum class TextAlignment : std::uint8_t { Left, Centre, Right };

struct TextStyle {
    std::string family;
    bool isBold = false;
    bool isItalic = false;
    TextAlignment alignment = TextAlignment::Centre;
    float tracking = 0; ///< Added between letters, in ems.
    float lineHeight = 1.2F;
};

/// The outlines of UTF-8 text in an installed font, in ems, with the first baseline at zero and Y up. A letter that the
/// font lacks comes from one that has it. X and Y are the place, and Z is 1 at the first point of each ring. The inside
/// is where the rings wind round.
Buffer<Vec4> outlinesOfText(const std::string& text, const TextStyle& style);

} // namespace inbetween
