#pragma once

#include "core/features/framework/building.h"
#include "core/math/affine.h"
#include "core/procedural/solids/solids.h"

namespace inbetween {

/// What closed meshes have together, in common, or left when the others are cut from the first.
struct Solid {
    static constexpr Presentation presentation{.icon = "solid"};

    SolidOperation operation = SolidOperation::Union;
    ObjectList operands{};

    std::vector<Operand> found(const FeatureContext& context) const {
        std::vector<Operand> all;
        for (const ObjectId id : operands) {
            if (id) {
                all.push_back(operandOf(context, id));
            }
        }
        return all;
    }

    Built build(const BuildContext& context) const {
        const std::vector<Operand> all = found(context);
        if (all.empty()) {
            throw Error("Choose two closed meshes or more.");
        }
        // Faces that are flush stay so in the first one's axes, however the whole is turned.
        const Affine base = Eigen::Translation3f(all[0].placing.translation()) * decompose(all[0].placing).rotation;
        Mesh result;
        ObjectIds materials;
        for (const Operand& operand : all) {
            operand.requireClosed();
            Mesh own = placed({operand.mesh, base.inverse(Eigen::Isometry) * operand.placing});
            result = materials.empty() ? std::move(own)
                                       : combined(result, own, operation, static_cast<int>(materials.size()));
            std::ranges::copy(operand.materials, std::back_inserter(materials));
        }
        return {placed({Shared(std::move(result)), base}), ObjectList(std::move(materials))};
    }

    static Schema describe() {
        return schema<Solid>(
            "solid", "Solid",
            {property<&Solid::operation>("operation", "Operation", "A difference cuts the others from the first")
                 .oneOf({{"union", "Union"}, {"intersection", "Intersection"}, {"difference", "Difference"}}),
             property<&Solid::operands>("operands", "Meshes", "Closed ones, in the order that they were ticked")
                 .naming({ObjectKind::Mesh})});
    }
};

} // namespace inbetween
