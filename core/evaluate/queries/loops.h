#pragma once

#include "core/document/document.h"

namespace inbetween {

/// Throws an Error that names the loop, if anything needs itself through parents, constraints, paths or drivers,
/// and one that names the limit if such a chain is too long.
/// `earlier` has no loop, so only the objects that differ from it are searched from. Parents alone make no loop.
void refuseLoops(const Document& document, const Document& earlier = {});

} // namespace inbetween
