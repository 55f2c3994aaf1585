#include "ui/viewport/drawing/mesh_levels.h"

#include "ui/viewport/drawing/drawing.h"

#include <meshoptimizer.h>

#include <thread>

namespace inbetween {

bool MeshLevels::update(const VertexLayout& layout, const Mesh& mesh) {
    constexpr std::size_t fewestTriangles = 500;
    // Faces that change on every frame would be gone before their levels were made. Blend shapes move
    // small parts that one pose would not keep, such as lips that touch.
    if (++framesAsked_ == 3 && mesh.triangles.size() >= fewestTriangles && layout.vertexSlots.empty() &&
        mesh.shapes.empty()) {
        // A future from std::async would make the interface wait if the mesh went first.
        std::packaged_task task([layout, mesh] { return simplified(layout, mesh); });
        making_ = task.get_future();
        std::thread(std::move(task)).detach();
    }
    if (!making_.valid() || making_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return false;
    }
    made_ = making_.get();
    return true;
}

MeshLevels::Made MeshLevels::simplified(const VertexLayout& layout, const Mesh& mesh) {
    std::vector<Vec3> points;
    points.reserve(layout.sources.size());
    std::ranges::transform(layout.sources, std::back_inserter(points),
                           [&](const auto& source) { return mesh.points[source[0]]; });
    Made made;
    std::size_t shrink = 1;
    for (int level = 1; level <= Drawing::mostCoarseness; ++level) {
        shrink *= 3;
        Ranges& ranges = made.levels.emplace_back();
        for (const auto& [slot, range] : layout.slotRanges) {
            const float mostError = 0.006F * static_cast<float>(level * level); // Of the mesh's size.
            std::vector<std::uint32_t> own(range.count);
            own.resize(meshopt_simplify(own.data(), &layout.indices[range.first], range.count, points.front().data(),
                                        points.size(), sizeof(Vec3), range.count / shrink, mostError, 0, nullptr));
            meshopt_optimizeVertexCache(own.data(), own.data(), own.size(), points.size());
            ranges[slot] = {layout.indices.size() + made.indices.size(), own.size()};
            made.indices.insert(made.indices.end(), own.begin(), own.end());
        }
    }
    return made;
}

} // namespace inbetween
