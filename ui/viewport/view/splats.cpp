#include "ui/viewport/view/splats.h"

#include "core/base/parallel.h"
#include "core/math/hashed_random.h"

#include <ranges>

namespace inbetween {

void addParticles(Strokes& strokes, const PlacedObject& emitter, const ParticleCloud& cloud, const View& view) {
    const std::size_t first = strokes.size();
    strokes.resize(first + (cloud.turns.empty() ? cloud.points.size() : 0));
    parallelFor(strokes.size() - first, 4096, [&](std::size_t index) {
        const Vec3 head = emitter.world * cloud.points[index];
        Vec4 ink;
        // A square root is near enough to the display's curve, and far sooner.
        ink << (std::max(cloud.glow, 1.0F) * cloud.colours[index]).cwiseMin(1).cwiseSqrt(), cloud.opacities[index];
        strokes[first + index] = line(head, cloud.tails.empty() ? head : Vec3(head + cloud.tails[index]), ink,
                                      std::clamp(2 * cloud.radii[index] / view.pixelSizeAt(head), 1.25F, 256.0F));
    });
}

void addStrands(Strokes& strokes, const PlacedObject& object, const Strands& strands, const Material& material,
                const View& view) {
    const std::size_t first = strokes.size();
    strokes.resize(first + strands.points.size() - strands.count());
    parallelFor(strokes.size() - first, 2048, [&](std::size_t segment) {
        const Index point = strands.startOf(segment);
        const Vec3 from = object.world * strands.points[point];
        const Vec3 to = object.world * strands.points[point + 1];
        // Kajiya and Kay's highlight, for a lamp above the viewer. It is darker toward the root, where others shade it.
        const float across =
            1 - std::pow((to - from).normalized().dot((view.toViewer(from) + 0.4F * Vec3::UnitY()).normalized()), 2.0F);
        const float depth = static_cast<float>(point % strands.pointsEach) / static_cast<float>(strands.pointsEach);
        const float shade = (0.45F + 0.55F * depth) * HashedRandom(0, point / strands.pointsEach).nearOne(0.4F);
        Vec4 ink;
        ink << (shade * material.colour.rgb + Vec3::Constant(0.1F * shade * std::pow(across, 24.0F)))
                   .cwiseMin(1)
                   .cwiseSqrt(),
            1;
        strokes[first + segment] =
            line(from, to, ink, std::clamp(2 * strands.radiusAt(point) / view.pixelSizeAt(from), 1.0F, 64.0F));
    });
}

void addVolume(Strokes& strokes, const PlacedObject& object, const Volume& volume, const View& view) {
    constexpr float mostDiscs = 30'000;
    const auto filled = static_cast<float>(
        std::ranges::count_if(volume.values, [](const Vec2& own) { return own.maxCoeff() > 0.02F; }));
    const float spacing = std::max(std::cbrt(filled / mostDiscs), 1.0F);
    const Affine toWorld = object.world * volume.toOwn;
    const float side = spacing * toWorld.linear().col(1).norm();
    const Eigen::Array3i counts = volume.filled.isEmpty()
                                      ? Eigen::Array3i::Zero().eval()
                                      : (volume.filled.sizes() / spacing).array().ceil().cast<int>().eval();
    std::vector<std::pair<float, Stroke>> discs;
    for (int column = 0; column < counts.x() * counts.z(); ++column) {
        float above = 0;
        for (int level = counts.y() - 1; level >= 0; --level) {
            const Eigen::Vector3i cell(column % counts.x(), level, column / counts.x());
            const Vec3 place =
                volume.filled.min() + spacing * (cell.cast<float>() + HashedRandom(column, level).inUnitCube());
            const Vec2 own = volume.grid.sample(volume.values.data(), place);
            above += own.x() * side;
            const Vec3 glow = side * volume.lightOf(own.y());
            // Each disc is twice a cell across, and so covers pi cells.
            if (const float cover = (own.x() * side + glow.maxCoeff()) / pi; cover > 0.003F) {
                const Vec3 lit = own.x() * side * (0.3F + 0.7F * std::exp(-above / 2)) * volume.albedo;
                const Vec3 point = toWorld * place;
                Vec4 ink;
                ink << ((lit + (1 + 2 * own.y()) * glow) / (pi * cover)).cwiseMin(1).cwiseSqrt(), 1 - std::exp(-cover);
                discs.emplace_back(
                    point.dot(view.camera().forward()),
                    line(point, point, ink, std::clamp(2 * side / view.pixelSizeAt(point), 1.25F, 256.0F)));
            }
        }
    }
    std::ranges::sort(discs, std::greater(), [](const auto& own) { return own.first; });
    std::ranges::copy(std::views::values(discs), std::back_inserter(strokes));
}

} // namespace inbetween
