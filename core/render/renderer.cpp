#include "core/render/renderer.h"

#include "core/base/parallel.h"
#include "core/features/studio.h"

#include <atomic>
#include <utility>

namespace inbetween {
namespace {

constexpr int mostRecords = 1 << 22;

/// From an even number in 0 to 1 to an offset in a tent filter that reaches one pixel each way.
float tentOffset(float random) {
    return random < 0.5F ? std::sqrt(2 * random) - 1 : 1 - std::sqrt(2 - 2 * random);
}

/// Through a thin lens, if the camera has depth of field.
Ray cameraRay(const PlacedCamera& camera, const Vec2& point, float aspect, Sampler& sampler) {
    Ray ray = camera.rayThrough(point, aspect);
    if (!camera.lens.blurs()) {
        return ray;
    }
    const Vec3 sharp = ray.at(camera.lens.focusDistance / ray.direction.dot(camera.forward()));
    const Vec3 origin = ray.origin + camera.world.linear().leftCols<2>() *
                                         (camera.lens.apertureRadius() * sampleCosine(sampler.pair()).head<2>());
    return {origin, (sharp - origin).normalized()};
}

} // namespace

void Renderer::show(Shot shot) {
    shot_ = std::move(shot);
    const Frame& frame = shot_.frame();
    Sky sky(frame);
    tracer_.reset();
    props_ = propsOf(shot_);
    scene_.show(props_);
    surfaces_.show(frame, props_);
    std::vector<PlacedLight> lights = frame.lights;
    if (frame.isInStudio()) {
        lights.push_back(studio::sun());
    }
    tracer_.emplace(PathTracer{&scene_, &surfaces_, Lamps(lights), Glows(frame, props_, surfaces_), std::move(sky),
                               shot_.output, LightCache::Grid(shot_.cameras.front())});
}

/// Its distance is along the camera's axis.
PathSample Renderer::samplePixel(const PathTracer& tracer, const Film& film, const Eigen::Vector2i& pixel,
                                 Sampler sampler) const {
    const Eigen::Vector2i& size = film.size;
    const Vec2 place = (pixel.cast<float>() + Vec2::Constant(0.5F) + sampler.pair().unaryExpr(&tentOffset))
                           .cwiseQuotient(size.cast<float>());
    const Vec2 point(2 * place.x() - 1, 1 - 2 * place.y());
    const std::vector<PlacedCamera>& cameras = shot_.cameras;
    const PlacedCamera& camera = cameras.front();
    Probe probe;
    if (cameras.size() == 1) {
        probe.ray = cameraRay(camera, point, shot_.output.aspect(), sampler);
    } else {
        probe.time = sampler.number();
        const Between between(probe.time, cameras.size());
        PlacedCamera moving = cameras[between.first];
        moving.world.matrix() =
            between.blend([&](std::size_t own) -> const Mat4& { return cameras[own].world.matrix(); });
        moving.lens.focalLength =
            std::lerp(moving.lens.focalLength, cameras[between.first + 1].lens.focalLength, between.share);
        probe.ray = cameraRay(moving, point, shot_.output.aspect(), sampler);
    }
    const float slant = std::max(probe.ray.direction.dot(camera.forward()), 0.01F);
    probe.from = std::max(camera.lens.near, 0.0F) / slant;
    probe.ray.origin += std::min(camera.lens.near, 0.0F) * probe.ray.direction;
    probe.to = camera.lens.far / slant;
    // Half a pixel, since the samples of a pixel spread over the rest.
    const float footprint = camera.lens.halfHeightAt(1) / static_cast<float>(size.y());
    const bool widens = camera.lens.isPerspective();
    PathSample path = tracer.trace(probe, widens ? 0 : footprint, widens ? footprint : 0,
                                   film.cache ? &*film.cache : nullptr, sampler);
    path.distance *= slant;
    return path;
}

void Renderer::sampleTile(const PathTracer& tracer, const Film& film, FilmTile& tile, std::uint32_t seed,
                          bool records) const {
    for (int y = tile.box().min().y(); y < tile.box().max().y(); ++y) {
        for (int x = tile.box().min().x(); x < tile.box().max().x(); ++x) {
            const PathSample path =
                samplePixel(tracer, film, {x, y}, Sampler(seed, y * film.size.x() + x, tile.samples()));
            tile.add({x, y}, path);
            if (records && path.record && path.record->light.allFinite()) {
                tile.records.push_back(*path.record);
            }
        }
    }
    tile.endPass(shot_.output.noiseLimit);
}

void Renderer::expose(Film& film, int samples, std::uint32_t seed, const Progress& progress,
                      const std::function<void(double)>& onShare) const {
    const Output& output = shot_.output;
    // Enough passes to fill the cache, but not so many that their records crowd the memory.
    const int filling = std::max(std::min(output.samples / 8, mostRecords / film.region.volume()), 1);
    const bool caches = output.lightCache && output.bounces > 1 && output.samples > filling;
    const auto exposeTo = [&](int from, int to) {
        std::atomic<std::size_t> done = 0;
        parallelFor(film.tiles.size(), 1, [&](std::size_t index) {
            FilmTile& tile = film.tiles[index];
            while (tracer_ && tile.samples() < to && !tile.isSettled() && !progress.cancelled()) {
                sampleTile(*tracer_, film, tile, seed, caches && !film.cache);
            }
            if (onShare) {
                onShare(std::lerp(from, to, static_cast<double>(++done) / static_cast<double>(film.tiles.size())) /
                        samples);
            }
        });
        progress.throwIfCancelled();
    };
    if (caches && !film.cache && samples > filling) {
        exposeTo(0, filling);
        LightCache& cache = film.cache.emplace();
        std::ranges::for_each(film.tiles, [&](FilmTile& tile) { cache.add(std::exchange(tile.records, {})); });
    }
    exposeTo(film.cache ? filling : 0, samples);
}

Plates Renderer::render(Shot shot, std::uint32_t seed, const Progress& progress,
                        const std::function<void(double)>& onShare) {
    show(std::move(shot));
    Plates plates = [&] {
        Film film(shot_.output.width, shot_.output.height);
        expose(film, shot_.output.samples, seed, progress, onShare);
        return film.develop();
    }();
    if (shot_.output.denoise) {
        denoiser_.clean(plates, Denoiser::Effort::Full, progress);
    }
    return plates;
}

} // namespace inbetween
