#include "core/io/scene_files.h"
#include "tests/bench/scenes.h"
#include "tests/bench/timing.h"
#include "tests/support/film_set.h"

namespace inbetween {
namespace {

struct Timed {
    RenderPasses passes;
    double seconds;
};

Timed timedRender(const FilmSet& set, std::uint32_t seed = 0) {
    Timed timed;
    timed.seconds = millisecondsFor([&] { timed.passes = set.passes(1, seed); }) / 1000;
    return timed;
}

/// The root mean square, over some pixels. Two references that were made apart let their own noise cancel.
double errorOver(const std::vector<std::size_t>& pixels, const RenderPasses& passes,
                 const std::array<RenderPasses, 2>& references) {
    double sum = 0;
    for (const std::size_t pixel : pixels) {
        const Vec3& light = passes.light.pixels[pixel];
        sum += (light - references[0].light.pixels[pixel]).dot(light - references[1].light.pixels[pixel]) / 3;
    }
    return std::sqrt(sum / static_cast<double>(pixels.size()));
}

} // namespace

TEST_CASE_METHOD(FilmSet, "methods: photons against paths") {
    buildGlassware();
    resize(128, 128, 24576);
    const std::array references{passes(1, 1), passes(1, 2)};
    RenderPasses mean = references[0];
    std::ranges::transform(mean.light.pixels, references[1].light.pixels, mean.light.pixels.begin(),
                           [](const Vec3& one, const Vec3& other) -> Vec3 { return (one + other) / 2; });
    report("The two halves of the reference, worst block", 100 * blockGap(references[0], references[1], 8), "%");

    // The caustic is where a render with no bounce, in which glass casts a full shadow, lacks most of the light.
    output.bounces = 0;
    output.samples = 64;
    const RenderPasses direct = passes();
    output.bounces = 8;
    output.method = Method::Caustics;
    output.samples = 4096; // The highlights, which photons leave to paths, need this many.
    const RenderPasses converged = passes();
    report("Photons at 4096 samples, worst block", 100 * blockGap(converged, mean, 8), "%");
    std::vector<std::size_t> caustic;
    for (std::size_t pixel = 0; pixel < direct.light.pixels.size(); ++pixel) {
        // The top of the gold ring faces up too, but what is bright there is a highlight.
        const Vec3& colour = converged.albedo.pixels[pixel];
        const bool showsFloor = converged.normal.pixels[pixel].y() > 0.99F && colour.z() > 0.9F * colour.x();
        if (showsFloor && converged.light.pixels[pixel].sum() > 2 * direct.light.pixels[pixel].sum() + 0.3F) {
            caustic.push_back(pixel);
        }
    }
    for (const int samples : {16, 64}) {
        output.method = Method::Caustics;
        output.samples = samples;
        const Timed photons = timedRender(*this);
        output.method = Method::Realistic;
        output.samples = static_cast<int>(std::ceil(samples * photons.seconds / timedRender(*this).seconds));
        const Timed paths = timedRender(*this);
        report("Photons at " + std::to_string(samples) + " samples", photons.seconds, "s");
        report("  error in the caustic", 100 * errorOver(caustic, photons.passes, references), "% of white");
        report("Paths at " + std::to_string(output.samples) + " samples", paths.seconds, "s");
        report("  error in the caustic", 100 * errorOver(caustic, paths.passes, references), "% of white");
    }
}

TEST_CASE_METHOD(FilmSet, "methods: a draft of a room against paths") {
    if (const std::filesystem::path file = sceneFile("room.glb"); std::filesystem::exists(file)) {
        Warnings warnings;
        document = readScene(file, warnings);
        camera = frame().cameras.at(0);
    } else {
        buildRoom();
    }
    output = {.width = 512, .height = 512, .samples = 256, .denoise = false};
    const Timed paths = timedRender(*this);
    output.method = Method::Draft;
    output.samples = Output().samples;
    const Timed draft = timedRender(*this);
    report("Paths at 256 samples", paths.seconds, "s");
    report("Draft at 16 samples", draft.seconds, "s");
    report("  worst block", 100 * blockGap(draft.passes, paths.passes, 8), "%");
}

} // namespace inbetween
