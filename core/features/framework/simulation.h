#pragma once

#include "core/features/framework/scene_query.h"
#include "core/features/framework/solver_order.h"

#include <memory>
#include <string>

namespace inbetween {

class SolverInputReader;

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
    float stepSeconds = 0;
};

/// A solver with its types erased. dynamics/environment.h says what a solver is.
struct Simulation {
    using Held = std::shared_ptr<const void>;

    SolverOrder order;
    bool isShared; ///< One solver serves all the objects that have the feature.
    Held (*read)(SolverInputReader& reader, ObjectId object);
    Held (*start)(const void* input);
    Held (*step)(const void* state, const void* from, const void* to, float seconds);
    std::size_t (*bytesOf)(const void* state);
    /// The shared solver that may take it in as a guest, and how to find its state in that one's.
    const Simulation& (*host)() = nullptr;
    Held (*guestIn)(const Held& hostState, ObjectId object) = nullptr;
};

template <class T>
concept HasSharedSolver = T::isShared;

/// For a feature that has a type `Solver`, a constant `order`, and `static Solver::SolverInput
/// input(SolverInputReader&, ObjectId)`. One that can be a guest names its `Host`.
template <class T>
const Simulation& simulationOf() {
    using Solver = typename T::Solver;
    using SolverInput = typename Solver::SolverInput;
    using Held = Simulation::Held;
    static constexpr Simulation alone{
        .order = T::order,
        .isShared = HasSharedSolver<T>,
        .read = [](SolverInputReader& reader, ObjectId object) -> Held {
            return std::make_shared<SolverInput>(T::input(reader, object));
        },
        .start = [](const void* input) -> Held {
            return std::make_shared<Solver>(Solver::start(*static_cast<const SolverInput*>(input)));
        },
        .step = [](const void* state, const void* from, const void* to, float seconds) -> Held {
            const auto next = std::make_shared<Solver>(*static_cast<const Solver*>(state));
            next->step(*static_cast<const SolverInput*>(from), *static_cast<const SolverInput*>(to), seconds);
            return next;
        },
        .bytesOf = [](const void* state) { return static_cast<const Solver*>(state)->bytes(); }};
    if constexpr (requires { typename T::Host; }) {
        static constexpr Simulation hosted = [] {
            Simulation own = alone;
            own.host = simulationOf<typename T::Host>;
            own.guestIn = [](const Held& state, ObjectId object) -> Held {
                const auto* host = static_cast<const typename T::Host::Solver*>(state.get());
                return host ? Held(state, host->template guest<Solver>(object.value)) : nullptr;
            };
            return own;
        }();
        return hosted;
    }
    return alone;
}

/// The snapshot of an object's feature of type T, with its states typed. They are null if it has none.
template <class T>
struct Simulated {
    using Solver = typename T::Solver;

    Simulated(SceneQuery& query, ObjectId object)
        : snapshot(query.snapshotOf(object, schemaOf<T>())), before(static_cast<const Solver*>(snapshot.before.get())),
          after(static_cast<const Solver*>(snapshot.after.get())) {}

    bool hasMoved() const { return before && !snapshot.isAtStart; }
    Vec3 between(const Vec3& from, const Vec3& to) const { return from + snapshot.share * (to - from); }

    const Snapshot& snapshot;
    const Solver* before;
    const Solver* after;
};

} // namespace inbetween
