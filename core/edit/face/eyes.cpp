#include "core/edit/face/eyes.h"

#include "core/edit/drivers.h"
#include "core/edit/face/face.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/objects.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/rig/character.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/skin.h"
#include "core/features/rig/control.h"
#include "core/features/rig/gaze.h"
#include "core/math/affine.h"
#include "core/rigging/joint_names.h"

namespace inbetween {
namespace {

bool nameSays(const Object& object, std::initializer_list<const char*> wanted) {
    const std::set<std::string> words = wordsOfName(object.name);
    return std::ranges::any_of(wanted, [&](const char* word) { return words.contains(word); });
}

struct EyeParts {
    ObjectIds eyes;
    ObjectIds lids;
};

EyeParts eyePartsOf(const Document& document, const Face& face, std::span<const ObjectId> selection) {
    const bool isChosen = selection.size() > 1;
    EyeParts found;
    for (const ObjectId id : isChosen ? selection : face.parts) {
        const Object& own = document.object(id);
        if (own.find<Skin>() || own.find<BlendShapes>() || nameSays(own, {"brow", "lash", "lashes"})) {
            continue;
        }
        if (nameSays(own, {"lid", "eyelid"})) {
            found.lids.push_back(id);
        } else if (isChosen || (NameReading(own.name).part == BodyPart::Eye && !NameReading(own.name).isHelper) ||
                   nameSays(own, {"eyeball"})) {
            found.eyes.push_back(id);
        }
    }
    return {topmost(document, found.eyes), topmost(document, found.lids)};
}

/// The measure of a `GazeReader` that mixes a shape in, and the value at which it is whole.
std::optional<std::pair<const char*, double>> measureFor(const FaceShape& shape) {
    const bool isRight = shape.side == BodySide::Right;
    if (shape.key == "eyeBlink") {
        return std::pair(isRight ? "rightLid" : "leftLid", 1.0);
    }
    if (shape.key == "eyeLookUp" || shape.key == "eyeLookDown") {
        return std::pair("rise", shape.key == "eyeLookUp" ? 1.0 : -1.0);
    }
    if (shape.key == "eyeLookIn" || shape.key == "eyeLookOut") {
        return std::pair("across", (shape.key == "eyeLookIn") == isRight ? 1.0 : -1.0);
    }
    return std::nullopt;
}

/// The free shapes of a mesh that a gaze can drive.
std::vector<std::pair<std::size_t, FaceShape>> eyeShapesOf(const Document& document, ObjectId mesh) {
    std::vector<std::pair<std::size_t, FaceShape>> found;
    const Weights& weights = document.object(mesh).find<BlendShapes>()->weights;
    for (std::size_t place = 0; place < weights.size(); ++place) {
        const FaceShape shape = readShapeName(weights[place].name);
        if (measureFor(shape) && !isDriven(document, weightOfShape(document, mesh, place))) {
            found.emplace_back(place, shape);
        }
    }
    return found;
}

/// Of the eyes' pivots, and of the points that the shapes move.
Box placesOfEyes(const Document& document, Placer& scene, const Face& face, const EyeParts& parts) {
    Box box;
    std::ranges::for_each(parts.eyes, [&](ObjectId eye) { box.extend(scene.pivotOf(eye)); });
    for (const ObjectId id : box.isEmpty() ? face.meshes : ObjectIds()) {
        const Shared<Mesh> stored = scene.meshBeforeStack(id);
        const Shared<Mesh> shown = scene.meshOf(id);
        if (!stored || !shown) {
            continue;
        }
        const Buffer<Vec3>& points = shown->points.size() == stored->points.size() ? shown->points : stored->points;
        const Affine world = scene.worldOf(id);
        for (const auto& [place, shape] : eyeShapesOf(document, id)) {
            for (std::size_t point = 0; place < stored->shapes.size() && point < points.size(); ++point) {
                box = stored->shapes[place].offsets[point].isZero(1e-6F) ? box : box.extend(world * points[point]);
            }
        }
    }
    return box;
}

/// A mesh cannot drive its shapes by its own place, so one that is the whole head gets a parent to be turned by.
ObjectId carrierOf(Document& document, const EditContext& context, const Face& face) {
    if (face.head) {
        return face.head;
    }
    if (!document.object(face.meshes.front()).parent) {
        const ObjectId group = groupObjects(document, context, topmost(document, face.parts));
        renameObject(document, group, uniqueName(objectNames(document), "Head turn"));
    }
    return document.object(face.meshes.front()).parent;
}

GazeFollower followerOf(ObjectId target, const Affine& world, const Vec3& forward) {
    const Mat3 toOwn = safeInverse(world).linear();
    return {target, (toOwn * forward).normalized(), (toOwn * Vec3::UnitY()).normalized()};
}

void driveEyeShapes(Document& document, ObjectId mesh, GazeReader reader) {
    const auto shapes = eyeShapesOf(document, mesh);
    reader.lowersLids = std::ranges::none_of(shapes, [](const auto& own) { return own.second.key == "eyeLookDown"; });
    const FeatureId feature = shapes.empty() ? FeatureId() : addFeature(document, mesh, reader);
    for (const auto& [place, shape] : shapes) {
        if (const auto measure = measureFor(shape)) {
            addFeature(document, mesh,
                       Driver{weightOfShape(document, mesh, place),
                              {{mesh, feature, measure->first}},
                              rampCurve(measure->second)});
        }
    }
}

ObjectId addGazeTarget(Document& document, const EditContext& context, ObjectId part, const Vec3& place, float size) {
    ObjectId top = part;
    while (document.object(top).parent) {
        top = document.object(top).parent;
    }
    Object target = spatialObject("Gaze", ObjectKind::Empty);
    target.parent = top == part || document.object(top).find<BlendShapes>() ? ObjectId() : top;
    // It reads zero where the eyes look straight ahead.
    target.offset = safeInverse(worldAt(document, context.request(), target.parent)) * Eigen::Translation3f(place);
    target.add(Gaze{.seed = static_cast<int>(document.nextId)});
    target.add(Control{.shape = ControlShape::Diamond, .size = Vec3::Constant(size), .turns = false});
    return addObject(document, std::move(target));
}

} // namespace

ObjectId setUpEyes(Document& document, const EditContext& context, std::span<const ObjectId> selection) {
    const Face face(document, context.request(), selection.back());
    if (face.gaze) {
        throw Error("These eyes follow %1 already.", inQuotes(document.object(face.gaze).name));
    }
    const EyeParts parts = eyePartsOf(document, face, selection);
    const Document before = document;
    Placer rest(before, atRest(context.request()));
    Placer posed(before, context.request());
    const Box places = placesOfEyes(document, posed, face, parts);
    if (places.isEmpty()) {
        throw Error("No eyes were found by their names. Select both, and any lids.");
    }
    const Vec3 forward = face.left.cross(Vec3::UnitY());
    const float span = places.sizes().maxCoeff() > 1e-4F ? places.sizes().maxCoeff() : 0.06F;
    const bool hasShapes =
        std::ranges::any_of(face.meshes, [&](ObjectId id) { return !eyeShapesOf(document, id).empty(); });
    const ObjectId carrier = hasShapes ? carrierOf(document, context, face) : ObjectId();
    const ObjectId part = parts.eyes.empty() ? face.meshes.front() : parts.eyes.front();
    // The face's axes are known at rest, and the target goes in front of it as it is posed.
    const ObjectId head = parts.eyes.empty() && face.head ? face.head : part;
    const Quat turn = decompose(posed.worldOf(head)).rotation * decompose(rest.worldOf(head)).rotation.conjugate();
    const ObjectId target = addGazeTarget(document, context, face.head ? posingObjectOf(document, face.head) : part,
                                          places.center() + 10 * span * (turn * forward), 0.7F * span);
    for (const ObjectId eye : parts.eyes) {
        addFeature(document, eye, Eye{{}, followerOf(target, rest.worldOf(eye), forward)});
    }
    for (const ObjectId lid : parts.lids) {
        const BodySide side =
            (turn * face.left).dot(posed.pivotOf(lid) - places.center()) > 0 ? BodySide::Left : BodySide::Right;
        const bool isLower = nameSays(document.object(lid), {"lower", "bottom", "low"});
        addFeature(document, lid,
                   Eyelid{{}, followerOf(target, rest.worldOf(lid), forward), side, radians(isLower ? -15 : 45)});
    }
    const Affine carried = worldAt(document, atRest(context.request()), carrier);
    for (const ObjectId mesh : face.meshes) {
        driveEyeShapes(document, mesh,
                       {followerOf(target, carried, forward), carrier,
                        safeInverse(worldAt(document, context.request(), carrier)) * places.center()});
    }
    return target;
}

} // namespace inbetween
