#include "core/lettering/glyph_outlines.h"

#include "core/base/error.h"

#include <fontconfig/fontconfig.h>
#include <hb.h>

#include <map>
#include <sstream>

namespace inbetween {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// The installed fonts, with the best for a style first.
class FontChoice {
public:
    explicit FontChoice(const TextStyle& style) {
        const Owned<FcPattern> wanted(FcPatternCreate(), FcPatternDestroy);
        FcPatternAddString(wanted.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(style.family.c_str()));
        FcPatternAddInteger(wanted.get(), FC_WEIGHT, style.isBold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
        FcPatternAddInteger(wanted.get(), FC_SLANT, style.isItalic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
        FcPatternAddBool(wanted.get(), FC_OUTLINE, FcTrue);
        FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
        FcDefaultSubstitute(wanted.get());
        FcResult result{};
        fonts_.reset(FcFontSort(nullptr, wanted.get(), FcTrue, nullptr, &result));
        if (!fonts_ || fonts_->nfont == 0) {
            throw Error("No font is installed.");
        }
    }

    /// The first that has a letter, or else the best.
    hb_font_t* fontFor(hb_codepoint_t letter) {
        const std::span<FcPattern*> all(fonts_->fonts, fonts_->nfont);
        const auto having = std::ranges::find_if(all, [letter](FcPattern* font) {
            FcCharSet* letters = nullptr;
            return FcPatternGetCharSet(font, FC_CHARSET, 0, &letters) == FcResultMatch &&
                   FcCharSetHasChar(letters, letter) != 0;
        });
        FcPattern* chosen = having == all.end() ? all.front() : *having;
        if (!opened_.contains(chosen)) {
            FcChar8* file = nullptr;
            int index = 0;
            FcPatternGetString(chosen, FC_FILE, 0, &file);
            FcPatternGetInteger(chosen, FC_INDEX, 0, &index);
            const Owned<hb_blob_t> bytes(hb_blob_create_from_file(reinterpret_cast<const char*>(file)),
                                         hb_blob_destroy);
            const Owned<hb_face_t> face(hb_face_create(bytes.get(), index), hb_face_destroy);
            hb_font_set_scale(
                opened_.try_emplace(chosen, hb_font_create(face.get()), hb_font_destroy).first->second.get(), unitsInEm,
                unitsInEm);
        }
        return opened_.at(chosen).get();
    }

    static constexpr int unitsInEm = 1 << 14;

private:
    Owned<FcFontSet> fonts_{nullptr, FcFontSetDestroy};
    std::map<FcPattern*, Owned<hb_font_t>> opened_;
};

/// Takes HarfBuzz's drawing of glyphs as rings of points. It raises quadratic curves to cubic ones itself.
struct OutlinePen {
    void add(const Vec2& place, bool starts = false) {
        const Vec2 own = (origin + place) / FontChoice::unitsInEm;
        points.emplace_back(own.x(), own.y(), starts ? 1 : 0, 0);
    }

    void addCubic(const std::array<Vec2, 4>& controls) {
        // Wang's bound on the pieces that keep within a three-thousandth of an em.
        const float bend = std::max((controls[0] - 2 * controls[1] + controls[2]).norm(),
                                    (controls[1] - 2 * controls[2] + controls[3]).norm());
        const int steps =
            std::clamp(static_cast<int>(std::ceil(std::sqrt(0.75F * bend * 3000 / FontChoice::unitsInEm))), 1, 32);
        for (int step = 1; step <= steps; ++step) {
            const float t = static_cast<float>(step) / static_cast<float>(steps);
            const float s = 1 - t;
            add(s * s * (s * controls[0] + 3 * t * controls[1]) + t * t * (3 * s * controls[2] + t * controls[3]));
        }
    }

    static Owned<hb_draw_funcs_t> functions() {
        Owned<hb_draw_funcs_t> made(hb_draw_funcs_create(), hb_draw_funcs_destroy);
        hb_draw_funcs_set_move_to_func(
            made.get(),
            [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float x, float y, void*) {
                static_cast<OutlinePen*>(pen)->add({x, y}, true);
            },
            nullptr, nullptr);
        hb_draw_funcs_set_line_to_func(
            made.get(),
            [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float x, float y, void*) {
                static_cast<OutlinePen*>(pen)->add({x, y});
            },
            nullptr, nullptr);
        hb_draw_funcs_set_cubic_to_func(
            made.get(),
            [](hb_draw_funcs_t*, void* pen, hb_draw_state_t* state, float x1, float y1, float x2, float y2, float x,
               float y, void*) {
                static_cast<OutlinePen*>(pen)->addCubic(
                    {Vec2(state->current_x, state->current_y), Vec2(x1, y1), Vec2(x2, y2), Vec2(x, y)});
            },
            nullptr, nullptr);
        return made;
    }

    std::vector<Vec4> points;
    Vec2 origin = Vec2::Zero();
};

std::vector<hb_codepoint_t> lettersOf(const std::string& line) {
    const Owned<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_add_utf8(buffer.get(), line.data(), static_cast<int>(line.size()), 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t* first = hb_buffer_get_glyph_infos(buffer.get(), &count);
    std::vector<hb_codepoint_t> letters(count);
    std::transform(first, first + count, letters.begin(), [](const hb_glyph_info_t& info) { return info.codepoint; });
    return letters;
}

/// Shapes letters that share a font, and moves the pen past them.
void drawRun(OutlinePen& pen, hb_font_t* font, std::span<const hb_codepoint_t> letters, float tracking) {
    const Owned<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_add_codepoints(buffer.get(), letters.data(), static_cast<int>(letters.size()), 0, -1);
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(font, buffer.get(), nullptr, 0);
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const Owned<hb_draw_funcs_t> functions = OutlinePen::functions();
    for (unsigned index = 0; index < count; ++index) {
        const Vec2 offset(places[index].x_offset, places[index].y_offset);
        pen.origin += offset;
#if HB_VERSION_ATLEAST(7, 0, 0)
        hb_font_draw_glyph(font, glyphs[index].codepoint, functions.get(), &pen);
#else
        hb_font_get_glyph_shape(font, glyphs[index].codepoint, functions.get(), &pen);
#endif
        pen.origin += Vec2(places[index].x_advance, 0) - offset;
        pen.origin.x() += places[index].x_advance > 0 ? tracking * FontChoice::unitsInEm : 0;
    }
}

} // namespace

Buffer<Vec4> outlinesOfText(const std::string& text, const TextStyle& style) {
    FontChoice fonts(style);
    OutlinePen pen;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t first = pen.points.size();
        const std::vector<hb_codepoint_t> letters = lettersOf(line);
        for (auto start = letters.begin(); start != letters.end();) {
            hb_font_t* font = fonts.fontFor(*start);
            // A space stays with the words before it, so that a line which runs from right to left is shaped as one.
            const auto end = std::find_if(start + 1, letters.end(),
                                          [&](hb_codepoint_t own) { return own != ' ' && fonts.fontFor(own) != font; });
            drawRun(pen, font, {start, end}, style.tracking);
            start = end;
        }
        const float width = pen.origin.x() / FontChoice::unitsInEm - style.tracking;
        for (Vec4& point : std::span(pen.points).subspan(first)) {
            point.x() -= width * static_cast<float>(style.alignment) / 2;
        }
        pen.origin = {0, pen.origin.y() - style.lineHeight * FontChoice::unitsInEm};
    }
    return Buffer<Vec4>(std::move(pen.points));
}

} // namespace inbetween
