#pragma once

#include "core/base/error.h"

#include <cstddef>
#include <string_view>

namespace inbetween {

struct Document;

/// They lie well above real work, and keep any file from overflowing the stack or taking hours. docs/files.md lists
/// them.
namespace limits {
constexpr std::size_t objects = 200'000;
constexpr std::size_t features = 10'000; ///< Of one object.
constexpr std::size_t clips = 5'000;
constexpr std::size_t strips = 10'000;      ///< That one clip plays, with those of the clips that it plays.
constexpr std::size_t stripFrames = 20'000; ///< From the first of a performer's strips to the last.
constexpr std::size_t shots = 2'000;
constexpr std::size_t chain = 1'000;  ///< Objects that each need the next, as a child needs its parent.
constexpr std::size_t nesting = 64;   ///< Of brackets, and of clips within clips.
constexpr std::size_t fields = 1'000; ///< Of one JSON object.
} // namespace limits

/// The whole of a file is refused, where other Errors lose only the part that was being read.
class Refusal : public Error {
public:
    using Error::Error;
};

/// The limit is %1 of the sentence.
void refuseMoreThan(const char* english, std::size_t limit, std::size_t count);

/// Checks the counts of objects, clips and strips, so that no edit makes a project that would not open.
void refuseExcess(const Document& document);

} // namespace inbetween
