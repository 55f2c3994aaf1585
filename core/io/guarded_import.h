#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/document/document.h"

#include <chrono>
#include <filesystem>

namespace inbetween {

/// What the program that reads a model may use, before it is stopped.
struct ImportAllowance {
    std::chrono::seconds time;
    std::size_t bytes;

    static ImportAllowance forFileOf(std::size_t size);
};

/// The importer takes a model's path. It prints each warning with a zero byte after it, and then the model as a
/// project; or it complains and exits with 1. The start of this descriptor holds its progress, as a double.
constexpr int importerProgressDescriptor = 3;

/// Reads a model in a program of its own, since a damaged file may make a reader crash, hang or fill the memory.
/// Throws an Error with the cause, or Cancelled.
Document importGuarded(const std::filesystem::path& path, const ImportAllowance& allowance, Warnings& warnings,
                       Progress& progress);

} // namespace inbetween
