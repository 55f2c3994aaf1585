#pragma once

#include <compare>
#include <cstdint>
#include <functional>

namespace inbetween {

/// A number that names one thing for as long as it exists. Zero names nothing.
template <class Tag>
struct Id {
    std::uint32_t value = 0;

    explicit operator bool() const { return value != 0; }
    auto operator<=>(const Id&) const = default;
};

} // namespace inbetween

template <class Tag>
struct std::hash<inbetween::Id<Tag>> {
    std::size_t operator()(inbetween::Id<Tag> id) const noexcept { return id.value; }
};
