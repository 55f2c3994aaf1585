#include "core/features/shapes/building.h"

#include "core/features/constraint.h"
#include "core/math/affine.h"

namespace inbetween {

void Operand::requireFaces() const {
    if (mesh->triangles.empty()) {
        throw Error(inQuotes(name) + " has no faces.");
    }
}

void Operand::requireClosed() const {
    if (const std::size_t open = openEdgesOf(*mesh); open > 0) {
        throw Error(inQuotes(name) + " is not closed: " + std::to_string(open) +
                    " of its edges are open, or lie between faces that disagree. Mesh > Check shows them.");
    }
}

Operand operandOf(const Situation& situation, ObjectId object, std::string_view what) {
    static const Shared<Mesh> nothing{Mesh()};
    requireTarget(situation, object, what);
    Moment& moment = situation.moment;
    const Shared<Mesh> mesh = moment.meshOf(object);
    Operand operand{
        {mesh ? mesh : nothing, safeInverse(moment.parentSpaceOf(situation.object)) * moment.worldOf(object)},
        moment.nameOf(object),
        {}};
    ObjectIds materials = moment.materialsOf(object).copy();
    materials.resize(operand.mesh->faceMaterials.empty() ? 1 : std::ranges::max(operand.mesh->faceMaterials) + 1);
    operand.materials = ObjectList(std::move(materials));
    return operand;
}

Shared<Rail> railIn(const Situation& situation, ObjectId path, std::string_view what) {
    requireTarget(situation, path, what);
    const Shared<Rail> rail = situation.moment.courseOf(path).rail;
    const Affine space = situation.moment.parentSpaceOf(situation.object);
    return space.matrix().isIdentity(0) ? rail : railOf(rail->spline().transformed(safeInverse(space)));
}

void addRuler(Handles& handles, std::string_view property, const Ray& line, float value) {
    handles.addDial(property, Affine::Identity(), line.at(value), [line](const Vec3& place) {
        return (place - line.origin).dot(line.direction) / line.direction.squaredNorm();
    });
    handles.wires.addCurve(1, [&](float share) { return line.at(share * value); });
}

} // namespace inbetween
