#include "core/io/project/linked_files.h"

#include "core/base/text.h"
#include "core/document/limits.h"
#include "core/io/project/project_file.h"

namespace inbetween {
namespace {

/// It passes up through the sources of the loop, to the link that the project itself has.
class LinkLoop : public Refusal {
public:
    using Refusal::Refusal;
};

std::filesystem::path realPathOf(const std::filesystem::path& path) {
    std::error_code unreadable;
    const std::filesystem::path whole = std::filesystem::absolute(path, unreadable);
    const std::filesystem::path real = std::filesystem::weakly_canonical(whole, unreadable);
    return unreadable ? whole.lexically_normal() : real;
}

} // namespace

LinkReader::LinkReader(const std::filesystem::path& file, const Document& document)
    : open_{file.empty() ? file : realPathOf(file)} {
    for (const auto& [root, link] : document.links) {
        if (!link.isMissing() && !hasChanged(*link.source) && !link.source->stamps.contains(open_.front())) {
            known_[link.source->file] = link.source;
        }
    }
}

Shared<LinkSource> LinkReader::read(const std::filesystem::path& path) {
    const std::filesystem::path file = realPathOf(path);
    if (const auto found = known_.find(file); found != known_.end()) {
        return found->second;
    }
    LinkSource source{.file = file, .stamps = {{file, stampOf(file)}}};
    const std::size_t depth = open_.size();
    try {
        if (const auto again = std::ranges::find(open_, file); again != open_.end()) {
            std::vector<std::string> names;
            std::transform(again, open_.end(), std::back_inserter(names),
                           [](const auto& own) { return inQuotes(own.filename().string()); });
            names.push_back(names.front());
            throw LinkLoop("These projects would link each other in a loop: %1.", listText(names));
        }
        refuseMoreThan("It passes the limit of %1 links within links.", limits::nesting, depth);
        const std::string text = readFile(file);
        open_.push_back(file);
        Warnings repairs;
        try {
            source.document = Shared(parseSavedProject(text, repairs, file, this).document);
        } catch (const LinkLoop&) {
            throw;
        } catch (const std::exception& error) {
            throw Error("Cannot open %1. %2", inQuotes(file.string()), error.what());
        }
        for (const auto& [root, link] : source.document->links) {
            source.stamps.insert(link.source->stamps.begin(), link.source->stamps.end());
        }
    } catch (const LinkLoop& loop) {
        if (depth > 1) {
            throw;
        }
        std::ranges::for_each(std::span(open_).subspan(1), [&](const auto& own) { source.stamps[own] = stampOf(own); });
        source.problem = loop.what();
    } catch (const Error& error) {
        source.problem = error.what();
    }
    open_.resize(depth);
    return known_[file] = Shared(std::move(source));
}

Shared<LinkSource> LinkReader::require(const std::filesystem::path& path) {
    if (Warnings notes; nameAsUtf8(realPathOf(path).string(), notes) != realPathOf(path).string()) {
        throw Error("The path of a link must be UTF-8.");
    }
    if (extensionOf(path) != ".inb") {
        throw Error("Only a project can be linked. Open %1, and save it as one.", inQuotes(path.filename().string()));
    }
    const Shared<LinkSource> source = read(path);
    return source->document ? source : throw Error(source->problem);
}

bool hasChanged(const LinkSource& source) {
    return std::ranges::any_of(source.stamps, [](const auto& entry) { return stampOf(entry.first) != entry.second; });
}

std::string savedLinkPath(const std::filesystem::path& source, const std::filesystem::path& file) {
    return file.empty() ? source : source.lexically_relative(realPathOf(file).parent_path());
}

std::filesystem::path resolvedLinkPath(const std::string& saved, const std::filesystem::path& file) {
    std::filesystem::path folder = file.empty() ? file : realPathOf(file).parent_path();
    if (folder.extension() == backupFolderEnding) {
        folder = folder.parent_path();
    }
    return folder / saved;
}

} // namespace inbetween
