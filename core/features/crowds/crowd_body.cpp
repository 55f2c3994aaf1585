#include "core/features/crowds/crowd_body.h"

#include "core/base/error.h"
#include "core/features/crowds/gaits.h"
#include "core/features/scene/scenery.h"
#include "core/features/simulation/solver_input_reader.h"
#include "core/math/affine.h"
#include "core/math/colour_models.h"
#include "core/math/hashed_random.h"

namespace inbetween {
namespace {

constexpr std::uint32_t outfits = 8;

/// The material of a character that covers most of it.
ObjectId mainMaterialOf(const Gaits& gaits) {
    std::map<ObjectId, float> areas;
    for (const Gaits::Part& part : gaits.parts) {
        for (const Triangle& triangle : part.mesh.triangles) {
            const auto& [a, b, c] = triangle.corners;
            const std::size_t slot = part.mesh.materialOf(triangle.face);
            areas[slot < part.materials.size() ? part.materials[slot] : ObjectId()] +=
                (part.mesh.pointAt(b) - part.mesh.pointAt(a)).cross(part.mesh.pointAt(c) - part.mesh.pointAt(a)).norm();
        }
    }
    return std::ranges::max_element(areas, {}, [](const auto& own) { return own.second; })->first;
}

/// For each outfit, the materials of each part. The tinted ones have ids that no object has.
struct Wardrobe {
    Wardrobe(const Gaits& gaits, ObjectId crowd) : main(mainMaterialOf(gaits)) {
        for (std::uint32_t outfit = 0; outfit < outfits; ++outfit) {
            tinted.push_back({(1U << 31U) + crowd.value * outfits + outfit});
            for (const Gaits::Part& part : gaits.parts) {
                ObjectIds own = part.materials.empty() ? ObjectIds(1) : part.materials.copy();
                std::ranges::replace(own, main, tinted.back());
                lists[outfit].emplace_back(std::move(own));
            }
        }
    }

    ObjectId main;
    ObjectIds tinted;
    std::array<std::vector<ObjectList>, outfits> lists;
};

} // namespace

std::vector<Crowd::Member> Crowd::membersOf(SceneQuery& query, ObjectId object) {
    const Simulated<Crowd> solved(query, object);
    std::vector<Member> members;
    if (!solved.before || !solved.before->groups.contains(object.value)) {
        return members;
    }
    const float share = solved.snapshot.share;
    for (const CrowdSolver::Person& before : solved.before->groups.at(object.value).people) {
        const CrowdSolver::Person& after = solved.after->groups.at(object.value).people[members.size()];
        const float phase = std::lerp(before.phase, after.phase, share);
        members.push_back(
            {compose({solved.between(before.place, after.place),
                      Quat(Eigen::AngleAxisf(std::lerp(before.heading, after.heading, share), Vec3::UnitY())),
                      Vec3::Constant(before.size)}),
             std::min(phase - std::floor(phase), 0.9999F), std::lerp(before.pace, after.pace, share)});
    }
    return members;
}

CrowdSolver::SolverInput Crowd::input(SolverInputReader& reader, ObjectId) {
    CrowdSolver::SolverInput input{reader.environmentOf({}).barriers};
    for (const ObjectId id : reader.having<Crowd>()) {
        const Crowd& crowd = *reader.settingsOf<Crowd>(id);
        const Affine world = reader.worldOf(id);
        std::vector<Vec3> starts(crowd.places.size());
        std::ranges::transform(crowd.places, starts.begin(),
                               [&](const Vec4& place) -> Vec3 { return world * place.head<3>(); });
        std::ranges::for_each(starts, requireTame);
        input.groups.push_back({id.value, crowd, std::move(starts), world.linear().col(2),
                                crowd.goal ? reader.routeOf(crowd.goal) : std::vector<Vec3>(),
                                reader.stridesOf(crowd.character)});
    }
    return input;
}

std::vector<StagedCopy> Crowd::copies(const FeatureContext& context, TopologyCache& cache, Scenery& scenery) const {
    const std::vector<Member> members = membersOf(context.query, context.object);
    if (members.empty()) {
        return {};
    }
    const Shared<Gaits> gaits = character ? context.query.gaitsOf(character) : mannequinGaits();
    const auto wardrobe = cache.get(Fingerprint().add('w').add(gaits.revision()).add(context.object),
                                    [&] { return Wardrobe(*gaits, context.object); });
    const Material plain =
        scenery.materials.contains(wardrobe->main) ? scenery.materials.at(wardrobe->main) : Material();
    for (std::uint32_t outfit = 0; outfit < outfits; ++outfit) {
        HashedRandom chance(seed, outfit);
        const Colour dye = fromHsv({(static_cast<float>(outfit) + chance.share()) / outfits,
                                    0.3F + 0.5F * chance.share(), 0.45F + 0.5F * chance.share()});
        Vec3& colour = (scenery.materials[wardrobe->tinted[outfit]] = plain).colour.rgb;
        colour += colourSpread * (dye.rgb - colour);
    }
    // The larger the crowd, the fewer its poses, so that they are instances.
    const float phases = members.size() > 64 ? 96 : 4096;
    std::vector<StagedCopy> shown;
    for (std::size_t index = 0; index < std::min(members.size(), places.size()); ++index) {
        if (places[index].w() > 0) {
            continue;
        }
        const GaitMix mix(gaits->strides, members[index].pace);
        const float phase = std::round(members[index].phase * phases) / phases;
        const auto poses =
            cache.get(Fingerprint().add('p').add(gaits.revision()).add(mix.first).add(mix.share).add(phase), [&] {
                std::vector<StagedCopy> parts;
                for (const Gaits::Part& part : gaits->parts) {
                    const Shared mesh(Gaits::poseOf(part, mix, phase));
                    parts.push_back({mesh, boundsOf(mesh->points), Affine::Identity(), {}});
                }
                return parts;
            });
        const std::vector<ObjectList>& outfit = wardrobe->lists[HashedRandom(seed, outfits + index).bits() % outfits];
        for (std::size_t part = 0; part < outfit.size(); ++part) {
            shown.push_back({(*poses)[part].mesh, (*poses)[part].bounds, members[index].world, outfit[part]});
        }
    }
    return shown;
}

Wires Crowd::outline(const FeatureContext& context) const {
    if (places.empty()) {
        context.warn(translate("It has no people yet. Choose Simulate > Crowd > Paint people."));
    }
    Wires wires;
    for (const Vec4& place : places) {
        wires.addCurve(6, [&](float share) -> Vec3 {
            return place.head<3>() + Vec3(0.1F * std::cos(2 * pi * share), 0.01F, 0.1F * std::sin(2 * pi * share));
        });
    }
    return wires;
}

Schema Crowd::describe() {
    using C = Crowd;
    const auto spread = [](Property own) -> Property { return std::move(own).between(0, 0.5F).unkeyed(); };
    return schema<C>(
        "crowd", "Crowd",
        {property<&C::character>("character", "Character",
                                 "Its clips that loop are the gaits. With none, a plain figure"),
         property<&C::goal>("goal", "Goal", "An object to go to, or a path to follow"),
         property<&C::speed, C>("speed", "Speed", "That each one tries to keep")
             .in(Unit::MetresPerSecond)
             .between(0, 20),
         spread(property<&C::speedSpread, C>("speedSpread", "Speed varies", "By this share, at random")),
         spread(property<&C::sizeSpread, C>("sizeSpread", "Size varies", "By this share, at random")),
         property<&C::colourSpread>("colourSpread", "Colour varies", "How far its main material is dyed, at random")
             .between(0, 1),
         property<&C::radius, C>("radius", "Radius", "The room that each one needs")
             .in(Unit::Metres)
             .between(0.02F, 10),
         property<&C::formation, C>("formation", "Formation",
                                    "At 1 they keep their places among each other, and at 0 they throng")
             .between(0, 2),
         property<&C::seed, C>("seed", "Seed", "Each number gives another").between(0, 1e6F).unkeyed(),
         property<&C::places>("places", "People", "Where each one starts").unlisted()});
}

} // namespace inbetween
