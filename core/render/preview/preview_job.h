#pragma once

#include "core/document/document.h"
#include "core/evaluate/request.h"
#include "core/features/scene/camera.h"

#include <optional>

namespace inbetween {

/// What the preview is to show.
struct PreviewJob {
    Document document;
    Request request;
    std::optional<PlacedCamera> view{}; ///< In place of the shot's camera. A scene that has none needs it.
    Eigen::Vector2i size{960, 540};
    Eigen::AlignedBox2f region{Vec2::Zero(), Vec2::Ones()};
    bool ahead = true;
    bool playing = false; ///< Frames that have an image are then only shown, and the others get a coarse one.
    std::size_t mostBytes = std::size_t{1} << 30U;
    bool paused = false; ///< Images that were already rendered still show.
};

} // namespace inbetween
