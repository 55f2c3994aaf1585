#pragma once

#include "core/evaluate/frame.h"
#include "core/io/export/model_export.h"

namespace inbetween {

// Each adds a sentence for everything in the scene that a format does not carry, other than meshes.

void noteWhatGltfLacks(const Document& document, const Frame& first, std::span<const ClipId> clips, Warnings& leftOut);
void noteWhatFbxLacks(const Document& document, const Frame& first, std::span<const ClipId> clips, Warnings& leftOut);
void noteWhatObjLacks(const Document& document, const Frame& first, ClipId clip, Warnings& leftOut);
void noteWhatUsdLacks(const Document& document, const Frame& first, ClipId clip, Warnings& leftOut);

/// Also for those that only a frame has.
inline std::string materialName(const Document& document, ObjectId material) {
    return document.objects.find(material) ? document.object(material).name : "Outfit";
}

} // namespace inbetween
