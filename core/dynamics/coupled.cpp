#include "core/dynamics/coupled.h"

#include "core/base/error.h"

namespace inbetween {
namespace {

/// Errors say which guest they are about, since they show on all.
template <class Work>
auto forGuest(const CoupledSolver::GuestInput& guest, const Work& work) try {
    return work();
} catch (const Error& error) {
    throw Error("%1 cannot go on. %2", inQuotes(guest.name), error.what());
}

template <class Solver>
const typename Solver::SolverInput& inputFor(const Solver& /*solver*/, const CoupledSolver::GuestInput& guest) {
    return std::get<typename Solver::SolverInput>(guest.input);
}

template <std::size_t Kind = 0>
CoupledSolver::Guest::State startGuest(const CoupledSolver::Guest::Input& input) {
    using State = CoupledSolver::Guest::State;
    if constexpr (Kind + 1 < std::variant_size_v<State>) {
        if (input.index() != Kind) {
            return startGuest<Kind + 1>(input);
        }
    }
    return std::variant_alternative_t<Kind, State>::start(std::get<Kind>(input));
}

RigidSolver::Blows stepTogether(CoupledSolver& state, const CoupledSolver::SolverInput& from,
                                const CoupledSolver::SolverInput& to, float seconds) {
    struct Running {
        const CoupledSolver::GuestInput* guest;
        std::unique_ptr<FrameStepper> stepper;
        Obstacles obstacles;
    };
    int ticks = 0;
    for (std::size_t index = 0; index < state.guests.size(); ++index) {
        std::visit(
            [&](const auto& own) { ticks = std::max(ticks, own.ticksFor(inputFor(own, from.guests[index]), seconds)); },
            state.guests[index].second);
    }
    std::vector<Running> running;
    for (std::size_t index = 0; index < state.guests.size(); ++index) {
        const auto begin = [&](auto& own) {
            const auto& before = inputFor(own, from.guests[index]);
            const auto& after = inputFor(own, to.guests[index]);
            if (std::unique_ptr<FrameStepper> stepper = own.begin(before, after, seconds, ticks)) {
                running.push_back(
                    {&from.guests[index], std::move(stepper), {before.environment, after.environment, seconds}});
            }
        };
        forGuest(from.guests[index], [&] { std::visit(begin, state.guests[index].second); });
    }
    const auto tick = [&](int index, std::span<FreeBody> bodies) {
        const float length = seconds / static_cast<float>(ticks);
        for (Running& own : running) {
            own.obstacles.meet(bodies, length * static_cast<float>(index), length * static_cast<float>(index + 1),
                               own.stepper->ignoredBody());
            forGuest(*own.guest, [&] { own.stepper->tick(index, own.obstacles); });
        }
    };
    RigidSolver::Blows blows = state.RigidSolver::step(from, to, seconds, {ticks, tick});
    for (Running& own : running) {
        forGuest(*own.guest, [&] { own.stepper->finish(); });
    }
    return blows;
}

} // namespace

CoupledSolver CoupledSolver::start(const SolverInput& input) {
    CoupledSolver state{RigidSolver::start(input)};
    for (const GuestInput& own : input.guests) {
        state.guests.emplace_back(own.id, forGuest(own, [&] { return startGuest(own.input); }));
    }
    return state;
}

// A frame in which something breaks is taken again with it broken, so that the blow goes on through the pieces.
void CoupledSolver::step(const SolverInput& from, const SolverInput& to, float seconds) {
    constexpr int mostRetakes = 2;
    const bool mayBreak = std::ranges::any_of(from.bodies, [](const Body& body) { return body.fracture.has_value(); });
    shatter(from, {});
    for (int retakes = 0; mayBreak && retakes < mostRetakes; ++retakes) {
        CoupledSolver trial = *this;
        if (!shatter(from, stepTogether(trial, from, to, seconds))) {
            *this = std::move(trial);
            return;
        }
    }
    stepTogether(*this, from, to, seconds);
}

std::size_t CoupledSolver::bytes() const {
    std::size_t sum = RigidSolver::bytes();
    for (const auto& [id, own] : guests) {
        sum += std::visit([](const auto& solver) { return solver.bytes(); }, own);
    }
    return sum;
}

} // namespace inbetween
