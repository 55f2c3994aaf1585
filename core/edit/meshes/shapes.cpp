#include "core/edit/meshes/shapes.h"

#include "core/base/error.h"
#include "core/edit/drivers.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/deformers.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/framework/driver.h"

namespace inbetween {
namespace {

Channel shapeWeights(const Document& document, ObjectId object) {
    return {object, document.object(object).featureOf<BlendShapes>()->id, "weights"};
}

/// Gives all that names one channel another address, which nothing names.
void readdress(Document& document, const Channel& from, const Channel& to) {
    const auto rekey = [&](auto& container) {
        if (auto entry = container.extract(from)) {
            if constexpr (requires { entry.key(); }) {
                entry.key() = to;
            } else {
                entry.value() = to;
            }
            container.insert(std::move(entry));
        }
    };
    rekey(document.overrides.values);
    for (Clip& clip : document.clips) {
        rekey(clip.solo);
        for (const ObjectId id : clip.layerIds()) {
            if (Layer& layer = clip.layer(id); layer.find(from)) {
                layer.set(to, Track(*layer.find(from)));
                layer.set(from, {});
            }
        }
    }
    for (const auto& [id, object] : Document(document).objects) {
        for (const Feature& feature : object.features) {
            const auto* driver = feature.settings.as<Driver>();
            if (driver && driver->source.channel == from) {
                setStored(document, {id, feature.id, "source"}, Component{to});
            }
            if (driver && driver->factor.channel == from) {
                setStored(document, {id, feature.id, "factor"}, Component{to});
            }
            if (driver && driver->target.channel == from) {
                setStored(document, {id, feature.id, "target"}, Component{to});
            }
        }
    }
}

} // namespace

Component weightOfShape(const Document& document, ObjectId object, std::size_t shape) {
    Channel channel = shapeWeights(document, object);
    channel.element = static_cast<int>(shape);
    return {channel};
}

std::size_t appendBlendShape(Document& document, ObjectId object, Shape shape, float weight) {
    if (!document.object(object).find<BlendShapes>()) {
        addToStack(document, object, Settings::of(BlendShapes()));
    }
    Mesh mesh = *storedMeshOf(document.object(object));
    Weights weights = document.object(object).find<BlendShapes>()->weights;
    std::set<std::string> taken;
    std::ranges::transform(mesh.shapes, std::inserter(taken, taken.end()), &Shape::name);
    shape.name = uniqueName(taken, shape.name);
    mesh.shapes.push_back(std::move(shape));
    while (weights.size() < mesh.shapes.size()) {
        weights.push_back({mesh.shapes[weights.size()].name});
    }
    const std::size_t added = mesh.shapes.size() - 1;
    weights[added].value = weight;
    setMesh(document, object, std::move(mesh));
    setStored(document, shapeWeights(document, object), weights);
    return added;
}

std::size_t addBlendShape(Document& document, const EditContext& context, ObjectId object) {
    const std::size_t count = makeEditable(document, context, object)->points.size();
    return appendBlendShape(document, object, {"Shape", Buffer(std::vector<Vec3>(count, Vec3::Zero()))}, 1);
}

std::size_t addBlendShapeFrom(Document& document, const EditContext& context, ObjectId object, ObjectId source) {
    const Shared<Mesh> mesh = makeEditable(document, context, object);
    std::vector<Vec3> offsets =
        Evaluator().evaluate(document, context.request()).find(source)->cageOrMesh().points.copy();
    if (offsets.size() != mesh->points.size()) {
        throw Error("%1 has %2 points, and %3 has %4. A shape needs the same number.",
                    inQuotes(document.object(source).name), offsets.size(), inQuotes(document.object(object).name),
                    mesh->points.size());
    }
    addShape(offsets, mesh->points, -1);
    return appendBlendShape(document, object, {document.object(source).name, Buffer(std::move(offsets))}, 0);
}

void renameBlendShape(Document& document, ObjectId object, std::size_t shape, const std::string& name) {
    checkName(name);
    Weights weights = document.object(object).find<BlendShapes>()->weights;
    weights.at(shape).name = name;
    setStored(document, shapeWeights(document, object), weights);
    if (const Shared<Mesh> stored = storedMeshOf(document.object(object)); stored && shape < stored->shapes.size()) {
        Mesh mesh = *stored;
        mesh.shapes[shape].name = name;
        setMesh(document, object, std::move(mesh));
    }
}

void removeBlendShape(Document& document, ObjectId object, std::size_t shape) {
    const auto weightOf = [all = shapeWeights(document, object)](std::size_t place) {
        return Channel{all.object, all.feature, all.property, static_cast<int>(place)};
    };
    Weights weights = document.object(object).find<BlendShapes>()->weights;
    forgetChannels(document, object, [gone = weightOf(shape)](const Channel& channel) { return channel == gone; });
    for (std::size_t later = shape + 1; later < weights.size(); ++later) {
        readdress(document, weightOf(later), weightOf(later - 1));
    }
    weights.erase(weights.begin() + static_cast<std::ptrdiff_t>(shape));
    setStored(document, weightOf(0), weights);
    if (const Shared<Mesh> stored = storedMeshOf(document.object(object)); stored && shape < stored->shapes.size()) {
        Mesh mesh = *stored;
        mesh.shapes.erase(mesh.shapes.begin() + static_cast<std::ptrdiff_t>(shape));
        setMesh(document, object, std::move(mesh));
    }
}

} // namespace inbetween
