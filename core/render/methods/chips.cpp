#include "core/render/methods/chips.h"

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

void cutChip(const PlacedCamera& camera, const Chip& chip, float fineness, int cutsLeft,
             const std::function<void(const Chip&)>& visit) {
    const auto& [a, b, c] = chip.corners;
    int from = 0;
    const float longest =
        std::sqrt(Vec3((b - a).squaredNorm(), (c - b).squaredNorm(), (a - c).squaredNorm()).maxCoeff(&from));
    if (!std::isfinite(longest) || !(chip.face().squaredNorm() > 0)) {
        return;
    }
    if (cutsLeft == 0 || !(longest > fineness * remoteness(camera, chip.centre()))) {
        visit(chip);
        return;
    }
    const int to = (from + 1) % 3;
    for (const int moved : {from, to}) {
        Chip half = chip;
        half.corners[moved] = (chip.corners[from] + chip.corners[to]) / 2;
        half.weights[moved] = (chip.weights[from] + chip.weights[to]) / 2;
        cutChip(camera, half, fineness, cutsLeft - 1, visit);
    }
}

} // namespace

float remoteness(const PlacedCamera& camera, const Vec3& place) {
    const Vec3 offset = place - camera.world.translation();
    const float depth = camera.lens.isPerspective() ? offset.norm() : offset.dot(camera.forward());
    const float size = camera.lens.halfHeightAt(depth + std::abs(camera.lens.near));
    return std::sqrt(size * size + (offset - depth * camera.forward()).squaredNorm() / 4 + 1e-12F);
}

void forEachChip(const LitScene& scene, const ShotMesh& shotMesh, bool (*wanted)(const Material&), float fineness,
                 const std::function<void(const Chip&)>& visit) {
    constexpr int mostCuts = 40;
    const Mesh& mesh = shotMesh.mesh();
    std::vector<bool> slots;
    for (std::size_t slot = 0; slot <= shotMesh.object().materials.size(); ++slot) {
        slots.push_back(wanted(scene.shot->frame().materialOf(shotMesh.object(), slot)));
    }
    const std::size_t count = std::ranges::count(slots, true) > 0 ? mesh.triangles.size() : 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        const Triangle& triangle = mesh.triangles[index];
        if (slots[std::min<std::size_t>(mesh.materialOf(triangle.face), slots.size() - 1)]) {
            Chip chip{index, {}, {Vec2::Zero(), Vec2::UnitX(), Vec2::UnitY()}};
            std::ranges::transform(triangle.corners, chip.corners.begin(), [&](Index corner) -> Vec3 {
                return shotMesh.object().world * mesh.pointAt(corner);
            });
            cutChip(scene.camera(), chip, fineness, mostCuts, visit);
        }
    }
}

} // namespace inbetween
