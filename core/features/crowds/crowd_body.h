#pragma once

#include "core/base/topology_cache.h"
#include "core/dynamics/crowd/crowd.h"
#include "core/features/framework/handles.h"
#include "core/features/framework/presentation.h"
#include "core/features/framework/simulation.h"
#include "core/features/framework/staging.h"

namespace inbetween {

/// People who walk to a goal or along a path. They show as copies of a character in its gaits.
struct Crowd : CrowdSettings {
    static constexpr Presentation presentation{.icon = "crowd"};
    using Solver = CrowdSolver;
    static constexpr SolverOrder order = SolverOrder::Crowds;
    static constexpr bool isShared = true;
    static constexpr bool readsClips = true;

    ObjectId character{};
    ObjectId goal{};
    float colourSpread = 0.7F;
    /// Where each starts, in its object's space. W is 1 for one that has become a character: others still avoid it.
    PointList places{};

    /// One as it shows at a moment.
    struct Member {
        Affine world;
        float phase;
        float pace;
    };
    /// One for each place. Empty while it is not simulated.
    static std::vector<Member> membersOf(SceneQuery& query, ObjectId object);

    static CrowdSolver::SolverInput input(SolverInputReader& reader, ObjectId);
    std::vector<StagedCopy> copies(const FeatureContext& context, TopologyCache& cache, Scenery& scenery) const;
    Wires outline(const FeatureContext& context) const;
    static Schema describe();
};

} // namespace inbetween
