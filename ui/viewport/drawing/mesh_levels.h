#pragma once

#include "ui/viewport/drawing/vertex_layout.h"

#include <future>

namespace inbetween {

/// Levels of detail: fewer triangles over a mesh's own vertices, so that they serve every pose. They are made on
/// another thread when first asked for.
class MeshLevels {
public:
    using Ranges = std::map<std::uint16_t, VertexLayout::Range>;

    /// Starts the work if the mesh is heavy enough to gain by it. Gives true once, when that is done.
    bool update(const VertexLayout& layout, const Mesh& mesh);
    /// They follow the layout's own, and the ranges count from the start of those.
    std::span<const std::uint32_t> indices() const { return made_.indices; }
    /// Null for no coarseness, and until they are made.
    const Ranges* at(int coarseness) const {
        return coarseness > 0 && !made_.levels.empty() ? &made_.levels.at(coarseness - 1) : nullptr;
    }

private:
    struct Made {
        std::vector<std::uint32_t> indices;
        std::vector<Ranges> levels;
    };

    static Made simplified(const VertexLayout& layout, const Mesh& mesh);

    Made made_;
    std::future<Made> making_;
    int framesAsked_ = 0;
};

} // namespace inbetween
