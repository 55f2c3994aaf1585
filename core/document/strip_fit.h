#pragma once

#include "core/document/clip.h"

#include <atomic>
#include <functional>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace inbetween {

/// Keys that take the place of what the strips give, between two times.
struct StripPatch {
    double from = 0;
    double to = 0;
    Layer keys{};
};

/// What one performer's strips need besides their clips.
struct StripFit {
    /// The objects that they move, each with its body region, if it is in one.
    std::unordered_map<ObjectId, RegionMask> members{};
    std::unordered_set<ObjectId> inputs{}; ///< Those, and all others that it was worked out from.
    bool isCharacter = false;
    /// They carry a character on from strip to strip, and keep its feet still. A later one wins.
    std::vector<StripPatch> patches{};
};

/// A fit that is worked out when a frame first needs it, by any thread. So an edit of a walk costs nothing in the
/// shots that are not being looked at.
class DeferredFit {
public:
    explicit DeferredFit(std::function<StripFit()> make) : make_(std::move(make)) {}

    const StripFit& get() const;
    /// Null until it has been worked out.
    const StripFit* ifMade() const { return isMade_ ? &fit_ : nullptr; }

private:
    mutable std::function<StripFit()> make_;
    mutable std::once_flag once_;
    mutable std::atomic<bool> isMade_ = false;
    mutable StripFit fit_;
};

/// The strips of a clip that move one object, in order.
struct StripTrack {
    std::vector<const Strip*> whole{};
    std::vector<const Strip*> masked{};
    std::vector<const Strip*> triggered{};
    const StripFit* fit = nullptr; ///< Null for those of the whole scene, which move what no performer's do.

    std::vector<const Strip*> all() const {
        std::vector<const Strip*> both = whole;
        both.insert(both.end(), masked.begin(), masked.end());
        both.insert(both.end(), triggered.begin(), triggered.end());
        return both;
    }
};

StripTrack stripsMoving(const Clip& clip, ObjectId object);

} // namespace inbetween
