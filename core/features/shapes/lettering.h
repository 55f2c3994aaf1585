#pragma once

#include "core/features/framework/building.h"
#include "core/lettering/glyph_outlines.h"
#include "core/lettering/slab.h"

namespace inbetween {

/// Solid text, for titles. Its outlines are kept with it, so it looks the same on a computer that lacks the font.
struct Lettering {
    static constexpr Presentation presentation{.icon = "text"};
    static constexpr std::size_t longest = 5000; ///< Bytes.

    std::string text{};
    std::string font = "Inter";
    bool bold = true;
    bool italic = false;
    TextAlignment alignment = TextAlignment::Centre;
    float tracking = 0;
    float lineHeight = 1.2F;
    float size = 1;
    float depth = 0.15F;
    float bevel = 0.012F;
    int bevelSteps = 7;
    PointList outlines{};

    void adapt(const Lettering& before) {
        const auto wording = [](const Lettering& own) {
            return std::tie(own.text, own.font, own.bold, own.italic, own.alignment, own.tracking, own.lineHeight);
        };
        if (wording(*this) != wording(before)) {
            outlines = text.size() > longest
                           ? PointList()
                           : outlinesOfText(text, {font, bold, italic, alignment, tracking, lineHeight});
        }
    }

    Built build(const BuildContext&) const {
        refuseSize("The text has %1 bytes, and the limit is %2.", static_cast<double>(text.size()), longest);
        return {Shared(slabOf(outlines.span(), {size, depth, bevel, bevelSteps}))};
    }

    static Schema describe() {
        using L = Lettering;
        return schema<L>(
            "text", "Text",
            {property<&L::text>("text", "Text", "What it says").asWhole().editedBy("words"),
             property<&L::font>("font", "Font", "The family of an installed font").editedBy("font"),
             property<&L::bold>("bold", "Bold", "Whether the font's bold face is used").unkeyed(),
             property<&L::italic>("italic", "Italic", "Whether its italic face is used").unkeyed(),
             property<&L::alignment>("alignment", "Alignment", "Where each line lies beside the origin")
                 .oneOf({{"left", "Left"}, {"centre", "Centre"}, {"right", "Right"}}),
             property<&L::tracking>("tracking", "Spacing", "Added between letters, as a share of the size")
                 .between(-1, 10)
                 .unkeyed(),
             property<&L::lineHeight>("lineHeight", "Line height", "As a share of the size").between(0, 100).unkeyed(),
             sizeProperty<&L::size>("size", "Size", "The height of the font's em"),
             sizeProperty<&L::depth>("depth", "Depth", "How thick it is"),
             sizeProperty<&L::bevel>("bevel", "Bevel", "How far its edges are rounded"),
             property<&L::bevelSteps>("bevelSteps", "Bevel steps", "One cuts them straight").between(1, 16).inSteps(),
             property<&L::outlines>("outlines", "Outlines", "Of its letters").unlisted()});
    }
};

} // namespace inbetween
