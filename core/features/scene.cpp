#include "core/features/scene.h"

namespace inbetween {

Schema World::describe() {
    return schema<World>(
        "world", "World",
        {property<&World::surroundings>("surroundings", "Surroundings",
                                        "Automatic is a studio until the scene has a light or a glow, and then black")
             .oneOf({"Automatic", "Studio", "Colour"}),
         property<&World::colour>("colour", "Colour", "The light from all around").when<&World::usesColour>()});
}

Schema Output::describe() {
    using O = Output;
    return schema<O>("output", "Output",
                     {property<&O::camera>("camera", "Camera", "The camera that frames are rendered from")
                          .naming({ObjectKind::Camera}),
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
                          .unkeyed(),
                      property<&O::denoise>("denoise", "Denoise", "Clean the grain from rendered frames").unkeyed()});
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
