#include "core/motion/key_poses.h"

#include <algorithm>
#include <optional>

namespace inbetween {

std::vector<std::size_t> chooseKeyPoses(std::size_t count, const std::function<bool(std::size_t, std::size_t)>& spans) {
    constexpr std::size_t breadth = 5;  // The latest frames of each layer that are gone on from.
    constexpr std::size_t patience = 2; // A span that fails may succeed when it is this much longer.
    std::vector<std::optional<std::size_t>> previous(count);
    for (std::vector<std::size_t> layer{0}; layer.front() + 1 < count;) {
        const std::size_t known = layer.front();
        std::size_t furthest = known;
        for (const std::size_t start : layer) {
            // A still stretch is crossed in growing strides.
            for (std::size_t end = furthest + 1;
                 end < count && end <= furthest + 1 + patience + (furthest - start) / 8;) {
                if (end == start + 1 || spans(start, end)) {
                    previous[furthest = end] = start;
                }
                end = end + 1 == count ? count : std::min(end + 1 + (end - start) / 16, count - 1);
            }
        }
        std::vector<std::size_t> next;
        for (std::size_t end = furthest; end > known && end + breadth > furthest; --end) {
            const auto start = previous[end]
                                   ? layer.end()
                                   : std::ranges::find_if(layer, [&](std::size_t own) { return spans(own, end); });
            previous[end] = start == layer.end() ? previous[end] : *start;
            if (previous[end]) {
                next.push_back(end);
            }
        }
        layer = std::move(next);
    }
    std::vector<std::size_t> chosen;
    for (std::optional<std::size_t> frame = count - 1; frame; frame = previous[*frame]) {
        chosen.push_back(*frame);
    }
    std::ranges::reverse(chosen);
    return chosen;
}

} // namespace inbetween
