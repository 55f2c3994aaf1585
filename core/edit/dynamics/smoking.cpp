#include "core/edit/dynamics/smoking.h"

#include "core/edit/dynamics/simulations.h"
#include "core/edit/objects.h"
#include "core/evaluate/values.h"
#include "core/features/simulation/smoke_body.h"
#include "core/features/simulation/solver_input_reader.h"
#include "core/math/affine.h"

namespace inbetween {

ObjectId addSmoke(Document& document, const EditContext& context, bool burns, ObjectId mesh) {
    const SmokeSource source{{.smoke = burns ? 0.0F : 1.0F, .fuel = burns ? 1.0F : 0.0F}, static_cast<bool>(mesh)};
    Box box(Vec3(-0.2F, 0, -0.2F), Vec3(0.2F, 0.4F, 0.2F));
    if (mesh) {
        box = boxRound(document, context, {&mesh, 1});
        dropFeature<SmokeSource>(document, mesh);
        addFeature(document, mesh, source);
    } else {
        Object object = spatialObject(burns ? "Fuel" : "Smoke source", ObjectKind::Empty, {.position = box.center()});
        object.add(source);
        addObject(document, std::move(object));
    }
    SimulationMembers members = simulationMembersOf(document);
    for (const ObjectId id : members[&schemaOf<Smoke>()]) {
        if ((safeInverse(worldAt(document, context.request(), id)) * box.center()).cwiseAbs().maxCoeff() < 0.5F) {
            return id;
        }
    }
    const float size = std::max(box.sizes().maxCoeff(), 0.05F);
    const Vec3 sides = box.sizes() + size * Vec3(1, 2, 1) + std::min(size, 0.4F) * Vec3(2.5F, 4, 2.5F);
    Object object = spatialObject(
        burns ? "Fire" : "Smoke", ObjectKind::Mesh,
        {.position = {box.center().x(), box.min().y() + 0.47F * sides.y(), box.center().z()}, .scale = sides});
    object.add(Smoke{{.cells = 80, .rise = burns ? 0.4F : 0.3F}});
    object.add(SmokeLook{.colour = Colour::grey(burns ? 0.25F : 0.75F)});
    return addObject(document, std::move(object));
}

} // namespace inbetween
