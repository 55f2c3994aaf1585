#pragma once

#include "core/io/fbx/record.h"

namespace inbetween {

/// Throws an Error that names the line on which the text is damaged or cut short.
FbxTree parseAsciiFbx(std::string_view text);

} // namespace inbetween
