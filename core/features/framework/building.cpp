#include "core/features/framework/building.h"

#include "core/features/framework/constraint.h"
#include "core/math/affine.h"

namespace inbetween {

void Operand::requireFaces() const {
    if (mesh->triangles.empty()) {
        throw Error("%1 has no faces.", inQuotes(name));
    }
}

void Operand::requireClosed() const {
    if (const std::size_t open = openEdgesOf(*mesh); open > 0) {
        throw Error(
            "%1 is not closed: %2 of its edges are open, or lie between faces that disagree. Mesh > Check shows them.",
            inQuotes(name), open);
    }
}

Operand operandOf(const FeatureContext& context, ObjectId object, const char* prompt) {
    static const Shared<Mesh> nothing{Mesh()};
    requireTarget(context, object, prompt);
    SceneQuery& query = context.query;
    const Shared<Mesh> mesh = query.meshOf(object);
    Operand operand{{mesh ? mesh : nothing, safeInverse(query.parentSpaceOf(context.object)) * query.worldOf(object)},
                    query.nameOf(object),
                    {}};
    ObjectIds materials = query.materialsOf(object).copy();
    materials.resize(operand.mesh->faceMaterials.empty() ? 1 : std::ranges::max(operand.mesh->faceMaterials) + 1);
    operand.materials = ObjectList(std::move(materials));
    return operand;
}

Shared<Rail> railIn(const FeatureContext& context, ObjectId path, const char* prompt) {
    requireTarget(context, path, prompt);
    const Shared<Rail> rail = context.query.courseOf(path).rail;
    const Affine space = context.query.parentSpaceOf(context.object);
    return space.matrix().isIdentity(0) ? rail : railOf(rail->spline().transformed(safeInverse(space)));
}

void addRuler(Handles& handles, std::string_view property, const Ray& line, float value) {
    handles.addDial(property, Affine::Identity(), line.at(value), [line](const Vec3& place) {
        return (place - line.origin).dot(line.direction) / line.direction.squaredNorm();
    });
    handles.wires.addCurve(1, [&](float share) { return line.at(share * value); });
}

} // namespace inbetween
