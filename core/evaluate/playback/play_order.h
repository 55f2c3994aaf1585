#pragma once

#include "core/document/rate.h"

#include <algorithm>
#include <cstdint>

namespace inbetween {

enum class Direction : std::uint8_t { Forward, Backward };

/// Where the playhead is at each moment of one run of playback. Picture and sound both follow it.
struct PlayOrder {
    FrameRange range{};
    Rate rate{};
    int start = range.first;
    Direction direction = Direction::Forward;
    bool pingPong = false;
    double speed = 1;

    /// In frames. A loop gives its last frame as long as the others; ping-pong turns in the middle of each end frame.
    double placeAfter(double seconds) const {
        const double travel = rate.frameAt(seconds) * speed * (direction == Direction::Forward ? 1 : -1);
        const auto wrapped = [](double place, double period) { return place - period * std::floor(place / period); };
        if (!pingPong || range.count() == 1) {
            const double into = direction == Direction::Forward ? 0 : 1 - 1e-6;
            return range.first + wrapped(start + into - range.first + travel, range.count());
        }
        const double length = range.last - range.first;
        return range.last + 0.5 - std::abs(wrapped(start - range.first + travel, 2 * length) - length);
    }

    /// On twos, each second frame of the range is held over the next.
    int frameAfter(double seconds, bool onTwos = false) const {
        const int into = std::min(static_cast<int>(placeAfter(seconds) - range.first), range.count() - 1);
        return range.first + into - (onTwos ? into % 2 : 0);
    }

    bool operator==(const PlayOrder&) const = default;
};

} // namespace inbetween
