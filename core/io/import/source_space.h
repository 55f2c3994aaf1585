#pragma once

#include "core/document/document.h"

namespace inbetween {

// For models from formats that say neither how long their unit is nor which way is up.

struct SourceUnit {
    std::string_view key;
    std::string_view label;
    float metres;
};

inline constexpr std::array sourceUnits{
    SourceUnit{"m", translatable("Metres"), 1},           SourceUnit{"dm", translatable("Decimetres"), 0.1F},
    SourceUnit{"cm", translatable("Centimetres"), 0.01F}, SourceUnit{"mm", translatable("Millimetres"), 0.001F},
    SourceUnit{"in", translatable("Inches"), 0.0254F},    SourceUnit{"ft", translatable("Feet"), 0.3048F}};

struct SourceSpace {
    float metres = 1; ///< In one of the file's units.
    int up = 1;       ///< Its axis that points up.

    bool operator==(const SourceSpace&) const = default;
};

/// How a format's unit and up axis are known.
enum class FormatSpace : std::uint8_t {
    Stated,       ///< The file states them.
    LikeSkeleton, ///< Taken to be a person who stands for most of the time.
    LikeModel,    ///< Taken to fit in a room, and to have Z up if it ends at zero along Z and not along Y.
    LikePrint     ///< For a 3D printer: millimetres and Z up, unless its size and place say otherwise.
};

SourceSpace guessSpace(const Document& model, FormatSpace kind);

/// The model in metres with Y up. Its lengths change, so that every scale stays 1.
Document convertedFrom(Document model, const SourceSpace& space);

/// Around its meshes or joints, at its start.
Box boundsOfModel(const Document& model);

} // namespace inbetween
