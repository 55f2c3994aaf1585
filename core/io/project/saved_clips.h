#pragma once

#include "core/document/document.h"
#include "core/io/project/arrays.h"

namespace inbetween {

Json saveClip(const Clip& clip, ArrayWriter& arrays, NamedTracks* apart);

/// `document` already holds the objects. The clips that its strips name are not checked.
Clip loadClip(const Json& json, const ProjectSource& source, const Document& document, ArrayReader& arrays,
              Warnings& warnings);

FrameRange loadRange(const Json& json);

/// These take the whole project's JSON. `document` already holds the clips.
void saveSequence(Json& project, const Sequence& sequence, ArrayWriter& arrays);
Sequence loadSequence(const Json& project, const Document& document, ArrayReader& arrays, Warnings& warnings);

} // namespace inbetween
