#include "core/evaluate/simulation/solver_run.h"

#include "core/base/error.h"
#include "core/base/memo.h"
#include "core/base/parallel.h"
#include "core/evaluate/simulation/state_store.h"

namespace inbetween {

SolverRun::State SolverRun::reach(int step, const Progress& progress) {
    State held = nearest(step);
    while (held.step < attainable(step)) {
        progress.throwIfCancelled();
        const std::scoped_lock lock(workMutex_);
        // Otherwise, while it waits for its own tasks, this thread could take up one that needs the lock.
        isolated([&] { work(held, attainable(step)); });
    }
    return held;
}

// All keys are computed before any step is solved, since a stored checkpoint may make the steps before it needless.
void SolverRun::work(State& held, int step) {
    const auto known = static_cast<int>(keys_.size());
    int trying = known;
    try {
        if (known <= step) {
            const Fingerprint inputs = Fingerprint()
                                           .add(simulation_->order)
                                           .add(seconds_)
                                           .add(known > 0 ? keys_.back() : 0)
                                           .add(inputOf(known).digest);
            const std::scoped_lock lock(stateMutex_);
            keys_.push_back(std::hash<std::string>()(inputs.bytes()));
            return;
        }
        if (State stored = storedBetween(held.step, step); stored.value) {
            held = std::move(stored);
        } else if (held.step < step) {
            trying = held.step + 1;
            const std::shared_ptr<const void> from = inputOf(std::max(held.step, 0)).value;
            held = {trying, keys_[trying],
                    trying == 0
                        ? simulation_->start(from.get())
                        : simulation_->step(held.value.get(), from.get(), inputOf(trying).value.get(), seconds_)};
            StateStore::shared().put(held.key, held.value, simulation_->bytesOf(held.value.get()),
                                     trying % checkpointEvery == 0);
        }
        const std::scoped_lock lock(stateMutex_);
        reached_ = std::max(reached_, held.step);
    } catch (const Error& error) {
        const std::scoped_lock lock(stateMutex_);
        failure_ = {trying, error.what()};
    }
}

const SolverRun::SolverInput& SolverRun::inputOf(int step) {
    std::erase_if(inputs_, [step](const auto& entry) { return std::abs(entry.first - step) > 1; });
    const auto found = inputs_.find(step);
    return found != inputs_.end() ? found->second : inputs_.emplace(step, read_(step)).first->second;
}

SolverRun::State SolverRun::storedBetween(int after, int last) const {
    for (int step = last; step > after; --step) {
        if (std::shared_ptr<const void> value = StateStore::shared().find(keys_[step])) {
            return {step, keys_[step], std::move(value)};
        }
    }
    return {};
}

SolverRun::State SolverRun::nearest(int step) const {
    const std::scoped_lock lock(stateMutex_);
    return storedBetween(-1, std::min(step, reached_));
}

int SolverRun::attainable(int step) const {
    const std::scoped_lock lock(stateMutex_);
    return failure_ ? std::min(step, failure_->step - 1) : step;
}

int SolverRun::reached() const {
    const std::scoped_lock lock(stateMutex_);
    return reached_;
}

std::optional<SolverRun::Failure> SolverRun::failure() const {
    const std::scoped_lock lock(stateMutex_);
    return failure_;
}

} // namespace inbetween
