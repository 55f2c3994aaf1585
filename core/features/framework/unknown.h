#pragma once

#include "core/document/settings.h"

namespace inbetween {

/// A feature from a project that a later version saved. It does nothing, and is saved again as it was read.
struct UnknownFeature {
    std::string type{};
    std::string saved{};                        ///< Its values, as JSON.
    std::vector<Buffer<std::uint8_t>> arrays{}; ///< Those that its values name.

    static Schema describe() { return schema<UnknownFeature>("", "Unknown feature", {}); }
};

/// Stands for a feature that a link's source no longer has, so that the keys on it have somewhere to stay.
struct StrayFeature {
    static Schema describe() { return schema<StrayFeature>("stray", "Gone from the source", {}); }
};

} // namespace inbetween
