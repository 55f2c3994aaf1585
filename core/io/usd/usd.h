#pragma once

#include "core/io/export/model_export.h"
#include "core/io/import/importers.h"

namespace inbetween {

// OpenUSD is reached through a Python program, `python/usd`, which knows all that is particular to USD. These two turn
// a document into the plain description that it takes and gives. Each throws an Error that says how to get OpenUSD, if
// that is missing.

Document importUsd(const SourceFile& file, Warnings& warnings, const ShareReport& report);
ExportReport exportUsd(const Document& document, ClipId clip, const ModelExport& job, Progress& progress);

/// Of those that the refusal of another format offers in its place.
constexpr std::string_view usualUsdExtension = ".usdc";

} // namespace inbetween
