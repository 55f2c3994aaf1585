#include "core/base/error.h"
#include "core/dynamics/rigid/rigid_bodies.h"

namespace inbetween {
namespace {

/// A blow of just its strength breaks the bonds within half its radius, and one four times as hard breaks them all.
float reachOfBlow(float impulse, const RigidSolver::Body& body, const FractureSettings& settings, float radius) {
    return radius / 2 * impulse / (body.settings.mass * std::max(settings.strength, 1e-3F));
}

/// A body as one cluster of all its fragments.
Wreck wreckOf(const RigidSolver::Body& body, const FractureSettings& settings, const RigidSolver::Moving& moving,
              const Vec3& blow) try {
    const Shared fragments(Fragments(body.shape.mesh, moving.placed.scale, moving.shape->centre() + blow, settings));
    Wreck::Cluster whole{0,
                         std::vector<Index>(fragments->pieces.size()),
                         {moving.placed.translation, moving.placed.rotation},
                         moving.shape->centre(),
                         moving.velocity,
                         moving.spin};
    std::iota(whole.pieces.begin(), whole.pieces.end(), 0);
    return {fragments, fragments->bonds, {whole}};
} catch (const Error& error) {
    throw Error("%1 cannot break. %2", inQuotes(body.name), error.what());
}

bool splitAll(Wreck& wreck, float burst, std::uint32_t& lastId) {
    bool isChanged = false;
    const auto isGroup = [](const Wreck::Cluster& own) { return own.pieces.size() > 1; };
    const Vec3 centre = wreck.clusters.front().centre;
    for (auto group = std::ranges::find_if(wreck.clusters, isGroup); group != wreck.clusters.end();
         group = std::ranges::find_if(wreck.clusters, isGroup)) {
        isChanged = wreck.split(group - wreck.clusters.begin(), Vec3::Zero(), HUGE_VALF, lastId);
    }
    for (Wreck::Cluster& cluster : wreck.clusters) {
        cluster.velocity +=
            (isChanged ? burst : 0) / wreck.fragments->radius * (cluster.placing.rotation * (cluster.centre - centre));
    }
    return isChanged;
}

} // namespace

bool RigidSolver::shatter(const SolverInput& input, const Blows& blows) {
    bool isChanged = false;
    for (const Body& body : input.bodies) {
        const auto moving = bodies.find(body.id);
        if (!body.fracture || moving == bodies.end() || !moving->second.isFree ||
            (!moving->second.shape && !wrecks.contains(body.id))) {
            continue;
        }
        const FractureSettings& settings = *body.fracture;
        const auto blowOn = [&](std::uint32_t id, float share) {
            const auto found = blows.find(id);
            const bool breaks =
                found != blows.end() && found->second.impulse > settings.strength * share * body.settings.mass;
            return breaks ? found->second : Blow();
        };
        if (const Blow blow = blowOn(body.id, 1); !wrecks.contains(body.id) && (settings.broken || blow.impulse > 0)) {
            Wreck wreck = wreckOf(body, settings, moving->second, blow.place);
            wreck.clusters.front().id = body.id;
            wrecks.emplace(body.id, std::move(wreck));
        }
        const auto found = wrecks.find(body.id);
        if (found == wrecks.end()) {
            continue;
        }
        Wreck& wreck = found->second;
        isChanged = (settings.broken && splitAll(wreck, settings.burst, lastCluster)) || isChanged;
        for (const Wreck::Cluster& cluster : std::vector(wreck.clusters)) {
            if (const Blow blow = blowOn(cluster.id, cluster.share); blow.impulse > 0 && cluster.pieces.size() > 1) {
                const auto place =
                    std::ranges::find(wreck.clusters, cluster.id, &Wreck::Cluster::id) - wreck.clusters.begin();
                isChanged =
                    wreck.split(place, cluster.centre + blow.place,
                                reachOfBlow(blow.impulse, body, settings, wreck.fragments->radius), lastCluster) ||
                    isChanged;
            }
        }
        if (wreck.clusters.front().id == body.id) {
            wrecks.erase(found);
        }
    }
    return isChanged;
}

} // namespace inbetween
