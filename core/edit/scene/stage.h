#pragma once

#include "core/document/document.h"

namespace inbetween {

/// What the editor's New gives: a locked floor, a camera, a sun and a sky.
Document stagedDocument();

/// Whether a project holds nothing but cameras, lights and locked objects, and nothing is timed in it.
bool isBareStage(const Document& document);

} // namespace inbetween
