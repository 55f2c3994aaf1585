#pragma once

#include "core/dynamics/rigid/fracture.h"
#include "core/dynamics/rigid/ragdoll.h"
#include "core/dynamics/rigid/rigid_shape.h"
#include "core/math/affine.h"

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace inbetween {

struct BodySettings : ContactMaterial {
    BodyShape shape = BodyShape::Automatic;
    bool physics = true; ///< While it is off, the body follows its animation and pushes others.
    float mass = 1;
    Vec3 velocity = Vec3::Zero(); ///< These two are added when physics takes over.
    Vec3 spin = Vec3::Zero();
    float air = 0;
};

enum class CouplingKind : std::uint8_t { Hinge, Spring };

struct CouplingSettings {
    CouplingKind kind = CouplingKind::Hinge;
    bool limited = false;
    float low = radians(-90);
    float high = radians(90);
    float motor = 0; ///< Radians a second. Zero swings freely.
    float stiffness = 40;
    float damping = 0.2F;
    float length = 1;
};

/// All rigid bodies of a scene, on Bullet. The world is built afresh for each frame from this state, which includes the
/// contact points, so a step from a kept frame is the same as one in straight play.
struct RigidSolver {
    static constexpr std::size_t mostBodies = 5'000;

    struct Body {
        std::uint32_t id;
        std::string name;
        PlacedMesh shape;
        BodySettings settings;
        bool isScenery = false; ///< It never falls, and may deform.
        std::optional<FractureSettings> fracture{};
    };
    /// A hinge turns about the Z of `world`. A spring joins the middles of its bodies.
    struct Coupling {
        std::uint32_t id;
        CouplingSettings settings;
        Affine world;
        std::uint32_t first;
        std::uint32_t second; ///< If it is no body, the coupling itself stands in for it.
    };
    struct SolverInput {
        Forces forces{};
        std::vector<Body> bodies{}; ///< In order of id.
        std::vector<Coupling> couplings{};
        std::vector<RagdollInput> ragdolls{};
    };

    struct Moving {
        Trs placed;
        Vec3 velocity = Vec3::Zero();
        Vec3 spin = Vec3::Zero();
        bool isFree = false;
        std::shared_ptr<const RigidShape> shape{};
    };
    struct Contacts;
    /// The other solvers that act on the bodies, at each of their ticks.
    struct Guests {
        int ticks = 0;
        std::function<void(int, std::span<FreeBody>)> tick{};
    };
    /// The hardest that something breakable was hit in one step.
    struct Blow {
        float impulse = 0;
        Vec3 place = Vec3::Zero(); ///< From its centre of mass, in its own axes.
    };
    /// By the id of a body or a cluster.
    using Blows = std::map<std::uint32_t, Blow>;

    std::map<std::uint32_t, Moving> bodies{};
    /// Where each hinge lies in its two bodies, from when it first held.
    std::map<std::uint32_t, std::array<Affine, 2>> hinges{};
    std::shared_ptr<const Contacts> contacts{};
    std::map<std::uint32_t, RagdollState> ragdolls{};
    std::map<std::uint32_t, Placing> joints{}; ///< Where those of the ragdolls that are loose show.

    std::map<std::uint32_t, Wreck> wrecks{};     ///< The entry of each in `bodies` follows its heaviest cluster.
    std::uint32_t lastCluster = 1U << 30U;       ///< Clusters have ids that no object has.
    std::map<std::uint32_t, Placing> foreseen{}; ///< As each `FreeBody` has it.

    static RigidSolver start(const SolverInput& input);
    Blows step(const SolverInput& from, const SolverInput& to, float seconds, const Guests& guests);
    /// Breaks what is switched to broken, and what cannot bear its blow. Says whether anything came apart.
    bool shatter(const SolverInput& input, const Blows& blows);
    std::size_t bytes() const;
};

} // namespace inbetween
