#include "core/edit/meshes.h"

#include "core/animation/skinning.h"
#include "core/base/error.h"
#include "core/edit/drivers.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/framework/catalogue.h"
#include "core/features/generators/image_plane.h"
#include "core/features/generators/stored_mesh.h"
#include "core/features/scene/surface.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

const Feature* generatorOf(const Object& object) {
    const auto found =
        std::ranges::find_if(object.features, [](const Feature& feature) { return typeOf(feature).generate; });
    return found == object.features.end() ? nullptr : &*found;
}

/// Of each pair of points, the one that is held more firmly leads. With no difference, the one further along does.
void mirrorShifts(std::vector<Vec3>& shifts, std::span<const float> weights, std::span<const Vec3> points, int axis) {
    const MirrorPairs pairs = mirrorPairs(points, axis);
    for (Index point = 0; point < points.size(); ++point) {
        const Index other = pairs[point].value_or(point);
        if (pairs[point] == point) {
            shifts[point][axis] = 0;
        } else if (std::pair(weights[other], points[other][axis]) > std::pair(weights[point], points[point][axis])) {
            shifts[point] = shifts[other];
            shifts[point][axis] *= -1;
        }
    }
}

} // namespace

bool isSimulatedSource(const Object& object) {
    const Feature* generator = generatorOf(object);
    return generator && typeOf(*generator).isSource();
}

bool isEditableMesh(const Object& object) {
    const auto* stored = object.find<StoredMesh>();
    return generatorOf(object) && !object.find<ImagePlane>() && !isSimulatedSource(object) &&
           (!stored || (stored->mesh && !stored->mesh->points.empty()));
}

Shared<Mesh> meshBeforeStack(const Document& document, const Request& request, ObjectId object) {
    const Feature& generator = *generatorOf(document.object(object));
    if (typeOf(generator).build) {
        Placer placer(document, request);
        Shared<Mesh> mesh = placer.meshBeforeStack(object);
        if (mesh->points.empty()) {
            throw Error("%1 has no points here. %2", inQuotes(document.object(object).name), placer.faultOf(object));
        }
        return mesh;
    }
    return typeOf(generator).generate(settingsAt(document, request, object, generator.id).data());
}

Shared<Mesh> storedMeshOf(const Object& object) {
    const auto* stored = object.find<StoredMesh>();
    return stored ? stored->mesh : Shared<Mesh>();
}

Shared<Mesh> makeEditable(Document& document, const EditContext& context, ObjectId object) {
    Shared<Mesh> mesh = meshBeforeStack(document, context.request(), object);
    if (!document.object(object).find<StoredMesh>()) {
        if (!document.object(object).find<Surface>()) {
            addFeature(document, object, Surface{Placer(document, context.request()).materialsOf(object)});
        }
        const FeatureId generator = generatorOf(document.object(object))->id;
        forgetChannels(document, object, [generator](const Channel& channel) { return channel.feature == generator; });
        document.update(object, [&](Object& own) { own.set(generator, Settings::of(StoredMesh{mesh})); });
    }
    return mesh;
}

void setMesh(Document& document, ObjectId object, Mesh mesh) {
    setStored(document, {object, document.object(object).featureOf<StoredMesh>()->id, "mesh"}, Shared(std::move(mesh)));
}

int mirrorAxisOf(const Document& document, const Request& request, ObjectId object) {
    int axis = 0;
    worldAt(document, request, object).linear().colwise().normalized().row(0).cwiseAbs().maxCoeff(&axis);
    return axis;
}

void divideForDeforming(Document& document, ObjectId object) {
    const Feature generator = *generatorOf(document.object(object));
    for (const char* key : {"divisions", "rings"}) {
        const Property* property = generator.settings.schema().find(key);
        if (property && generator.settings.get(*property) == Value(1) && stackOf(document.object(object)).size() == 1) {
            setStored(document, {object, generator.id, key}, 12);
        }
    }
}

std::vector<float> spreadWeights(Mesh mesh, const Affine& world, std::span<const Index> chosen, const Spread& spread) {
    std::vector<Vec3> places = mesh.points.copy();
    transformPoints(places, world);
    mesh.points = Buffer(std::move(places));
    return softWeights(mesh, chosen, spread.falloff, spread.radius);
}

namespace {

std::vector<Vec3> deformedPoints(const Document& document, const Request& request, ObjectId object) {
    return Placer(document, request).stacks().outputOf(object).cage->points.copy();
}

/// Turns shifts of the deformed mesh into those of one of its shapes that give them. Each point's Jacobian through the
/// stack is found by nudging the whole shape along each axis, which is exact for a linear skin.
void undeformShifts(std::span<Vec3> shifts, const Document& document, const Request& request, ObjectId object,
                    std::size_t shape) {
    const Feature* shapes = document.object(object).featureOf<BlendShapes>();
    if (!shapes || numbersAt(document, request, {object, shapes->id, "weights", static_cast<int>(shape)})[0] < 0.5F) {
        throw Error("Go to the pose that this shape corrects.");
    }
    const Shared<Mesh> stored = storedMeshOf(document.object(object));
    const std::vector<Vec3> now = deformedPoints(document, request, object);
    const float step = std::max(boundsOf(stored->points).diagonal().norm(), 1e-6F) / 100;
    std::vector<Mat3> jacobians(shifts.size());
    for (int axis = 0; axis < 3; ++axis) {
        Mesh mesh = *stored;
        std::vector<Vec3> offsets = mesh.shapes[shape].offsets.copy();
        std::ranges::for_each(offsets, [&](Vec3& offset) { offset[axis] += step; });
        mesh.shapes[shape].offsets = Buffer(std::move(offsets));
        Document nudged = document;
        setMesh(nudged, object, std::move(mesh));
        const std::vector<Vec3> moved = deformedPoints(nudged, request, object);
        for (std::size_t point = 0; point < shifts.size(); ++point) {
            jacobians[point].col(axis) = (moved[point] - now[point]) / step;
        }
    }
    for (std::size_t point = 0; point < shifts.size(); ++point) {
        // Damped, since a skin can collapse a direction altogether.
        const Mat3& own = jacobians[point];
        shifts[point] =
            (own.transpose() * own + 1e-4F * Mat3::Identity()).inverse() * (own.transpose() * shifts[point]);
    }
}

} // namespace

void moveMeshPoints(Document& document, const EditContext& context, const MeshWork& work, std::span<const Index> chosen,
                    const Affine& map, const Vec3& centre, const Spread& spread,
                    const std::function<Vec3(const Vec3&)>& snap) {
    const ObjectId object = work.object;
    const std::optional<std::size_t> shape = work.shape;
    const bool isPosed = work.isPosed && shape;
    Mesh mesh = *storedMeshOf(document.object(object));
    const Affine world = worldAt(document, context.request(), object);
    std::vector<Vec3> places = isPosed ? deformedPoints(document, context.request(), object) : mesh.points.copy();
    if (shape && !isPosed) {
        addShape(places, mesh.shapes[*shape].offsetsAt(work.inBetween), 1);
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
    if (isPosed) {
        undeformShifts(shifts, document, context.request(), object, *shape);
    } else if (spread.mirrors) {
        mirrorShifts(shifts, weights, mesh.points, mirrorAxisOf(document, context.request(), object));
    }
    if (std::ranges::all_of(shifts, [](const Vec3& shift) { return shift.isZero(0); })) {
        return;
    }
    if (!std::ranges::all_of(shifts,
                             [](const Vec3& shift) { return shift.allFinite() && shift.norm() < Property::largest; })) {
        throw Error("That would move the points too far.");
    }
    addShape(shifts, shape ? mesh.shapes[*shape].offsetsAt(work.inBetween) : mesh.points, 1);
    if (shape) {
        mesh.shapes[*shape].offsetsAt(work.inBetween) = Buffer(std::move(shifts));
    } else {
        mesh = withPoints(mesh, std::move(shifts));
    }
    setMesh(document, object, std::move(mesh));
}

} // namespace inbetween
