#include "core/evaluate/node.h"

#include "core/base/error.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/values.h"
#include "core/features/driver.h"
#include "core/features/reference.h"
#include "core/features/surface.h"

namespace inbetween {
namespace {

const Track* onlyTrackOf(const Document& document, ClipId clip, const Channel& channel) {
    const Clip& own = document.clip(clip);
    const Track* track = own.base.find(channel);
    const bool alone = own.strips.empty() && own.plays(channel) && !document.overrides.values.contains(channel) &&
                       !document.object(channel.object).find<Driver>() &&
                       std::ranges::none_of(own.layers, [&](const auto& layer) { return layer.second.find(channel); });
    return track && !track->muted && alone ? track : nullptr;
}

} // namespace

const LiveFeature* Node::stillGenerator() const {
    const auto found =
        std::ranges::find_if(features, [](const LiveFeature& feature) { return feature.type->generate; });
    return found == features.end() || found->animated ? nullptr : &*found;
}

Node compileNode(const Document& document, ClipId clip, ObjectId id) {
    Node node{id, &document.object(id)};
    for (const Feature& feature : node.object->features) {
        if (const FeatureType* type = findFeatureType(feature.settings.schema().key)) {
            node.features.push_back({feature.id, feature.settings, type});
            node.constrained = node.constrained || type->isConstraint();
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
            {channel, property, feature.animated.get(), stored, onlyTrackOf(document, clip, channel)});
    }
    if (const auto* surface = node.find<Surface>()) {
        node.materials = surface->materials;
    } else if (node.find<Reference>()) {
        node.materials = ObjectList({id});
        node.guide = true;
    }
    return node;
}

void sampleValues(const Node& node, const Document& document, const Request& request) {
    for (const Binding& binding : node.bindings) {
        const Property& property = *binding.property;
        const Vec4 numbers = binding.onlyTrack
                                 ? property.clamped(sampleTrack(*binding.onlyTrack, property, request.time,
                                                                binding.stored, request.stepped))
                                 : numbersAt(document, request, binding.channel);
        property.write(binding.target, binding.channel.element, numbers);
    }
}

void placeLocally(const Node& node, Pose pose, PlacedObject& placed) {
    const Transform& transform = node.transform();
    placed.id = node.id;
    placed.parent = node.object->parent;
    placed.kind = node.object->kind;
    placed.visible = transform.visible;
    placed.world = node.object->offset * localMatrix(*node.object, transform, pose);
    placed.pivot = placed.world * transform.pivot;
    placed.materials = node.materials;
}

BoundedMesh buildMesh(const Node& node, const std::function<const Affine*(ObjectId)>& worldOf,
                      const std::function<void(Problem)>& report) {
    BoundedMesh input = node.generated;
    std::optional<std::vector<Vec3>> points;
    for (const LiveFeature& feature : node.features) {
        if (feature.type->generate && feature.animated) {
            input = BoundedMesh(feature.type->generate(feature.data()));
        }
        if (!feature.type->deform || !input.mesh) {
            continue;
        }
        const Affine parentWorld = node.object->parent ? *worldOf(node.object->parent) : Affine::Identity();
        if (!points) {
            points = input.mesh->points.copy();
        }
        try {
            feature.type->deform(feature.data(), *points, {*input.mesh, parentWorld * node.object->offset, worldOf});
        } catch (const Error& error) {
            report({node.id, feature.id, error.what()});
        }
    }
    if (!points || std::ranges::equal(*points, input.mesh->points)) {
        return input;
    }
    return BoundedMesh(Shared(withPoints(*input.mesh, std::move(*points))));
}

} // namespace inbetween
