#include "core/edit/keys/key_selection.h"

#include "core/base/parallel.h"
#include "core/edit/values.h"

#include <limits>

namespace inbetween {
namespace {

bool hasNoTimes(const SelectedTimes& times) {
    return std::ranges::all_of(times, &Buffer<double>::empty);
}

void addTimes(std::vector<double>& times, std::span<const double> more) {
    const auto middle = times.insert(times.end(), more.begin(), more.end());
    std::ranges::inplace_merge(times, middle);
    const auto repeats = std::ranges::unique(times, [](double a, double b) { return b - a <= sameTime; });
    times.erase(repeats.begin(), repeats.end());
}

void addTimes(Buffer<double>& times, const Buffer<double>& more) {
    if (times.empty() || more.empty() || times == more) {
        times = times.empty() ? more : times;
        return;
    }
    std::vector<double> all = times.copy();
    addTimes(all, more.span());
    times = sharedTimes(std::move(all));
}

} // namespace

SelectedTimes::SelectedTimes(ChosenTimes times) {
    for (std::size_t component = 0; component < size(); ++component) {
        const bool repeats = component > 0 && std::ranges::equal(times[component], at(component - 1));
        at(component) = repeats ? at(component - 1) : sharedTimes(std::move(times[component]));
    }
}

ChosenTimes SelectedTimes::copy() const {
    return {at(0).copy(), at(1).copy(), at(2).copy(), at(3).copy()};
}

bool isChosen(std::span<const double> times, double time) {
    const auto found = std::ranges::lower_bound(times, time - sameTime);
    return found != times.end() && *found <= time + sameTime;
}

std::size_t countKeys(const KeySelection& selection) {
    std::size_t count = 0;
    for (const auto& [channel, times] : selection) {
        for (const Buffer<double>& own : times) {
            count += own.size();
        }
    }
    return count;
}

std::vector<double> anyComponent(const ChosenTimes& times) {
    std::vector<double> all;
    for (const std::vector<double>& own : times) {
        if (own != all) {
            addTimes(all, own);
        }
    }
    return all;
}

std::optional<std::pair<double, double>> timeSpan(const KeySelection& selection) {
    double first = std::numeric_limits<double>::infinity();
    double last = -first;
    for (const auto& [channel, times] : selection) {
        for (const Buffer<double>& own : times) {
            if (!own.empty()) {
                first = std::min(first, own.span().front());
                last = std::max(last, own.span().back());
            }
        }
    }
    return first <= last ? std::optional(std::pair(first, last)) : std::nullopt;
}

KeySelection united(KeySelection selection, const KeySelection& more) {
    for (const auto& [channel, times] : more) {
        SelectedTimes& own = selection[channel];
        for (std::size_t component = 0; component < own.size(); ++component) {
            addTimes(own[component], times[component]);
        }
    }
    return selection;
}

KeySelection without(KeySelection selection, const KeySelection& fewer) {
    for (const auto& [channel, times] : fewer) {
        SelectedTimes& own = selection[channel];
        for (std::size_t component = 0; component < own.size(); ++component) {
            const Buffer<double>& gone = times[component];
            std::vector<double> kept = own[component] == gone ? std::vector<double>() : own[component].copy();
            std::erase_if(kept, [&](double time) { return isChosen(gone, time); });
            own[component] = sharedTimes(std::move(kept));
        }
        if (hasNoTimes(own)) {
            selection.erase(channel);
        }
    }
    return selection;
}

bool includes(const KeySelection& selection, const KeySelection& part) {
    return without(part, selection).empty();
}

void chooseBetween(KeySelection& selection, const Channel& channel, const Track& track, int component, double from,
                   double to) {
    const KeyList& keys = track.curves[component].keys;
    const auto first = std::ranges::lower_bound(keys, from - sameTime, {}, &Key::time) - keys.begin();
    const auto end = std::ranges::upper_bound(keys, to + sameTime, {}, &Key::time) - keys.begin();
    if (keys.isPacked() && end - first == std::ssize(keys)) {
        addTimes(selection[channel][component], keys.packedTimes());
    } else if (first < end) {
        std::vector<double> times(end - first);
        std::ranges::generate(times, [&keys, next = first]() mutable { return keys.timeAt(next++); });
        addTimes(selection[channel][component], sharedTimes(std::move(times)));
    }
}

KeySelection allKeys(const Layer& layer, std::span<const ObjectId> objects) {
    constexpr double always = std::numeric_limits<double>::infinity();
    KeySelection selection;
    for (const ObjectId object : objects) {
        const Tracks* tracks = layer.tracks.find(object);
        if (!tracks) {
            continue;
        }
        for (const auto& [channel, track] : *tracks) {
            for (int component = 0; component < track->shownComponents(); ++component) {
                chooseBetween(selection, channel, *track, component, -always, always);
            }
        }
    }
    return selection;
}

KeySelection changeTracks(Document& document, const EditContext& context, const KeySelection& selection,
                          const std::function<void(const Channel&, Track&, ChosenTimes&)>& change) {
    struct Job {
        const KeySelection::value_type* chosen;
        const Track* before;
        SelectedTimes times{};
        Shared<Track> after{}; ///< Null when nothing changed, or no key is left.
        bool emptied = false;
    };
    const Layer original = layerOf(document, context);
    std::vector<Job> jobs;
    for (const auto& chosen : selection) {
        if (const Track* track = original.find(chosen.first)) {
            jobs.push_back({&chosen, track});
        }
    }
    const std::size_t tracksInGrain = 1 + 4096 * jobs.size() / std::max<std::size_t>(countKeys(selection), 1);
    std::atomic<std::size_t> done = 0;
    parallelFor(jobs.size(), std::min<std::size_t>(tracksInGrain, 64), [&](std::size_t index) {
        context.progress.reach(done++, jobs.size());
        Job& job = jobs[index];
        job.times = job.chosen->second;
        if (job.before->locked) {
            return;
        }
        Track track = *job.before;
        ChosenTimes times = job.times.copy();
        change(job.chosen->first, track, times);
        job.times = std::move(times);
        refreshTrack(track);
        job.emptied = !track.hasKeys();
        if (!job.emptied && track != *job.before) {
            job.after = storedTrack(std::move(track), job.before);
        }
    });

    KeySelection result;
    std::map<ObjectId, Tracks> changed;
    std::vector<Channel> emptied;
    for (Job& job : jobs) {
        const Channel& channel = job.chosen->first;
        if (!hasNoTimes(job.times)) {
            result.emplace_hint(result.end(), channel, std::move(job.times));
        }
        if (job.after) {
            // A change that is not keyed would hide what the edit does at its time.
            if (const double time = document.overrides.time;
                document.overrides.values.contains(channel) && document.overrides.clip == context.clip &&
                sampleNumbers(*job.before, time, Vec4::Zero()) != sampleNumbers(*job.after, time, Vec4::Zero())) {
                document.overrides.values.erase(channel);
            }
            changed.try_emplace(changed.end(), channel.object, *original.tracks.find(channel.object))->second[channel] =
                std::move(job.after);
        } else if (job.emptied) {
            emptied.push_back(channel);
        }
    }
    for (auto& [object, tracks] : changed) {
        layerOf(document, context).tracks.set(object, std::move(tracks));
    }
    for (const Channel& channel : emptied) {
        setTrack(document, context, channel, {});
    }
    return result;
}

} // namespace inbetween
