#pragma once

#include "core/io/import/gltf/gltf_parts.h"
#include "core/io/import/importers.h"

namespace inbetween {

/// Reads a glTF file with its buffers and pictures. Throws an Error with the cause.
tinygltf::Model parseGltf(const SourceFile& file);

} // namespace inbetween
