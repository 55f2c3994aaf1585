#include "core/features/simulation/hair_body.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/features/deformers/subdivision.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/rod_properties.h"
#include "core/features/simulation/solver_input_reader.h"
#include "core/math/affine.h"
#include "core/math/hashed_random.h"

namespace inbetween {
namespace {

constexpr std::size_t guidePoints = GroomSettings::guidePoints;
using GuideShape = std::array<Vec3, guidePoints>;

/// From a scalp's own lengths at rest to metres. It is rounded, so that it stays the same as the scalp moves.
float scaleOfScalp(const Mesh& rest, const PlacedMesh& posed) {
    const float units = boundsOf(posed.mesh->points).diagonal().norm() / boundsOf(rest.points).diagonal().norm();
    const float scale =
        std::cbrt(std::abs(posed.world.linear().determinant())) * std::pow(10.0F, std::round(std::log10(units)));
    if (!std::isfinite(scale) || scale < 1e-9F) {
        throw Error("The mesh has no faces.");
    }
    return std::exp2(std::round(64 * std::log2(scale)) / 64);
}

Shared<Groom> groomOf(const Mesh& rest, const Buffer<float>& mask, float scale, const GroomSettings& settings) {
    static Memo<Shared<Groom>> grooms([](const Shared<Groom>& own) { return own->shapes.size() * 2 * sizeof(Vec3); });
    return grooms.get(Fingerprint()
                          .add(rest.points.revision())
                          .add(rest.triangles.revision())
                          .add(mask.revision())
                          .add(scale)
                          .add(settings.guides)
                          .add(settings.length)
                          .add(settings.lengthSpread)
                          .add(settings.droop)
                          .add(settings.seed)
                          .add(settings.combing.revision()),
                      [&] { return Shared(Groom(rest, mask, scale, settings)); });
}

/// A hair's points from its root. Toward its tip it gathers to its nearest guide.
GuideShape shapeOfHair(const Coat::Hair& hair, const Vec3& root, std::span<const GuideShape> guides,
                       const HairLook& look, std::uint32_t number) {
    HashedRandom chance(1, number);
    const GuideShape& nearest = guides[hair.guides[0]];
    const float length = (nearest[1] - nearest[0]).norm() * guidePoints;
    const float size = 1 - 0.25F * chance.share();
    const float frizz = 0.3F * look.frizz * length * std::pow(chance.share(), 3.0F);
    const std::array strays{chance.direction(), chance.direction()};
    GuideShape shape;
    for (std::size_t point = 0; point < guidePoints; ++point) {
        Vec3 arm = Vec3::Zero();
        for (int own = 0; own < 3; ++own) {
            arm += hair.weights[own] * (guides[hair.guides[own]][point] - guides[hair.guides[own]][0]);
        }
        const float along = static_cast<float>(point) / (guidePoints - 1);
        shape[point] = root + arm + look.clump * along * (nearest[point] - root - arm) +
                       frizz * along * (strays[0] + 2 * along * strays[1]);
    }
    // It is cut short along its own way, so that it does not sink into the scalp.
    shape.back() = shape[guidePoints - 2] + (4 * size - 3) * (shape.back() - shape[guidePoints - 2]);
    return shape;
}

} // namespace

Schema Scalp::describe() {
    return schema<Scalp>("scalp", "Scalp",
                         {property<&Scalp::mask>(maskKey, "Grows on", "Where hair grows. With no paint, all over")
                              .atLeast(0)
                              .unkeyed()});
}

HairSolver::SolverInput Hair::input(SolverInputReader& reader, ObjectId object) {
    const Hair& hair = *reader.settingsOf<Hair>(object);
    if (!hair.scalp) {
        throw Error("Choose a mesh.");
    }
    const Shared<Mesh> rest = reader.restMeshOf(hair.scalp);
    const PlacedMesh posed = reader.shapeBefore(hair.scalp, schemaOf<Subdivision>());
    if (posed.mesh->points.size() != rest->points.size()) {
        throw Error("The number of the mesh's points changes here, so it cannot be simulated further.");
    }
    const auto* area = reader.settingsOf<Scalp>(hair.scalp);
    HairSolver::SolverInput input{
        reader.environmentOf(object), hair,
        groomOf(*rest, reader.maskOf(*rest, area ? area->mask : 0), scaleOfScalp(*rest, posed), hair), posed};
    std::erase_if(input.environment.barriers, [&](const Barrier& barrier) { return barrier.id == hair.scalp.value; });
    if (hair.hitsScalp) {
        input.environment.barriers.push_back({hair.scalp.value, posed});
    }
    return input;
}

Geometry Hair::produce(const DeformContext& context) {
    static const HairLook plain;
    const Simulated<Hair> solved(context.query, context.object);
    if (!solved.before) {
        return {};
    }
    const auto* own = context.query.find<HairLook>(context.object);
    const HairLook& look = own ? *own : plain;
    const Groom& groom = *solved.before->groom;
    const int count = context.forRender ? look.strands : std::min(look.strands, HairLook::mostInViewport);
    const auto coat = context.cache.get(Fingerprint().add('h').add(solved.before->groom.revision()).add(count),
                                        [&] { return Coat(groom, count); });
    std::vector<GuideShape> guides(groom.roots.size());
    for (std::size_t point = 0; point < guides.size() * guidePoints; ++point) {
        guides[point / guidePoints][point % guidePoints] =
            solved.between(solved.before->pointAt(point), solved.after->pointAt(point));
    }
    // A render cuts each corner once (Chaikin 1974).
    const std::size_t each = context.forRender ? 2 * guidePoints - 2 : guidePoints;
    std::vector<Vec3> points(coat->hairs.size() * each);
    parallelFor(coat->hairs.size(), 256, [&](std::size_t index) {
        const Coat::Hair& hair = coat->hairs[index];
        const Vec3 root =
            solved.between(hair.root.placeOn(solved.before->scalp), hair.root.placeOn(solved.after->scalp));
        const GuideShape shape = shapeOfHair(hair, root, guides, look, index);
        for (std::size_t point = 0; point < each; ++point) {
            const std::size_t near = context.forRender ? (point + 1) / 2 : point;
            const bool isCut = context.forRender && point > 0 && point + 1 < each;
            points[index * each + point] =
                isCut ? Vec3(0.75F * shape[near] + 0.25F * shape[point % 2 == 1 ? near - 1 : near + 1]) : shape[near];
        }
    });
    transformPoints(points, safeInverse(context.query.worldOf(context.object)));
    const float radius = look.width / 2 * static_cast<float>(look.strands) / static_cast<float>(count);
    return Shared(Strands{Buffer(std::move(points)), static_cast<Index>(each), radius, 0.3F * radius});
}

Schema Hair::describe() {
    using H = Hair;
    return schema<H>(
        "hair", "Hair",
        withRodProperties<H>(
            {property<&H::scalp>("scalp", "Scalp", "The mesh that it grows on").naming({ObjectKind::Mesh}),
             property<&H::length, H>("length", "Length", "Of each hair").in(Unit::Metres).between(1e-3F, 10).unkeyed(),
             property<&H::lengthSpread, H>("lengthSpread", "Length varies", "By this share, at random")
                 .between(0, 0.9F)
                 .unkeyed(),
             property<&H::droop, H>("droop", "Droop", "How soon it turns down, where it is not combed")
                 .between(0, 1)
                 .unkeyed(),
             property<&H::hold, H>("hold", "Hold", "How firmly it is drawn back to where it was combed").between(0, 1),
             property<&H::guides, H>("guides", "Guides", "The hairs that are simulated. The rest follow them")
                 .between(3, 10'000)
                 .unkeyed(),
             property<&H::hitsScalp>("hitsScalp", "Hits the scalp", "Whether the mesh that it grows on is solid to it"),
             frictionProperty<H>(),
             property<&H::seed, H>("seed", "Seed", "Each number gives another").between(0, 1e6F).unkeyed(),
             property<&H::combing, H>("combing", "Combing", "The strokes of the comb").unlisted()}));
}

Schema HairLook::describe() {
    using L = HairLook;
    return schema<L>(
        "hairLook", "Strands",
        {property<&L::strands>("strands", "Strands", "How many hairs a render shows").between(1, 300'000).unkeyed(),
         property<&L::width>("width", "Width", "Of each, at its root").in(Unit::Metres).between(1e-5F, 0.1F),
         property<&L::clump>("clump", "Clump", "How much their tips gather into locks").between(0, 1),
         property<&L::frizz>("frizz", "Frizz", "How far some of them stray").between(0, 1)});
}

} // namespace inbetween
