#include "core/evaluate/islands.h"

#include <boost/pending/disjoint_sets.hpp>

namespace inbetween {

Islands islandsOf(std::span<const Node> nodes, const std::unordered_map<ObjectId, std::size_t>& places) {
    const auto forEachNamed = [&](const Node& node, const auto& visit) {
        for (const ObjectId named : node.named) {
            if (const auto found = places.find(named); found != places.end()) {
                visit(found->second);
            }
        }
    };
    std::vector<bool> worked(nodes.size());
    std::vector<std::size_t> readers;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        worked[index] = nodes[index].constrained || nodes[index].kind == ObjectKind::Path;
        if (nodes[index].placesByMeshes) {
            readers.push_back(index);
        }
    }
    // A path that is planned over a mesh runs that mesh's stack, which asks about the objects that it names in turn.
    for (std::vector<bool> read(nodes.size()); !readers.empty();) {
        const std::size_t index = readers.back();
        readers.pop_back();
        if (!read[index]) {
            read[index] = worked[index] = true;
            forEachNamed(nodes[index], [&](std::size_t named) { readers.push_back(named); });
        }
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        worked[index] = worked[index] || worked[nodes[index].parent.value_or(index)];
    }
    boost::disjoint_sets_with_storage<> sets(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const auto join = [&](std::size_t other) {
            if (worked[index] && worked[other]) {
                sets.union_set(index, other);
            }
        };
        join(nodes[index].parent.value_or(index));
        if (worked[index]) {
            forEachNamed(nodes[index], join);
        }
    }
    Islands islands;
    std::unordered_map<std::size_t, std::size_t> groupOfSet;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (worked[index]) {
            const auto [group, isNew] = groupOfSet.try_emplace(sets.find_set(index), islands.groups.size());
            (isNew ? islands.groups.emplace_back() : islands.groups[group->second]).push_back(index);
        } else {
            islands.plain.push_back(index);
        }
    }
    return islands;
}

} // namespace inbetween
