#include "core/render/compositing/compositor.h"

#include "core/base/parallel.h"
#include "core/image/grain.h"

namespace inbetween {
namespace {

/// The share of each pixel's neighbourhood in which anything changed the backdrop's light.
Raster<float> spread(const Raster<float>& changes) {
    constexpr int reach = 3;
    Raster<float> from = changes;
    Raster<float> to = changes;
    for (const Eigen::Vector2i& step : {Eigen::Vector2i(1, 0), Eigen::Vector2i(0, 1)}) {
        parallelFor(from.height, 16, [&](std::size_t row) {
            for (int x = 0, y = static_cast<int>(row); x < from.width; ++x) {
                float sum = 0;
                for (int offset = -reach; offset <= reach; ++offset) {
                    sum += from.at(std::clamp(x + offset * step.x(), 0, from.width - 1),
                                   std::clamp(y + offset * step.y(), 0, from.height - 1));
                }
                to.at(x, y) = sum / (2 * reach + 1);
            }
        });
        std::swap(from, to);
    }
    return from;
}

/// `light` is premultiplied. A flame has light and no opacity.
Vec3 shownBy(const Look& look, const Vec3& light, float opacity) {
    const float cover = std::max({opacity, std::min(light.maxCoeff(), 1.0F), 1e-6F});
    return look == Look() && cover == 1 ? light : Vec3(cover * look.shown(light / cover));
}

Raster<Vec3> backdropOf(const Film& film, const LitScene& scene) {
    const PlacedPlate& plate = scene.camera().plate;
    const std::shared_ptr<const Pyramid> pyramid = plate.picture ? Pyramid::of(plate.picture) : nullptr;
    const bool isExact = pyramid && film.size == Eigen::Vector2i(pyramid->full().width, pyramid->full().height);
    const Eigen::Vector2i size = film.region.sizes();
    Raster<Vec3> backdrop(size.x(), size.y(), Vec3::Zero());
    parallelFor(size.y(), 8, [&](std::size_t row) {
        for (Eigen::Vector2i own(0, row); own.x() < size.x(); ++own.x()) {
            const Eigen::Vector2i pixel = own + film.region.min();
            const Vec2 middle = pixel.cast<float>().array() + 0.5F;
            Vec2 uv = middle.cwiseQuotient(film.size.cast<float>());
            uv.x() = 0.5F + (uv.x() - 0.5F) * scene.output().aspect() / plate.aspect;
            Vec3& light = backdrop.at(own.x(), own.y());
            if (!pyramid) {
                const Vec3 way = cameraRayThrough(*scene.shot, film.size, middle).probe.ray.direction;
                light = shownBy(scene.output().look(), scene.sky.at(way), 1);
            } else if (isExact) {
                light = pyramid->full().at(pixel.x(), pixel.y());
            } else if (uv.x() >= 0 && uv.x() <= 1) {
                light = pyramid->at(uv, 0.7F / static_cast<float>(film.size.y()));
            }
        }
    });
    return backdrop;
}

Vec3 withGrain(const Vec3& light, const Vec3& grain) {
    return (light.cwiseMax(0).unaryExpr(&encodeSrgb) + grain).cwiseMax(0).unaryExpr(&decodeSrgb);
}

} // namespace

void composite(RenderPasses& passes, const Film& film, const LitScene& scene, bool isTransparent, std::uint32_t seed) {
    constexpr float faintest = 0.003F;
    BackdropPasses& behind = *passes.behind;
    const PlacedPlate& plate = scene.camera().plate;
    const Look look = scene.output().look();
    const Raster<float> changed = spread(behind.changes);
    behind.backdrop = backdropOf(film, scene);
    const bool isGrainy = plate.picture && plate.grain > 0 && film.size.y() == scene.output().height;
    const Grain grain = isGrainy ? measureGrain(behind.backdrop) : Grain();
    behind.addedOpacity = passes.opacity;
    parallelFor(passes.light.height, 8, [&](std::size_t row) {
        for (int x = 0, y = static_cast<int>(row); x < passes.light.width; ++x) {
            const float opacity = passes.opacity.at(x, y);
            const float open = 1 - opacity;
            // The denoiser leaves faint marks, which would show on a plate that nothing has touched.
            Vec3& through = behind.through.light.at(x, y);
            const float trust = open > 0 ? std::min(changed.at(x, y) / faintest, 1.0F) : 0;
            through = trust * through + Vec3::Constant((1 - trust) * open);
            Vec3& added = behind.added.at(x, y);
            added = added.isZero(0) ? added : shownBy(look, passes.light.at(x, y), opacity);
            if (isGrainy && opacity > 0) {
                const Vec3 own = grain.at(x + film.region.min().x(), y + film.region.min().y(), seed + plate.frame);
                added = opacity * withGrain(added / opacity, plate.grain * own);
            }
            Vec3& backdrop = behind.backdrop.at(x, y);
            const Vec4& photograph = behind.photographs.at(x, y);
            const float photographed = photograph.w() > 0 ? std::min(photograph.w() / std::max(open, 1e-6F), 1.0F) : 0;
            const Vec3 projected = photographed * photograph.head<3>() / std::max(photograph.w(), 1e-9F);
            backdrop = projected + (1 - photographed) * backdrop;
            passes.light.at(x, y) = added + through.cwiseProduct(isTransparent ? projected : backdrop);
            passes.opacity.at(x, y) =
                isTransparent ? std::clamp(1 - (1 - photographed) * through.mean(), opacity, 1.0F) : 1;
        }
    });
}

} // namespace inbetween
