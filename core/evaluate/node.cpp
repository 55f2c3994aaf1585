#include "core/evaluate/node.h"

#include "core/document/strip_fit.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/values.h"
#include "core/features/framework/driver.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

const Track* onlyTrackOf(const Document& document, ClipId clip, const Channel& channel) {
    const Clip& own = document.clip(clip);
    const Track* track = own.base.find(channel);
    const bool alone = stripsMoving(own, channel.object).all().empty() && own.plays(channel) &&
                       !document.overrides.values.contains(channel) &&
                       !document.object(channel.object).find<Driver>() &&
                       std::ranges::none_of(own.layers, [&](const auto& layer) { return layer.second.find(channel); });
    return track && !track->muted && alone ? track : nullptr;
}

void addLiveFeature(Node& node, const Feature& feature, const FeatureType& type) {
    node.features.push_back({feature.id, feature.settings, &type});
    node.constrained = node.constrained || type.isConstraint() || type.solve;
    node.hasWires = node.hasWires || type.wires || type.outline;
    node.addsToScenery = node.addsToScenery || type.addTo || type.addFromScene;
    node.mayIdle = node.mayIdle || type.isIdle;
    node.restsAtZero = node.restsAtZero || type.restsAtZero;
    node.simulated = node.simulated || type.simulation;
    node.placesByMeshes = node.placesByMeshes || (type.isPlacing() && type.readsMeshes);
    if (type.isPlacing() || type.isInStack() || type.build) {
        std::ranges::copy(feature.settings.namedObjects(), std::back_inserter(node.named));
    }
}

} // namespace

const LiveFeature* Node::featureOf(const Schema& type) const {
    const auto found = std::ranges::find(features, &type, [](const LiveFeature& own) { return own.type->schema; });
    return found == features.end() ? nullptr : &*found;
}

const LiveFeature* Node::stillGenerator() const {
    const LiveFeature* generator = featureWith(&FeatureType::generate);
    return generator && !generator->animated ? generator : nullptr;
}

const LiveFeature* Node::builder() const {
    const LiveFeature* generator = featureWith(&FeatureType::generate);
    return generator && generator->type->build ? generator : nullptr;
}

void Node::addValues(Fingerprint& values, const LiveFeature& feature) const {
    values.add(feature.id).add(feature.stored.revision());
    for (const Binding& binding : bindings) {
        if (binding.target == feature.data()) {
            values.add(binding.property - feature.type->schema->properties.data())
                .add(binding.channel.element)
                .add(binding.property->read(binding.target, binding.channel.element));
        }
    }
}

Node compileNode(const Document& document, ClipId clip, ObjectId id) {
    const Object& object = document.object(id);
    Node node{id, &object, {}, object.parent, object.kind, object.offset.matrix() != Mat4::Identity()};
    for (const Feature& feature : node.object->features) {
        if (const FeatureType* type = findFeatureType(feature.settings.schema().key)) {
            addLiveFeature(node, feature, *type);
        }
    }
    for (const Channel& channel : animatedChannels(document, clip, id)) {
        LiveFeature& feature = *std::ranges::find(node.features, channel.feature, &LiveFeature::id);
        if (!feature.animated) {
            feature.animated = feature.stored.schema().make(feature.stored.data());
        }
        const Property* property = feature.stored.schema().find(channel.property);
        const Vec4 stored = feature.stored.numbers(*property, channel.element);
        node.bindings.push_back(
            {{}, property, feature.animated.get(), channel, onlyTrackOf(document, clip, channel), stored});
    }
    node.liveTransform = node.find<Transform>();
    node.correctsScale = node.liveTransform && node.liveTransform->inheritance != ScaleInheritance::Full;
    node.liveJoint = node.kind == ObjectKind::Joint ? node.find<Joint>() : nullptr;
    for (const LiveFeature& feature : node.features) {
        if (feature.type->isInStack() || feature.type->build || (feature.type->generate && feature.animated)) {
            node.stack = node.stack ? node.stack : std::make_shared<StackMemory>();
        }
    }
    if (const LiveFeature* surface = node.featureWith(&FeatureType::slotMaterials)) {
        node.materials = surface->type->slotMaterials(surface->data());
    } else if (node.featureWith(&FeatureType::guideMaterial)) {
        node.materials = ObjectList({id});
        node.guide = true;
    }
    return node;
}

void layOutTracks(Node& node) {
    for (Binding& binding : node.bindings) {
        // Packing a long take would hold up each edit of it, to save a search that costs little beside drawing it.
        if (constexpr std::size_t mostKeys = 4096;
            binding.onlyTrack && binding.onlyTrack->firstKeyed().keys.size() <= mostKeys) {
            binding.packed = {*binding.onlyTrack, binding.stored};
        }
    }
}

void prefetchAhead(std::span<const Node> nodes) {
    constexpr std::size_t step = 3; // Each stage gives the addresses for the next.
    constexpr std::size_t line = 64;
    if (nodes.size() <= 3 * step) {
        return;
    }
    __builtin_prefetch(&nodes[3 * step].bindings);
    const std::span<const std::byte> bindings = std::as_bytes(std::span(nodes[2 * step].bindings));
    for (std::size_t at = 0; at < bindings.size(); at += line) {
        __builtin_prefetch(&bindings[at]);
    }
    for (const Binding& binding : nodes[step].bindings) {
        __builtin_prefetch(binding.target);
    }
}

void sampleValues(const Node& node, const Document& document, const Request& request) {
    for (const Binding& binding : node.bindings) {
        const Property& property = *binding.property;
        std::optional<Vec4> numbers = request.stepped ? std::nullopt : binding.packed.sample(request.time);
        if (!numbers && binding.onlyTrack) {
            numbers = sampleTrack(*binding.onlyTrack, property, request.time, binding.stored, request.stepped);
        }
        property.write(binding.target, binding.channel.element,
                       numbers ? property.clamped(*numbers) : numbersAt(document, request, binding.channel));
    }
}

[[gnu::flatten]] void placeLocally(const Node& node, Pose pose, PlacedObject& placed) {
    const Transform& transform = node.transform();
    placed.id = node.id;
    placed.parent = node.parentId;
    placed.kind = node.kind;
    placed.visible = transform.visible;
    placed.world =
        pose == Pose::Rest && node.restsAtZero ? Affine::Identity() : localMatrix(node.liveJoint, transform, pose);
    if (node.hasOffset) {
        placed.world = productOf(node.object->offset, placed.world);
    }
    placed.pivot = placed.world * transform.pivot;
}

} // namespace inbetween
