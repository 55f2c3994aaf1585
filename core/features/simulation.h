#pragma once

#include "core/features/moment.h"
#include "core/features/tier.h"

#include <memory>
#include <string>

namespace inbetween {

class CueReader;

/// A solver's states at the frames on either side of a moment. It has none where the feature is not simulated.
struct Snapshot {
    std::shared_ptr<const void> before{};
    std::shared_ptr<const void> after{};
    float share = 0;
    int step = 0;          ///< Of `before`, in frames from the clip's first.
    std::uint64_t key = 0; ///< Equal keys mean equal states.
    bool isAtStart = true; ///< Nothing has moved yet, so the animation holds.
    bool pending = false;  ///< These states only stand in for the true ones.
    std::string failure{}; ///< Why it has stopped at an earlier frame.
};

/// A solver with its types erased. dynamics/environment.h says what a solver is.
struct Simulation {
    using Held = std::shared_ptr<const void>;

    Tier tier;
    bool isShared; ///< One solver serves all the objects that have the feature.
    Held (*read)(CueReader& reader, ObjectId object);
    Held (*start)(const void* cue);
    Held (*step)(const void* state, const void* from, const void* to, float seconds);
    std::size_t (*bytesOf)(const void* state);
};

/// For a feature that has a type `Solver`, a constant `tier`, and `static Solver::Cue cue(CueReader&, ObjectId)`.
template <class T>
const Simulation& simulationOf() {
    using Solver = typename T::Solver;
    using Cue = typename Solver::Cue;
    using Held = Simulation::Held;
    static constexpr Simulation erased{T::tier, requires {T::isShared;
}
, [](CueReader& reader, ObjectId object) -> Held { return std::make_shared<Cue>(T::cue(reader, object)); },
    [](const void* cue) -> Held { return std::make_shared<Solver>(Solver::start(*static_cast<const Cue*>(cue))); },
    [](const void* state, const void* from, const void* to, float seconds) -> Held {
        const auto next = std::make_shared<Solver>(*static_cast<const Solver*>(state));
        next->step(*static_cast<const Cue*>(from), *static_cast<const Cue*>(to), seconds);
        return next;
    },
    [](const void* state) { return static_cast<const Solver*>(state)->bytes(); }
}; // namespace inbetween
return erased;
}

/// The snapshot of an object's feature of type T, with its states typed. They are null if it has none.
template <class T>
struct Simulated {
    using Solver = typename T::Solver;

    Simulated(Moment& moment, ObjectId object)
        : snapshot(moment.snapshotOf(object, schemaOf<T>())), before(static_cast<const Solver*>(snapshot.before.get())),
          after(static_cast<const Solver*>(snapshot.after.get())) {}

    bool hasMoved() const { return before && !snapshot.isAtStart; }
    Vec3 between(const Vec3& from, const Vec3& to) const { return from + snapshot.share * (to - from); }

    const Snapshot& snapshot;
    const Solver* before;
    const Solver* after;
};

} // namespace inbetween
