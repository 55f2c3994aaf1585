#pragma once

#include "app/commands.h"
#include "core/io/frames/export_frames.h"

namespace inbetween {

/// What the options of `render` and `submit` ask for.
struct RenderJob {
    Document document;
    FrameExport job;
};

RenderJob renderJobFor(const RenderOptions& options);

} // namespace inbetween
