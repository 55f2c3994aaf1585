#pragma once

#include "core/evaluate/frame.h"
#include "ui/viewport/drawing/vertex_layout.h"

namespace inbetween {

/// Qt3D takes time that grows with the square of its draw calls. So the slots of a mesh that has many are drawn
/// together where their materials are nearly alike but for colour, and the colours go into the vertices.
struct SlotBatches {
    SlotBatches() = default;
    SlotBatches(const Frame& frame, const PlacedObject& object, const VertexLayout& layout);

    std::vector<Vec3> palette;                                   ///< For each slot. White for one that is drawn alone.
    std::map<std::uint16_t, std::vector<std::uint16_t>> members; ///< By the first slot of each batch.

    /// What a batch is drawn with, from the material of its first slot.
    static Material sharedPartOf(Material material);
    bool operator==(const SlotBatches&) const = default;
};

} // namespace inbetween
