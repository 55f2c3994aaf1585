#include "core/features/scene/scene.h"

#include "core/base/memo.h"
#include "core/base/translation.h"
#include "core/features/scene/scenery.h"
#include "core/image/image_files.h"

namespace inbetween {
namespace {

/// Haze lies along the horizon, and under it is ground of the same tint.
Shared<Picture> skyPanorama(const Vec3& zenith, const Vec3& horizon) {
    constexpr int rows = 128;
    Raster<Vec3> light(2 * rows, rows, Vec3::Zero());
    for (int row = 0; row < rows; ++row) {
        const float height = std::cos(pi * (static_cast<float>(row) + 0.5F) / rows);
        const Vec3 clear = height > 0 ? zenith : Vec3(0.45F * horizon);
        std::fill_n(&light.at(0, row), light.width, clear + std::exp(-4.5F * std::abs(height)) * (horizon - clear));
    }
    const float* red = light.pixels.front().data();
    return makePicture("Sky", encodeExr(light.width, light.height,
                                        std::array{ExrChannel{"R", red, 3}, ExrChannel{"G", red + 1, 3},
                                                   ExrChannel{"B", red + 2, 3}}));
}

} // namespace

void World::addTo(Scenery& scenery, const Staging&) const {
    scenery.world = *this;
    if (usesSky()) {
        static Memo<Shared<Picture>> skies([](const Shared<Picture>& own) { return own->file.bytes(); });
        scenery.world.surroundings = Surroundings::Picture;
        scenery.world.picture = {skies.get(Fingerprint().add(zenith.rgb).add(horizon.rgb),
                                           [this] { return skyPanorama(zenith.rgb, horizon.rgb); })};
    }
}

Schema World::describe() {
    return schema<World>(
        "world", "World",
        {property<&World::surroundings>("surroundings", "Surroundings",
                                        "Automatic is a studio until the scene has a light or a glow, and then black")
             .oneOf({{"automatic", "Automatic"},
                     {"studio", "Studio"},
                     {"colour", "Colour"},
                     {"picture", "Picture"},
                     {"sky", "Sky"}}),
         property<&World::zenith>("zenith", "Overhead", "The colour of the top of the sky").when<&World::usesSky>(),
         property<&World::horizon>("horizon", "Horizon", "The colour of the haze").when<&World::usesSky>(),
         property<&World::picture>("picture", "Panorama", "An HDR or EXR picture of all that lies around")
             .when<&World::usesPicture>(),
         property<&World::strength>("strength", "Strength", "Multiplies its light")
             .atLeast(0)
             .when<&World::hasStrength>(),
         property<&World::turn>("turn", "Turn", "About the upright axis").in(Unit::Radians).when<&World::usesPicture>(),
         property<&World::colour>("colour", "Colour", "The light from all around").when<&World::usesColour>(),
         property<&World::fog>("fog", "Fog",
                               "At 0.1, a tenth of the light is scattered in each metre. Lamps make shafts in it")
             .between(0, 100),
         property<&World::fogTop>("fogTop", "Fog top", "The height up to which there is fog")
             .in(Unit::Metres)
             .when<&World::hasFog>(),
         property<&World::fogGlare>("fogGlare", "Fog glare", "How much brighter it is when you look toward a light")
             .between(0, 0.95F)
             .when<&World::hasFog>(),
         property<&World::fogColour>("fogColour", "Fog colour", "White is mist, and dark is smoke")
             .between(0, 1)
             .when<&World::hasFog>()});
}

void Output::addTo(Scenery& scenery, const Staging&) const {
    scenery.output = *this;
    scenery.chosenCamera = camera;
}

Schema Output::describe() {
    using O = Output;
    return schema<O>(
        "output", "Output",
        {property<&O::camera>("camera", "Camera", "The camera that frames are rendered from")
             .naming({ObjectKind::Camera}),
         property<&O::method>("method", "Method",
                              "Realistic for final frames, Caustics for light through glass, Draft for quick bounced "
                              "light, Clay for motion")
             .oneOf({{"realistic", "Realistic"},
                     {"caustics", "Caustics"},
                     {"draft", "Draft"},
                     {"clay", "Clay"},
                     {"classic", "Classic"},
                     {"toon", "Toon"}})
             .unkeyed(),
         property<&O::bands>("bands", "Toon bands", "How many levels of light a toon surface has, with the shade")
             .between(2, 16),
         property<&O::inkWidth>("outline", "Toon outline", "Its width in a picture that is 720 high; 0 for none")
             .in(Unit::PixelCount)
             .between(0, 20),
         property<&O::ink>("ink", "Toon ink", "The outline's colour").between(0, 1),
         property<&O::width>("width", "Width", "Of rendered frames")
             .in(Unit::PixelCount)
             .between(1, largestSide)
             .unkeyed(),
         property<&O::height>("height", "Height", "Of rendered frames")
             .in(Unit::PixelCount)
             .between(1, largestSide)
             .unkeyed(),
         property<&O::samples>("samples", "Samples", "Rays per pixel: more is cleaner and slower")
             .between(1, mostSamples)
             .unkeyed(),
         property<&O::bounces>("bounces", "Bounces", "How often light passes from one surface to another")
             .between(0, mostBounces)
             .unkeyed()
             .when<&O::bouncesLight>(),
         property<&O::denoise>("denoise", "Denoise", "Clean the grain from rendered frames").unkeyed(),
         property<&O::tone>(
             "tone", "Tone",
             "Plain is sRGB, clipped at white. Filmic rolls highlights off. Neutral does too, and keeps colours true")
             .oneOf({{"plain", "Plain"}, {"filmic", "Filmic"}, {"neutral", "Neutral"}}),
         property<&O::exposure>("exposure", "Exposure", "In stops. EXR files are not changed by it").between(-20, 20),
         property<&O::shutter>("shutter", "Motion blur",
                               "The share of a frame for which the shutter is open; 0.5 is usual")
             .between(0, 1),
         property<&O::transparent>("transparent", "Transparent", "Leave the background out of PNG, EXR and WebM")
             .unkeyed(),
         property<&O::lightCache>("lightCache", "Light cache",
                                  "Pixels share their deep bounces, which is much quicker and very nearly exact")
             .unkeyed()
             .when<&O::followsPaths>(),
         property<&O::noiseLimit>("noiseLimit", "Noise limit", "Parts that are cleaner than this take no more samples")
             .between(0, 1)
             .unkeyed(),
         property<&O::fireflyLimit>("fireflyLimit", "Speck limit",
                                    "The most that one bounced ray may add; 0 is exact, and grainy")
             .atLeast(0)
             .unkeyed()
             .when<&O::followsPaths>()});
}

Document emptyDocument() {
    Object scene{"Scene", ObjectKind::Scene};
    scene.add(World());
    scene.add(Output());
    Document document;
    document.objects.set(Document::scene, std::move(scene));
    document.add(Clip{.name = "Main"});
    return document;
}

const Output& outputOf(const Document& document) {
    return *document.object(Document::scene).find<Output>();
}

} // namespace inbetween
