#pragma once

#include "core/io/frames/export_frames.h"

namespace inbetween {

/// An imported model's pictures lie in files of their own, which are known by their contents. Throws an Error if a job
/// would write over one.
void refuseToReplaceTextures(const Document& imported, const FrameExport& job);

} // namespace inbetween
