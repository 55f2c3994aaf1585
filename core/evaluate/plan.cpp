#include "core/evaluate/plan.h"

#include "core/base/parallel.h"
#include "core/document/hierarchy.h"
#include "core/evaluate/changes.h"

#include <atomic>
#include <numeric>
#include <set>
#include <unordered_set>
#include <utility>

namespace inbetween {
namespace {

/// The objects whose nodes are out of date, or nothing when the whole layout is.
std::optional<std::unordered_set<ObjectId>> staleObjects(const Document& then, const Document& now, ClipId clip) {
    std::optional<std::unordered_set<ObjectId>> stale = changedObjects(then, now, clip);
    if (!stale || std::ranges::any_of(*stale, [&](ObjectId id) {
            const Object* before = then.objects.find(id);
            const Object* after = now.objects.find(id);
            return before != after &&
                   (!before || !after || before->parent != after->parent || before->kind != after->kind);
        })) {
        return std::nullopt;
    }
    for (const Document* document : {&then, &now}) {
        for (const auto& [channel, numbers] : document->overrides.values) {
            stale->insert(channel.object);
        }
    }
    return stale;
}

/// All of a node that the islands and the list of solvers depend on.
auto wiringOf(const Node& node) {
    return std::tie(node.constrained, node.placesByMeshes, node.simulated, node.named);
}

} // namespace

void Plan::update(const Document& document, ClipId clip) {
    if (clip == clip_ && document == document_) {
        return;
    }
    const auto stale = clip == clip_ ? staleObjects(document_, document, clip) : std::nullopt;
    document_ = document;
    clip_ = clip;
    std::vector<std::size_t> places;
    if (stale) {
        for (const ObjectId id : *stale) {
            if (const auto place = placeOf(id)) {
                places.push_back(*place);
            }
        }
    } else {
        layOut();
        places.resize(nodes_.size());
        std::iota(places.begin(), places.end(), 0);
    }
    std::atomic<bool> isRewired = !stale;
    std::atomic<bool> needsMeshes = !stale;
    parallelFor(places.size(), 128, [&](std::size_t index) {
        Node& node = nodes_[places[index]];
        Node fresh = compileNode(document_, clip_, node.id);
        layOutTracks(fresh);
        fresh.parent = node.parent;
        fresh.stack = fresh.stack && node.stack ? node.stack : fresh.stack;
        if (wiringOf(fresh) != wiringOf(node)) {
            isRewired = true;
        }
        const LiveFeature* generator = fresh.stillGenerator();
        const LiveFeature* earlier = node.stillGenerator();
        if (generator && earlier && generator->stored == earlier->stored &&
            std::ranges::equal(fresh.materials, node.materials)) {
            fresh.generated = node.generated;
            fresh.materials = node.materials;
        } else if (generator || earlier) {
            needsMeshes = true;
        }
        node = std::move(fresh);
    });
    if (needsMeshes) {
        shareMeshes();
    }
    if (isRewired) {
        islands_ = islandsOf(nodes().first(spatialCount()), *places_);
        simulated_.clear();
        for (std::size_t index = 0; index < spatialCount(); ++index) {
            if (nodes_[index].simulated) {
                simulated_.push_back(index);
            }
        }
    }
}

std::optional<std::size_t> Plan::placeOf(ObjectId id) const {
    if (const auto found = places_->find(id); found != places_->end()) {
        return found->second;
    }
    const auto others = std::span(nodes_).subspan(spatialCount());
    const auto found = std::ranges::lower_bound(others, id, {}, &Node::id);
    return found != others.end() && found->id == id ? std::optional(spatialCount() + (found - others.begin()))
                                                    : std::nullopt;
}

void Plan::shareMeshes() {
    // Each frame counts its uses of these lists, which is slow unless they are few enough to stay in the cache.
    const auto isBefore = [](const ObjectList& a, const ObjectList& b) {
        return std::ranges::lexicographical_compare(a, b);
    };
    std::set<ObjectList, decltype(isBefore)> lists;
    for (Node& node : nodes_) {
        node.materials = *lists.insert(node.materials).first;
        if (const LiveFeature* generator = node.stillGenerator()) {
            node.generated = meshes_.get(generator->stored.revision(),
                                         [&] { return BoundedMesh(generator->type->generate(generator->data())); });
        }
    }
    meshes_.sweep();
}

void Plan::layOut() {
    std::unordered_map<ObjectId, std::shared_ptr<StackMemory>> memories;
    for (const Node& node : nodes_) {
        if (node.stack) {
            memories.emplace(node.id, node.stack);
        }
    }
    nodes_.clear();
    nodes_.reserve(document_.objects.size());
    std::unordered_map<ObjectId, std::size_t> places;
    for (const ObjectId id : hierarchyOrder(document_)) {
        const ObjectId parent = document_.object(id).parent;
        places[id] = nodes_.size();
        nodes_.push_back({.id = id, .parent = parent ? std::optional(places.at(parent)) : std::nullopt});
        nodes_.back().stack = memories.contains(id) ? memories.at(id) : nullptr;
    }
    places_ = Shared(std::move(places));
    for (const auto& [id, object] : document_.objects) {
        if (!isSpatial(object.kind)) {
            nodes_.push_back({.id = id});
        }
    }
}

} // namespace inbetween
