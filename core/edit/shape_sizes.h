#pragma once

#include "core/edit/context.h"

namespace inbetween {

/// Throws an Error with the size that it would need, if an edit of a live shape's values or keys takes it past a limit
/// at the playhead. One that was too large already may be edited, so that it can be mended in any order.
void refuseLargeShapes(const Document& document, const EditContext& context, const Document& before);

/// Throws an Error with the count, if a feature that differs from `earlier` would make too many faces.
void refuseTooManyFaces(const Document& document, const EditContext& context, const Document& earlier);

} // namespace inbetween
