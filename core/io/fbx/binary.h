#pragma once

#include "core/io/fbx/record.h"

namespace inbetween {

bool isBinaryFbx(std::string_view bytes);

/// In either byte order. Throws an Error that says where the file is damaged or cut short.
FbxTree parseBinaryFbx(std::string_view bytes);

/// Version 7.4. The tree has all of the file but its id and time of creation, which are added here.
std::string binaryFbx(FbxRecord root);

} // namespace inbetween
