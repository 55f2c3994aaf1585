#pragma once

#include "core/dynamics/spring_chain.h"
#include "core/features/framework/simulation.h"
#include "core/features/simulation/solver_input_reader.h"
#include "core/math/rotation.h"

namespace inbetween {

/// Lets the chain from its object down to `end` lag behind its animation, and swing past it.
struct SpringBones : SpringChainSettings {
    using Solver = SpringChainSolver;
    static constexpr SolverOrder order = SolverOrder::Bones;
    static constexpr std::string_view bakeSwitch = "blend";

    ObjectId end{};
    float blend = 1;

    static SpringChainSolver::SolverInput input(SolverInputReader& reader, ObjectId object) {
        const SpringBones& settings = *reader.settingsOf<SpringBones>(object);
        return {reader.environmentOf(object), settings, reader.jointsBetween(object, settings.end)};
    }

    void solve(const ChainContext& context) const {
        const Simulated<SpringBones> solved(context.query, context.object);
        if (!solved.hasMoved() || blend == 0) {
            return;
        }
        context.poseChain(end, [&](std::span<Link> chain) {
            if (solved.before->places.size() != chain.size()) {
                return;
            }
            const auto placeOf = [&](std::size_t joint) {
                return solved.between(solved.before->places[joint], solved.after->places[joint]);
            };
            std::vector<Vec3> places(chain.size());
            for (std::size_t joint = 0; joint < chain.size(); ++joint) {
                places[joint] = chain.front().offset + placeOf(joint) - placeOf(0);
            }
            const std::vector animated(chain.begin(), chain.end());
            aimLinks(chain, places);
            for (std::size_t joint = 0; joint < chain.size(); ++joint) {
                chain[joint].turn = slerp(animated[joint].turn, chain[joint].turn, blend);
            }
        });
    }

    static Schema describe() {
        using S = SpringBones;
        return schema<S>(
            "springBones", "Spring bones",
            {property<&S::end>("end", "Ends at", "The last joint of the chain")
                 .naming({ObjectKind::Joint, ObjectKind::Empty})
                 .asOutput(),
             property<&S::frequency, S>("frequency", "Springiness", "Swings of one bone in a second").between(0.1F, 30),
             property<&S::damping, S>("damping", "Damping", "At 1 a bone returns without swinging past").between(0, 2),
             property<&S::weight, S>("weight", "Weight", "How much gravity and other forces move it").between(0, 10),
             property<&S::thickness, S>("thickness", "Thickness", "How far its joints keep from colliders")
                 .in(Unit::Metres)
                 .between(1e-3F, 10),
             property<&S::blend>("blend", "Blend", "How much of its effect is used").between(0, 1)});
    }
};

} // namespace inbetween
