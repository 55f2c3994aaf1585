#pragma once

#include "core/document/document.h"
#include "core/evaluate/request.h"
#include "core/features/constraints/follow_path.h"

namespace inbetween {

/// One object's following of a path.
struct Follower {
    ObjectId object;
    FeatureId feature;

    Channel channel(std::string property) const { return {object, feature, std::move(property)}; }
    const FollowPath& stored(const Document& document) const {
        return *document.object(object).feature(feature)->settings.as<FollowPath>();
    }
    bool operator==(const Follower&) const = default;
};

/// The followers that are among these objects, or that travel a path among them.
std::vector<Follower> followersAmong(const Document& document, std::span<const ObjectId> objects);

/// A whole trip, on the path as it lies at one moment. Distances are along `rail`.
struct Journey {
    struct Stop {
        double time;
        double distance;
    };

    Shared<Rail> rail;
    std::vector<Stop> frames; ///< Of the clip's range. Of a long one, every so many.
    std::vector<Stop> pins;   ///< In the follower's order.
    /// When the first and last key of the progress are. Absent with fewer than two.
    std::optional<std::pair<double, double>> times;
};

/// Nothing while the follower has no path.
std::optional<Journey> journeyOf(const Document& document, const Request& request, const Follower& follower);

} // namespace inbetween
