#pragma once

#include "core/document/channel.h"

#include <cstdint>

namespace inbetween {

enum class Quality : std::uint8_t { Viewport, Render };
enum class Pose : std::uint8_t { Posed, Rest };

/// With a document, all that decides a frame.
struct Request {
    ClipId clip{};
    double time = 0; ///< Seconds.
    Quality quality = Quality::Viewport;
    Pose pose = Pose::Posed;
    bool stepped = false; ///< Every curve holds its last key, as when blocking.

    Request at(double otherTime) const {
        Request other = *this;
        other.time = otherTime;
        return other;
    }
    bool operator==(const Request&) const = default;
};

} // namespace inbetween
