#include "core/evaluate/run.h"

#include "core/base/error.h"
#include "core/base/memo.h"
#include "core/base/parallel.h"
#include "core/evaluate/state_store.h"

namespace inbetween {

Run::State Run::reach(int step, const Progress& progress) {
    State held = nearest(step);
    while (held.step < attainable(step)) {
        progress.throwIfCancelled();
        const std::scoped_lock lock(working_);
        // Otherwise, while it waits for its own tasks, this thread could take up one that needs the lock.
        isolated([&] { work(held, attainable(step)); });
    }
    return held;
}

// The keys come first, since a later checkpoint may spare solving the steps between.
void Run::work(State& held, int step) {
    const auto known = static_cast<int>(keys_.size());
    int trying = known;
    try {
        if (known <= step) {
            const Fingerprint inputs = Fingerprint()
                                           .add(simulation_->tier)
                                           .add(seconds_)
                                           .add(known > 0 ? keys_.back() : 0)
                                           .add(cueOf(known).digest);
            const std::scoped_lock lock(ledger_);
            keys_.push_back(std::hash<std::string>()(inputs.bytes()));
            return;
        }
        if (State stored = storedBetween(held.step, step); stored.value) {
            held = std::move(stored);
        } else if (held.step < step) {
            trying = held.step + 1;
            const std::shared_ptr<const void> from = cueOf(std::max(held.step, 0)).value;
            held = {trying, keys_[trying],
                    trying == 0 ? simulation_->start(from.get())
                                : simulation_->step(held.value.get(), from.get(), cueOf(trying).value.get(), seconds_)};
            StateStore::shared().put(held.key, held.value, simulation_->bytesOf(held.value.get()),
                                     trying % checkpointEvery == 0);
        }
        const std::scoped_lock lock(ledger_);
        reached_ = std::max(reached_, held.step);
    } catch (const Error& error) {
        const std::scoped_lock lock(ledger_);
        failure_ = {trying, error.what()};
    }
}

const Run::Cue& Run::cueOf(int step) {
    std::erase_if(cues_, [step](const auto& entry) { return std::abs(entry.first - step) > 1; });
    const auto found = cues_.find(step);
    return found != cues_.end() ? found->second : cues_.emplace(step, read_(step)).first->second;
}

Run::State Run::storedBetween(int after, int last) const {
    for (int step = last; step > after; --step) {
        if (std::shared_ptr<const void> value = StateStore::shared().find(keys_[step])) {
            return {step, keys_[step], std::move(value)};
        }
    }
    return {};
}

Run::State Run::nearest(int step) const {
    const std::scoped_lock lock(ledger_);
    return storedBetween(-1, std::min(step, reached_));
}

int Run::attainable(int step) const {
    const std::scoped_lock lock(ledger_);
    return failure_ ? std::min(step, failure_->step - 1) : step;
}

int Run::reached() const {
    const std::scoped_lock lock(ledger_);
    return reached_;
}

std::optional<Run::Failure> Run::failure() const {
    const std::scoped_lock lock(ledger_);
    return failure_;
}

} // namespace inbetween
