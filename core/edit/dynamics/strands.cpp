#include "core/edit/dynamics/strands.h"

#include "core/base/error.h"
#include "core/edit/dynamics/simulations.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/masks.h"
#include "core/edit/objects.h"
#include "core/edit/scene/looks.h"
#include "core/edit/values.h"
#include "core/evaluate/placer.h"
#include "core/features/deformers/skin.h"
#include "core/features/deformers/subdivision.h"
#include "core/features/scene/surface.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/hair_body.h"
#include "core/features/simulation/rope_body.h"
#include "core/geometry/bvh.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

/// The top of a figure's head, or of any other mesh. Gives its breadth.
float paintCrown(Document& document, const EditContext& context, ObjectId mesh, FeatureId scalp) {
    addMask(document, context, mesh, scalp);
    Placer placer(document, context.request());
    const std::vector<Vec3> points =
        PlacedMesh{placer.meshBefore(mesh, schemaOf<Subdivision>()), placer.worldOf(mesh)}.points();
    const Box box = boundsOf(points);
    const bool isFigure = document.object(mesh).find<Skin>() && box.sizes().y() > 0.8F * box.sizes().maxCoeff();
    const float depth = (isFigure ? 0.05F : 0.4F) * box.sizes().y() + 1e-6F;
    std::vector<float> mask(storedMeshOf(document.object(mesh))->points.size());
    Box crown;
    for (std::size_t point = 0; point < std::min(mask.size(), points.size()); ++point) {
        mask[point] = fadeOut(4 * (box.max().y() - points[point].y()) / depth - 3);
        crown.extend(mask[point] > 0 ? Box(points[point]) : Box());
    }
    setMask(document, mesh, scalp, std::move(mask));
    return crown.sizes().maxCoeff();
}

} // namespace

ObjectId addRope(Document& document, const EditContext& context, std::span<const ObjectId> objects) {
    if (objects.size() > 2) {
        throw Error("Select what the rope is to hang from, and then Shift+click what its far end is tied to.");
    }
    const auto placeOf = [&](ObjectId id) -> Vec3 {
        return Placer(document, context.request()).worldOf(id).translation();
    };
    const bool bearsOne = objects.size() == 1 && isEditableMesh(document.object(objects.front()));
    Object object = spatialObject("Rope", ObjectKind::Mesh);
    Rope rope;
    if (objects.empty()) {
        object = spatialObject("Rope", ObjectKind::Mesh, {.position = {-1.25F, 2, 0}});
        rope.end = addObject(document, spatialObject("Rope end", ObjectKind::Empty, {.position = {1.25F, 2, 0}}));
    } else if (bearsOne) {
        rope.end = objects.front();
        const Vec3 reach = (1.5F + boxRound(document, context, objects).sizes().y()) * Vec3(0.5F, 1, 0).normalized();
        object = spatialObject("Rope", ObjectKind::Mesh, {.position = placeOf(rope.end) + reach});
        rope.length = reach.norm();
        dropFeature<Collider>(document, rope.end);
        if (!document.object(rope.end).find<RigidBody>()) {
            addFeature(document, rope.end, RigidBody());
        }
    } else {
        object.parent = objects.front();
        rope.end = objects.size() > 1 ? objects.back() : ObjectId();
        rope.length = rope.end ? 1.15F * (placeOf(rope.end) - placeOf(object.parent)).norm() : 2;
    }
    object.add(rope);
    object.add(Surface());
    const ObjectId id = addObject(document, std::move(object));
    applyPreset(document, {&id, 1},
                {.name = "Hemp", .material = {.colour = {{0.45F, 0.3F, 0.14F}}, .roughness = 0.9F, .specular = 0.2F}});
    return id;
}

ObjectId addHair(Document& document, const EditContext& context, ObjectId mesh) {
    if (meshBeforeStack(document, context.request(), mesh)->triangles.empty()) {
        throw Error("The mesh has no faces.");
    }
    const float size = document.object(mesh).find<Scalp>()
                           ? boxRound(document, context, {&mesh, 1}).sizes().minCoeff()
                           : paintCrown(document, context, mesh, addFeature(document, mesh, Scalp()));
    Hair hair{.scalp = mesh};
    hair.length = 0.9F * size;
    hair.stiffness = hair.length / 2;
    Object object = spatialObject("Hair", ObjectKind::Mesh);
    object.parent = mesh;
    object.add(hair);
    object.add(HairLook{.width = 0.004F * size});
    object.add(Surface());
    const ObjectId id = addObject(document, std::move(object));
    applyPreset(document, {&id, 1},
                {.name = "Hair colour", .material = {.colour = {{0.3F, 0.11F, 0.035F}}, .roughness = 0.35F}});
    return id;
}

void combHair(Document& document, const EditContext& context, ObjectId hair, std::span<const Vec3> stroke, float radius,
              float strength) {
    const Feature feature = *document.object(hair).featureOf<Hair>();
    const ObjectId scalp = feature.settings.as<Hair>()->scalp;
    Placer placer(document, context.request());
    const Shared<Mesh> rest = scalp ? placer.meshBeforeStack(scalp) : Shared<Mesh>();
    const Shared<Mesh> posed = rest ? placer.meshBefore(scalp, schemaOf<Subdivision>()) : rest;
    if (!rest || rest->triangles.empty() || posed->points.size() != rest->points.size()) {
        throw Error("Choose a mesh.");
    }
    const Affine world = placer.worldOf(scalp);
    std::vector<Vec4> dabs = feature.settings.as<Hair>()->combing.copy();
    for (std::size_t index = 1; index < stroke.size(); ++index) {
        const NearestPoint on =
            bvhOf(*posed)->nearest(safeInverse(world) * stroke[index - 1]).value_or(NearestPoint{Vec3::Zero(), 0});
        // The face's corners take the stroke back to where the scalp is at rest.
        const auto frameOf = [first = posed->faceStarts[on.face]](const Mesh& mesh) {
            Affine frame(Eigen::Translation3f(mesh.pointAt(first)));
            const Vec3 u = mesh.pointAt(first + 1) - mesh.pointAt(first);
            const Vec3 v = mesh.pointAt(first + 2) - mesh.pointAt(first);
            frame.linear() << u, v, u.cross(v).normalized() * std::sqrt(u.cross(v).norm());
            return frame;
        };
        const Affine toRest = frameOf(*rest) * safeInverse(world * frameOf(*posed));
        const Vec3 place = toRest * (world * on.point);
        const Vec3 way = (toRest.linear() * (stroke[index] - stroke[index - 1])).normalized();
        if (const float reach = radius * std::cbrt(std::abs(toRest.linear().determinant()));
            place.norm() + way.norm() + reach < Property::largest && !way.isZero()) {
            dabs.insert(dabs.end(), {{place.x(), place.y(), place.z(), reach}, {way.x(), way.y(), way.z(), strength}});
        }
    }
    setStored(document, {hair, feature.id, "combing"}, PointList(std::move(dabs)));
}

} // namespace inbetween
