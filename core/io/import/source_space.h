#pragma once

#include "core/document/document.h"

namespace inbetween {

// For models from formats that say neither how long their unit is nor which way is up.

struct SourceUnit {
    std::string_view key;
    std::string_view label;
    float metres;
};

inline constexpr std::array sourceUnits{SourceUnit{"m", "Metres", 1},           SourceUnit{"dm", "Decimetres", 0.1F},
                                        SourceUnit{"cm", "Centimetres", 0.01F}, SourceUnit{"mm", "Millimetres", 0.001F},
                                        SourceUnit{"in", "Inches", 0.0254F},    SourceUnit{"ft", "Feet", 0.3048F}};

struct SourceSpace {
    float metres = 1; ///< In one of the file's units.
    int up = 1;       ///< Its axis that points up.

    bool operator==(const SourceSpace&) const = default;
};

/// Whether a file with this extension lacks them.
bool lacksUnits(std::string_view extension);

/// A skeleton is taken to be a person who stands for most of the time. A mesh is taken to be something that a room
/// could hold, and to rest on the ground if it ends at zero along Z and not along Y; an STL file is for a printer.
SourceSpace guessSpace(const Document& model, std::string_view extension);

/// The model in metres with Y up. Its lengths change, so that every scale stays 1.
Document convertedFrom(Document model, const SourceSpace& space);

/// Around its meshes or joints, at its start.
Box boundsOfModel(const Document& model);

} // namespace inbetween
