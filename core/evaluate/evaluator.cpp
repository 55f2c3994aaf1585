#include "core/evaluate/evaluator.h"

#include "core/base/parallel.h"
#include "core/evaluate/copies.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/plan.h"
#include "core/features/generators/image_plane.h"
#include "core/features/shapes/image_morph.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

void addCameraOrLight(const Node& node, const PlacedObject& placed, Frame& frame) {
    const Vec3 position = placed.world.translation();
    const Quat facing = lookRotation(-placed.world.linear().col(2), placed.world.linear().col(1));
    if (const auto* camera = node.find<Camera>()) {
        frame.cameras.push_back({node.id, compose({position, facing}), *camera});
    }
    if (const auto* light = node.find<Light>(); light && placed.visible) {
        frame.lights.push_back({node.id, position, facing * -Vec3::UnitZ(), *light, facing * Vec3::UnitX()});
    }
}

void addSettings(const Node& node, Frame& frame, TopologyCache& cache) {
    if (const auto* material = node.find<Material>()) {
        Material& shown = frame.materials[node.id] = *material;
        if (const auto* morph = node.find<ImageMorph>()) {
            morph->dress(shown, frame.output.aspect(), cache);
        }
    }
    if (node.id == Document::scene) {
        frame.world = *node.find<World>();
        frame.output = *node.find<Output>();
        frame.chosenCamera = frame.output.camera;
    }
}

/// A backdrop glows only to be seen, so it comes last, and does not put out the studio.
void addAllSettings(std::span<const Node> nodes, Frame& frame, TopologyCache& cache) {
    std::vector<const Node*> backdrops;
    for (const Node& node : nodes) {
        if (const auto* morph = node.find<ImageMorph>(); morph && morph->use == MorphUse::Backdrop) {
            backdrops.push_back(&node);
        } else {
            addSettings(node, frame, cache);
        }
    }
    if (!backdrops.empty() && frame.isInStudio()) {
        frame.world.surroundings = Surroundings::Studio;
    }
    std::ranges::for_each(backdrops, [&](const Node* node) { addSettings(*node, frame, cache); });
}

void addInstances(const Node& node, const PlacedObject& placed, Frame& frame) try {
    if (const auto* look = node.find<ParticleLook>(); look && look->hasInstances() && placed.visible && placed.mesh) {
        addCopies(frame, placed, look->instance);
    }
} catch (const Error& error) {
    frame.problems.push_back({node.id, node.object->featureOf<ParticleLook>()->id, error.what()});
}

} // namespace

struct Evaluator::Memory {
    Plan plan;
    Snapshots shown;
    TopologyCache pictures;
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
    placer.takeSnapshots(plan.simulated(), memory_->shown);
    placer.placeAll(plan.islands());
    if (detail == Detail::Places) {
        return frame;
    }
    for (std::size_t index = 0; index < spatial; ++index) {
        PlacedObject& placed = frame.objects[index];
        if (placed.kind == ObjectKind::Camera || placed.kind == ObjectKind::Light) {
            addCameraOrLight(nodes[index], placed, frame);
        } else if (nodes[index].guide) {
            placed.guide = true;
            placed.visible = placed.visible && request.quality == Quality::Viewport;
            frame.materials.emplace(placed.id, nodes[index].find<ImagePlane>()->materialAt(request.time));
        }
    }
    placer.buildMeshes();
    for (const std::size_t index : plan.simulated()) {
        addInstances(nodes[index], frame.objects[index], frame);
    }
    addAllSettings(nodes.subspan(spatial), frame, memory_->pictures);
    memory_->pictures.sweep();
    if (const ObjectId cut = document.clip(request.clip).cutAt(request.time); frame.findCamera(cut)) {
        frame.chosenCamera = cut;
    }
    return frame;
}

} // namespace inbetween
