#include "core/io/frames/source_pictures.h"

#include "core/base/files.h"
#include "core/document/hierarchy.h"
#include "core/features/scene/material.h"
#include "core/io/system/mapped_file.h"

namespace inbetween {

void refuseToReplaceTextures(const Document& imported, const FrameExport& job) {
    const ObjectIds materials = objectsOfKind(imported, ObjectKind::Material);
    for (const int frame : job.frames()) {
        const std::filesystem::path output = job.pictureOf(frame);
        const MappedFile file(output);
        const auto isInFile = [&file](const Texture* texture) {
            return texture->picture && std::ranges::equal(std::as_bytes(texture->picture->file.span()),
                                                          std::as_bytes(std::span(file.bytes())));
        };
        for (const ObjectId id : file.bytes().empty() ? ObjectIds() : materials) {
            if (std::ranges::any_of(imported.object(id).find<Material>()->textures(), isInFile)) {
                refuseToReplaceSource(output, output);
            }
        }
    }
}

} // namespace inbetween
