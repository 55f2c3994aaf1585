#pragma once

#include "core/io/project/json.h"

namespace inbetween {

/// A project's text, with its bulk left unparsed: as a tree of JSON, tracks and arrays would take ten times the memory,
/// and one core. The text must outlive it.
class ProjectSource {
public:
    /// Throws an Error that gives the line, for text that is not JSON.
    explicit ProjectSource(std::string_view text);

    /// All of the project, but with a stand-in for each track of a clip and each array of the data.
    /// The data is a list of objects with one field each, since an object with many is slow to build.
    const Json& outline() const { return outline_; }

    /// These take a stand-in, on any thread. They throw a Refusal if its text is not JSON.
    Json track(const Json& standIn) const;
    std::string array(const Json& standIn) const;

private:
    Json parsed(std::string_view part) const;

    std::string_view text_;
    std::vector<std::string_view> parts_;
    Json outline_;
};

} // namespace inbetween
