#include "core/features/footage/plate.h"

#include "core/base/files.h"
#include "core/features/scene/scenery.h"

namespace inbetween {

PlacedPlate Plate::at(double time) const {
    return footage ? PlacedPlate{footage->frame(frameAt(time)), footage->aspect, frameAt(time), light, grain}
                   : PlacedPlate();
}

void Plate::addFromScene(const FeatureContext& context, Scenery& scenery) const {
    if (const auto own = std::ranges::find(scenery.cameras, context.object, &PlacedCamera::id);
        own != scenery.cameras.end()) {
        own->plate = at(context.query.time());
        if (footage && footage->file && !stampOf(footage->file->pathOf(own->plate.frame))) {
            context.warn(translate("Its footage is missing. Choose it again, under Plate."));
        }
    }
}

Schema Plate::describe() {
    return schema<Plate>(
        "plate", "Plate",
        {property<&Plate::footage>("footage", "Footage",
                                   "A video or numbered pictures, which are linked; or a photograph")
             .editedBy("linkedFootage"),
         property<&Plate::start>("start", "Starts at",
                                 "When the video's first frame shows. The camera's keys and the sound move with it")
             .in(Unit::Seconds)
             .unkeyed()
             .when<&Plate::moves>(),
         property<&Plate::speed>("speed", "Speed", "How many times as fast as it was filmed")
             .between(1e-3F, 1e3F)
             .unkeyed()
             .unlisted(),
         property<&Plate::light>("light", "Lighting",
                                 "Multiplies the light that it gives, while the surroundings are automatic")
             .between(0, 100),
         property<&Plate::grain>("grain", "Grain", "At 1, what is added is as grainy as the footage").between(0, 10),
         property<&Plate::isLensKnown>("knownLens", "Known lens",
                                       "Tracking and matching keep the camera's focal length")
             .unkeyed(),
         property<&Plate::edges>("edges", "Edges", "The lines that the camera was matched by").unlisted(),
         property<&Plate::areEdgesUpright>("uprightEdges", "Upright",
                                           "The second pair of lines stands up, and does not lie flat")
             .unkeyed()
             .unlisted()});
}

} // namespace inbetween
