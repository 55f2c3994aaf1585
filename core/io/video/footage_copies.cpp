#include "core/io/video/footage_copies.h"

#include "core/base/files.h"
#include "core/io/video/linked_footage.h"

namespace inbetween {
namespace {

Shared<Footage> copyOf(const Footage& footage, const std::filesystem::path& folder) {
    FootageFile copy = *footage.file;
    copy.path = folder / copy.path.filename();
    for (int frame = 0; frame < (copy.firstNumber ? copy.count : 1); ++frame) {
        const std::filesystem::path draft = draftBeside(copy.pathOf(frame));
        std::error_code failure;
        std::filesystem::create_directories(folder, failure);
        if (!std::filesystem::copy_file(footage.file->pathOf(frame), draft, failure)) {
            throw Error("Cannot copy %1: %2.", inQuotes(footage.file->pathOf(frame).string()), failure.message());
        }
        replaceWithDraft(copy.pathOf(frame), draft);
    }
    return linkedFootage(copy, footage.fps);
}

} // namespace

Document withFootageCopied(Document document, const std::filesystem::path& folder) {
    for (const auto& [id, object] : Document(document).objects) {
        for (const Feature& feature : object.features) {
            const Property* property = feature.settings.schema().find("footage");
            const Value value = property ? feature.settings.get(*property) : Value();
            if (const auto* footage = std::get_if<Shared<Footage>>(&value); footage && *footage && (*footage)->file) {
                // Each has a folder, since two may have one name.
                const Shared<Footage> copy =
                    copyOf(**footage, std::filesystem::absolute(folder) / std::to_string(id.value));
                document.update(id, [&](Object& own) { own.set(feature.id, feature.settings.with(*property, copy)); });
            }
        }
    }
    return document;
}

} // namespace inbetween
