#include "app/commands.h"
#include "core/base/error.h"

#include <charconv>
#include <iostream>

namespace inbetween {
namespace {

/// One number, or two with a separator between them.
std::optional<std::pair<int, std::optional<int>>> parsePair(std::string_view text, char separator) {
    int first = 0;
    int second = 0;
    std::from_chars_result read = std::from_chars(text.begin(), text.end(), first);
    if (read.ec == std::errc() && read.ptr == text.end()) {
        return std::pair(first, std::optional<int>());
    }
    if (read.ec != std::errc() || *read.ptr != separator) {
        return std::nullopt;
    }
    read = std::from_chars(read.ptr + 1, text.end(), second);
    if (read.ec != std::errc() || read.ptr != text.end()) {
        return std::nullopt;
    }
    return std::pair(first, std::optional(second));
}

} // namespace

std::optional<FrameRange> parseFrames(const std::string& text) {
    if (text.empty()) {
        return std::nullopt;
    }
    if (const auto ends = parsePair(text, '-')) {
        const FrameRange range{ends->first, ends->second.value_or(ends->first)};
        if (-FrameRange::limit <= range.first && range.first <= range.last && range.last <= FrameRange::limit) {
            return range;
        }
    }
    throw UsageError("--frames takes one frame, or a first and a last such as 1-48, not %1.", inQuotes(text));
}

std::pair<int, int> parseSize(const std::string& text, int largest) {
    const auto sides = parsePair(text, 'x');
    if (!sides || !sides->second || std::min(sides->first, *sides->second) < 1 ||
        std::max(sides->first, *sides->second) > largest) {
        throw UsageError("--size takes a width and a height from 1 to %1, such as 1280x720, not %2.", largest,
                         inQuotes(text));
    }
    return {sides->first, *sides->second};
}

void printWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        std::cerr << translate("Warning: %1", warning) << '\n';
    }
}

} // namespace inbetween
