#pragma once

#include "core/dynamics/triggers.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/presentation.h"
#include "core/features/framework/simulation.h"

namespace inbetween {

enum class TriggerEvent : std::uint8_t { Touch, Enter, Marker };

/// Fires when something happens. Drivers follow its two measures, and strips and sounds may wait for it.
struct Trigger {
    static constexpr Presentation presentation{.icon = "trigger"};
    using Solver = TriggerSolver;
    static constexpr SolverOrder order = SolverOrder::Triggers;
    static constexpr bool isShared = true;
    static constexpr bool readsClips = true;
    static constexpr std::array<std::string_view, 0> measuredFrom{};

    TriggerEvent event = TriggerEvent::Touch;
    ObjectId mover{};
    ObjectId other{};
    std::string marker{};
    bool repeats = true;
    float count = 0;
    float since = -1;

    bool isTouch() const { return event == TriggerEvent::Touch; }
    bool isMarker() const { return event == TriggerEvent::Marker; }
    bool hasMover() const { return !isMarker(); }

    static TriggerSolver::SolverInput input(SolverInputReader& reader, ObjectId);
    static float measure(std::string_view property, const FeatureContext& context);
    Wires outline(const FeatureContext& context) const;
    static Schema describe();
};

} // namespace inbetween
