#include "core/dynamics/spring_chain.h"

#include "core/dynamics/obstacles.h"
#include "core/math/rotation.h"

#include <algorithm>
#include <cmath>

namespace inbetween {

void SpringChainSolver::step(const SolverInput& from, const SolverInput& to, float seconds) {
    const SpringChainSettings& settings = from.settings;
    const Obstacles obstacles(from.environment, to.environment, seconds);
    const float rate = 2 * pi * settings.frequency;
    const int steps = stepsWithin(seconds, std::min(1.0 / 240, 0.3 / rate), 256);
    const float step = seconds / static_cast<float>(steps);
    const float stiffness = std::min(rate * rate, 1 / (step * step));
    const float kept = std::exp(-2 * settings.damping * rate * step);
    for (int taken = 0; taken < steps; ++taken) {
        const float time = step * static_cast<float>(taken);
        const auto animated = [&](std::size_t joint, float at) -> Vec3 {
            return from.joints[joint] + at / seconds * (to.joints[joint] - from.joints[joint]);
        };
        Vec3 parentBefore = places[0];
        places[0] = animated(0, time + step);
        velocities[0] = (to.joints[0] - from.joints[0]) / seconds;
        Quat swing = Quat::Identity();
        for (std::size_t joint = 1; joint < places.size(); ++joint) {
            const Vec3 bone = swing * (animated(joint, time) - animated(joint - 1, time));
            const Push push = from.environment.forces.at(places[joint]);
            const Vec3 pulled =
                velocities[joint] + step * stiffness * (parentBefore + bone - places[joint]) +
                settings.weight * (push.advanced(velocities[joint], 4 * push.windiness, step) - velocities[joint]);
            const Vec3 velocity = velocities[joint - 1] + kept * (pulled - velocities[joint - 1]);
            const auto atLength = [&](const Vec3& place) -> Vec3 {
                return places[joint - 1] + bone.norm() * (place - places[joint - 1]).normalized();
            };
            Vec3 place = atLength(places[joint] + step * velocity);
            requireTame(place);
            obstacles.keepClear(places[joint], place, settings.thickness, time, time + step);
            velocities[joint] = (place - places[joint]) / step;
            parentBefore = std::exchange(places[joint], place);
            swing = (turnBetween(bone, place - places[joint - 1]) * swing).normalized();
        }
    }
}

} // namespace inbetween
