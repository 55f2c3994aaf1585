// For libFuzzer: any project or FBX file either is refused with a message, or gives a scene that can be posed, and that
// saves and opens unrepaired.

#include "core/evaluate/evaluator.h"
#include "core/io/import/importers.h"
#include "core/io/project/project_file.h"

#include <cstdlib>
#include <iostream>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes,
                                      std::size_t size) { // NOLINT(readability-identifier-naming)
    using namespace inbetween;
    const std::string text(bytes, bytes + size);
    Warnings warnings;
    Document document;
    try {
        // A model reaches the editor as the text of a project.
        document = parseProject(
            text.starts_with('{') ? text : projectText(importFbx({"absent/model.fbx", text}, warnings)), warnings);
    } catch (const Error&) {
        return 0;
    }
    warnings.clear();
    parseProject(projectText(document), warnings);
    // None of these is a repair. The files that a project links are not there.
    std::erase_if(warnings, [](const std::string& warning) {
        const bool isLinked = warning.starts_with("The link ") || warning.starts_with("The footage ");
        return (isLinked && warning.find(" is missing.") != std::string::npos) ||
               warning.ends_with("It is kept, and does nothing.") || warning.starts_with("There are more");
    });
    if (!warnings.empty()) {
        std::cerr << warnings.front() << '\n';
        std::abort();
    }
    // A solver may rightly take minutes over what a few bytes ask for, so the frame does not wait.
    Evaluator().evaluate(document, {.clip = document.clips.front().id, .time = 0.4, .waits = false});
    return 0;
}
