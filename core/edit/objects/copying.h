#pragma once

#include "core/document/hierarchy.h"
#include "core/edit/context.h"

namespace inbetween {

/// Copies objects with their descendants and keys, in place. The copies share the originals' materials.
/// Returns the copies of the topmost ones.
ObjectIds duplicateObjects(Document& document, std::span<const ObjectId> objects);

/// A document that holds only these objects, where they are in the world, with their descendants, their keys and
/// whatever they name. It is what Copy keeps and Paste merges.
Document extractObjects(const Document& document, const EditContext& context, std::span<const ObjectId> objects);

struct Merged {
    ObjectIds roots;
    std::vector<ClipId> clips; ///< Where the keys went.
};

/// Adds all of another document under new ids. Its keys join the clip of the same name, or else bring their clip
/// along. A document that is still empty also takes the other's frame rate and settings.
Merged merge(Document& document, const Document& other);

} // namespace inbetween
