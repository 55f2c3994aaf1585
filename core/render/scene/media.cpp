#include "core/render/scene/media.h"

#include "core/math/affine.h"

namespace inbetween {
namespace {

/// Beyond this optical depth, next to nothing comes through.
constexpr float deepest = 9;

} // namespace

Media::Media(const Frame& frame) {
    for (const PlacedObject& object : frame.objects) {
        const auto* volume = object.geometry.as<Volume>();
        if (!volume || !object.visible || volume->filled.isEmpty()) {
            continue;
        }
        const Affine toWorld = object.world * volume->toOwn;
        volumes_.push_back({volume, toWorld, safeInverse(toWorld)});
        const float size = std::abs(toWorld.linear().determinant());
        const PaddedGrid::Cell& strides = volume->grid.strides;
        for (int number = 0; const Vec2& own : volume->values) {
            const Eigen::Vector3i cell(number % strides.y(), number % strides.z() / strides.y(), number / strides.z());
            ++number;
            if (const Vec3 intensity = own.y() > 0 ? Vec3(size * volume->lightOf(own.y())) : Vec3::Zero();
                luminance(intensity) > 0) {
                flames_.push_back({toWorld * cell.cast<float>(), intensity, std::cbrt(size)});
                distribution_.add(luminance(intensity));
            }
        }
    }
}

template <class Visit>
void Media::Placed::march(const RaySegment& probe, float cells, float offset, const Visit& visit) const {
    const Vec3 origin = toGrid * probe.ray.origin;
    const Vec3 direction = toGrid.linear() * probe.ray.direction;
    const Eigen::Array3f low = (volume->filled.min() - origin).array() / (direction.array() + 1e-30F);
    const Eigen::Array3f high = (volume->filled.max() - origin).array() / (direction.array() + 1e-30F);
    const float from = std::max(probe.from, low.min(high).maxCoeff());
    const float to = std::min(probe.to, low.max(high).minCoeff());
    if (!(from < to)) {
        return;
    }
    const float steps = std::min(std::ceil((to - from) * direction.norm() / cells), 4096.0F);
    const float length = (to - from) / steps;
    for (int step = 0; step < static_cast<int>(steps); ++step) {
        const float distance = from + static_cast<float>(step) * length;
        if (!visit(volume->grid.sample(volume->values.data(), origin + (distance + offset * length) * direction),
                   distance, length)) {
            return;
        }
    }
}

[[gnu::flatten, gnu::noinline]] float Media::clearness(const RaySegment& probe) const {
    float depth = 0;
    for (const Placed& placed : volumes_) {
        placed.march(probe, 1.5F, 0.5F,
                     [&](const Vec2& values, float, float length) { return (depth += values.x() * length) < deepest; });
    }
    return std::exp(-depth);
}

[[gnu::flatten, gnu::noinline]] Media::Passage Media::pass(const RaySegment& probe, const Vec2& random) const {
    Passage passage;
    float chance = random.x();
    for (const Placed& placed : volumes_) {
        const float wanted = -std::log1p(-chance);
        float depth = 0;
        placed.march(probe, 1, random.y(), [&](const Vec2& values, float distance, float length) {
            const float own = values.x() * length;
            if (values.y() > 0) {
                passage.glow += std::exp(-depth - own / 2) * length * placed.volume->lightOf(values.y());
            }
            if (depth <= wanted && wanted < depth + own && distance < passage.scatteredAt.value_or(HUGE_VALF)) {
                passage.scatteredAt = distance + (wanted - depth) / values.x();
                passage.albedo = placed.volume->albedo;
            }
            return (depth += own) < std::max(deepest, wanted);
        });
        passage.clearness *= std::exp(-depth);
        chance = std::fmod(chance * 251, 1.0F); // The next volume's is as good as unrelated.
    }
    return passage;
}

LightSample Media::sampleGlow(const Vec3& from, Vec2 random) const {
    const FlameCell& flame = flames_[distribution_.draw(random.x())];
    const Vec3 within(random.x(), random.y(), std::fmod(251 * random.y(), 1.0F));
    const Vec3 arm = flame.place + flame.side * (within - Vec3::Constant(0.5F)) - from;
    // Nearer than a cell, the inverse square would give fireflies.
    const float squared = std::max(arm.squaredNorm(), flame.side * flame.side);
    return {arm.normalized(), arm.norm(),
            distribution_.total() / (luminance(flame.intensity) * squared) * flame.intensity, glowDensity};
}

} // namespace inbetween
