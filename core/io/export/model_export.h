#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/document/document.h"
#include "core/evaluate/request.h"

#include <filesystem>

namespace inbetween {

constexpr std::array<std::string_view, 4> modelExtensions{".glb", ".gltf", ".bvh", ".obj"};

struct ModelExport {
    /// In an OBJ's name, a run of # stands for the frame's number, and makes a sequence.
    std::filesystem::path path;
    ClipId clip{};                      ///< Null for all clips in glTF, and for the first in the others.
    std::optional<FrameRange> frames{}; ///< In place of each clip's range.
    bool fromZero = false;              ///< Each clip is cut to its range, and starts at 0 s. Otherwise times are kept.
    bool inPlace = false;
    float tolerance = 2e-4F; ///< Metres, for what is baked.
    Quality quality = Quality::Render;
    ObjectId skeleton{}; ///< For BVH. Null for the one with most joints.
};

struct ExportReport {
    Warnings leftOut;
    std::optional<float>
        worstError{}; ///< Metres, between the scene and the file as it reads back. OBJ is not read back.
    std::string worstPlace{};

    /// Sentences: the error, and then what was left out.
    std::vector<std::string> lines() const;
    void noteError(float error, const std::function<std::string()>& place);
};

/// Writes by the path's extension, and atomically. Throws an Error that names the cause, or Cancelled.
ExportReport exportModel(Document document, const ModelExport& job, Progress& progress);

} // namespace inbetween
