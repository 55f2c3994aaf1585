#pragma once

#include "core/base/id.h"

#include <string>

namespace inbetween {

using ObjectId = Id<struct ObjectTag>;
using ClipId = Id<struct ClipTag>;
/// Unique within its object.
using FeatureId = Id<struct FeatureTag>;

/// The address of one value.
struct Channel {
    ObjectId object{};
    FeatureId feature{};
    std::string property{}; ///< Its key in the feature's schema.
    int element = 0;        ///< Its place in a list of weights, or its id in a list of vectors.

    auto operator<=>(const Channel&) const = default;
};

/// The address of one number of a value, such as the Y of a position.
struct Component {
    Channel channel{};
    int index = 0;

    auto operator<=>(const Component&) const = default;
};

} // namespace inbetween
