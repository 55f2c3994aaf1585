#pragma once

#include "core/features/scene/material.h"
#include "core/image/texture_pixels.h"

#include <filesystem>
#include <map>

namespace inbetween {

/// One picture with a material's colour map, times a tint, and all of its opacity maps in alpha.
Texture colourAndOpacityOf(const Material& material, const Vec3& tint = Vec3::Ones());

/// A name for a picture's file that differs whenever its contents do.
std::string fileNameFor(const Picture& picture);

/// Writes pictures, by their paths from a folder, and gives their size. Their names follow their contents, so one that
/// is there already is kept.
std::size_t writePictures(const std::map<std::string, Shared<Picture>>& pictures, const std::filesystem::path& folder);

} // namespace inbetween
