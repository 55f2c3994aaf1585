#include "core/edit/meshes.h"

#include "core/animation/skinning.h"
#include "core/base/error.h"
#include "core/edit/drivers.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/catalogue.h"
#include "core/features/reference.h"
#include "core/features/stored_mesh.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

const Feature* generatorOf(const Object& object) {
    const auto found =
        std::ranges::find_if(object.features, [](const Feature& feature) { return typeOf(feature).generate; });
    return found == object.features.end() ? nullptr : &*found;
}

/// Of each pair of points, the one that is held more firmly leads. With no difference, the one at +X does.
void mirrorShifts(std::vector<Vec3>& shifts, std::span<const float> weights, std::span<const Vec3> points) {
    const MirrorPairs pairs = mirrorPairs(points);
    for (Index point = 0; point < points.size(); ++point) {
        const Index other = pairs[point].value_or(point);
        if (pairs[point] == point) {
            shifts[point].x() = 0;
        } else if (std::pair(weights[other], points[other].x()) > std::pair(weights[point], points[point].x())) {
            shifts[point] = shifts[other].cwiseProduct(Vec3(-1, 1, 1));
        }
    }
}

} // namespace

bool isEditableMesh(const Object& object) {
    const auto* stored = object.find<StoredMesh>();
    return generatorOf(object) && !object.find<Reference>() &&
           (!stored || (stored->mesh && !stored->mesh->points.empty()));
}

Shared<Mesh> meshBeforeStack(const Document& document, const Request& request, ObjectId object) {
    const Feature& generator = *generatorOf(document.object(object));
    return typeOf(generator).generate(settingsAt(document, request, object, generator.id).data());
}

Shared<Mesh> storedMeshOf(const Object& object) {
    const auto* stored = object.find<StoredMesh>();
    return stored ? stored->mesh : Shared<Mesh>();
}

Shared<Mesh> makeEditable(Document& document, const EditContext& context, ObjectId object) {
    Shared<Mesh> mesh = meshBeforeStack(document, context.request(), object);
    if (!document.object(object).find<StoredMesh>()) {
        const FeatureId generator = generatorOf(document.object(object))->id;
        forgetChannels(document, object, [generator](const Channel& channel) { return channel.feature == generator; });
        document.update(object, [&](Object& own) { own.set(generator, Settings::of(StoredMesh{mesh})); });
    }
    return mesh;
}

void setMesh(Document& document, ObjectId object, Mesh mesh) {
    setStored(document, {object, document.object(object).featureOf<StoredMesh>()->id, "mesh"}, Shared(std::move(mesh)));
}

std::vector<float> spreadWeights(Mesh mesh, const Affine& world, std::span<const Index> chosen, const Spread& spread) {
    std::vector<Vec3> places = mesh.points.copy();
    transformPoints(places, world);
    mesh.points = Buffer(std::move(places));
    return softWeights(mesh, chosen, spread.falloff, spread.radius);
}

void moveMeshPoints(Document& document, const EditContext& context, ObjectId object, std::optional<std::size_t> shape,
                    std::span<const Index> chosen, const Affine& map, const Vec3& centre, const Spread& spread,
                    const std::function<Vec3(const Vec3&)>& snap) {
    Mesh mesh = *storedMeshOf(document.object(object));
    const Affine world = worldAt(document, context.request(), object);
    std::vector<Vec3> places = mesh.points.copy();
    if (shape) {
        addShape(places, mesh.shapes[*shape].offsets, 1);
    }
    Mesh shown = mesh;
    shown.points = Buffer(places);
    const std::vector<float> weights = spreadWeights(std::move(shown), world, chosen, spread);
    transformPoints(places, world);
    const Mat3 toOwn = safeInverse(world).linear();
    std::vector<Vec3> shifts(places.size(), Vec3::Zero());
    for (std::size_t point = 0; point < places.size(); ++point) {
        if (const float weight = weights[point]; weight > 0) {
            const Vec3 moved = (weight == 1 ? map : mixed(Affine::Identity(), map, weight, centre)) * places[point];
            shifts[point] = toOwn * ((snap && weight == 1 ? snap(moved) : moved) - places[point]);
        }
    }
    if (spread.mirrors) {
        mirrorShifts(shifts, weights, mesh.points);
    }
    if (std::ranges::all_of(shifts, [](const Vec3& shift) { return shift.isZero(0); })) {
        return;
    }
    if (!std::ranges::all_of(shifts,
                             [](const Vec3& shift) { return shift.allFinite() && shift.norm() < Property::largest; })) {
        throw Error("That would move the points too far.");
    }
    addShape(shifts, shape ? mesh.shapes[*shape].offsets : mesh.points, 1);
    if (shape) {
        mesh.shapes[*shape].offsets = Buffer(std::move(shifts));
    } else {
        mesh = withPoints(mesh, std::move(shifts));
    }
    setMesh(document, object, std::move(mesh));
}

} // namespace inbetween
