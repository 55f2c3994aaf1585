#pragma once

#include "core/geometry/mesh.h"

#include <array>
#include <span>
#include <vector>

namespace inbetween {

/// Finds which of many boxes of any size overlap another. A `Bvh` holds only triangles, and is laid out to be refitted
/// and searched nearest first.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    /// Calls `visit` with the number of each, in an order that depends on the boxes alone.
    template <class Visit>
    void forEachMeeting(const Box& box, Visit&& visit) const {
        const Eigen::Array4f low(box.min().x(), box.min().y(), box.min().z(), 0);
        const Eigen::Array4f high(box.max().x(), box.max().y(), box.max().z(), 0);
        for (std::size_t at = 0; at < branches_.size();) {
            const Branch& branch = branches_[at];
            const bool meets = (branch.low - high).max(low - branch.high).maxCoeff() <= 0;
            if (meets && branch.end == at + 1) {
                visit(branch.item);
            }
            at = meets ? at + 1 : branch.end;
        }
    }

private:
    /// They lie depth first, so a search needs no stack.
    struct Branch {
        Eigen::Array4f low;
        Eigen::Array4f high;
        Index end; ///< The first branch that is not under it.
        Index item;
    };

    void grow(std::span<const Box> boxes, std::span<Index> items);

    std::vector<Branch> branches_;
};

} // namespace inbetween
