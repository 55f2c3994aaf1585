#include "core/edit/meshes/deformers.h"

#include "core/base/error.h"
#include "core/edit/meshes.h"
#include "core/edit/objects.h"
#include "core/edit/paths/paths.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/cage.h"
#include "core/features/deformers/curve_deformer.h"
#include "core/features/framework/catalogue.h"
#include "core/geometry/mesh_check.h"

namespace inbetween {
namespace {

/// Round the mesh as a new deformer will get it.
Box boxForDeformer(const Document& document, const EditContext& context, ObjectId mesh) {
    const Box box = boundsOf(Evaluator().evaluate(document, context.request()).find(mesh)->cageOrMesh().points);
    if (box.isEmpty()) {
        throw Error("%1 has no points here.", inQuotes(document.object(mesh).name));
    }
    return box;
}

bool isWithinFaceLimit(const Mesh& cage, const SubdivisionRules& rules) {
    return facesMadeBy(cage, rules) <= Refinement::mostFaces;
}

} // namespace

ObjectIds meshesAmong(const Document& document, std::span<const ObjectId> objects) {
    ObjectIds meshes = withDescendants(document, objects);
    std::erase_if(meshes, [&](ObjectId id) { return !isEditableMesh(document.object(id)); });
    if (meshes.empty()) {
        throw Error("Select a mesh first.");
    }
    return meshes;
}

FeatureId addToStack(Document& document, ObjectId mesh, Settings settings) {
    FeatureId added;
    document.update(mesh, [&](Object& object) {
        const auto place = [&](const Settings& own) {
            std::vector<Feature>& features = object.features;
            if (own.as<BlendShapes>()) {
                return std::ranges::find_if(features, [](const Feature& other) { return typeOf(other).isInStack(); });
            }
            const auto last = std::find_if(features.rbegin() + 1, features.rend(),
                                           [](const Feature& other) { return typeOf(other).deform; });
            return std::find_if(last.base(), features.end() - 1,
                                [&](const Feature& other) { return typeOf(other).remesh && !own.as<Subdivision>(); });
        };
        added = object.add(settings);
        std::rotate(place(settings), object.features.end() - 1, object.features.end());
    });
    if (!settings.as<Subdivision>()) {
        divideForDeforming(document, mesh);
    }
    return added;
}

FeatureId addDeformer(Document& document, const EditContext& context, ObjectId mesh, const Schema& type) {
    const std::shared_ptr<void> values = type.make(nullptr);
    findFeatureType(type.key)->fit(values.get(), boxForDeformer(document, context, mesh));
    return addToStack(document, mesh, {type, values});
}

ObjectId addCurveDeformer(Document& document, const EditContext& context, ObjectId mesh, ObjectId path) {
    CurveDeformer deformer;
    deformer.fit(boxForDeformer(document, context, mesh));
    if (!path) {
        Path line;
        for (int id = 0; id < 4; ++id) {
            line.points.push_back({id, deformer.start + (deformer.end - deformer.start) * id / 3});
        }
        path = addPath(document, Settings::of(line));
        document.update(path, [mesh](Object& object) { object.parent = mesh; });
        renameObject(document, path,
                     uniqueName(objectNames(document), substituted("%1 curve", {document.object(mesh).name})));
    }
    deformer.path = path;
    addToStack(document, mesh, Settings::of(deformer));
    return path;
}

FeatureId addCageFrom(Document& document, const EditContext& context, ObjectId mesh, ObjectId cage) {
    const Frame frame = Evaluator().evaluate(document, context.request());
    const Mesh& surface = frame.find(cage)->cageOrMesh();
    if (const MeshFaults faults = checkMesh(surface); surface.faceCount() == 0 || !faults.boundaries.empty() ||
                                                      !faults.nonManifoldEdges.empty() ||
                                                      !faults.flippedFaces.empty()) {
        throw Error(inQuotes(document.object(cage).name) + " is not one closed surface. Mesh > Check shows where.");
    }
    Cage deformer;
    deformer.enclose(surface, safeInverse(frame.find(mesh)->world) * frame.find(cage)->world);
    return addToStack(document, mesh, Settings::of(deformer));
}

void showSubdivision(Document& document, const EditContext& context, ObjectId mesh, SubdivisionDisplay display) {
    if (const Feature* existing = document.object(mesh).featureOf<Subdivision>()) {
        setStored(document, {mesh, existing->id, "display"}, static_cast<int>(display));
    } else if (display != SubdivisionDisplay::Cage) {
        const Shared<Mesh> cage = meshBeforeStack(document, context.request(), mesh);
        Subdivision subdivision{.display = display};
        while (subdivision.renderLevel > 1 && !isWithinFaceLimit(*cage, subdivision.rules(true))) {
            subdivision.level = std::max(--subdivision.renderLevel - 1, 1);
        }
        addToStack(document, mesh, Settings::of(subdivision));
    }
}

void moveInStack(Document& document, ObjectId mesh, FeatureId feature, bool later) {
    const std::vector<FeatureId> stack = stackOf(document.object(mesh));
    const std::ptrdiff_t other = std::ranges::find(stack, feature) - stack.begin() + (later ? 1 : -1);
    if (other >= 0 && other < std::ssize(stack)) {
        document.update(mesh, [&](Object& object) {
            std::iter_swap(std::ranges::find(object.features, feature, &Feature::id),
                           std::ranges::find(object.features, stack[other], &Feature::id));
        });
    }
}

} // namespace inbetween
