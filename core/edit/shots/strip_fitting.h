#pragma once

#include "core/document/document.h"

namespace inbetween {

/// Gives each performer's strips a fit that is up to date. Those of `before` are kept where nothing that they were
/// worked out from has changed. Every command and every load ends with it.
void refitStrips(Document& document, const Document& before = {});

/// Only what a performer's strips depend on: no keys of the clip's own, and its link at the origin. So the strips are
/// joined alike wherever the shot puts the character.
Document stageFor(const Document& document, ClipId clip, ObjectId performer);

} // namespace inbetween
