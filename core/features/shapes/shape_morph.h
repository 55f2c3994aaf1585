#pragma once

#include "core/base/parallel.h"
#include "core/features/framework/building.h"
#include "core/math/affine.h"
#include "core/procedural/distance_grid.h"
#include "core/procedural/morphs.h"

namespace inbetween {

enum class MorphMethod : std::uint8_t { Slices, Fields };

/// A shape between two closed meshes, whatever their faces.
struct ShapeMorph {
    static constexpr Presentation presentation{.icon = "morph"};

    ObjectId first{};
    ObjectId second{};
    float amount = 0.5F;
    MorphMethod method = MorphMethod::Slices;
    int axis = 1;
    int resolution = 48;
    bool travels = true;

    bool slices() const { return method == MorphMethod::Slices; }

    /// An operand about its own middle, and where that is.
    struct End {
        Operand operand;
        Box box;
        Vec3 middle;

        Fingerprint inputs(char use) const {
            return Fingerprint().add(use).add(operand.mesh.revision()).add(operand.placing);
        }
    };

    std::array<End, 2> ends(const FeatureContext& context) const {
        const auto endOf = [&](ObjectId id) {
            Operand operand = operandOf(context, id, translatable("Choose two meshes."));
            operand.requireFaces();
            const Vec3 origin = operand.placing.translation();
            Box box;
            std::ranges::for_each(operand.mesh->points,
                                  [&](const Vec3& point) { box.extend(operand.placing.linear() * point); });
            operand.placing.translation() = -box.center();
            return End{operand, box.translated(-box.center()), travels ? Vec3(origin + box.center()) : box.center()};
        };
        return {endOf(first), endOf(second)};
    }

    void check() const {
        if (slices()) {
            refuseFaces(std::pow(resolution, 2));
        } else {
            refuseSize("That would need %1 cells, and the limit is %2.", std::pow(resolution, 3),
                       DistanceGrid::mostNodes / 4);
        }
    }

    std::shared_ptr<const Slices> slicesOf(const End& end, TopologyCache& cache) const try {
        return cache.get(end.inputs('s').add(axis).add(resolution), [&] {
            end.operand.requireClosed();
            return Slices(placed(end.operand), axis, resolution, (resolution + 7) / 8 * 8);
        });
    } catch (const NotStarShaped& fault) {
        throw Remediable(translate("The section of %1 at %2% of its length is not star-shaped. Try another axis, or "
                                   "distance fields, which suit any closed shapes.",
                                   inQuotes(end.operand.name), std::lround(100 * fault.along)),
                         {translatable("Use distance fields"), "method", static_cast<int>(MorphMethod::Fields)});
    }

    std::shared_ptr<const DistanceGrid> fieldOf(const End& end, const Box& box, TopologyCache& cache) const {
        return cache.get(end.inputs('f').add(box).add(resolution), [&] {
            end.operand.requireClosed();
            return DistanceGrid(placed(end.operand), box, box.sizes().maxCoeff() / static_cast<float>(resolution));
        });
    }

    Built build(const BuildContext& context) const {
        const auto [from, to] = ends(context);
        const Affine shift(Eigen::Translation3f((1 - amount) * from.middle + amount * to.middle));
        Mesh mesh;
        if (slices()) {
            mesh = blendedSlices(*slicesOf(from, context.cache), *slicesOf(to, context.cache), amount,
                                 shift.translation());
        } else {
            const Box box = from.box.merged(to.box);
            DistanceGrid grid = *fieldOf(from, box, context.cache);
            std::ranges::transform(grid.distances, fieldOf(to, box, context.cache)->distances, grid.distances.begin(),
                                   [this](float a, float b) { return a + amount * (b - a); });
            mesh = placed({Shared(grid.surface(1)), shift});
        }
        // At 0 and 1 it is the operand itself, and not a resampling of it.
        const Operand& end = amount < 0.5F ? from.operand : to.operand;
        mesh = amount > 0 && amount < 1 ? mesh : placed({end.mesh, shift * end.placing});
        mesh.faceMaterials = {};
        return {mesh};
    }

    Handles handles(const FeatureContext& context) const {
        const auto [from, to] = ends(context);
        const Box box = from.box.merged(to.box);
        const Vec3 way = (to.middle - from.middle).norm() > box.sizes().x() / 2 ? Vec3(to.middle - from.middle)
                                                                                : Vec3(box.sizes().x(), 0, 0);
        Handles handles;
        addRuler(handles, "amount", {(from.middle + to.middle - way) / 2 + Vec3(0, 1.3F * box.max().y(), 0), way},
                 amount);
        return handles;
    }

    static Schema describe() {
        using M = ShapeMorph;
        return schema<M>(
            "shapeMorph", "Morph",
            {property<&M::first>("first", "From", "A closed mesh").naming({ObjectKind::Mesh}),
             property<&M::second>("second", "To", "Another, with any faces").naming({ObjectKind::Mesh}),
             property<&M::amount>("amount", "Amount", "From the first at 0 to the second at 1").between(0, 1).inPose(),
             property<&M::method>("method", "Method",
                                  "Slices are quick and crisp. Distance fields suit limbs and holes too")
                 .oneOf({{"slices", "Slices"}, {"distanceFields", "Distance fields"}}),
             property<&M::axis>("axis", "Axis", "What the slices are stacked along")
                 .oneOf({{"x", "X"}, {"y", "Y"}, {"z", "Z"}})
                 .unkeyed()
                 .when<&M::slices>(),
             property<&M::resolution>("resolution", "Resolution", "Slices, or cells, along it").between(4, 1e4F),
             property<&M::travels>("travels", "Travels",
                                   "Whether it goes from the first one's place to the second's")});
    }
};

} // namespace inbetween
