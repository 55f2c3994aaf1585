#include "core/edit/face/face.h"

#include "core/edit/meshes.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/rig/character.h"
#include "core/edit/transforms.h"
#include "core/edit/values.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/rig/gaze.h"
#include "core/math/affine.h"
#include "core/rigging/joint_names.h"

namespace inbetween {
namespace {

bool isNamedJaw(const Object& object) {
    return isSpatial(object.kind) && NameReading(object.name).part == BodyPart::Jaw;
}

bool isOfAFace(const Object& object) {
    return object.find<BlendShapes>() || isNamedJaw(object);
}

/// All under the nearest object at or above this one that holds any of a face. A head also takes the meshes beside it
/// that it touches, such as its teeth and eyes.
ObjectIds partsAround(const Document& document, const Request& request, ObjectId object) {
    const auto children = childrenByParent(document);
    const auto holdsFace = [&](ObjectId top) {
        return std::ranges::any_of(depthFirst(children, {&top, 1}),
                                   [&](ObjectId id) { return isOfAFace(document.object(id)); });
    };
    ObjectId top = object;
    while (document.object(top).parent && (!holdsFace(top) || isNamedJaw(document.object(top)))) {
        top = document.object(top).parent;
    }
    const auto boxOf = [&](ObjectId id) {
        const Object& own = document.object(id);
        const Affine world = worldAt(document, request, id);
        return storedMeshOf(own) ? transformed(boundsOf(storedMeshOf(own)->points), world) : Box(world.translation());
    };
    ObjectIds tops{top};
    if (document.object(top).find<BlendShapes>()) {
        const Box head = boxOf(top);
        std::ranges::copy_if(children.at(document.object(top).parent), std::back_inserter(tops), [&](ObjectId id) {
            return id != top && document.object(id).kind == ObjectKind::Mesh &&
                   (head.contains(boxOf(id).center()) || boxOf(id).contains(head.center()));
        });
    }
    std::ranges::sort(tops);
    return depthFirst(children, tops);
}

void addToDials(std::vector<FaceDial>& dials, const std::string& name, const FaceShape& shape, const Channel& channel) {
    const auto same = std::ranges::find_if(
        dials, [&](const FaceDial& own) { return shape.key.empty() ? own.name == name : own.shape == shape; });
    (same == dials.end() ? dials.emplace_back(FaceDial{name, shape, {}}) : *same).channels.push_back(channel);
}

Channel lidOf(const Document& document, ObjectId gaze, const char* key) {
    return {gaze, document.object(gaze).featureOf<Gaze>()->id, key};
}

bool aimsEyes(const FacePad& pad) {
    return pad.key == "look";
}

/// At the middle of the eyes, with the face's left, up and forward as its axes.
Affine eyeSpaceOf(const Document& document, const Request& request, std::span<const ObjectId> parts) {
    Affine space = Affine::Identity();
    Box eyes;
    for (const ObjectId id : parts) {
        if (const auto* eye = document.object(id).find<Eye>()) {
            const Transform own = transformAt(document, request, id);
            const Affine world = parentSpaceAt(document, request, id) * own.matrix();
            space.linear() = eye->axesIn(world);
            space.translation() = eyes.extend(world * own.pivot).center();
        } else if (const auto* reader = document.object(id).find<GazeReader>();
                   reader && eyes.isEmpty() && document.objects.find(reader->head)) {
            const Affine world = worldAt(document, request, reader->head);
            space.linear() = reader->axesIn(world);
            space.translation() = world * reader->centre;
        }
    }
    return space;
}

bool answersTo(const FaceDial& dial, std::span<const FaceShape> shapes) {
    return std::ranges::any_of(shapes, [&](const FaceShape& own) { return own.matches(dial.shape); });
}

} // namespace

Face::Face(const Document& document, const Request& request, ObjectId object) {
    if (!document.objects.find(object) || !isSpatial(document.object(object).kind)) {
        return;
    }
    object = partStandingFor(document, object);
    if (rootJointOf(document, object)) {
        const Character character(document, request, object);
        parts = withDescendants(document, {character.joints.data(), 1});
        std::ranges::copy_if(character.shaped, std::back_inserter(parts),
                             [&](ObjectId id) { return !isWithin(document, id, character.joints[0]); });
        const auto jointFor = [&](BodyPart part) {
            const std::optional<std::size_t> place = character.anatomy.find({part});
            return place ? character.joints[*place] : ObjectId();
        };
        head = jointFor(BodyPart::Head);
        jaw = jointFor(BodyPart::Jaw) ? posingObjectOf(document, jointFor(BodyPart::Jaw)) : ObjectId();
        left = character.anatomy.limbs.empty() ? left : character.anatomy.left;
    } else {
        parts = partsAround(document, atRest(request), object);
    }
    for (const ObjectId id : parts) {
        const Object& own = document.object(id);
        jaw = !jaw && isNamedJaw(own) ? id : jaw;
        const Object* target = document.objects.find(gazeFollowedBy(own));
        gaze = target && target->find<Gaze>() ? gazeFollowedBy(own) : gaze;
        const auto* shapes = own.find<BlendShapes>();
        meshes.insert(meshes.end(), shapes ? 1 : 0, id);
        for (std::size_t shape = 0; shapes && shape < shapes->weights.size(); ++shape) {
            if (const Component weight = weightOfShape(document, id, shape); !isDriven(document, weight)) {
                addToDials(dials, shapes->weights[shape].name, readShapeName(shapes->weights[shape].name),
                           weight.channel);
            }
        }
    }
    if (gaze) {
        addToDials(dials, "eyeBlinkLeft", {"eyeBlink", BodySide::Left}, lidOf(document, gaze, "leftLid"));
        addToDials(dials, "eyeBlinkRight", {"eyeBlink", BodySide::Right}, lidOf(document, gaze, "rightLid"));
    }
}

ObjectId Face::speaker() const {
    return meshes.empty() ? jaw : meshes.front();
}

Eigen::AlignedBox2f Face::reachOf(const FacePad& pad) const {
    const auto reach = [&](std::size_t way) {
        return (gaze && aimsEyes(pad)) || has(pad.toward.at(way)) ? 1.0F : 0.0F;
    };
    const bool opensWide = gaze && std::ranges::count(pad.toward[3], "eyeBlink", &FaceShape::key) > 0;
    return {Vec2(-reach(1), -reach(3)), Vec2(reach(0), opensWide ? 1 : reach(2))};
}

bool Face::has(std::span<const FaceShape> shapes) const {
    return std::ranges::any_of(dials, [&](const FaceDial& dial) { return answersTo(dial, shapes); });
}

Vec2 Face::padAt(const Document& document, const Request& request, const FacePad& pad) const {
    if (gaze && aimsEyes(pad)) {
        const Vec3 way =
            eyeSpaceOf(document, request, parts).inverse() * worldAt(document, request, gaze).translation();
        return (anglesOfGlance(way) / document.object(gaze).find<Gaze>()->reach).cwiseMax(-1).cwiseMin(1);
    }
    std::array<float, 4> amounts{};
    for (std::size_t way = 0; way < amounts.size(); ++way) {
        const auto dial =
            std::ranges::find_if(dials, [&](const FaceDial& own) { return answersTo(own, pad.toward.at(way)); });
        amounts.at(way) = dial == dials.end() ? 0 : numbersAt(document, request, dial->channels.front())[0];
    }
    return Vec2(amounts[0] - amounts[1], amounts[2] - amounts[3]).cwiseMax(-1).cwiseMin(1);
}

void Face::setPad(Document& document, const EditContext& context, const FacePad& pad, const Vec2& place) const {
    if (gaze && aimsEyes(pad)) {
        const Affine space = eyeSpaceOf(document, context.request(), parts);
        const Vec3 now = worldAt(document, context.request(), gaze).translation();
        const Vec2 angles = place * document.object(gaze).find<Gaze>()->reach;
        const Vec3 way = fromEuler({-angles.y(), angles.x(), 0}, EulerOrder::XYZ) * Vec3::UnitZ();
        moveObjects(document, context, {&gaze, 1}, space * ((now - space.translation()).norm() * way) - now);
        return;
    }
    const std::array amounts{place.x(), -place.x(), place.y(), -place.y()};
    for (std::size_t way = 0; way < amounts.size(); ++way) {
        for (const FaceDial& dial : dials) {
            // A lid with no shape of its own for opening wide goes below zero.
            const bool isTwoWay = dial.channels.front().object == gaze && !has(pad.toward.at(way ^ 1U));
            if (answersTo(dial, pad.toward.at(way))) {
                setDial(document, context, dial, std::clamp(amounts.at(way), isTwoWay ? -1.0F : 0.0F, 1.0F));
            }
        }
    }
}

Weights Face::gazeAt(const Document& document, const Request& request) const {
    const Vec2 look = padAt(document, request, *std::ranges::find_if(facePads(), aimsEyes));
    const auto lid = [&](const char* key) { return numbersAt(document, request, lidOf(document, gaze, key))[0]; };
    return {{"eyeBlinkLeft", lid("leftLid")},
            {"eyeBlinkRight", lid("rightLid")},
            {"gazeUp", look.y()},
            {"gazeLeft", look.x()},
            {"gazeRight", -look.x()}}; // So that a mirror, which swaps the sides' names, turns it round.
}

void Face::setGaze(Document& document, const EditContext& context, const Weights& weights) const {
    const auto valueOf = [&](const char* name) { return std::ranges::find(weights, name, &Weight::name)->value; };
    setDial(document, context, {{}, {}, {lidOf(document, gaze, "leftLid")}}, valueOf("eyeBlinkLeft"));
    setDial(document, context, {{}, {}, {lidOf(document, gaze, "rightLid")}}, valueOf("eyeBlinkRight"));
    const FacePad& pad = *std::ranges::find_if(facePads(), aimsEyes);
    if (const Vec2 look(valueOf("gazeLeft"), valueOf("gazeUp")); look != padAt(document, context.request(), pad)) {
        setPad(document, context, pad, look);
    }
}

void setDial(Document& document, const EditContext& context, const FaceDial& dial, float value) {
    for (const Channel& channel : dial.channels) {
        // With auto-key, leaving a keyed shape as it is makes a hold.
        if (numbersAt(document, context.request(), channel)[0] != value ||
            (context.autoKey && isKeyed(document, context.clip, channel))) {
            setNumbers(document, context, channel, {value, 0, 0, 0});
        }
    }
}

Face chosenFace(const Document& document, const Request& request, ObjectId object) {
    if (Face own(document, request, object); !own.isEmpty()) {
        return own;
    }
    std::optional<Face> only;
    for (const auto& [id, own] : document.objects) {
        if (isOfAFace(own) && (!only || std::ranges::count(only->parts, id) == 0)) {
            if (only) {
                throw Error("Select a part of the face that you mean.");
            }
            only.emplace(document, request, id);
        }
    }
    return only && !only->isEmpty()
               ? *only
               : throw Error("There is no face. One has blend shapes, or a joint or an object that is called Jaw.");
}

} // namespace inbetween
