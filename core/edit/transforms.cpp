#include "core/edit/transforms.h"

#include "core/document/hierarchy.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/framework/catalogue.h"
#include "core/features/framework/joint.h"
#include "core/features/rig/body_role.h"
#include "core/features/rig/control.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

ObjectIds unlockedAmong(const Document& document, std::span<const ObjectId> objects) {
    ObjectIds free;
    std::ranges::copy_if(objects, std::back_inserter(free), [&](ObjectId id) {
        return !document.object(id).locked && isSpatial(document.object(id).kind);
    });
    return free;
}

/// Where a transform's position and its rotation act. They differ for one that compensates its parent's scale.
struct TransformSpaces {
    Affine ofPosition;
    Mat3 ofRotation;
};

/// Calls `change(transform, spaces)` for each object, and keeps what it does to the transform.
template <class Change>
void changeTransforms(Document& document, const EditContext& context, const ObjectIds& objects, Change&& change) {
    const Document before = document;
    for (const ObjectId object : objects) {
        Transform transform = transformAt(before, context.request(), object);
        const Quat start = transform.rotation();
        const Affine space = parentSpaceAt(before, context.request(), object);
        const bool isPlain = transform.inheritance == ScaleInheritance::Full;
        change(transform,
               TransformSpaces{space, isPlain ? space.linear() : rotationSpaceAt(before, context.request(), object)});
        if (const auto* joint = before.object(object).find<Joint>();
            joint && joint->isLimited() && transform.rotation().coeffs() != start.coeffs()) {
            transform.setRotation(joint->allowed(transform.rotation()));
        }
        setTransform(document, context, object, transform);
    }
}

/// Moves an object's pivot by a map of the world about `centre`. One that lies at the centre keeps its numbers.
void movePivotAbout(Transform& transform, const Affine& space, const Vec3& centre, const Mat3& map) {
    const Vec3 arm = space * (transform.position + transform.pivot) - centre;
    if (arm.norm() > 1e-5F * std::max(centre.norm(), 1e-3F)) {
        transform.position += safeInverse(space).linear() * (map * arm - arm);
    }
}

void turnInSpace(Transform& transform, const Mat3& space, const AxisAngle& turn) {
    const float handedness = space.determinant() < 0 ? -1 : 1;
    const Vec3 axis = safeInverse(Affine(space)).linear() * turn.axis * handedness;
    const Quat start = transform.rotation();
    // Going in small steps lets the values wind on past half a turn.
    const int steps = static_cast<int>(std::ceil(std::min(std::abs(turn.angle), 100 * pi) / radians(30)));
    for (int step = 1; step <= steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        transform.setRotation(fromAxisAngle({axis, turn.angle * share}) * start);
    }
}

/// Adds to the stored position and to all its keys, in every clip.
void shiftPositions(Document& document, ObjectId object, const Vec3& shift) {
    const Channel channel = transformChannel(object, "position");
    setStored(document, channel, Vec3(document.object(object).find<Transform>()->position + shift));
    for (Clip& clip : document.clips) {
        if (const Track* keyed = clip.base.find(channel)) {
            Track track = *keyed;
            for (int axis = 0; axis < 3; ++axis) {
                for (Key& key : track.curves[axis].keys) {
                    key.value += shift[axis];
                }
            }
            clip.base.set(channel, std::move(track));
        }
    }
    if (const auto changed = document.overrides.values.find(channel); changed != document.overrides.values.end()) {
        changed->second.head<3>() += shift;
    }
}

} // namespace

Transform transformLike(Transform transform, const Affine& matrix) {
    const Vec3 signs = transform.scale.unaryExpr([](float scale) { return std::copysign(1.0F, scale); });
    const Trs parts = decompose(matrix * Eigen::Scaling(signs));
    if (parts.rotation.angularDistance(transform.rotation()) > 2e-6F) {
        transform.setRotation(parts.rotation);
    }
    transform.scale = parts.scale.cwiseProduct(signs).isApprox(transform.scale, 1e-5F)
                          ? transform.scale
                          : parts.scale.cwiseProduct(signs);
    const Vec3 position = matrix * transform.pivot - transform.pivot;
    transform.position = position.isApprox(transform.position, 1e-5F) ? transform.position : position;
    return transform;
}

void setTransform(Document& document, const EditContext& context, ObjectId object, const Transform& wanted) {
    const Transform now = transformAt(document, context.request(), object);
    for (const Property& property : schemaOf<Transform>().properties) {
        if (property.keyable() && !isLocked(document.object(object), property.key) &&
            property.read(&wanted, 0) != property.read(&now, 0)) {
            setNumbers(document, context, transformChannel(object, std::string(property.key)),
                       property.read(&wanted, 0));
        }
    }
}

void moveObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects, const Vec3& shift) {
    changeTransforms(document, context, topmost(document, unlockedAmong(document, objects)),
                     [&](Transform& transform, const TransformSpaces& spaces) {
                         transform.position += safeInverse(spaces.ofPosition).linear() * shift;
                     });
}

void turnObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects, const Vec3& centre,
                 const AxisAngle& turn) {
    const ObjectIds free = unlockedAmong(document, objects);
    const bool curls = std::ranges::all_of(free, [&](ObjectId id) {
        const auto* control = document.object(id).find<RigControl>();
        return document.object(id).find<Joint>() ||
               (control && control->duty == ControlDuty::Fk && control->part > BodyPart::Hips);
    });
    changeTransforms(document, context, curls ? free : topmost(document, free),
                     [&](Transform& transform, const TransformSpaces& spaces) {
                         if (!curls) {
                             movePivotAbout(transform, spaces.ofPosition, centre,
                                            fromAxisAngle(turn).toRotationMatrix());
                         }
                         turnInSpace(transform, spaces.ofRotation, turn);
                     });
}

void turnGimbals(Document& document, const EditContext& context, std::span<const ObjectId> objects, int axis,
                 float angle) {
    changeTransforms(document, context, unlockedAmong(document, objects),
                     [&](Transform& transform, const TransformSpaces&) {
                         Vec3 angles = transform.usesEuler() ? transform.euler
                                                             : toEuler(transform.keyedRotation(), transform.order());
                         angles[axis] += angle;
                         if (transform.usesEuler()) {
                             transform.euler = angles;
                         } else {
                             transform.setRotation(transform.preRotation * fromEuler(angles, transform.order()) *
                                                   transform.postRotation);
                         }
                     });
}

void scaleObjects(Document& document, const EditContext& context, std::span<const ObjectId> objects, const Vec3& centre,
                  const Mat3& axes, const Vec3& factors) {
    changeTransforms(document, context, topmost(document, unlockedAmong(document, objects)),
                     [&](Transform& transform, const TransformSpaces& spaces) {
                         movePivotAbout(transform, spaces.ofPosition, centre,
                                        axes * factors.asDiagonal() * axes.transpose());
                         transform.scale = transform.scale.cwiseProduct(factors);
                     });
}

void movePivots(Document& document, const EditContext& context, std::span<const ObjectId> objects, const Vec3& shift) {
    for (const ObjectId object : unlockedAmong(document, objects)) {
        const Transform before = transformAt(document, context.request(), object);
        Transform after = before;
        after.pivot += safeInverse(worldAt(document, context.request(), object)).linear() * shift;
        const Vec3 drift = after.matrix().translation() - before.matrix().translation();
        const Channel pivot = transformChannel(object, "pivot");
        if (keyStateOf(document, context, pivot) == KeyState::Still) {
            setStored(document, pivot, after.pivot);
            shiftPositions(document, object, -drift);
        } else {
            after.position -= drift;
            setTransform(document, context, object, after);
        }
    }
}

void placeObject(Document& document, const EditContext& context, ObjectId object, const Affine& world) {
    changeTransforms(document, context, unlockedAmong(document, std::array{object}),
                     [&](Transform& transform, const TransformSpaces& spaces) {
                         transform.setRotation(decompose(safeInverse(Affine(spaces.ofRotation)) * world).rotation);
                         transform.position +=
                             safeInverse(spaces.ofPosition) * world.translation() - transform.matrix().translation();
                     });
}

void resetTransforms(Document& document, const EditContext& context, std::span<const ObjectId> objects) {
    for (const ObjectId object : unlockedAmong(document, objects)) {
        const auto* joint = document.object(object).find<Joint>();
        const Trs rest = joint ? decompose(Affine(joint->rest)) : Trs();
        const Transform now = transformAt(document, context.request(), object);
        Transform reset{.rotationMode = now.rotationMode,
                        .scale = rest.scale,
                        .pivot = now.pivot,
                        .visible = now.visible,
                        .inheritance = now.inheritance,
                        .preRotation = now.preRotation,
                        .postRotation = now.postRotation};
        if (joint) {
            reset.setRotation(rest.rotation);
        }
        reset.position = rest.translation - reset.matrix().translation();
        setTransform(document, context, object, reset);
    }
}

Mat3 gimbalAxes(const Document& document, const Request& request, ObjectId object) {
    const Transform transform = transformAt(document, request, object);
    const Vec3 angles = transform.usesEuler() ? transform.euler : toEuler(transform.keyedRotation(), transform.order());
    const Mat3 space = rotationSpaceAt(document, request, object);
    const std::array<int, 3> order = axesOf(transform.order());
    Mat3 axes;
    Quat outer = transform.preRotation;
    for (const int axis : {order[2], order[1], order[0]}) {
        axes.col(axis) = (space * (outer * Vec3::Unit(axis))).normalized();
        outer *= fromAxisAngle({Vec3::Unit(axis), angles[axis]});
    }
    return space.determinant() < 0 ? Mat3(-axes) : axes;
}

} // namespace inbetween
