#include "core/render/renderer.h"

#include "core/base/parallel.h"
#include "core/render/compositing/compositor.h"
#include "core/render/methods/bounce_map.h"
#include "core/render/methods/clay.h"
#include "core/render/methods/path_tracer.h"
#include "core/render/methods/recursive_tracer.h"
#include "core/render/methods/toon.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace inbetween {
namespace {

constexpr int mostRecords = 1 << 22;

} // namespace

void Renderer::show(Shot shot) {
    shot_ = std::move(shot);
    // This comes before the last shot is released, so that a panorama that both use is not decoded again.
    const PlacedCamera& camera = shot_.cameras.front();
    Sky sky(shot_.frame(),
            camera.plate.picture ? std::optional(PlateLight(camera, Pyramid::of(camera.plate.picture))) : std::nullopt);
    isTransparent_ = std::exchange(shot_.output.transparent, shot_.output.transparent || shot_.isComposited());
    gun_.reset();
    lit_.reset();
    shotMeshes_ = shotMeshesOf(shot_);
    scene_.show(shotMeshes_);
    surfaces_.show(shot_.frame(), shotMeshes_, shot_.cameras.front().world.translation());
    glows_.show(shot_.frame(), shotMeshes_, surfaces_);
    const LitScene& lit = lit_.emplace(shot_, shotMeshes_, scene_, surfaces_, glows_, std::move(sky));
    if (std::ranges::any_of(shotMeshes_, &ShotMesh::standIn)) {
        (real_ ? *real_ : real_.emplace()).show(lit);
        surfaces_.albedoOfStandIn = std::bind_front(&RealSet::albedoAt, &*real_);
    } else {
        real_.reset();
    }
    if (shot_.output.method == Method::Caustics && shot_.output.bounces > 0 && gun_.emplace(lit).empty()) {
        gun_.reset();
    }
}

RealSet::Tracers Renderer::tracersFor(Film& film, int pass, std::uint32_t seed, const Progress& progress) const {
    const Output& output = shot_.output;
    const LitScene& lit = lit_.value();
    const bool inks = output.inkWidth > 0 && output.method != Method::Clay && (output.isToon() || surfaces_.anyToon());
    const auto finished = [&lit, inks](const auto& method) -> Trace {
        return [&lit, inks, method](const CameraRay& cameraRay, const std::optional<Hit>& hit, Sampler& sampler) {
            const std::optional<PathSample> ink = inks ? inkAt(lit, cameraRay, hit, sampler) : std::nullopt;
            return ink ? *ink : method(cameraRay, hit, sampler);
        };
    };
    const auto photons =
        gun_ ? std::make_shared<const PhotonMap>(gun_->fire(film.size, pass, seed, progress)) : nullptr;
    // A cache would differ between the two scenes, and its errors would show on the plate.
    const auto uncached = [&output](const LitScene& scene, const std::shared_ptr<const PhotonMap>& caustics) -> Trace {
        if (output.bouncesLight()) {
            return [&scene, caustics](auto&... ray) { return tracePath(scene, nullptr, caustics.get(), ray...); };
        }
        if (output.method == Method::Clay) {
            return [&scene](auto&... ray) { return traceClay(scene, ray...); };
        }
        return [tracer = RecursiveTracer(scene, nullptr)](auto&... ray) { return tracer.trace(ray...); };
    };
    RealSet::Tracers tracers{{}, uncached(lit, photons), real_ ? uncached(real_->lit(), nullptr) : Trace()};
    if (output.followsPaths()) {
        tracers.added = finished([&lit, photons, cache = film.cache ? &*film.cache : nullptr](auto&... ray) {
            return tracePath(lit, cache, photons.get(), ray...);
        });
    } else if (output.method == Method::Draft) {
        film.bounced =
            film.bounced ? film.bounced : std::make_shared<const BounceMap>(lit, film.size, film.region, progress);
        tracers.added = finished(
            [tracer = RecursiveTracer(lit, film.bounced.get())](auto&... ray) { return tracer.trace(ray...); });
    } else {
        tracers.added = finished(tracers.whole);
    }
    return tracers;
}

[[gnu::flatten, gnu::noinline]] void Renderer::sampleTile(const RealSet::Tracers& tracers, const Film& film,
                                                          FilmTile& tile, std::uint32_t seed, bool records) const {
    const Output& output = shot_.output;
    const int width = tile.box().sizes().x();
    const int count = tile.box().volume();
    const auto pixelOf = [&](int lane) -> Eigen::Vector2i {
        return tile.box().min() + Eigen::Vector2i(lane % width, lane / width);
    };
    std::array<Sampler, RayScene::packetSize> samplers;
    std::array<CameraRay, RayScene::packetSize> cameraRays;
    std::array<RaySegment, RayScene::packetSize> probes;
    for (int lane = 0; lane < count; ++lane) {
        samplers[lane] = Sampler::forPixel(seed, pixelOf(lane), tile.samples(), output.samples);
        cameraRays[lane] = sampleCameraRay(shot_, film.size, pixelOf(lane), samplers[lane]);
        cameraRays[lane].isNoisy = tile.isNoisy();
        probes[lane] = cameraRays[lane].probe;
    }
    const RayScene::Hits hits = scene_.intersect(std::span(probes).first(count));
    for (int lane = 0; lane < count; ++lane) {
        CaughtSample caught;
        PathSample path = real_ ? real_->trace(tracers, cameraRays[lane], hits[lane], samplers[lane], caught)
                                : tracers.added(cameraRays[lane], hits[lane], samplers[lane]);
        tile.add(pixelOf(lane), caught);
        path.distance *= cameraRays[lane].slant;
        tile.add(pixelOf(lane), path);
        if (records && path.record && path.record->light.allFinite()) {
            tile.records.push_back(*path.record);
        }
    }
    if (output.followsPaths()) {
        tile.endPass(output.noiseLimit, 16); // Paths may find bright light only rarely.
    } else {
        // The other methods' rays differ only at edges, in soft shadows and in faint reflections, which denoise well.
        tile.endPass(output.noiseLimit * (output.denoise ? 10 : 1), std::max(output.samples / 4, 4));
    }
}

void Renderer::expose(Film& film, int samples, std::uint32_t seed, const Progress& progress,
                      const std::function<void(double)>& onShare) const {
    const Output& output = shot_.output;
    film.isComposited = lit_ && shot_.isComposited();
    // Enough passes to fill the cache, but not so many that their records crowd the memory.
    const int filling = std::max(std::min(output.samples / 8, mostRecords / film.region.volume()), 1);
    const bool caches = output.lightCache && output.followsPaths() && output.bounces > 1 && output.samples > filling;
    for (int from = film.leastSamples(); lit_ && from < samples; from = film.leastSamples()) {
        if (caches && !film.cache && from >= filling) {
            LightCache& cache = film.cache.emplace();
            std::ranges::for_each(film.tiles, [&](FilmTile& tile) { cache.add(std::exchange(tile.records, {})); });
        }
        const bool fills = caches && !film.cache;
        const int to = std::min({samples, fills ? filling : samples, gun_ ? from + 1 : samples});
        const RealSet::Tracers tracers = tracersFor(film, from, seed, progress);
        std::atomic<std::size_t> done = 0;
        parallelRanges(film.tiles.size(), 4, [&](std::size_t begin, std::size_t end) {
            for (FilmTile& tile : std::span(film.tiles).subspan(begin, end - begin)) {
                while (tile.samples() < to && !tile.isSettled() && !progress.cancelled()) {
                    sampleTile(tracers, film, tile, seed, fills);
                }
                if (const std::size_t count = ++done; onShare && (count % 16 == 0 || count == film.tiles.size())) {
                    onShare(std::lerp(from, to, static_cast<double>(count) / static_cast<double>(film.tiles.size())) /
                            samples);
                }
            }
        });
        progress.throwIfCancelled();
    }
}

void Renderer::finish(RenderPasses& passes, const Film& film, std::uint32_t seed) const {
    if (passes.behind) {
        composite(passes, film, lit_.value(), isTransparent_, seed);
    }
}

RenderPasses Renderer::render(Shot shot, std::uint32_t seed, const Progress& progress,
                              const std::function<void(double)>& onShare) {
    show(std::move(shot));
    Film film(shot_.output.width, shot_.output.height);
    expose(film, shot_.output.samples, seed, progress, onShare);
    RenderPasses passes = film.develop();
    film.tiles = std::vector<FilmTile>(); // The denoiser needs the memory.
    film.cache.reset();
    if (shot_.output.denoise) {
        denoiser_.clean(passes, Denoiser::effortFor(shot_.output), progress);
    }
    finish(passes, film, seed);
    return passes;
}

} // namespace inbetween
