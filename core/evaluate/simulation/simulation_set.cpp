#include "core/evaluate/simulation/simulation_set.h"

#include "core/evaluate/changes.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/simulation/state_store.h"
#include "core/features/framework/catalogue.h"
#include "core/features/simulation/trigger.h"

#include <algorithm>
#include <deque>

namespace inbetween {
namespace {

/// The latest few, so that the preview, an export and an undo do not make theirs again.
struct RecentSimulationSets {
    static constexpr std::size_t most = 4;

    std::mutex mutex;
    std::deque<std::shared_ptr<SimulationSet>> all;
};

RecentSimulationSets& recentSimulationSets() {
    static RecentSimulationSets recent;
    return recent;
}

std::unordered_set<ObjectId> neededBy(const Document& document, const SimulationMembers& byType) {
    ObjectIds waiting = objectsOfKind(document, ObjectKind::Layer);
    for (const auto& [type, members] : byType) {
        waiting.insert(waiting.end(), members.begin(), members.end());
    }
    std::unordered_set<ObjectId> needed;
    while (!waiting.empty()) {
        const ObjectId id = waiting.back();
        waiting.pop_back();
        if (const Object* object = needed.insert(id).second ? document.objects.find(id) : nullptr) {
            waiting.push_back(object->parent);
            for (const Feature& feature : object->features) {
                std::ranges::copy(feature.settings.namedObjects(), std::back_inserter(waiting));
            }
        }
    }
    return needed;
}

} // namespace

std::shared_ptr<SimulationSet> SimulationSet::of(const Document& document, const Request& request) {
    auto& [mutex, recent] = recentSimulationSets();
    const std::scoped_lock lock(mutex);
    if (const auto found =
            std::ranges::find_if(recent, [&](const auto& own) { return own->serves(document, request); });
        found != recent.end()) {
        std::rotate(recent.begin(), found, found + 1);
        return recent.front();
    }
    auto made = std::make_shared<SimulationSet>(document, request, simulationMembersOf(document));
    if (made->runs_.empty()) {
        return {};
    }
    recent.push_front(made);
    recent.resize(std::min(recent.size(), RecentSimulationSets::most));
    return made;
}

void SimulationSet::forgetAll(std::size_t budget) {
    const std::scoped_lock lock(recentSimulationSets().mutex);
    recentSimulationSets().all.clear();
    StateStore::shared().reset(budget);
}

SimulationSet::SimulationSet(Document document, const Request& request, SimulationMembers byType)
    : document_(std::move(document)), request_{.clip = request.clip, .stepped = request.stepped},
      members_(std::move(byType)), first_(document_.clip(request.clip).range.first),
      needed_(neededBy(document_, members_)) {
    document_.overrides = {};
    for (const auto& [object, type] : guestsOf(document_, members_)) {
        const Simulation* simulation = findFeatureType(type->key)->simulation;
        guests_.emplace(SolverId(object, *simulation), simulation);
    }
    for (const auto& [type, members] : members_) {
        readsClips_ = readsClips_ || findFeatureType(type->key)->readsClips;
        if (const Simulation* simulation = findFeatureType(type->key)->simulation) {
            std::ranges::for_each(members, [&](ObjectId member) { addRun({member, *simulation}, *simulation); });
        }
    }
}

void SimulationSet::addRun(const SolverId& solver, const Simulation& simulation) {
    if (guests_.contains(solver)) {
        return;
    }
    // The last frame's placer is held so that the next can borrow what it worked out from topology.
    auto read = [this, solver, &simulation, last = std::shared_ptr<Placer>(),
                 hashes = RevisionCache<std::size_t>()](int step) mutable {
        Request request = request_.at(document_.rate.timeOf(first_ + step));
        request.leftOutFrom = solver.order;
        request.firings = knownFirings();
        const auto placer = std::make_shared<Placer>(document_, request, this);
        SolverInputReader reader(document_, request.clip, members_, *placer, solver.order, hashes);
        std::shared_ptr<const void> value = simulation.read(reader, solver.object);
        last = placer;
        hashes.sweep();
        return SolverRun::SolverInput{std::move(value), reader.digest()};
    };
    runs_.try_emplace(solver, simulation, static_cast<float>(document_.rate.timeOf(1)), std::move(read));
}

bool SimulationSet::serves(const Document& document, const Request& request) const {
    if (request.clip != request_.clip || request.stepped != request_.stepped || document.rate != document_.rate ||
        document.clip(request.clip).range.first != first_) {
        return false;
    }
    const auto changed = changedObjects(document_, document, request.clip);
    if (readsClips_) {
        return changed && changed->empty() && document.clips == document_.clips;
    }
    return changed && std::ranges::none_of(*changed, [&](ObjectId id) {
               const Object* object = document.objects.find(id);
               return needed_.contains(id) ||
                      (object && std::ranges::any_of(object->features,
                                                     [](const Feature& feature) { return typeOf(feature).isDynamic; }));
           });
}

double SimulationSet::stepsTo(double time) const {
    const double steps = std::clamp<double>(document_.rate.frameAt(time) - first_, 0, mostSteps);
    return std::abs(steps - std::round(steps)) < 1e-3 ? std::round(steps) : steps;
}

Shared<Firings> SimulationSet::knownFirings() const {
    const std::scoped_lock lock(firingsMutex_);
    return firings_;
}

void SimulationSet::watchTriggers(int step, const Progress& progress) {
    const auto run = runs_.find({{}, simulationOf<Trigger>()});
    std::unique_lock lock(firingsMutex_);
    while (run != runs_.end() && watched_ < run->second.attainable(step)) {
        const int next = watched_ + 1;
        lock.unlock();
        const SolverRun::State state = run->second.reach(next, progress);
        lock.lock();
        if (state.step > watched_) {
            watched_ = state.step;
            firings_ = static_cast<const TriggerSolver*>(state.value.get())->firings;
        }
    }
}

Shared<Firings> SimulationSet::firingsFor(const Request& request) {
    if (request.waits && !request.firings) {
        watchTriggers(static_cast<int>(std::ceil(stepsTo(request.time))), Progress());
    }
    return knownFirings();
}

Snapshot SimulationSet::snapshotOf(const SolverId& solver, const Request& request) {
    if (const auto guest = guests_.find(solver); guest != guests_.end()) {
        Snapshot snapshot = snapshotOf({{}, guest->second->host()}, request);
        snapshot.before = guest->second->guestIn(snapshot.before, solver.object);
        snapshot.after = guest->second->guestIn(snapshot.after, solver.object);
        return snapshot;
    }
    firingsFor(request);
    SolverRun& run = runs_.at(solver);
    const double steps = stepsTo(request.time);
    const auto stateAt = [&](double step) {
        return request.waits ? run.reach(static_cast<int>(step), Progress()) : run.nearest(static_cast<int>(step));
    };
    const SolverRun::State before = stateAt(std::floor(steps));
    const SolverRun::State after = steps > std::floor(steps) ? stateAt(std::ceil(steps)) : before;
    const bool blends = before.value && after.step == before.step + 1;
    const auto last = static_cast<int>(std::ceil(steps));
    const std::optional<SolverRun::Failure> failure = run.failure();
    return {before.value,
            blends ? after.value : before.value,
            blends ? static_cast<float>(steps - std::floor(steps)) : 0,
            before.step,
            blends ? after.key : before.key,
            steps == 0,
            before.step < run.attainable(static_cast<int>(steps)) || after.step < run.attainable(last),
            failure && failure->step <= last
                ? translate("It stops at frame %1. %2", first_ + failure->step, failure->message)
                : "",
            static_cast<float>(document_.rate.timeOf(1))};
}

// All solvers advance one checkpoint at a time, so that the states which they read of each other are still stored.
void SimulationSet::simulateTo(double time, const Progress& progress) {
    const double steps = stepsTo(time);
    const auto solve = [&](int step) {
        watchTriggers(step, progress);
        for (auto& [solver, run] : runs_) {
            run.reach(step, progress);
        }
    };
    constexpr int stride = SolverRun::checkpointEvery;
    for (int step = (std::max(reached() - first_, 0) / stride + 1) * stride; step < steps; step += stride) {
        solve(step);
    }
    solve(static_cast<int>(std::floor(steps)));
    solve(static_cast<int>(std::ceil(steps)));
}

int SimulationSet::reached() const {
    int least = mostSteps;
    for (const auto& [solver, run] : runs_) {
        if (const int own = run.reached(); own < run.attainable(mostSteps)) {
            least = std::min(least, own);
        }
    }
    return least == mostSteps ? FrameRange::limit : first_ + least;
}

std::optional<int> SimulationSet::failedAt() const {
    std::optional<int> earliest;
    for (const auto& [solver, run] : runs_) {
        if (const std::optional<SolverRun::Failure> failure = run.failure()) {
            earliest = std::min(earliest.value_or(FrameRange::limit), first_ + failure->step);
        }
    }
    return earliest;
}

void simulateFor(const Document& document, const Request& request, const Progress& progress) {
    if (const std::shared_ptr<SimulationSet> simulations =
            request.pose == Pose::Rest ? nullptr : SimulationSet::of(document, request)) {
        simulations->simulateTo(request.time, progress);
    }
}

} // namespace inbetween
