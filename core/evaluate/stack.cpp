#include "core/evaluate/stack.h"

#include "core/animation/skinning.h"
#include "core/base/parallel.h"
#include "core/features/framework/building.h"
#include "core/modelling/brush.h"

#include <cstring>

namespace inbetween {
namespace {

/// Geometry on its way through a stack. It is realised only for a deformer, and gets normals only when it is taken.
class MovingGeometry {
public:
    explicit MovingGeometry(Geometry geometry) : geometry_(std::move(geometry)) {}

    const Mesh& unmoved() const { return *geometry_.mesh(); }

    std::vector<Vec3>& points() {
        if (points_.empty()) {
            const Buffer<Vec3>& own = unmoved().points;
            points_.resize(own.size());
            parallelRanges(own.size(), 32768, [&](std::size_t begin, std::size_t end) {
                std::copy_n(own[begin].data(), 3 * (end - begin), points_[begin].data());
            });
        }
        normals_.clear();
        return points_;
    }

    /// For the first to move the points. Null once any has.
    std::vector<Vec3>* normals() { return points_.empty() ? &normals_ : nullptr; }

    const Geometry& take() {
        if (std::vector<Vec3> points = std::exchange(points_, {});
            !points.empty() && !std::ranges::equal(points, unmoved().points)) {
            geometry_ = withPoints(unmoved(), std::move(points), std::move(normals_));
        }
        normals_.clear();
        return geometry_;
    }

private:
    Geometry geometry_;
    std::vector<Vec3> points_;
    std::vector<Vec3> normals_;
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

/// All that decides what a sampled node's stack makes, other than what it asks of the scene.
Fingerprint settingsOfStack(const Node& node, const Request& request) {
    const MeshWork work = request.work.object == node.id ? request.work : MeshWork();
    Fingerprint settings;
    settings.add(request.quality).add(work.object).add(work.painted).add(work.joint).add(work.shape.value_or(SIZE_MAX));
    settings.add(work.inBetween.value_or(SIZE_MAX));
    settings.add(work.isPosed);
    for (const LiveFeature& feature : node.features) {
        if (feature.type->generate || feature.type->isInStack()) {
            node.addValues(settings, feature);
        }
    }
    return settings;
}

StackOutput runBuilder(const Node& node, const LiveFeature& builder, SceneQuery& query) {
    StackOutput made{.source = Mesh()};
    const auto warn = [&](std::string message) { made.problems.push_back({{}, builder.id, std::move(message)}); };
    try {
        const Built built =
            builder.type->build(builder.data(), {{query, node.id, builder.id, warn}, node.stack->cache});
        made.source = built.geometry;
        made.materials = built.materials;
    } catch (const Remediable& error) {
        made.problems = {{{}, builder.id, error.what(), error.remedy}};
    } catch (const Error& error) {
        made.problems = {{{}, builder.id, error.what()}};
    }
    return made;
}

/// Duplicates and other evaluators share a live shape through the cache. Its settings lead to the log of an earlier
/// build; where an answer differs from that log, the new answer leads to another. A log that holds leads to the shape.
StackOutput liveShapeOf(const Node& node, const LiveFeature& builder, SceneQuery& query) {
    TopologyCache& cache = node.stack->cache;
    Fingerprint settings;
    node.addValues(settings, builder);
    std::optional<StackOutput> made;
    std::shared_ptr<const ReadLog> log;
    for (Fingerprint key = Fingerprint().add('l').addAll<char>(settings.bytes()); !log;) {
        log = cache.get(key, [&] {
            ReadLog reads;
            made = runBuilder(node, builder, *reads.recording(query, node.id));
            return reads;
        });
        if (Fingerprint fresh; !made && !log->holdsIn(query, node.id, fresh)) {
            key.addAll<char>(fresh.bytes());
            log.reset();
        }
    }
    StackOutput shape =
        *cache.get(Fingerprint().add('b').addAll<char>(settings.bytes()).addAll<char>(log->answers().bytes()),
                   [&] { return made ? *made : runBuilder(node, builder, query); });
    std::ranges::for_each(shape.problems, [&](Problem& problem) { problem.object = node.id; });
    return shape;
}

StackOutput sourceOfStack(const Node& node, SceneQuery& query) {
    if (const LiveFeature* builder = node.builder()) {
        return liveShapeOf(node, *builder, query);
    }
    const LiveFeature* generator = node.featureWith(&FeatureType::generate);
    return {.source =
                generator && generator->animated ? generator->type->generate(generator->data()) : node.generated.mesh};
}

/// Throws an Error if the feature fails.
void applyFeature(const LiveFeature& feature, bool isLast, const Node& node, const Request& request, SceneQuery& query,
                  MovingGeometry& moving, StackOutput& output) {
    const auto warn = [&](std::string message) {
        output.problems.push_back({node.id, feature.id, std::move(message)});
    };
    const auto contextOn = [&](const Mesh& mesh) {
        return DeformContext{
            {query, node.id, feature.id, warn}, mesh, node.stack->cache, request.quality == Quality::Render, isLast};
    };
    if (feature.type->deform && !request.work.undeforms(node.id)) {
        DeformContext context = contextOn(moving.unmoved());
        context.normals = isLast ? moving.normals() : nullptr;
        feature.type->deform(feature.data(), moving.points(), context);
    } else if (feature.type->remesh) {
        const Shared<Mesh> before = moving.take().mesh();
        if (const Geometry after = feature.type->remesh(feature.data(), contextOn(*before))) {
            output.cage = output.cage ? output.cage : before;
            moving = MovingGeometry(after);
        }
    }
}

/// It stops before the first feature of the type `until`.
StackOutput runStack(const Node& node, const Request& request, SceneQuery& query, const Schema* until = nullptr) {
    StackOutput output = sourceOfStack(node, query);
    const Geometry& source = output.source;
    if (!source || (node.builder() && source.pointCount() == 0)) {
        output.geometry = output.cage = source.mesh();
        return output;
    }
    const bool edited = request.work.undeforms(node.id);
    MovingGeometry moving(edited ? source.mesh() : source);
    if (request.work.paints(node.id)) {
        moving = MovingGeometry(withHeat(*source.mesh(), node, request.work));
    }
    if (const std::optional<std::size_t> shape = request.work.shape;
        edited && shape && *shape < source.mesh()->shapes.size()) {
        addShape(moving.points(), source.mesh()->shapes[*shape].offsetsAt(request.work.inBetween), 1);
    }
    for (auto feature = node.features.begin(); feature != node.features.end() && feature->type->schema != until;
         ++feature) {
        const bool isLast = edited || std::none_of(feature + 1, node.features.end(),
                                                   [](const LiveFeature& later) { return later.type->deform; });
        try {
            applyFeature(*feature, isLast, node, request, query, moving, output);
        } catch (const Error& error) {
            output.problems.push_back({node.id, feature->id, error.what()});
        }
    }
    output.geometry = moving.take();
    output.bounds = output.geometry == node.generated.mesh ? node.generated.bounds : output.geometry.bounds();
    if (!output.cage && output.geometry.as<Mesh>()) {
        output.cage = output.geometry.mesh();
    }
    const LiveFeature* caged = node.featureWith(&FeatureType::showsCage);
    output.showsCage = caged && caged->type->showsCage(caged->data());
    return output;
}

} // namespace

void StackEvaluator::buildAll(Frame& frame) {
    std::vector<SceneGraph::Slot*> stacked;
    for (SceneGraph::Slot& slot : graph_->slotList()) {
        PlacedObject& object = *slot.object;
        object.materials = slot.node->materials;
        if (slot.node->stack) {
            stacked.push_back(&slot);
        } else if (slot.node->generated.mesh) {
            object.geometry = slot.node->generated.mesh;
            object.bounds = slot.node->generated.bounds;
        }
    }
    parallelFor(stacked.size(), 1, [&](std::size_t index) {
        const StackOutput& output = build(*stacked[index]);
        PlacedObject& object = *stacked[index]->object;
        object.geometry = output.geometry;
        object.bounds = output.bounds;
        object.stackCage = output.cage;
        object.showsCage = output.showsCage;
        object.materials = object.materials.empty() ? output.materials : object.materials;
        if (graph_->request().work.paints(object.id)) {
            object.materials = {};
        }
    });
    for (const SceneGraph::Slot* slot : stacked) {
        std::ranges::copy(slot->node->stack->output.problems, std::back_inserter(frame.problems));
    }
}

const StackOutput& StackEvaluator::build(SceneGraph::Slot& slot) {
    const Node& node = *slot.node;
    StackMemory& memory = *node.stack;
    // The document has no loop, so threads take these locks in a consistent order.
    const std::scoped_lock lock(slot.building);
    if (slot.built) {
        return memory.output;
    }
    // Otherwise, while it waits for its own tasks, this thread could take up one that needs the lock.
    isolated([&] {
        const Fingerprint settings = settingsOfStack(node, graph_->request());
        if (Fingerprint fresh; settings.bytes() != memory.settings || !memory.reads.holdsIn(*query_, node.id, fresh)) {
            ReadLog reads;
            memory.output = runStack(node, graph_->request(), *reads.recording(*query_, node.id));
            memory.reads = std::move(reads);
            memory.settings = settings.bytes();
            memory.cache.sweep();
        }
    });
    slot.built = true;
    return memory.output;
}

SceneGraph::Slot& StackEvaluator::generated(ObjectId object) {
    SceneGraph::Slot& slot = graph_->slotOf(object);
    if (const LiveFeature* generator = slot.node->stillGenerator(); generator && !graph_->isWholeFrame()) {
        // What is planned from a mesh is remembered by its revision, so each question must get the same mesh.
        static Memo<BoundedMesh> meshes([](const BoundedMesh& made) { return made.mesh ? bytesOf(*made.mesh) : 0; });
        slot.node->generated = meshes.get(Fingerprint().add(generator->stored.revision()),
                                          [&] { return BoundedMesh(generator->type->generate(generator->data())); });
    }
    return slot;
}

StackOutput StackEvaluator::outputOf(ObjectId object) {
    SceneGraph::Slot& slot = generated(object);
    return slot.node->stack ? build(slot) : StackOutput{slot.node->generated.mesh, slot.node->generated.mesh};
}

Shared<Mesh> StackEvaluator::meshBefore(ObjectId object, const Schema& type) {
    return runStack(*generated(object).node, graph_->request(), *query_, &type).geometry.mesh();
}

Buffer<float> paintedWeights(const Object& object, const MeshWork& work) {
    const auto source = std::ranges::find_if(object.features, [](const Feature& own) { return typeOf(own).generate; });
    const Feature* deformer = object.feature(work.painted);
    const Shared<Mesh> mesh = deformer && source != object.features.end()
                                  ? typeOf(*source).generate(source->settings.data())
                                  : Shared<Mesh>();
    if (!mesh) {
        return {};
    }
    if (const auto jointWeights = typeOf(*deformer).jointWeights; jointWeights && work.joint) {
        return jointWeights(deformer->settings.data(), *mesh, work.joint);
    }
    const int number = maskNumberOf(deformer->settings);
    return number > 0 && std::cmp_less_equal(number, mesh->masks.size()) ? mesh->masks[number - 1] : Buffer<float>();
}

} // namespace inbetween
