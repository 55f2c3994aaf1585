#include "core/features/shapes/building.h"

#include "core/evaluate/placer.h"
#include "core/evaluate/stack.h"
#include "core/features/scene/camera.h"
#include "core/features/scene/scene.h"

namespace inbetween {

// The Placer's building of live shapes.

float Placer::aspect() const {
    return outputOf(*document_).aspect();
}

std::string Placer::nameOf(ObjectId object) const {
    return document_->object(object).name;
}

ObjectList Placer::materialsOf(ObjectId object) {
    Slot& slot = slotOf(generated(object).id);
    return slot.node->builder() && slot.node->materials.empty() ? build(slot).materials : slot.node->materials;
}

Shared<Mesh> Placer::meshBeforeStack(ObjectId object) {
    Slot& slot = slotOf(generated(object).id);
    return slot.node->stack ? build(slot).source : slot.node->generated.mesh;
}

std::string Placer::faultOf(ObjectId object) {
    Slot& slot = slotOf(generated(object).id);
    return slot.node->builder() && !build(slot).problems.empty() ? build(slot).problems.front().message : "";
}

Fingerprint Placer::inputsOfSource(Slot& slot) {
    const LiveFeature* builder = slot.node->builder();
    Fingerprint inputs;
    if (!builder) {
        return inputs;
    }
    addValues(inputs.add('b'), *slot.node, [](const FeatureType& type) { return type.build != nullptr; });
    for (const ObjectId named : builder->stored.namedObjects(true)) {
        if (inputs.add(exists(named)); exists(named)) {
            Slot& other = slotOf(named);
            trace(other);
            inputs.add(parentSpaceOf(slot))
                .add(place(other).world)
                .add(aspect())
                .add(meshOf(named).revision())
                .add(other.object->course ? other.object->course->rail.revision() : Revision::None)
                .addAll(materialsOf(named).span())
                .addAll<char>(other.node->object->name);
            addValues(inputs, *other.node, [](const FeatureType& type) { return type.schema == &schemaOf<Camera>(); });
        }
    }
    return inputs;
}

BuiltMesh Placer::sourceOf(Slot& slot) {
    const Node& node = *slot.node;
    const LiveFeature* builder = node.builder();
    BuiltMesh source;
    if (!builder) {
        const auto found = std::ranges::find_if(
            node.features, [](const LiveFeature& feature) { return feature.type->generate && feature.animated; });
        source.source = found == node.features.end() ? node.generated.mesh : found->type->generate(found->data());
        return source;
    }
    TopologyCache& cache = node.stack->cache;
    source = *cache.get(inputsOfSource(slot), [&] {
        BuiltMesh made;
        made.source = Shared(Mesh());
        const auto warn = [&](std::string message) { made.problems.push_back({{}, {}, std::move(message)}); };
        try {
            Built built = builder->type->build(builder->data(), {{*this, node.id, builder->id, warn}, cache});
            made.source = Shared(std::move(built.mesh));
            made.materials = built.materials;
        } catch (const Remediable& error) {
            made.problems = {{{}, {}, error.what(), error.remedy}};
        } catch (const Error& error) {
            made.problems = {{{}, {}, error.what()}};
        }
        return made;
    });
    // Duplicates share what is built.
    for (Problem& problem : source.problems) {
        problem.object = node.id;
        problem.feature = builder->id;
    }
    return source;
}

} // namespace inbetween
