#include "core/edit/rig/skeleton.h"

#include "core/base/error.h"
#include "core/edit/objects.h"
#include "core/edit/objects/parenting.h"
#include "core/edit/rig/character.h"
#include "core/edit/rig/control_refit.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/joint.h"
#include "core/features/rig/ik.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

template <class T, class Change>
void changeFeature(Object& object, Change&& change) {
    T values = *object.find<T>();
    change(values);
    object.set(object.featureOf<T>()->id, Settings::of(std::move(values)));
}

bool hasKeysAnywhere(const Document& document, ObjectId id) {
    return std::ranges::any_of(document.clips,
                               [&](const Clip& clip) { return !animatedChannels(document, clip.id, id).empty(); });
}

ObjectIds childJoints(const Document& document, ObjectId joint) {
    ObjectIds children = childrenByParent(document)[joint];
    std::erase_if(children, [&](ObjectId id) { return !document.object(id).find<Joint>(); });
    return children;
}

ObjectId makeJoint(Document& document, const Request& request, const std::string& name, ObjectId parent,
                   const Affine& world, const Joint& settings = {}) {
    Object object = spatialObject(name, ObjectKind::Joint);
    object.parent = parent;
    object.offset = safeInverse(worldAt(document, request, parent)) * world;
    object.add(settings);
    return addObject(document, std::move(object));
}

/// X is as near as it can be to the normal of the bend at the next joint or at this one, or else to the world's X.
Quat boneAxes(const Document& document, Placer& rest, ObjectId joint) {
    const auto boneOf = [&](ObjectId id) {
        Vec3 sum = Vec3::Zero();
        std::ranges::for_each(childJoints(document, id),
                              [&](ObjectId child) { sum += rest.pivotOf(child) - rest.pivotOf(id); });
        return Vec3(sum.normalized());
    };
    const ObjectId parent = document.object(joint).parent;
    const bool continues = parent && document.object(parent).find<Joint>();
    const Vec3 into = continues ? Vec3((rest.pivotOf(joint) - rest.pivotOf(parent)).normalized()) : Vec3::Zero();
    const ObjectIds children = childJoints(document, joint);
    Vec3 along = boneOf(joint).isZero() ? into : boneOf(joint);
    along = along.isZero() ? Vec3::UnitY() : along;
    Vec3 side = children.size() == 1 ? along.cross(boneOf(children.front())) : Vec3::Zero();
    side = side.norm() < 0.05F && continues && childJoints(document, parent).size() == 1 ? into.cross(along) : side;
    side = side.norm() < 0.05F ? Vec3::Unit(std::abs(along.x()) > 0.9F ? 1 : 0) : side;
    const Vec3 z = ((side.x() < -1e-3F ? -1 : 1) * side).cross(along).normalized();
    return Quat((Mat3() << along.cross(z), along, z).finished());
}

void refitRigsOf(Document& document, const Request& request, std::span<const ObjectId> joints) {
    std::set<ObjectId> roots;
    for (const ObjectId joint : withDescendants(document, joints)) {
        if (posingObjectOf(document, joint) != joint) {
            roots.insert(rootJointOf(document, joint));
        }
    }
    std::ranges::for_each(roots, [&](ObjectId root) { refitControls(document, request, root); });
}

std::string withSide(const std::string& name, bool left) {
    return name + (left ? ".L" : ".R");
}

} // namespace

std::optional<std::string> oppositeName(std::string name) {
    for (const auto& [one, other] :
         {std::pair<std::string, std::string>("Left", "Right"), {"left", "right"}, {".L", ".R"}, {"_L", "_R"}}) {
        for (const auto& [from, to] : {std::pair(one, other), {other, one}}) {
            if (const std::size_t place = name.rfind(from);
                place != std::string::npos && (from.size() > 2 || name.ends_with(from))) {
                return name.replace(place, from.size(), to);
            }
        }
    }
    return std::nullopt;
}

void setRestWorlds(Document& document, const Request& request, const WantedWorlds& wanted) {
    const Document before = document;
    Placer rest(before, atRest(request));
    const auto changeOf = [&](ObjectId id) -> Affine {
        return wanted.contains(id) ? safeInverse(wanted.at(id)) * rest.worldOf(id) : Affine::Identity();
    };
    for (const auto& [id, object] : before.objects) {
        const auto* skin = object.find<Skin>();
        const bool rebinds = skin && skin->joints.size() == skin->inverseBinds.size() &&
                             std::ranges::any_of(skin->joints, [&](ObjectId joint) { return wanted.contains(joint); });
        if (!rebinds && !wanted.contains(id) && !wanted.contains(object.parent)) {
            continue;
        }
        document.update(id, [&, own = id](Object& changed) {
            changed.offset = changeOf(changed.parent) * changed.offset;
            if (wanted.contains(own)) {
                const Affine local(changed.find<Joint>()->rest);
                changed.offset = changed.offset * local * safeInverse(changeOf(own)) * safeInverse(local);
            }
            if (rebinds) {
                std::vector<Affine> binds = skin->inverseBinds.copy();
                std::ranges::transform(
                    skin->joints, binds, binds.begin(),
                    [&](ObjectId joint, const Affine& bind) -> Affine { return changeOf(joint) * bind; });
                changeFeature<Skin>(changed, [&](Skin& values) { values.inverseBinds = Buffer(binds); });
            }
        });
    }
    ObjectIds moved;
    std::ranges::transform(wanted, std::back_inserter(moved), [](const auto& entry) { return entry.first; });
    refitRigsOf(document, request, moved);
}

void moveRestJoints(Document& document, const Request& request, std::span<const ObjectId> joints, const Affine& map) {
    WantedWorlds wanted;
    for (const ObjectId id : joints) {
        if (const Object& object = document.object(id); object.find<Joint>() && !object.locked) {
            Affine& world = wanted[id] = worldAt(document, atRest(request), id);
            world.translation() = map * world.translation();
            world.linear() = (map.linear().isUnitary(1e-4F) ? Mat3(map.linear()) : Mat3::Identity()) * world.linear();
        }
    }
    const Document before = document;
    setRestWorlds(document, request, wanted);
    // A control rests on its joint, and so goes along.
    for (const IkChain& chain : chainsAmong(before, joints)) {
        const auto* ik = chain.settings(before).as<Ik>();
        if (ik && wanted.contains(ik->end) && before.objects.find(ik->target)) {
            const Vec3 shift = wanted[ik->end].translation() - worldAt(before, atRest(request), ik->end).translation();
            const Mat3 toParent =
                safeInverse(worldAt(before, atRest(request), before.object(ik->target).parent)).linear();
            document.update(ik->target, [&](Object& target) { target.offset.pretranslate(toParent * shift); });
        }
    }
}

ObjectId addJointAt(Document& document, const Request& request, ObjectId parent, const Vec3& place) {
    const ObjectId id = makeJoint(document, request, "Joint", parent, Affine(Eigen::Translation3f(place)));
    if (parent) {
        // The bend at the parent is known only now, and sets the axes of the joint before it too.
        ObjectIds recent{document.object(parent).parent, parent, id};
        std::erase_if(recent, [&](ObjectId own) {
            return !own || !document.object(own).find<Joint>() || document.object(own).find<Joint>()->isLimited() ||
                   childJoints(document, own).size() > 1 || hasKeysAnywhere(document, own);
        });
        orientJoints(document, request, recent);
    }
    return id;
}

ObjectId insertJoint(Document& document, const EditContext& context, ObjectId joint) {
    const ObjectId parent = document.object(joint).parent;
    if (!parent || !document.object(parent).find<Joint>()) {
        throw Error("Select the joint at the far end of the bone to split.");
    }
    EditContext rest = context;
    rest.pose = Pose::Rest;
    Affine world = worldAt(document, rest.request(), parent);
    world.translation() = (world.translation() + worldAt(document, rest.request(), joint).translation()) / 2;
    const ObjectId inserted = makeJoint(document, rest.request(), document.object(parent).name, parent, world);
    setParent(document, rest, {&joint, 1}, inserted, Reparenting::RideAlong);
    const Document before = document;
    for (const IkChain& chain : chainsAmong(before, {&inserted, 1})) {
        if (const auto* ik = chain.settings(before).as<Ik>(); ik && ik->isTwoBone()) {
            setStored(document, chain.channel("solver"), static_cast<int>(IkSolver::Jacobian));
        }
    }
    // It joins its parent's skins, with no weight yet, so that it can be painted.
    for (const auto& [id, object] : before.objects) {
        const auto* skin = object.find<Skin>();
        if (const auto* above = skin ? std::ranges::find(skin->joints, parent) : nullptr;
            above && above != skin->joints.end() && skin->joints.size() == skin->inverseBinds.size()) {
            ObjectIds joints = skin->joints.copy();
            std::vector<Affine> binds = skin->inverseBinds.copy();
            joints.push_back(inserted);
            binds.push_back(safeInverse(world) * worldAt(before, rest.request(), parent) *
                            binds[above - skin->joints.begin()]);
            setStored(document, {id, object.featureOf<Skin>()->id, "joints"}, ObjectList(joints));
            setStored(document, {id, object.featureOf<Skin>()->id, "inverseBinds"}, Buffer(binds));
        }
    }
    return inserted;
}

void orientJoints(Document& document, const Request& request, std::span<const ObjectId> joints) {
    const Document before = document;
    Placer rest(before, atRest(request));
    WantedWorlds wanted;
    for (const ObjectId id : joints) {
        if (!before.object(id).find<Joint>()) {
            continue;
        }
        if (hasKeysAnywhere(before, id)) {
            throw Error("%1 has keys, which new axes would turn another way.", inQuotes(before.object(id).name));
        }
        wanted[id] = turnedTo(rest.worldOf(id), boneAxes(before, rest, id), rest.pivotOf(id));
    }
    setRestWorlds(document, request, wanted);
    for (const auto& [id, world] : wanted) {
        // The pose and the limit are the same in the world, and the channels start from zero.
        const Affine toNew = safeInverse(world) * rest.worldOf(id);
        document.update(id, [&](Object& object) {
            const Affine local(object.find<Joint>()->rest);
            const Trs posed =
                decompose(toNew * safeInverse(local) * object.find<Transform>()->matrix() * safeInverse(toNew));
            const bool moved = object.find<Transform>()->matrix().matrix() != local.matrix();
            object.offset = object.offset * local;
            changeFeature<Transform>(object, [&](Transform& transform) {
                transform = {.position = moved ? posed.translation : Vec3::Zero(),
                             .rotationMode = transform.rotationMode,
                             .scale = moved ? posed.scale : Vec3::Ones(),
                             .visible = transform.visible,
                             .inheritance = transform.inheritance};
                transform.setRotation(moved ? posed.rotation : Quat::Identity());
            });
            changeFeature<Joint>(object, [&](Joint& joint) {
                joint.rest = Mat4::Identity();
                joint.axis = joint.isLimited() ? Vec3(toNew.linear() * joint.axis) : joint.axis;
            });
        });
    }
}

ObjectIds mirrorJoints(Document& document, const Request& request, std::span<const ObjectId> joints) {
    const Document before = document;
    const Request rest = atRest(request);
    ObjectIds tops = topmost(before, joints);
    std::erase_if(tops, [&](ObjectId id) { return !before.object(id).find<Joint>(); });
    if (tops.empty()) {
        throw Error("Select the first joint of each branch to mirror.");
    }
    std::map<ObjectId, ObjectId> copies;
    for (const ObjectId top : tops) {
        const ObjectId root = rootJointOf(before, top);
        const float middle = root == top ? 0 : worldAt(before, rest, root).translation().x();
        const Affine flip(Eigen::Scaling(Vec3(-1, 1, 1)));
        const Affine reflection = Eigen::Translation3f(2 * middle, 0, 0) * flip;
        const ObjectIds branch = withDescendants(before, {&top, 1});
        const float side = worldAt(before, rest, branch.back()).translation().x() +
                           worldAt(before, rest, top).translation().x() - 2 * middle;
        for (const ObjectId id : branch) {
            const Object& object = before.object(id);
            if (!object.find<Joint>()) {
                continue;
            }
            Joint joint = *object.find<Joint>();
            joint.rest = Mat4::Identity();
            joint.opposite = id;
            joint.axis = joint.axis.cwiseProduct(Vec3(1, -1, -1));
            if (joint.isBall()) {
                std::tie(joint.axis, joint.low, joint.high) = std::tuple(Vec3(-joint.axis), -joint.high, -joint.low);
            }
            const std::optional<std::string> name = oppositeName(object.name);
            const ObjectId parent = copies.contains(object.parent) ? copies[object.parent] : object.parent;
            copies[id] = makeJoint(document, rest, name.value_or(withSide(object.name, side < 0)), parent,
                                   reflection * worldAt(before, rest, id) * flip, joint);
            setStored(document, transformChannel(copies[id], "inheritance"),
                      static_cast<int>(object.find<Transform>()->inheritance));
            renameObject(document, id, name ? object.name : withSide(object.name, side >= 0));
            setStored(document, {id, object.featureOf<Joint>()->id, "opposite"}, copies[id]);
        }
    }
    std::ranges::transform(tops, tops.begin(), [&](ObjectId id) { return copies[id]; });
    return tops;
}

void setRestPose(Document& document, const Request& request, std::span<const ObjectId> joints) {
    if (std::ranges::any_of(joints, [&](ObjectId id) { return posingObjectOf(document, id) != id; })) {
        throw Error("Its controls read zero in the rest pose that it has. Turn on Rest pose to move its joints.");
    }
    for (const ObjectId id : joints) {
        if (const Feature* joint = document.object(id).featureOf<Joint>()) {
            setStored(document, {id, joint->id, "rest"}, Mat4(transformAt(document, request, id).matrix().matrix()));
        }
    }
}

} // namespace inbetween
