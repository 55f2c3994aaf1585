#pragma once

#include "core/features/framework/building.h"
#include "core/math/affine.h"
#include "core/math/hashed_random.h"
#include "core/math/rotation.h"
#include "core/procedural/scattering.h"

namespace inbetween {

enum class ScatterOver : std::uint8_t { Surface, Path };

/// Instances of a mesh, over a surface or along a path.
struct Scatter {
    static constexpr Presentation presentation{.icon = "scatter"};

    ObjectId original{};
    ScatterOver over = ScatterOver::Surface;
    ObjectId surface{};
    ObjectId path{};
    int count = 30;
    int seed = 1;
    float size = 1;
    float sizeSpread = 0.3F;
    float turnSpread = pi;
    float lean = 0;
    float steepest = pi;
    float aside = 0;

    bool isOnSurface() const { return over == ScatterOver::Surface; }

    /// Where each stands, with its Y up.
    std::vector<Affine> stands(const FeatureContext& context) const {
        std::vector<Affine> all;
        if (!isOnSurface()) {
            const Shared<Rail> rail = railIn(context, path);
            const double step = rail->length() / std::max(count - (rail->spline().closed() ? 0 : 1), 1);
            for (int index = 0; index < count; ++index) {
                const Affine frame = sweepFrameAt(*rail, index * step, true);
                all.emplace_back(Eigen::Translation3f(frame * Vec3(aside, 0, 0)) *
                                 slerp(turnBetween(frame.linear().col(1), Vec3::UnitY()), Quat::Identity(), lean) *
                                 Quat(frame.linear()));
            }
            return all;
        }
        const Operand ground = operandOf(context, surface, translatable("Choose a surface."));
        ground.requireFaces();
        const Shared<Mesh> rest = context.query.meshBeforeStack(surface);
        const Polyline way = path ? tracedPlan(*railIn(context, path)) : Polyline();
        const auto allows = [&](const Spot& spot) {
            const Vec3 arm = path ? Vec3(nearestInPlan(way, spot.point) - spot.point) : Vec3::Constant(HUGE_VALF);
            return spot.normal.y() >= std::cos(steepest) - 1e-5F && std::hypot(arm.x(), arm.z()) >= aside;
        };
        for (const Spot& spot :
             spotsOn(ground, rest->triangles == ground.mesh->triangles ? *rest : *ground.mesh, count, seed, allows)) {
            all.emplace_back(Eigen::Translation3f(spot.point) *
                             slerp(Quat::Identity(), turnBetween(Vec3::UnitY(), spot.normal), lean));
        }
        return all;
    }

    Operand copy(const FeatureContext& context) const {
        Operand copied = operandOf(context, original, translatable("Choose a mesh to copy."));
        copied.requireFaces();
        refuseFaces(static_cast<double>(copied.mesh->faceCount()) * count);
        return copied;
    }

    void check(const BuildContext& context) const { copy(context); }

    Built build(const BuildContext& context) const {
        Operand copied = copy(context);
        copied.placing.translation().setZero();
        std::vector<Affine> placings = stands(context);
        for (std::uint32_t index = 0; Affine & placing : placings) {
            HashedRandom chance(~seed, index++);
            placing.rotate(Eigen::AngleAxisf(turnSpread * (chance.nearOne(1) - 1), Vec3::UnitY()));
            placing.scale(size * chance.nearOne(sizeSpread));
        }
        const Shared<Mesh> prototype =
            *context.cache.get(Fingerprint().add('n').add(copied.mesh.revision()).add(copied.placing),
                               [&] { return Shared(placed(copied)); });
        return {Shared(InstancedMesh{prototype, boundsOf(prototype->points), std::move(placings)}), copied.materials};
    }

    Handles handles(const FeatureContext& context) const {
        Handles handles;
        if (const std::vector<Affine> all = stands(context); !all.empty()) {
            addRuler(handles, "size", {all[0].translation(), all[0].linear().col(1)}, size);
        }
        return handles;
    }

    static Schema describe() {
        using S = Scatter;
        return schema<S>(
            "scatter", "Scatter",
            {property<&S::original>("original", "Copies of", "It may be hidden. Each copy stands on its origin")
                 .naming({ObjectKind::Mesh}),
             property<&S::over>("over", "Over", "At random on a surface, or evenly along a path")
                 .oneOf({{"surface", "Surface"}, {"path", "Path"}}),
             property<&S::surface>("surface", "Surface", "What they stand on")
                 .naming({ObjectKind::Mesh})
                 .when<&S::isOnSurface>(),
             property<&S::path>("path", "Path", "What they line, or on a surface what they keep off")
                 .naming({ObjectKind::Path}),
             property<&S::aside>("aside", "Aside", "How far they keep from the path").in(Unit::Metres),
             property<&S::count>("count", "Count", "How many there are").between(0, 1e5F), seedProperty<&S::seed>(),
             property<&S::size>("size", "Size", "Multiplies the original's").between(0, 1000),
             property<&S::sizeSpread>("sizeSpread", "Size spread", "The share by which they differ").between(0, 1),
             property<&S::turnSpread>("turnSpread", "Turn spread", "How far each may be turned")
                 .in(Unit::Radians)
                 .between(0, pi),
             property<&S::lean>("lean", "Lean", "At 0 they stand upright, and at 1 square to the slope").between(0, 1),
             property<&S::steepest>("steepest", "Steepest", "They keep off steeper ground")
                 .in(Unit::Radians)
                 .between(0, pi)
                 .when<&S::isOnSurface>()});
    }
};

} // namespace inbetween
