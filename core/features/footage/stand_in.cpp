#include "core/features/footage/stand_in.h"

#include "core/features/footage/plate.h"
#include "core/features/scene/scenery.h"
#include "core/math/affine.h"
#include "core/math/rotation.h"

namespace inbetween {
namespace {

PlacedCamera viewFrom(SceneQuery& query, ObjectId camera, const Plate& plate) {
    const Affine world = query.worldOf(camera);
    return {camera, compose({world.translation(), lookRotation(-world.linear().col(2), world.linear().col(1))}),
            *query.find<Camera>(camera), plate.at(query.time())};
}

} // namespace

void StandIn::addFromScene(const FeatureContext& context, Scenery& scenery) const {
    PlacedStandIn& placed =
        scenery.standIns[context.object] = {catches(),
                                            {.roughness = roughness,
                                             .model = shines() ? MaterialModel::Physical : MaterialModel::Lambert,
                                             .specular = shine}};
    for (const ObjectId camera : cameras) {
        const Plate* found = context.query.exists(camera) && context.query.find<Camera>(camera)
                                 ? context.query.find<Plate>(camera)
                                 : nullptr;
        if (!found || !found->footage) {
            context.warn(translate("One of its cameras has no plate to project."));
            continue;
        }
        const Plate plate = *found;
        const int count = std::min(views, plate.footage->count());
        for (int view = 0; view < count && std::ssize(placed.views) < mostViews; ++view) {
            const double share = count > 1 ? static_cast<double>(view) / (count - 1) : 0;
            const double time = plate.timeOf(static_cast<int>(std::lround(share * (plate.footage->count() - 1))));
            placed.views.push_back(viewFrom(plate.moves() ? *context.query.at(time) : context.query, camera, plate));
        }
    }
}

Schema StandIn::describe() {
    using S = StandIn;
    return schema<S>(
        "standIn", "Real thing",
        {property<&S::role>("role", "Acts as", "Both hide what is behind them. A catcher takes shadows and light too")
             .oneOf({{"catcher", "Shadow catcher"}, {"holdout", "Holdout"}}),
         property<&S::shine>("shine", "Shine", "How much it reflects what is added, as a wet or polished floor does")
             .between(0, 1)
             .when<&S::catches>(),
         property<&S::roughness>("roughness", "Roughness", "0 is a mirror finish and 1 is matt")
             .between(0, 1)
             .when<&S::shines>(),
         property<&S::cameras>("cameras", "Photographs", "The cameras whose plates are projected on it")
             .naming({ObjectKind::Camera}),
         property<&S::views>("views", "Frames used", "How many frames of each video are blended")
             .between(1, mostViews)
             .unkeyed()
             .when<&S::projects>()});
}

} // namespace inbetween
