#include "core/evaluate/evaluator.h"

#include "core/base/parallel.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/plan.h"
#include "core/math/affine.h"

#include <unordered_set>

namespace inbetween {
namespace {

void addToScenery(const Node& node, const Staging& staging, Frame& frame, TopologyCache& cache) {
    for (const LiveFeature& feature : node.features) {
        if (feature.type->addTo) {
            feature.type->addTo(feature.data(), frame, staging);
        } else if (feature.type->shade) {
            feature.type->shade(feature.data(), frame.materials[node.id], {frame.time, frame.output.aspect(), cache});
        }
    }
}

void addFromScene(const Node& node, SceneQuery& query, Frame& frame) {
    for (const LiveFeature& feature : node.features) {
        if (feature.type->addFromScene) {
            const auto warn = [&](std::string message) {
                frame.problems.push_back({node.id, feature.id, std::move(message)});
            };
            feature.type->addFromScene(feature.data(), {query, node.id, feature.id, warn}, frame);
        }
    }
}

void addWiresOf(const Node& node, SceneQuery& query, PlacedObject& placed, Frame& frame) {
    for (const LiveFeature& feature : node.features) {
        const FeatureType& type = *feature.type;
        if (type.outline && (node.kind != ObjectKind::Mesh || type.generate)) {
            const auto warn = [&](std::string message) {
                frame.problems.push_back({node.id, feature.id, std::move(message)});
            };
            placed.wires = Shared(type.outline(feature.data(), {query, node.id, feature.id, warn}));
        } else if (type.wires && !placed.wires) {
            placed.wires = feature.stillWires ? feature.stillWires : Shared(type.wires(feature.data()));
            feature.stillWires = feature.animated ? Shared<Wires>() : placed.wires;
            placed.bounds = node.kind == ObjectKind::Lattice ? boundsOf(placed.wires->points) : Box();
        }
        if (type.wireColour) {
            placed.wireColour = type.wireColour(feature.data());
        }
    }
}

/// Controls are idle while a skeleton or a mesh is worked on. Joints matter at rest, and while weights are painted.
bool isIdleNow(const Node& node, const Request& request, SceneQuery& query) {
    if (request.pose == Pose::Rest || request.work.painted) {
        return node.restsAtZero;
    }
    return (request.work.object && node.restsAtZero) ||
           std::ranges::any_of(node.features, [&](const LiveFeature& feature) {
               return feature.type->isIdle && feature.type->isIdle(feature.data(), {query, node.id, feature.id});
           });
}

/// Adds a copy of an object, and of the meshes under it, for each particle of an emitter. Throws an Error if there is
/// nothing to copy, or after adding as many as are allowed.
void addCopies(Frame& frame, const PlacedObject& emitter, ObjectId original) {
    constexpr std::size_t mostCopies = 50'000;
    const PlacedObject* root = frame.find(original);
    std::vector<PlacedObject> parts;
    std::unordered_set<ObjectId> family{original};
    Box box;
    for (const PlacedObject& object : root ? std::span(frame.objects) : std::span<PlacedObject>()) {
        if (object.id == original || family.contains(object.parent)) {
            family.insert(object.id);
            if (object.mesh() && !object.mesh()->triangles.empty()) {
                parts.push_back({.id = emitter.id,
                                 .kind = ObjectKind::Mesh,
                                 .world = object.world,
                                 .geometry = object.mesh(),
                                 .bounds = object.bounds,
                                 .materials = object.materials});
                box.extend(worldBounds(object));
            }
        }
    }
    if (parts.empty() || !(box.sizes().maxCoeff() > 0)) {
        throw Error("Choose an object with faces for the particles to copy.");
    }
    const auto* cloud = emitter.geometry.as<ParticleCloud>();
    for (std::size_t index = 0; cloud && index < cloud->turns.size(); ++index) {
        if (frame.copies.size() + parts.size() > mostCopies) {
            throw Error("Only %1 copies are shown.", mostCopies);
        }
        // The original's longest side becomes the particle's size.
        const Affine placing = compose({emitter.world * cloud->points[index], cloud->turns[index],
                                        Vec3::Constant(2 * cloud->radii[index] / box.sizes().maxCoeff())}) *
                               Eigen::Translation3f(-box.center());
        for (const PlacedObject& part : parts) {
            frame.copies.emplace_back(part).world = productOf(placing, part.world);
        }
    }
}

void addParticleCopies(const Node& node, const PlacedObject& placed, Frame& frame) {
    const LiveFeature* look = node.featureWith(&FeatureType::copiedObject);
    const std::optional<ObjectId> original = look ? look->type->copiedObject(look->data()) : std::nullopt;
    try {
        if (original && placed.visible && placed.geometry) {
            addCopies(frame, placed, *original);
        }
    } catch (const Error& error) {
        frame.problems.push_back({node.id, look->id, error.what()});
    }
}

void addStagedCopies(const Node& node, SceneQuery& query, Frame& frame, TopologyCache& cache) {
    const LiveFeature* own = node.featureWith(&FeatureType::copies);
    if (!own || !frame.find(node.id)->visible) {
        return;
    }
    try {
        for (const StagedCopy& copy : own->type->copies(own->data(), {query, node.id, own->id}, cache, frame)) {
            frame.copies.push_back({.id = node.id,
                                    .kind = ObjectKind::Mesh,
                                    .world = copy.world,
                                    .geometry = copy.mesh,
                                    .bounds = copy.bounds,
                                    .materials = copy.materials});
        }
    } catch (const Error& error) {
        frame.problems.push_back({node.id, own->id, error.what()});
    }
}

} // namespace

struct Evaluator::Memory {
    Plan plan;
    Snapshots shown;
    TopologyCache cache;
};

Evaluator::Evaluator() : memory_(std::make_unique<Memory>()) {}

Evaluator::~Evaluator() = default;

Frame Evaluator::evaluate(const Document& document, const Request& request) {
    return evaluate(document, request, Detail::Everything);
}

Frame Evaluator::place(const Document& document, const Request& request) {
    return evaluate(document, request, Detail::Places);
}

Frame Evaluator::evaluate(const Document& document, const Request& request, Detail detail) {
    Plan& plan = memory_->plan;
    plan.update(document, request.clip);
    const std::span<const Node> nodes = plan.nodes();
    const std::size_t spatial = plan.spatialCount();
    Frame frame{.time = request.time, .objects = std::vector<PlacedObject>(spatial), .places = plan.places()};

    parallelFor(nodes.size(), 256, [&](std::size_t index) {
        prefetchAhead(nodes.subspan(index));
        sampleValues(nodes[index], plan.document(), request);
        if (index < spatial) {
            placeLocally(nodes[index], request.pose, frame.objects[index]);
        }
    });
    Placer placer(plan, request, frame);
    placer.sampler().sampleAll(plan.simulated(), memory_->shown, frame);
    placer.transforms().placeAll(plan.islands(), frame);
    if (detail == Detail::Places) {
        return frame;
    }
    for (std::size_t index = 0; index < spatial; ++index) {
        PlacedObject& placed = frame.objects[index];
        if (nodes[index].addsToScenery) {
            const Quat facing = lookRotation(-placed.world.linear().col(2), placed.world.linear().col(1));
            addToScenery(nodes[index], {placed.id, placed.world.translation(), facing, placed.visible}, frame,
                         memory_->cache);
            addFromScene(nodes[index], placer, frame);
        }
        if (nodes[index].guide) {
            placed.guide = true;
            placed.visible = placed.visible && request.quality == Quality::Viewport;
            const LiveFeature& guide = *nodes[index].featureWith(&FeatureType::guideMaterial);
            frame.materials.emplace(placed.id, guide.type->guideMaterial(guide.data(), request.time));
        }
        placed.idle = nodes[index].mayIdle && isIdleNow(nodes[index], request, placer);
        if (nodes[index].hasWires) {
            addWiresOf(nodes[index], placer, placed, frame);
        }
    }
    placer.stacks().buildAll(frame);
    for (const std::size_t index : plan.simulated()) {
        addParticleCopies(nodes[index], frame.objects[index], frame);
    }
    for (const Node& node : nodes.subspan(spatial)) {
        addToScenery(node, {node.id}, frame, memory_->cache);
    }
    for (const std::size_t index : plan.simulated()) {
        addStagedCopies(nodes[index], placer, frame, memory_->cache);
    }
    memory_->cache.sweep();
    for (const ObjectId camera : {document.clip(request.clip).cutAt(request.time), request.camera}) {
        frame.chosenCamera = frame.findCamera(camera) ? camera : frame.chosenCamera;
    }
    return frame;
}

} // namespace inbetween
