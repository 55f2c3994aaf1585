#include "core/features/simulation/trigger.h"

#include "core/features/simulation/solver_input_reader.h"

namespace inbetween {

TriggerSolver::SolverInput Trigger::input(SolverInputReader& reader, ObjectId) {
    const std::array<double, 2> times = reader.frameTimes();
    TriggerSolver::SolverInput input{times[1]};
    for (const ObjectId id : reader.having<Trigger>()) {
        const Trigger& own = *reader.settingsOf<Trigger>(id);
        TriggerSolver::Watch& watch = input.watches.emplace_back(TriggerSolver::Watch{id.value, own.repeats});
        if (own.isMarker()) {
            watch.isDue = std::ranges::any_of(reader.timesOfMarkers(own.marker), [&](double time) {
                return time < times[1] + sameTime && time > times[0] + (times[0] < sameTime ? -sameTime : sameTime);
            });
        } else if (own.mover && (own.other || !own.isTouch())) {
            watch.mover = own.isTouch() ? reader.shapeOf(own.mover) : PlacedMesh{{}, reader.worldOf(own.mover)};
            watch.other = own.isTouch() ? reader.shapeOf(own.other) : PlacedMesh{{}, reader.worldOf(id)};
        }
    }
    return input;
}

float Trigger::measure(std::string_view property, const FeatureContext& context) {
    const std::vector<double> times = context.query.firingsOf(context.object);
    if (property == "count") {
        return static_cast<float>(times.size());
    }
    return times.empty() ? -1 : static_cast<float>(std::max(context.query.time() - times.back(), 0.0));
}

Wires Trigger::outline(const FeatureContext& context) const {
    if ((hasMover() && !mover) || (isTouch() && !other)) {
        context.warn(translate("Choose what it is to watch."));
    }
    Wires wires = event == TriggerEvent::Enter ? Wires::unitCube() : Wires();
    wires.addBall(0.1F);
    return wires;
}

Schema Trigger::describe() {
    using T = Trigger;
    return schema<T>(
        "trigger", "Trigger",
        {property<&T::event>("event", "When", "Two things touch, one enters this box, or the playhead reaches a marker")
             .oneOf({{"touch", "Things touch"}, {"enter", "It enters the box"}, {"marker", "A marker is reached"}}),
         property<&T::mover>("mover", "Watches", "The object that touches or enters").when<&T::hasMover>(),
         property<&T::other>("other", "Touches", "The object that it is to touch").when<&T::isTouch>(),
         property<&T::marker>("marker", "Marker", "Its name. With none, every marker counts").when<&T::isMarker>(),
         property<&T::repeats>("repeats", "Repeats", "Whether it fires each time, and not only the first"),
         property<&T::count>("count", "Times fired", "So far. A driver can follow it").asMeasure(),
         property<&T::since>("since", "Fired ago", "Since it last fired, or -1 until it does")
             .in(Unit::Seconds)
             .asMeasure()});
}

} // namespace inbetween
