#include "core/render/preview/preview_store.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace inbetween {
namespace {

std::size_t bytesOf(const PreviewImage& preview) {
    return std::span(preview.image.pixels).size_bytes();
}

} // namespace

Shared<PreviewImage> PreviewStore::at(double time) const {
    const auto found = entries_.find(time);
    return found == entries_.end() || found->second.inDoubt ? Shared<PreviewImage>() : found->second.preview;
}

PreviewQuality PreviewStore::qualityAt(double time) const {
    const Shared<PreviewImage> preview = at(time);
    return preview ? preview->quality : PreviewQuality::None;
}

std::vector<double> PreviewStore::doubted() const {
    std::vector<double> times;
    for (const auto& [time, entry] : entries_) {
        if (entry.inDoubt) {
            times.push_back(time);
        }
    }
    return times;
}

std::size_t PreviewStore::bytes() const {
    std::size_t sum = 0;
    std::ranges::for_each(entries_, [&](const auto& entry) { sum += bytesOf(*entry.second.preview); });
    return sum;
}

void PreviewStore::doubtAll() {
    std::ranges::for_each(entries_, [](auto& entry) { entry.second.inDoubt = true; });
}

void PreviewStore::confirm(double time, std::uint64_t digest, const Look& look) {
    const auto found = entries_.find(time);
    if (found == entries_.end()) {
        return;
    }
    Entry& entry = found->second;
    entry.inDoubt = false;
    if (entry.digest != digest) {
        entries_.erase(found);
    } else if (entry.preview->look != look) {
        PreviewImage reshown = *entry.preview;
        reshown.look = look;
        entry.preview = Shared(std::move(reshown));
    }
}

void PreviewStore::put(std::uint64_t digest, Shared<PreviewImage> preview) {
    const double time = preview->time;
    entries_[time] = {digest, std::move(preview), false};
}

void PreviewStore::trim(double time, std::size_t mostBytes) {
    for (std::size_t held = bytes(); held > mostBytes && entries_.size() > 1;) {
        const auto last = std::prev(entries_.end());
        const auto furthest = time - entries_.begin()->first > last->first - time ? entries_.begin() : last;
        held -= bytesOf(*furthest->second.preview);
        entries_.erase(furthest);
    }
}

} // namespace inbetween
