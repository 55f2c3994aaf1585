#include "core/features/footage/green_screen.h"

#include "core/image/keying.h"

namespace inbetween {

void GreenScreen::shade(Material& material, const ShadingContext& context) const {
    if (!footage) {
        return;
    }
    const Shared<Picture> frame = footage->frame(footage->indexAt(context.time - start));
    const KeySettings key{screen.rgb, clearBelow, solidAbove, despill, {left, top, right, bottom}};
    const Fingerprint inputs = Fingerprint()
                                   .add('k')
                                   .add(frame.revision())
                                   .add(key.screen)
                                   .add(key.crop)
                                   .add(Vec3(clearBelow, solidAbove, despill));
    const Texture texture{.picture = *context.cache.get(inputs, [&] { return keyedPicture(frame, key); }),
                          .wrapU = Wrap::Clamp,
                          .wrapV = Wrap::Clamp};
    material.colourMap = material.emissionMap = texture;
    material.emission = {(1 - lit) * material.colour.rgb};
    material.colour.rgb *= lit;
    material.isBackdrop = true;
}

Schema GreenScreen::describe() {
    using G = GreenScreen;
    const char* cropTip = translatable("The share of the picture that is cut off this side");
    return schema<G>(
        "greenScreen", "Green screen",
        {property<&G::footage>("footage", "Footage", "A video or numbered pictures, which are linked; or a photograph")
             .editedBy("linkedFootage"),
         property<&G::start>("start", "Starts at", "When the video's first frame shows").in(Unit::Seconds).unkeyed(),
         property<&G::screen>("screen", "Screen", "The colour that is keyed out").between(0, 1),
         property<&G::clearBelow>("clearBelow", "Clear below", "Raise it until no haze of the screen is left")
             .between(0, 1),
         property<&G::solidAbove>("solidAbove", "Solid above", "Lower it until the subject has no holes").between(0, 1),
         property<&G::despill>("despill", "Despill", "How much of the screen's light is taken off the subject")
             .between(0, 1),
         property<&G::lit>("lit", "Relight", "At 0 it shows as it was filmed, and at 1 as the scene lights it")
             .between(0, 1),
         property<&G::left>("cropLeft", "Crop left", cropTip).between(0, 1),
         property<&G::right>("cropRight", "Crop right", cropTip).between(0, 1),
         property<&G::top>("cropTop", "Crop top", cropTip).between(0, 1),
         property<&G::bottom>("cropBottom", "Crop bottom", cropTip).between(0, 1)});
}

} // namespace inbetween
