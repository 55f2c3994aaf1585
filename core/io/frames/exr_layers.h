#pragma once

#include "core/document/document.h"
#include "core/render/compositing_passes.h"
#include "core/render/scene/film.h"

namespace inbetween {

/// The picture alone, with a blank seal.
std::string exrOf(const RenderPasses& passes);
/// With every pass. The masks are Cryptomattes (Friedman and Jones 2015), which name things as the document does.
std::string exrOf(const RenderPasses& passes, const CompositingPasses& more, const Document& document);

/// The number that stands for a name in a Cryptomatte: its MurmurHash3, made into the bits of an ordinary float.
std::uint32_t cryptomatteId(std::string_view name);

} // namespace inbetween
