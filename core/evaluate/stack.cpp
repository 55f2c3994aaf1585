#include "core/evaluate/stack.h"

#include "core/animation/skinning.h"
#include "core/base/error.h"
#include "core/features/deformers/skin.h"
#include "core/features/deformers/subdivision.h"
#include "core/features/generators/stored_mesh.h"
#include "core/modelling/brush.h"
#include "core/rigging/skin_weights.h"

namespace inbetween {
namespace {

/// A mesh on its way through a stack. Normals are worked out only when it is asked for.
class MovingMesh {
public:
    explicit MovingMesh(Shared<Mesh> mesh) : mesh_(std::move(mesh)) {}

    const Mesh& unmoved() const { return *mesh_; }

    std::vector<Vec3>& points() {
        if (points_.empty()) {
            points_ = mesh_->points.copy();
        }
        return points_;
    }

    Shared<Mesh> take() {
        std::vector<Vec3> points = std::exchange(points_, {});
        return points.empty() || std::ranges::equal(points, mesh_->points)
                   ? mesh_
                   : Shared(withPoints(*mesh_, std::move(points)));
    }

private:
    Shared<Mesh> mesh_;
    std::vector<Vec3> points_;
};

Shared<Mesh> withHeat(Mesh mesh, const Node& node, const MeshWork& work) {
    const Buffer<float> weights = paintedWeights(*node.object, work);
    mesh.colours = *node.stack->cache.get(Fingerprint().add('h').add(weights.revision()), [&] {
        std::vector<Vec3> colours(weights.size());
        std::ranges::transform(weights, colours.begin(), heatColour);
        return Buffer(std::move(colours));
    });
    return Shared(std::move(mesh));
}

} // namespace

Buffer<float> paintedWeights(const Object& object, const MeshWork& work) {
    const auto* stored = object.find<StoredMesh>();
    const Feature* deformer = object.feature(work.painted);
    if (const auto* skin = deformer && work.joint ? deformer->settings.as<Skin>() : nullptr;
        skin && stored && stored->mesh) {
        const auto* joint = std::ranges::find(skin->joints, work.joint);
        return joint == skin->joints.end() ? Buffer<float>()
                                           : Buffer(weightsOfJoint(stored->mesh->skin, joint - skin->joints.begin()));
    }
    const int number = deformer ? maskNumberOf(deformer->settings) : 0;
    return stored && stored->mesh && number > 0 && std::cmp_less_equal(number, stored->mesh->masks.size())
               ? stored->mesh->masks[number - 1]
               : Buffer<float>();
}

void addValues(Fingerprint& inputs, const Node& node, bool (*counts)(const FeatureType&)) {
    for (const LiveFeature& feature : node.features) {
        if (!counts(*feature.type)) {
            continue;
        }
        inputs.add(feature.stored.revision());
        for (const Binding& binding : node.bindings) {
            if (binding.target == feature.data()) {
                inputs.add(binding.property - feature.type->schema->properties.data())
                    .add(binding.channel.element)
                    .add(binding.property->read(binding.target, binding.channel.element));
            }
        }
    }
}

Fingerprint inputsOfStack(const Node& node, const Request& request) {
    const MeshWork work = request.work.object == node.id ? request.work : MeshWork();
    const bool usesTime =
        std::ranges::any_of(node.features, [](const LiveFeature& feature) { return feature.type->usesTime; });
    Fingerprint inputs;
    inputs.add(request.quality)
        .add(usesTime ? request.time : 0)
        .add(work.object)
        .add(work.painted)
        .add(work.joint)
        .add(work.shape.value_or(SIZE_MAX));
    addValues(inputs, node, [](const FeatureType& type) { return type.generate || type.isInStack(); });
    return inputs;
}

BuiltMesh runStack(BuiltMesh built, const Node& node, const Request& request, SceneQuery& query,
                   const Affine& parentSpace, const Schema* until) {
    const Shared<Mesh> generated = built.source;
    if (!generated || (node.builder() && generated->points.empty())) {
        built.cage = built.mesh = generated;
        return built;
    }
    MovingMesh moving(request.work.paints(node.id) ? withHeat(*generated, node, request.work) : generated);
    const bool edited = request.work.edits(node.id);
    if (const std::optional<std::size_t> shape = request.work.shape;
        edited && shape && *shape < generated->shapes.size()) {
        addShape(moving.points(), generated->shapes[*shape].offsets, 1);
    }
    for (auto feature = node.features.begin(); feature != node.features.end() && feature->type->schema != until;
         ++feature) {
        const bool isLast = edited || std::none_of(feature + 1, node.features.end(),
                                                   [](const LiveFeature& later) { return later.type->deform; });
        const DeformContext context{moving.unmoved(),
                                    query,
                                    node.id,
                                    parentSpace,
                                    node.stack->cache,
                                    request.quality == Quality::Render,
                                    isLast};
        try {
            if (feature->type->deform && !edited) {
                feature->type->deform(feature->data(), moving.points(), context);
            } else if (feature->type->remesh) {
                const Shared<Mesh> before = moving.take();
                moving = MovingMesh(before);
                if (const Shared<Mesh> after = feature->type->remesh(feature->data(), *before, context)) {
                    built.cage = built.cage ? built.cage : before;
                    moving = MovingMesh(after);
                }
            }
        } catch (const Error& error) {
            built.problems.push_back({node.id, feature->id, error.what()});
        }
    }
    built.mesh = moving.take();
    built.bounds = built.mesh == node.generated.mesh ? node.generated.bounds : boundsOf(built.mesh->points);
    built.cage = built.cage ? built.cage : built.mesh;
    const auto* subdivision = node.find<Subdivision>();
    built.showsCage = subdivision && subdivision->enabled && subdivision->display != SubdivisionDisplay::Smooth;
    return built;
}

} // namespace inbetween
