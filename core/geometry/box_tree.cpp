#include "core/geometry/box_tree.h"

#include <algorithm>
#include <numeric>

namespace inbetween {

BoxTree::BoxTree(std::span<const Box> boxes) {
    std::vector<Index> items(boxes.size());
    std::iota(items.begin(), items.end(), 0);
    branches_.reserve(2 * boxes.size());
    if (!items.empty()) {
        grow(boxes, items);
    }
}

void BoxTree::grow(std::span<const Box> boxes, std::span<Index> items) {
    Box all;
    Box centres;
    for (const Index item : items) {
        all.extend(boxes[item]);
        centres.extend(boxes[item].center());
    }
    branches_.push_back({{all.min().x(), all.min().y(), all.min().z(), 0},
                         {all.max().x(), all.max().y(), all.max().z(), 0},
                         static_cast<Index>(branches_.size() + 2 * items.size() - 1),
                         items.front()});
    if (items.size() == 1) {
        return;
    }
    // A few boxes as large as a floor get a branch of their own, or they would swell every branch on the way to them.
    const auto isLarge = [&](Index item) { return boxes[item].sizes().maxCoeff() > all.sizes().maxCoeff() / 2; };
    auto split = std::ranges::count_if(items, isLarge);
    if (split > 0 && 8 * split < std::ssize(items)) {
        std::ranges::partition(items, isLarge);
    } else {
        int axis = 0;
        centres.sizes().maxCoeff(&axis);
        split = std::ssize(items) / 2;
        std::ranges::nth_element(items, items.begin() + split, {},
                                 [&](Index item) { return boxes[item].min()[axis] + boxes[item].max()[axis]; });
    }
    grow(boxes, items.first(split));
    grow(boxes, items.subspan(split));
}

} // namespace inbetween
