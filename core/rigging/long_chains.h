#pragma once

#include "core/math/rail.h"
#include "core/rigging/chain.h"

namespace inbetween {

// For chains of any length. Each starts from the pose that it is given, and keeps bone lengths and limits.

enum class ChainMethod : std::uint8_t {
    Jacobian, ///< Damped least squares (Wampler 1986), with damping that falls with the error.
    Fabrik,   ///< Aristidou and Lasenby 2011.
    Ccd,      ///< Cyclic coordinate descent (Wang and Chen 1991).
};

/// Only the Jacobian method turns other links to give a limited last link its rotation.
void solveChain(std::span<Link> chain, const Goal& goal, ChainMethod method);

/// Lays a chain along a curve from its start, and straight on past its end. `twist` builds up along it.
void layChainAlong(std::span<Link> chain, const Rail& rail, bool stretches, float twist);

} // namespace inbetween
