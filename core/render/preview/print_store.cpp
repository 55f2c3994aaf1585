#include "core/render/preview/print_store.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace inbetween {
namespace {

std::size_t bytesOf(const Print& print) {
    return std::span(print.image.pixels).size_bytes();
}

} // namespace

Shared<Print> PrintStore::at(double time) const {
    const auto found = entries_.find(time);
    return found == entries_.end() || found->second.inDoubt ? Shared<Print>() : found->second.print;
}

Grade PrintStore::gradeAt(double time) const {
    const Shared<Print> print = at(time);
    return print ? print->grade : Grade::None;
}

std::vector<double> PrintStore::doubted() const {
    std::vector<double> times;
    for (const auto& [time, entry] : entries_) {
        if (entry.inDoubt) {
            times.push_back(time);
        }
    }
    return times;
}

std::size_t PrintStore::bytes() const {
    std::size_t sum = 0;
    std::ranges::for_each(entries_, [&](const auto& entry) { sum += bytesOf(*entry.second.print); });
    return sum;
}

void PrintStore::doubtAll() {
    std::ranges::for_each(entries_, [](auto& entry) { entry.second.inDoubt = true; });
}

void PrintStore::confirm(double time, std::uint64_t digest, const Look& look) {
    const auto found = entries_.find(time);
    if (found == entries_.end()) {
        return;
    }
    Entry& entry = found->second;
    entry.inDoubt = false;
    if (entry.digest != digest) {
        entries_.erase(found);
    } else if (entry.print->look != look) {
        Print reshown = *entry.print;
        reshown.look = look;
        entry.print = Shared(std::move(reshown));
    }
}

void PrintStore::put(std::uint64_t digest, Shared<Print> print) {
    const double time = print->time;
    entries_[time] = {digest, std::move(print), false};
}

void PrintStore::trim(double time, std::size_t mostBytes) {
    for (std::size_t held = bytes(); held > mostBytes && entries_.size() > 1;) {
        const auto last = std::prev(entries_.end());
        const auto furthest = time - entries_.begin()->first > last->first - time ? entries_.begin() : last;
        held -= bytesOf(*furthest->second.print);
        entries_.erase(furthest);
    }
}

} // namespace inbetween
