#pragma once

#include "core/base/translation.h"

#include <cstdint>
#include <string_view>

namespace inbetween {

/// The inspector lists an object's features in this order.
enum class FeatureCategory : std::uint8_t { Placement, Definition, Stack };

/// What the interface shows of a type of feature besides its properties. A feature gives it as a constant named
/// `presentation`. Constraints, IK, deformers and simulations get their category and are removable without it.
struct Presentation {
    FeatureCategory category = FeatureCategory::Definition;
    std::string_view icon{};  ///< Of its object. With none, the object has that of its kind.
    std::string_view panel{}; ///< The id of a command that opens its own editor.
    bool removable = false;
    const char* exportNote = nullptr; ///< A sentence on what model formats lose of it. %1 is its object's name.
    const char* title = nullptr; ///< Of its section, in place of its label. %1 is `titledBy`, or its object's name.
    std::string_view titledBy{}; ///< A property that holds a text or an address.
};

} // namespace inbetween
