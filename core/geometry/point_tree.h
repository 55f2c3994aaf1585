#pragma once

#include "core/base/parallel.h"
#include "core/math/types.h"

#include <algorithm>
#include <array>
#include <vector>

namespace inbetween {

/// A k-d tree of items that each have a finite `position`, for searches whose reach varies from place to place. It
/// builds and searches about three times as fast as a `BoxTree` of the same points.
template <class Item>
class PointTree {
public:
    PointTree() = default;
    explicit PointTree(std::vector<Item> items) : items_(std::move(items)) {
        while (items_.size() > leafSize * firstLeaf_) {
            firstLeaf_ *= 2;
        }
        boxes_.resize(2 * firstLeaf_);
        build({1, 0, items_.size()});
    }

    /// The order depends on the items alone.
    template <class Visit>
    void forEachNear(const Vec3& place, float reach, Visit&& visit) const {
        std::array<Node, 64> waiting; // NOLINT(cppcoreguidelines-pro-type-member-init)
        waiting[0] = {1, 0, items_.size()};
        for (std::size_t count = items_.empty() ? 0 : 1; count > 0;) {
            const Node node = waiting[--count];
            const Box& box = boxes_[node.number];
            if ((box.min() - place).cwiseMax(place - box.max()).maxCoeff() > reach) {
                continue;
            }
            if (node.number < firstLeaf_) {
                waiting[count++] = node.half(0);
                waiting[count++] = node.half(1);
                continue;
            }
            for (std::size_t index = node.begin; index < node.end; ++index) {
                if (const float squared = (items_[index].position - place).squaredNorm(); squared < reach * reach) {
                    visit(items_[index], squared);
                }
            }
        }
    }

private:
    static constexpr std::size_t leafSize = 16;

    /// The tree is complete, and numbered as a heap is.
    struct Node {
        std::size_t number;
        std::size_t begin;
        std::size_t end;

        std::size_t middle() const { return (begin + end) / 2; }
        Node half(std::size_t which) const {
            return {2 * number + which, which == 0 ? begin : middle(), which == 0 ? middle() : end};
        }
    };

    void build(const Node& node) {
        Item* items = items_.data();
        Box& box = boxes_[node.number];
        std::for_each(items + node.begin, items + node.end, [&](const Item& item) { box.extend(item.position); });
        if (node.number >= firstLeaf_) {
            return;
        }
        int axis = 0;
        box.sizes().maxCoeff(&axis);
        std::nth_element(
            items + node.begin, items + node.middle(), items + node.end,
            [axis](const Item& one, const Item& other) { return one.position[axis] < other.position[axis]; });
        parallelFor(2, node.end - node.begin > 4096 ? 1 : 2, [&](std::size_t which) { build(node.half(which)); });
    }

    std::vector<Item> items_;
    std::vector<Box> boxes_;
    std::size_t firstLeaf_ = 1;
};

} // namespace inbetween
