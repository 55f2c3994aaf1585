#include "core/evaluate/plan.h"

#include "core/document/hierarchy.h"
#include "core/evaluate/values.h"
#include "core/features/driver.h"
#include "core/features/reference.h"
#include "core/features/stored_mesh.h"
#include "core/features/surface.h"

#include <unordered_set>
#include <utility>

namespace inbetween {
namespace {

/// The objects whose nodes are out of date, or nothing when the whole layout is.
std::optional<std::unordered_set<ObjectId>> staleObjects(const Document& then, const Document& now, ClipId clip) {
    const Clip* earlier = then.findClip(clip);
    const Clip& own = now.clip(clip);
    if (!earlier || earlier->strips != own.strips || earlier->solo != own.solo ||
        earlier->layerIds() != own.layerIds()) {
        return std::nullopt;
    }
    for (const Clip& other : now.clips) {
        if (other.id != clip && now.clipPlays(clip, other.id) && other != then.clip(other.id)) {
            return std::nullopt;
        }
    }
    std::unordered_set<ObjectId> stale;
    bool sameLayout = true;
    now.objects.forEachChangeSince(then.objects, [&](ObjectId id, const Object* before, const Object* after) {
        sameLayout = sameLayout && before && after && before->parent == after->parent && before->kind == after->kind;
        stale.insert(id);
    });
    for (const ObjectId layer : own.layerIds()) {
        own.layer(layer).tracks.forEachChangeSince(
            earlier->layer(layer).tracks, [&](ObjectId id, const Tracks*, const Tracks*) { stale.insert(id); });
    }
    for (const Document* document : {&then, &now}) {
        for (const auto& [channel, numbers] : document->overrides.values) {
            stale.insert(channel.object);
        }
    }
    return sameLayout ? std::optional(std::move(stale)) : std::nullopt;
}

const Track* onlyTrackOf(const Document& document, ClipId clip, const Channel& channel) {
    const Clip& own = document.clip(clip);
    const Track* track = own.base.find(channel);
    const bool alone = own.strips.empty() && own.plays(channel) && !document.overrides.values.contains(channel) &&
                       !document.object(channel.object).find<Driver>() &&
                       std::ranges::none_of(own.layers, [&](const auto& layer) { return layer.second.find(channel); });
    return track && !track->muted && alone ? track : nullptr;
}

} // namespace

void Plan::update(const Document& document, ClipId clip) {
    if (clip == clip_ && document == document_) {
        return;
    }
    const auto stale = clip == clip_ ? staleObjects(document_, document, clip) : std::nullopt;
    document_ = document;
    clip_ = clip;
    if (!stale) {
        layOut();
    }
    for (Node& node : nodes_) {
        if (!stale || stale->contains(node.id)) {
            compile(node);
        } else if (node.generated.mesh) {
            const auto generates = [](const LiveFeature& feature) { return feature.type->generate != nullptr; };
            meshes_.get(std::ranges::find_if(node.features, generates)->stored.revision(),
                        [&] { return node.generated; });
        }
    }
    meshes_.sweep();
}

void Plan::layOut() {
    nodes_.clear();
    std::unordered_map<ObjectId, std::size_t> places;
    for (const ObjectId id : hierarchyOrder(document_)) {
        const ObjectId parent = document_.object(id).parent;
        places[id] = nodes_.size();
        nodes_.push_back({.id = id, .parent = parent ? std::optional(places.at(parent)) : std::nullopt});
    }
    places_ = Shared(std::move(places));
    for (const auto& [id, object] : document_.objects) {
        if (!isSpatial(object.kind)) {
            nodes_.push_back({.id = id});
        }
    }
}

void Plan::compile(Node& node) {
    node = {node.id, &document_.object(node.id), node.parent};
    for (const Feature& feature : node.object->features) {
        if (const FeatureType* type = findFeatureType(feature.settings.schema().key)) {
            node.features.push_back({feature.id, feature.settings, type});
        }
    }
    for (const Channel& channel : animatedChannels(document_, clip_, node.id)) {
        LiveFeature& feature = *std::ranges::find(node.features, channel.feature, &LiveFeature::id);
        if (!feature.animated) {
            feature.animated = feature.stored.schema().make(feature.stored.data());
        }
        const Property* property = feature.stored.schema().find(channel.property);
        const Vec4 stored = feature.stored.numbers(*property, channel.element);
        const Track* track = onlyTrackOf(document_, clip_, channel);
        node.bindings.push_back({channel, property, feature.animated.get(), stored, track});
    }
    for (const LiveFeature& feature : node.features) {
        if (feature.type->generate && !feature.animated) {
            node.generated = meshes_.get(feature.stored.revision(),
                                         [&] { return BoundedMesh(feature.type->generate(feature.data())); });
        }
    }
    if (const auto* surface = node.find<Surface>()) {
        node.materials = surface->materials;
    } else if (node.find<Reference>()) {
        node.materials = ObjectList({node.id});
        node.guide = true;
    }
}

} // namespace inbetween
