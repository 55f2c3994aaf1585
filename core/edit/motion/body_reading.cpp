#include "core/edit/motion/body_reading.h"

#include "core/base/memo.h"
#include "core/base/parallel.h"
#include "core/edit/rig/flesh.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/queries/picking.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/joint.h"
#include "core/geometry/measures.h"
#include "core/math/affine.h"
#include "core/motion/inertia.h"
#include "core/motion/support.h"

namespace inbetween {
namespace {

ObjectIds fleshMeshesOf(const Document& document, const Character& character) {
    const std::set<ObjectId> joints(character.joints.begin(), character.joints.end());
    ObjectIds meshes;
    for (const auto& [id, object] : document.objects) {
        const auto* skin = object.kind == ObjectKind::Mesh ? object.find<Skin>() : nullptr;
        if (skin ? std::ranges::any_of(skin->joints, [&](ObjectId joint) { return joints.contains(joint); })
                 : object.kind == ObjectKind::Mesh && joints.contains(jointOver(document, id))) {
            meshes.push_back(id);
        }
    }
    return meshes;
}

Body weighedBody(const Document& document, const Request& request, const Character& character,
                 std::span<const ObjectId> meshes) {
    std::map<ObjectId, std::size_t> places;
    std::ranges::for_each(character.joints, [&](ObjectId id) { places.emplace(id, places.size()); });
    const Frame rest = meshes.empty() ? Frame() : Evaluator().evaluate(document, atRest(request));
    std::vector<Facet3> surface;
    std::vector<SkinPoint> points;
    for (const ObjectId id : meshes) {
        const PlacedObject* object = rest.find(id);
        if (!object || !object->visible || !object->cage()) {
            continue;
        }
        const Mesh& mesh = *object->cage();
        const auto* skin = document.object(id).find<Skin>();
        for (std::size_t point = 0; point < mesh.points.size(); ++point) {
            if (const auto joint =
                    places.find(skin ? strongestJoint(mesh, skin->joints, point) : jointOver(document, id));
                joint != places.end()) {
                points.push_back({object->world * mesh.points[point], joint->second});
            }
        }
        for (const Triangle& triangle : mesh.triangles) {
            const auto [a, b, c] = pointsOfTriangle(mesh, triangle);
            Facet3 corners{mesh.points[a], mesh.points[b], mesh.points[c]};
            transformPoints(corners, object->world);
            surface.insert(surface.end(), (corners[0] + corners[1] + corners[2]).allFinite() ? 1 : 0, corners);
        }
    }
    Body body(character.shape, character.anatomy);
    weighBody(body, surface, std::move(points));
    return body;
}

} // namespace

Body bodyOf(const Document& document, const Request& request, const Character& character) {
    static Memo<Body> weighed(
        [](const Body& body) { return body.joints.size() * (sizeof(BodyJoint) + 26 * sizeof(Vec3)); });
    const ObjectIds meshes = fleshMeshesOf(document, character);
    Fingerprint inputs;
    inputs.addAll<Affine>(character.rest).addAll<ObjectId>(character.joints);
    for (std::size_t joint = 0; joint < character.joints.size(); ++joint) {
        const Role& role = character.anatomy.roles[joint];
        inputs.add(role.part).add(role.side).add(role.number).add(character.shape[joint].parent);
    }
    for (const ObjectId id : meshes) {
        inputs.add(document.object(id).offset).add(document.object(id).parent);
        std::ranges::for_each(document.object(id).features,
                              [&](const Feature& feature) { inputs.add(feature.settings.revision()); });
    }
    Body body = weighed.get(inputs, [&] { return weighedBody(document, request, character, meshes); });
    for (std::size_t joint = 0; joint < character.joints.size(); ++joint) {
        const Joint& own = *document.object(character.joints[joint]).find<Joint>();
        body.joints[joint].stiffness = own.stiffness;
        body.joints[joint].limit = joint == body.base ? JointLimit() : own.limit();
        body.joints[joint].limit.axis = decompose(character.rest[joint]).rotation * own.limit().axis;
    }
    const float scale =
        std::cbrt(std::abs(Placer(document, request).worldOf(character.joints[body.base]).linear().determinant() /
                           character.rest[body.base].linear().determinant()));
    if (scale > 1e-3F && scale < 1e3F && std::abs(scale - 1) > 1e-4F) {
        body.scale(scale);
    }
    return body;
}

BodyPose bodyPoseOf(Placer& placer, const Character& character) {
    BodyPose pose;
    pose.reserve(character.joints.size());
    for (std::size_t joint = 0; joint < character.joints.size(); ++joint) {
        const ObjectId id = character.joints[joint];
        pose.push_back({placer.pivotOf(id), decompose(placer.worldOf(id)).rotation *
                                                decompose(character.rest[joint]).rotation.conjugate()});
    }
    return pose;
}

BodyMotion bodyMotionOf(const Document& document, const EditContext& context, const Character& character,
                        FrameRange range) {
    BodyMotion motion(range.count());
    std::atomic<std::size_t> done = 0;
    parallelFor(motion.size(), 4, [&](std::size_t frame) {
        context.progress.reach(done++, motion.size());
        Placer placer(document, context.request().at(document.rate.timeOf(range.first + static_cast<double>(frame))));
        motion[frame] = bodyPoseOf(placer, character);
    });
    return motion;
}

GroundHeight groundOf(const Document& document, const Frame& frame, const Body& body, std::optional<float> level) {
    const auto solids = std::make_shared<Frame>();
    std::ranges::copy_if(frame.objects, std::back_inserter(solids->objects), [&](const PlacedObject& object) {
        const Object* own = document.objects.find(object.id);
        return own && object.visible && object.isSolid() && !object.guide && !own->find<Skin>() &&
               !jointOver(document, object.id);
    });
    return [solids, level, lift = 0.4F * body.legLength()](const Vec3& point) {
        const Ray down{point + lift * Vec3::UnitY(), -Vec3::UnitY()};
        const std::optional<SurfacePick> hit =
            point.allFinite() ? pickSurface(*solids, down, [](const PlacedObject&) { return true; }) : std::nullopt;
        return hit ? down.at(hit->distance).y() : level.value_or(point.y());
    };
}

float floorLevelOf(const Body& body, std::span<const BodyPose> motion) {
    std::vector<float> heights;
    for (std::size_t frame = 0; frame < motion.size(); frame += 1 + motion.size() / 500) {
        const float lowest = clearanceOf(body, motion[frame], [](const Vec3&) { return 0.0F; });
        heights.push_back(std::isfinite(lowest) ? lowest : 0);
    }
    std::ranges::sort(heights);
    const float usual = heights[heights.size() / 5];
    return std::abs(usual) < 0.02F * body.legLength() ? 0 : usual;
}

} // namespace inbetween
