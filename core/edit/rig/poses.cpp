#include "core/edit/rig/poses.h"

#include "core/base/error.h"
#include "core/document/hierarchy.h"
#include "core/document/working_state.h"
#include "core/edit/rig/baking.h"
#include "core/edit/rig/skeleton.h"
#include "core/edit/transforms.h"
#include "core/edit/values.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/framework/joint.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

constexpr std::string_view rollDial = "footRoll.roll";
constexpr std::string_view blendDial = "ik.blend";

/// Each posed number of an object's features, with its name.
std::vector<std::pair<Channel, std::string>> dialsOf(const Document& document, ObjectId id) {
    std::vector<std::pair<Channel, std::string>> dials;
    for (const Feature& feature : document.object(id).features) {
        const Schema& schema = feature.settings.schema();
        for (const Property& property : schema.properties) {
            if (const std::string key(property.key); property.posed && (property.is<float>() || property.is<int>())) {
                dials.emplace_back(Channel{id, feature.id, key}, std::string(schema.key) + '.' + key);
            }
        }
    }
    return dials;
}

/// Whether a dial chooses how a part is posed, and is no pose itself.
bool isSwitch(const Weight& dial) {
    return dial.name.ends_with(".blend") || dial.name.starts_with("space.");
}

/// Each blend shape that no driver sets, with its name.
std::vector<std::pair<Channel, std::string>> freeShapesOf(const Document& document, ObjectId id) {
    std::vector<std::pair<Channel, std::string>> shapes;
    const Feature* feature = document.object(id).featureOf<BlendShapes>();
    for (int index = 0; feature && index < std::ssize(feature->settings.as<BlendShapes>()->weights); ++index) {
        if (const Channel channel{id, feature->id, "weights", index}; !isDriven(document, {channel, 0})) {
            shapes.emplace_back(channel, feature->settings.as<BlendShapes>()->weights[index].name);
        }
    }
    return shapes;
}

/// By name, since shapes and features may have come and gone.
void applyNamed(Document& document, const EditContext& context,
                const std::vector<std::pair<Channel, std::string>>& channels, Weights weights) {
    for (const auto& [channel, name] : channels) {
        if (const auto weight = std::ranges::find(weights, name, &Weight::name); weight != weights.end()) {
            setNumbers(document, context, channel, {weight->value, 0, 0, 0});
            weights.erase(weight);
        }
    }
}

/// Each takes the value of the one that is named for the other side.
Weights mirroredWeights(const Weights& weights) {
    Weights mirrored = weights;
    for (Weight& weight : mirrored) {
        const auto other = std::ranges::find(weights, oppositeName(weight.name).value_or(weight.name), &Weight::name);
        weight.value = other == weights.end() ? weight.value : other->value;
    }
    return mirrored;
}

Affine restMatrixOf(const Object& object) {
    return object.find<Joint>() ? Affine(object.find<Joint>()->rest) : Affine::Identity();
}

/// Takes a part's departure from rest, as the world sees it, through a mirror to another part.
class PartMirror {
public:
    PartMirror(const Document& document, const Request& request, const Character& character, ObjectId from, ObjectId to)
        : fromRest_(restMatrixOf(document.object(from))), toRest_(restMatrixOf(document.object(to))) {
        Placer rest(document, atRest(request));
        const Mat3 fromAxes = (rest.spaceOf(from, {}) * fromRest_).linear();
        const Affine toAxes = rest.spaceOf(to, {}) * toRest_;
        across_.linear() = safeInverse(toAxes).linear() * character.anatomy.reflection().linear() * fromAxes;
    }

    PosedPart operator()(PosedPart part) const {
        part.matrix = toRest_ * across_ * safeInverse(fromRest_) * part.matrix * safeInverse(across_);
        return part;
    }

private:
    Affine fromRest_;
    Affine toRest_;
    Affine across_ = Affine::Identity();
};

} // namespace

PartPoses poseOf(const Document& document, const Request& request, std::span<const ObjectId> parts) {
    PartPoses pose;
    for (const ObjectId id : parts) {
        if (document.object(id).find<BlendShapes>()) {
            for (const auto& [channel, name] : freeShapesOf(document, id)) {
                pose[id].shapes.push_back({name, numbersAt(document, request, channel)[0]});
            }
            continue;
        }
        pose[id] = {transformAt(document, request, id).matrix()};
        for (const auto& [channel, name] : dialsOf(document, id)) {
            pose[id].dials.push_back({name, numbersAt(document, request, channel)[0]});
        }
    }
    return pose;
}

void applyPose(Document& document, const EditContext& context, const PartPoses& pose) {
    for (const auto& [id, part] : pose) {
        if (const Object* object = document.objects.find(id); !object || object->locked || !isSpatial(object->kind)) {
            continue;
        }
        if (!part.shapes.empty()) {
            applyNamed(document, context, freeShapesOf(document, id), part.shapes);
            continue;
        }
        setTransform(document, context, id, transformLike(transformAt(document, context.request(), id), part.matrix));
        applyNamed(document, context, dialsOf(document, id), part.dials);
    }
}

Affine stanceOf(const Character& character, const Affine& hips) {
    const Affine& rest = character.rest[character.anatomy.hips];
    const Vec3& restLeft = character.anatomy.left;
    const Vec3 left = hips.linear() * safeInverse(rest).linear() * restLeft;
    const Vec3 level(1, 0, 1);
    return Eigen::Translation3f(hips.translation().cwiseProduct(level)) *
           Eigen::AngleAxisf(std::atan2(left.x(), left.z()) - std::atan2(restLeft.x(), restLeft.z()), Vec3::UnitY()) *
           Eigen::Translation3f(-rest.translation().cwiseProduct(level));
}

std::optional<Affine> returnFrom(const Character& character, const Affine& stance, const Affine& home) {
    const Vec3 hips = character.rest[character.anatomy.hips].translation();
    const Affine back = home * safeInverse(stance);
    const bool isNear = (stance * hips - home * hips).norm() < character.anatomy.size / 4 &&
                        Quat(back.linear()).angularDistance(Quat::Identity()) < pi / 4;
    return isNear ? std::nullopt : std::optional(back);
}

void applyPoseInPlace(Document& document, const EditContext& context, const Character& character,
                      const PartPoses& pose) {
    const ObjectId hips = character.joints[character.anatomy.hips];
    const Affine home = stanceOf(character, worldAt(document, context.request(), hips));
    PartPoses inPlace = pose;
    inPlace.erase(character.controlOf({BodyPart::Root}));
    applyPose(document, context, inPlace);
    if (const std::optional<Affine> back =
            returnFrom(character, stanceOf(character, worldAt(document, context.request(), hips)), home)) {
        ObjectIds tops = moversOf(document, character, hips);
        if (pose.contains(character.gaze) && !document.object(character.gaze).locked) {
            tops.push_back(character.gaze);
        }
        poseObjects(document, context, {}, [&](Placer& before) {
            WantedWorlds wanted;
            std::ranges::for_each(tops, [&](ObjectId id) { wanted[id] = *back * before.worldOf(id); });
            return wanted;
        });
    }
}

PartPoses mirroredPose(const Document& document, const Request& request, const Character& character,
                       const PartPoses& pose) {
    PartPoses mirrored;
    for (const auto& [id, part] : pose) {
        if (!part.shapes.empty()) {
            mirrored[id].shapes = mirroredWeights(part.shapes);
        } else if (id == character.gaze) {
            mirrored[id] = PartMirror(document, request, character, id, id)(part);
            mirrored[id].dials = mirroredWeights(part.dials);
        } else if (const auto opposite = character.opposites.find(id); opposite != character.opposites.end()) {
            mirrored[opposite->second] = PartMirror(document, request, character, id, opposite->second)(part);
        }
    }
    return mirrored;
}

void keyCharacter(Document& document, const EditContext& context, const Character& character) {
    keyObjects(document, context, character.parts());
    if (character.gaze) {
        keyObjects(document, context, {&character.gaze, 1});
    }
    for (const ObjectId id : character.shaped) {
        for (const auto& [channel, name] : freeShapesOf(document, id)) {
            if (const Track* track = layerOf(document, context).find(channel); !track || !track->locked) {
                keyCurrent(document, context, channel);
            }
        }
    }
}

void resetPose(Document& document, const EditContext& context, std::span<const ObjectId> parts) {
    PartPoses pose = poseOf(document, context.request(), parts);
    for (auto& [id, part] : pose) {
        std::ranges::for_each(part.shapes, [](Weight& weight) { weight.value = 0; });
        std::ranges::for_each(part.dials, [](Weight& dial) { dial.value = isSwitch(dial) ? dial.value : 0; });
        part.matrix = restMatrixOf(document.object(id));
    }
    applyPose(document, context, pose);
}

void mirrorCycle(Document& document, const EditContext& context, const Character& character,
                 std::span<const ObjectId> parts, FrameRange cycle) {
    if (cycle.count() < 3) {
        throw Error("The range is too short to be a cycle.");
    }
    const Document before = withKeysAlone(document);
    const double half = (cycle.last - cycle.first) / 2.0;
    const auto requestAt = [&](double frame) { return context.request().at(before.rate.timeOf(frame)); };
    for (const ObjectId& id : parts) {
        context.progress.reach(&id - parts.data(), parts.size());
        const auto opposite = character.opposites.find(id);
        if (opposite == character.opposites.end()) {
            continue;
        }
        const ObjectId other = opposite->second;
        if (other != id && std::ranges::find(parts, other) != parts.end()) {
            throw Error("Both %1 and its opposite are selected. Select one side.", inQuotes(before.object(id).name));
        }
        const PartMirror mirror(before, context.request(), character, id, other);
        const auto imageAt = [&](double frame) { return mirror(poseOf(before, requestAt(frame), {&id, 1}).at(id)); };
        const Vec3 stride = imageAt(cycle.last).matrix.translation() - imageAt(cycle.first).matrix.translation();
        std::vector<Transform> transforms;
        std::map<std::string, std::vector<Vec4>> dials;
        const FrameRange range{other == id ? static_cast<int>(std::ceil(cycle.first + half)) : cycle.first, cycle.last};
        for (int frame = range.first; frame <= range.last; ++frame) {
            const bool wraps = frame - half < cycle.first;
            PosedPart part = imageAt(frame + (wraps ? half : -half));
            part.matrix.pretranslate((wraps ? -0.5F : 0.5F) * stride);
            transforms.push_back(transformLike(transformAt(before, requestAt(frame), other), part.matrix));
            std::erase_if(part.dials, isSwitch);
            std::ranges::for_each(part.dials,
                                  [&](const Weight& dial) { dials[dial.name].emplace_back(dial.value, 0, 0, 0); });
        }
        keyEveryFrame(document, context, other, range, transforms);
        for (const auto& [channel, name] : dialsOf(before, other)) {
            if (std::ssize(dials[name]) == range.count()) {
                keyEveryFrame(document, context, channel, range, dials[name]);
            }
        }
    }
}

SavedPose savedPose(std::string name, const PartPoses& pose) {
    ObjectIds parts;
    std::vector<Affine> matrices;
    Weights dials;
    ObjectIds dialOwners;
    Weights shapes;
    ObjectIds owners;
    for (const auto& [id, part] : pose) {
        if (!part.shapes.empty()) {
            shapes.insert(shapes.end(), part.shapes.begin(), part.shapes.end());
            owners.resize(shapes.size(), id);
            continue;
        }
        dials.insert(dials.end(), part.dials.begin(), part.dials.end());
        dialOwners.resize(dials.size(), id);
        parts.push_back(id);
        matrices.push_back(part.matrix);
    }
    return {std::move(name),
            ObjectList(std::move(parts)),
            Buffer(std::move(matrices)),
            {},
            std::move(dials),
            ObjectList(std::move(dialOwners)),
            std::move(shapes),
            ObjectList(std::move(owners))};
}

PartPoses poseFrom(const SavedPose& saved) {
    PartPoses pose;
    for (std::size_t part = 0; part < std::min(saved.parts.size(), saved.matrices.size()); ++part) {
        PosedPart& own = pose[saved.parts[part]] = {saved.matrices[part]};
        if (const Vec3* dials = findElement(saved.dials, static_cast<int>(part))) {
            own.dials = {{std::string(rollDial), dials->x()}, {std::string(blendDial), dials->y()}};
        }
    }
    for (std::size_t dial = 0; dial < std::min(saved.settings.size(), saved.settingOwners.size()); ++dial) {
        pose[saved.settingOwners[dial]].dials.push_back(saved.settings[dial]);
    }
    for (std::size_t shape = 0; shape < std::min(saved.shapes.size(), saved.shapeOwners.size()); ++shape) {
        pose[saved.shapeOwners[shape]].shapes.push_back(saved.shapes[shape]);
    }
    return pose;
}

} // namespace inbetween
