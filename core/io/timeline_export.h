#pragma once

#include "core/document/document.h"

namespace inbetween {

constexpr std::string_view timelineExtension = ".otio";

/// Writes the sequence as OpenTimelineIO JSON. Each shot keeps its own frame numbers, and refers to its part of the
/// video that has the same name and ends in .mp4. Throws an Error if there is no shot.
void exportTimeline(const Document& document, const std::filesystem::path& path);

} // namespace inbetween
