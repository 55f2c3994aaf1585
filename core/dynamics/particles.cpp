#include "core/dynamics/particles.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/dynamics/obstacles.h"
#include "core/geometry/measures.h"
#include "core/math/hashed_random.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace inbetween {
namespace {

/// Says where particles start, as the emitter moves through a frame.
class Nursery {
public:
    Nursery(const ParticleSolver::SolverInput& from, const ParticleSolver::SolverInput& to, float seconds)
        : emitter_(&from.emitter), before_(&from.source), seconds_(seconds),
          after_(from.source.mesh &&
                         (!to.source.mesh || to.source.mesh->points.size() != from.source.mesh->points.size())
                     ? before_
                     : &to.source) {
        if (emitter_->from == EmitFrom::Point) {
            return;
        }
        const Mesh& mesh = *before_->mesh;
        const std::vector<Vec3> points = before_->points();
        double sum = 0;
        for (const Triangle& triangle : mesh.triangles) {
            const auto [a, b, c] = pointsOfTriangle(mesh, triangle);
            areas_.push_back(sum += (points[b] - points[a]).cross(points[c] - points[a]).norm());
        }
        if (!(sum > 0)) {
            throw Error("What it emits from has no surface.");
        }
        if (emitter_->from == EmitFrom::Volume) {
            solid_.emplace(mesh);
            bounds_ = boundsOf(mesh.points);
        }
    }

    /// `time` is into the frame.
    Particle bear(std::uint32_t number, float time) const {
        HashedRandom chance(emitter_->seed, number);
        const float life = emitter_->life * chance.nearOne(emitter_->lifeSpread);
        const float size = emitter_->size * chance.nearOne(emitter_->sizeSpread);
        const float speed = emitter_->speed * chance.nearOne(emitter_->speedSpread);
        const Cradle cradle = emitter_->from == EmitFrom::Surface ? onSurface(chance) : within(chance);
        const Vec3 drift = (cradle.after - cradle.before) / seconds_;
        const Vec3 aim = cradle.aim.squaredNorm() > 0 ? cradle.aim.normalized() : Vec3::UnitY();
        const Vec3 lift = (emitter_->from == EmitFrom::Surface ? size / 2 : 0) * aim;
        return {cradle.before + time * drift + lift,
                speed * chance.direction(aim, emitter_->cone) + emitter_->inherit * drift,
                0,
                life,
                size,
                number};
    }

private:
    /// One place on the emitter, at both ends of the frame.
    struct Cradle {
        Vec3 before;
        Vec3 after;
        Vec3 aim;
    };

    Cradle onSurface(HashedRandom& chance) const {
        const auto drawn = std::ranges::lower_bound(areas_, chance.share() * areas_.back()) - areas_.begin();
        const std::array<Index, 3> points = pointsOfTriangle(*before_->mesh, before_->mesh->triangles[drawn]);
        const float root = std::sqrt(chance.share());
        const float across = chance.share();
        const Vec3 weights(1 - root, root * across, root * (1 - across));
        const auto cornersOn = [&](const PlacedMesh& shape) {
            Mat3 corners;
            for (int corner = 0; corner < 3; ++corner) {
                corners.col(corner) = shape.world * shape.mesh->points[points[corner]];
            }
            return corners;
        };
        const Mat3 corners = cornersOn(*before_);
        const Vec3 normal = (corners.col(1) - corners.col(0)).cross(corners.col(2) - corners.col(0));
        return {corners * weights, cornersOn(*after_) * weights,
                std::copysign(1.0F, before_->world.linear().determinant()) * normal};
    }

    Cradle within(HashedRandom& chance) const {
        Vec3 place = Vec3::Zero();
        for (int tries = 0; solid_ && (tries == 0 || !encloses(*solid_, place)); ++tries) {
            if (tries == 64) { // It is thin or open, so its surface is all that there is of it.
                return onSurface(chance);
            }
            place = bounds_.min() + bounds_.sizes().cwiseProduct(chance.inUnitCube());
        }
        return {before_->world * place, after_->world * place, before_->world.linear().col(1)};
    }

    const EmitterSettings* emitter_;
    const PlacedMesh* before_;
    float seconds_;
    const PlacedMesh* after_;
    std::vector<double> areas_; ///< Summed up to each triangle.
    std::optional<Bvh> solid_;
    Box bounds_;
};

/// The times into a frame at which particles are born.
std::vector<float> birthTimes(ParticleSolver& state, const EmitterSettings& emitter, float seconds) {
    std::vector<float> times;
    const auto bear = [&](double time) {
        if (state.particles.size() + times.size() >= EmitterSettings::mostAlive) {
            throw Error("More than %1 particles would be alive. Emit fewer, or shorten their life.",
                        EmitterSettings::mostAlive);
        }
        times.push_back(std::clamp(static_cast<float>(time), 0.0F, seconds));
    };
    if (emitter.when == EmitWhen::Steadily) {
        for (state.owed += static_cast<double>(emitter.rate) * seconds; state.owed >= 1 && emitter.rate > 0;) {
            state.owed -= 1;
            bear(seconds - state.owed / emitter.rate);
        }
        return times;
    }
    const double since = state.elapsed - emitter.firstBurst - 1e-5;
    const double interval = std::max(emitter.interval, seconds);
    const double wait = since > 0 && emitter.interval > 0 ? interval - std::fmod(since, interval) : -since;
    for (int count = 0; wait >= 0 && wait < seconds && count < emitter.burst; ++count) {
        bear(wait);
    }
    return times;
}

void rebound(Particle& particle, const ContactPlane& touch, const EmitterSettings& emitter) {
    const auto [friction, bounce] = touch.surface.with(emitter);
    const Vec3 relative = particle.velocity - touch.velocity;
    const float approach = std::max(-relative.dot(touch.normal), 0.0F);
    const Vec3 slide = relative - touch.normal * relative.dot(touch.normal);
    const float impulse = (1 + bounce) * approach;
    particle.velocity += impulse * touch.normal - std::min(friction * impulse, slide.norm()) * slide.normalized();
    particle.life = emitter.diesOnHit ? 0 : particle.life;
}

void fly(Particle& particle, const ParticleSolver::SolverInput& input, const Obstacles& obstacles, float start,
         float end) {
    const int steps = stepsWithin(end - start, 1.0 / 48, 16);
    const float step = (end - start) / static_cast<float>(steps);
    for (int taken = 0; taken < steps; ++taken) {
        const float time = start + step * static_cast<float>(taken);
        Push push = input.environment.forces.at(particle.position + step / 2 * particle.velocity);
        push.acceleration *= input.emitter.weight;
        const Vec3 velocity = push.advanced(particle.velocity, input.emitter.air + push.windiness, step);
        Vec3 place = particle.position + step / 2 * (particle.velocity + velocity);
        const std::optional<ContactPlane> met =
            input.environment.barriers.empty()
                ? std::nullopt
                : obstacles.keepClear(particle.position, place, particle.size / 2 + 1e-4F, time, time + step);
        particle.position = place;
        particle.velocity = velocity;
        if (met) {
            rebound(particle, *met, input.emitter);
        }
    }
    particle.age += end - start;
    requireTame(particle.position);
    requireTame(particle.velocity);
}

} // namespace

void ParticleSolver::step(const SolverInput& from, const SolverInput& to, float seconds) {
    if (from.flocking) {
        std::vector<Vec3> positions(particles.size());
        std::vector<Vec3> velocities(particles.size());
        std::ranges::transform(particles, positions.begin(), &Particle::position);
        std::ranges::transform(particles, velocities.begin(), &Particle::velocity);
        velocities = from.flocking->steered(positions, velocities, seconds);
        for (std::size_t index = 0; index < particles.size(); ++index) {
            particles[index].velocity = velocities[index];
        }
    }
    const Obstacles obstacles(from.environment, to.environment, seconds);
    parallelFor(particles.size(), 512, [&](std::size_t index) { fly(particles[index], from, obstacles, 0, seconds); });
    const auto isDead = [](const Particle& particle) { return particle.age >= particle.life; };
    std::erase_if(particles, isDead);
    if (const std::vector<float> times = birthTimes(*this, from.emitter, seconds); !times.empty()) {
        const Nursery nursery(from, to, seconds);
        const std::size_t first = particles.size();
        particles.reserve(first + times.size());
        particles.resize(first + times.size());
        parallelFor(times.size(), 256, [&](std::size_t index) {
            fly(particles[first + index] = nursery.bear(born + index, times[index]), from, obstacles, times[index],
                seconds);
        });
        born += times.size();
        std::erase_if(particles, isDead);
    }
    elapsed += seconds;
}

} // namespace inbetween
