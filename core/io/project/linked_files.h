#pragma once

#include "core/base/error.h"
#include "core/document/document.h"

namespace inbetween {

/// Reads the projects that others link. Each file is read once, so all links to it share its meshes and pictures.
class LinkReader {
public:
    /// `file` is the project that links them, if it has one. The sources that it has already are not read again, unless
    /// they have changed.
    explicit LinkReader(const std::filesystem::path& file = {}, const Document& document = {});

    /// A file that cannot be read, or that leads back to one that links it, gives a source that says why.
    Shared<LinkSource> read(const std::filesystem::path& path);
    /// Throws that as an Error.
    Shared<LinkSource> require(const std::filesystem::path& path);

private:
    std::vector<std::filesystem::path> open_; ///< Each links the next.
    std::map<std::filesystem::path, Shared<LinkSource>> known_;
};

/// Whether any of the files that a source was read from has been written, removed or put back since.
bool hasChanged(const LinkSource& source);

/// A link's path as a project in `file` holds it: relative, unless the project has no file.
std::string savedLinkPath(const std::filesystem::path& source, const std::filesystem::path& file);
/// The reverse. A backup's links lead from where its project is.
std::filesystem::path resolvedLinkPath(const std::string& saved, const std::filesystem::path& file);

} // namespace inbetween
