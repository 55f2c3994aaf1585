#include "core/features/simulation/emitter.h"

#include "core/features/simulation/collider.h"
#include "core/features/simulation/particle_look.h"
#include "core/features/simulation/solver_input_reader.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

/// Interpolates the earlier frame's particles. New ones appear only at the next, so motion blur sees one set.
std::vector<Particle> particlesBetween(const Simulated<Emitter>& solved) {
    std::vector<Particle> particles = solved.before->particles;
    const std::vector<Particle>& later = solved.after->particles;
    const auto seconds = static_cast<float>(solved.snapshot.share * (solved.after->elapsed - solved.before->elapsed));
    auto next = later.begin();
    for (Particle& own : particles) {
        next = std::find_if(next, later.end(), [&](const Particle& other) { return other.number >= own.number; });
        const bool lives = next != later.end() && next->number == own.number;
        own.position =
            lives ? solved.between(own.position, next->position) : Vec3(own.position + seconds * own.velocity);
        own.velocity = solved.between(own.velocity, lives ? next->velocity : own.velocity);
        own.age += seconds;
    }
    return particles;
}

} // namespace

ParticleSolver::SolverInput Emitter::input(SolverInputReader& reader, ObjectId object) {
    const Emitter& emitter = *reader.settingsOf<Emitter>(object);
    ParticleSolver::SolverInput input{reader.environmentOf(object), emitter};
    input.source = emitter.hasShape() ? reader.shapeOf(emitter.source ? emitter.source : object)
                                      : PlacedMesh{{}, reader.worldOf(object)};
    if (const auto* flock = reader.settingsOf<Flock>(object)) {
        input.flocking = {*flock, flock->leader ? reader.routeOf(flock->leader) : std::vector<Vec3>()};
    }
    return input;
}

Geometry Emitter::produce(const DeformContext& context) {
    static const ParticleLook plain;
    const Simulated<Emitter> solved(context.query, context.object);
    if (!solved.before) {
        return {};
    }
    const auto* own = context.query.find<ParticleLook>(context.object);
    const ParticleLook& look = own ? *own : plain;
    const Affine toOwn = safeInverse(context.query.worldOf(context.object));
    return Shared(solved.snapshot.share > 0 ? look.cloudOf(particlesBetween(solved), toOwn, solved.snapshot.step)
                                            : look.cloudOf(solved.before->particles, toOwn, solved.snapshot.step));
}

Wires Emitter::outline(const FeatureContext&) const {
    Wires wires = hasShape() && !source ? Wires::unitCube() : Wires();
    wires.addArrow(Vec3::Zero(), {0, 0.5F, 0});
    wires.addCurve(24, [this](float share) -> Vec3 {
        const float radius = std::sin(cone);
        return 0.4F * Vec3(radius * std::cos(2 * pi * share), std::cos(cone), radius * std::sin(2 * pi * share));
    });
    return wires;
}

Schema Emitter::describe() {
    using E = Emitter;
    const auto spread = [](Property row) { return std::move(row).between(0, 0.99F); };
    return schema<E>(
        "emitter", "Emitter",
        {property<&E::from, E>("from", "From", "Where particles are born")
             .oneOf({{"point", "Point"}, {"surface", "Surface"}, {"volume", "Volume"}}),
         property<&E::source>("source", "Of", "A mesh. With none, the emitter's own box")
             .naming({ObjectKind::Mesh})
             .when<&E::hasShape>(),
         property<&E::when, E>("when", "Emits", "At a rate, or many at once")
             .oneOf({{"steadily", "Steadily"}, {"inBursts", "In bursts"}}),
         property<&E::rate, E>("rate", "Rate", "Particles each second")
             .in(Unit::PerSecond)
             .between(0, 1e6F)
             .when<&E::isSteady>(),
         property<&E::burst, E>("burst", "Count", "Particles in each burst")
             .between(0, E::mostAlive)
             .when<&E::bursts>(),
         property<&E::firstBurst, E>("firstBurst", "First after", "From the start of the clip")
             .in(Unit::Seconds)
             .between(0, 1e5F)
             .when<&E::bursts>(),
         property<&E::interval, E>("interval", "Then every", "At 0 there is just one burst")
             .in(Unit::Seconds)
             .between(0, 1e5F)
             .when<&E::bursts>(),
         property<&E::life, E>("life", "Life", "How long each one lasts").in(Unit::Seconds).between(0.01F, 1e5F),
         spread(property<&E::lifeSpread, E>("lifeSpread", "Life varies", "By this share, at random")),
         property<&E::speed, E>("speed", "Speed", "At birth").in(Unit::MetresPerSecond).between(-500, 500),
         spread(property<&E::speedSpread, E>("speedSpread", "Speed varies", "By this share, at random")),
         property<&E::cone, E>("cone", "Cone",
                               "How far they stray from the emitter's Y, or from straight off a surface")
             .in(Unit::Radians)
             .between(0, pi),
         property<&E::inherit, E>("inherit", "Inherit", "The share of the emitter's own velocity that they start with")
             .between(-2, 2),
         property<&E::size, E>("size", "Size", "Across each one").in(Unit::Metres).between(1e-4F, 100),
         spread(property<&E::sizeSpread, E>("sizeSpread", "Size varies", "By this share, at random")),
         property<&E::weight, E>("weight", "Weight", "Multiplies every force but wind and drag").between(-10, 10),
         property<&E::air, E>("air", "Air drag", "How soon they take on the speed of the air").between(0, 100),
         frictionProperty<E>(),
         bounceProperty<E>(),
         property<&E::diesOnHit, E>("diesOnHit", "Die on a hit", "Whether a collider ends them"),
         property<&E::seed, E>("seed", "Seed", "Another number gives other particles").between(0, 1e6F)});
}

Schema Flock::describe() {
    using F = Flock;
    return schema<F>(
        "flock", "Flock",
        {property<&F::sight, F>("sight", "Sight", "How far each one sees its neighbours")
             .in(Unit::Metres)
             .between(0.01F, 100),
         property<&F::speed, F>("speed", "Speed", "That each one tries to keep")
             .in(Unit::MetresPerSecond)
             .between(0, 100),
         property<&F::separate, F>("separate", "Separate", "How hard they keep apart").between(0, 20),
         property<&F::align, F>("align", "Align", "How hard they match their neighbours' heading").between(0, 20),
         property<&F::cohere, F>("cohere", "Cohere", "How hard they keep together").between(0, 20),
         property<&F::leader>("leader", "Follows", "A path to fly along, or an object to circle"),
         property<&F::follow, F>("follow", "Follow", "How closely they do so").between(0, 20).when<&F::isLed>()});
}

} // namespace inbetween
