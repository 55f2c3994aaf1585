#pragma once

#include "core/evaluate/node.h"

namespace inbetween {

/// The order in which to put objects in the world. Each list holds places among the nodes, parents first.
struct Islands {
    /// These depend only on their parents, and are placed first.
    std::vector<std::size_t> plain;
    /// The rest, which constraints, IK and paths act on. No group needs another, so each can have a thread.
    std::vector<std::vector<std::size_t>> groups;
};

/// `nodes` are the spatial ones, and `places` gives each one's place among them.
Islands islandsOf(std::span<const Node> nodes, const std::unordered_map<ObjectId, std::size_t>& places);

} // namespace inbetween
