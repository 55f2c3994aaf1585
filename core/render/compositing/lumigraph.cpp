#include "core/render/compositing/lumigraph.h"

namespace inbetween {

Lumigraph::Lumigraph(std::span<const PlacedCamera> views) {
    constexpr std::size_t mostPixels = 100'000'000; // Of them all, which is 1.6 GB.
    for (const PlacedCamera& view : views) {
        photographs_.push_back(
            {view, Pyramid::of(view.plate.picture, views.size() > 1 ? mostPixels / views.size() : SIZE_MAX)});
    }
}

[[gnu::noinline]] Vec3 Lumigraph::at(const SurfacePoint& point, const Vec3& eye, float width,
                                     const RayScene& geometry) const {
    constexpr std::size_t blended = 3;
    constexpr float feather = 0.04F; // Of a picture, over which it fades toward its edge.
    struct Candidate {
        const Photograph* photograph;
        float penalty;
        Vec2 uv;
        float within; ///< How far inside the picture it is. It is negative outside.
        Vec3 way;
    };
    const Vec3 toEye = eye - point.position;
    std::array<Candidate, StandIn::mostViews> all;
    const std::span candidates = std::span(all).first(photographs_.size());
    std::ranges::transform(photographs_, candidates.begin(), [&](const Photograph& photograph) {
        const PlacedCamera& camera = photograph.camera;
        const Vec3 way = camera.world.translation() - point.position;
        const Vec3 own = camera.world.linear().transpose() * -way;
        const Vec2 uv = camera.plate.uvOf(camera.lens.placeOf(own));
        const float edge = own.z() < 0 ? std::min(uv.minCoeff(), 1 - uv.maxCoeff()) : -1e3F;
        const float coarser = std::clamp(way.norm() / toEye.norm() - 1, 0.0F, 10.0F);
        return Candidate{&photograph, (way.normalized() - toEye.normalized()).norm() + 0.1F * coarser + 1e-4F, uv,
                         camera.lens.isPanorama() ? 1 : edge, way};
    });
    std::ranges::sort(candidates, {}, &Candidate::penalty);
    const auto colourOf = [&](const Candidate& own, float blur) {
        const float height = 2 * own.photograph->camera.lens.halfHeightAt(own.way.norm());
        return own.photograph->light->at(own.uv, width / height + blur);
    };
    std::array<const Candidate*, blended + 1> seeing{};
    std::size_t count = 0;
    for (const Candidate& own : candidates) {
        if (count < seeing.size() && own.within > 0 && own.way.dot(point.faceNormal) > 0 &&
            !geometry.blocked({point.leaving(own.way.normalized()), 0, 1e-3F * own.way.norm(), own.way.norm()})) {
            seeing[count++] = &own;
        }
    }
    if (count == 0) { // What no photograph saw takes what the best has in that direction, or at its nearest edge.
        const Candidate& best =
            *std::ranges::max_element(candidates, {}, [](const Candidate& own) { return std::min(own.within, 0.0F); });
        return colourOf(best, std::clamp(-best.within, 0.0F, 1.0F));
    }
    // Each weight falls to nothing as its photograph is overtaken by the first that is left out.
    const float threshold = count > blended ? 1.001F * seeing.back()->penalty : HUGE_VALF;
    Vec3 sum = Vec3::Zero();
    float total = 0;
    for (const Candidate* own : std::span(seeing).first(std::min(count, blended))) {
        const float weight = (1 - own->penalty / threshold) / own->penalty * std::min(own->within / feather, 1.0F);
        sum += weight * colourOf(*own, 0);
        total += weight;
    }
    return sum / total;
}

} // namespace inbetween
