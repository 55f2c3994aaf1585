#pragma once

#include "core/io/import/model_textures.h"

namespace inbetween {

/// Adds the materials of an MTL file, by name. One that is damaged gives a warning, and those before the damage.
void readObjMaterials(const std::filesystem::path& path, std::map<std::string, Material>& materials,
                      Warnings& warnings);

} // namespace inbetween
