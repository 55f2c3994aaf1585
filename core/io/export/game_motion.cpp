#include "core/io/export/game_motion.h"

#include "core/edit/rig/character.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/node.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/evaluate/values.h"
#include "core/features/framework/catalogue.h"
#include "core/features/framework/joint.h"

#include <Eigen/SVD>

#include <ranges>

namespace inbetween {
namespace {

/// A chain's errors add up, so each channel gets only a share of the tolerance.
constexpr float channelShare = 0.25F;

/// Whether an object inherits only part of an ancestor's scale, and that scale is other than 1 in any clip.
bool correctsScale(const Document& document, const Object* object) {
    const auto inheritanceOf = [](const Object* own) { return own->find<Transform>()->inheritance; };
    for (; object->parent && inheritanceOf(object) != ScaleInheritance::Full;
         object = &document.object(object->parent)) {
        const auto keysScale = [&, parent = object->parent](const Clip& clip) {
            return animatedChannels(document, clip.id, parent).contains(transformChannel(parent, "scale"));
        };
        if (!document.object(object->parent).find<Transform>()->scale.isOnes(1e-6F) ||
            std::ranges::any_of(document.clips, keysScale)) {
            return true;
        }
    }
    return false;
}

std::set<ObjectId> solvedObjects(const Document& document, bool keepsInheritance) {
    std::set<ObjectId> solved;
    for (const auto& [id, object] : document.objects) {
        if (!constraintsOf(object).empty() || (object.find<Joint>() && object.find<Joint>()->isLimited()) ||
            (!keepsInheritance && correctsScale(document, &object))) {
            solved.insert(id);
        }
        for (const Feature& feature : object.features) {
            for (const ObjectId named : typeOf(feature).solve ? feature.settings.namedObjects() : ObjectIds()) {
                // From the root: a foot stays planted only if the hips are baked in the same way as the leg.
                const ObjectIds line = document.objects.find(named) && isWithin(document, named, id)
                                           ? lineBetween(document, rootJointOf(document, id), named)
                                           : ObjectIds();
                solved.insert(line.begin(), line.end());
            }
        }
    }
    return solved;
}

NodePose solvedPose(const Object& object, const NodeForm& form, const Frame& frame, ObjectId id) {
    const Affine parent = object.parent ? frame.find(object.parent)->world : Affine::Identity();
    const Affine local = safeInverse(form.above.empty() ? parent : parent * object.offset) * frame.find(id)->world *
                         Eigen::Translation3f(form.pivot);
    return {local, object.find<Transform>()->scale};
}

/// A column of values between the times that have one.
Eigen::VectorXf columnAt(const BakedWeights& baked, double time) {
    const auto next = std::ranges::lower_bound(baked.times, time) - baked.times.begin();
    if (next == 0 || next == std::ssize(baked.times)) {
        return baked.values.col(std::max<Eigen::Index>(next - 1, 0));
    }
    const auto share = static_cast<float>((time - baked.times[next - 1]) / (baked.times[next] - baked.times[next - 1]));
    return (1 - share) * baked.values.col(next - 1) + share * baked.values.col(next);
}

const Binding* bindingOf(const Node& node, const Channel& channel) {
    const auto found = std::ranges::find(node.bindings, channel, &Binding::channel);
    return found == node.bindings.end() ? nullptr : &*found;
}

std::optional<TrackSampler> ownKeysOf(const Binding* binding, const ExportedClip& clip) {
    if (!binding || !binding->onlyTrack) {
        return std::nullopt;
    }
    std::vector<const Curve*> curves;
    std::ranges::transform(binding->onlyTrack->curves, std::back_inserter(curves),
                           [](const Curve& curve) { return &curve; });
    return samplerOfKeys(curves, binding->stored.head(std::ssize(curves)), clip);
}

/// Takes each key's value through `map`, and each slope through its linear part.
TrackSampler mapped(TrackSampler sampler, const std::function<Eigen::VectorXf(const Eigen::VectorXf&)>& map) {
    const Eigen::VectorXf origin = map(Eigen::VectorXf::Zero(sampler.values.rows()));
    Eigen::MatrixXf values(origin.size(), sampler.values.cols());
    for (Eigen::Index column = 0; column < values.cols(); ++column) {
        values.col(column) = map(sampler.values.col(column)) - (sampler.isCubic() && column % 3 != 1 ? 1 : 0) * origin;
    }
    sampler.values = std::move(values);
    return sampler;
}

std::optional<TrackSampler> ownRotationOf(const Node& node, const NodeForm& form, const ExportedClip& clip) {
    const Transform& stored = *node.object->find<Transform>();
    const Binding* binding = stored.usesAxisAngle()
                                 ? nullptr
                                 : bindingOf(node, transformChannel(node.id, stored.rotationProperties().front()));
    std::optional<TrackSampler> keys = ownKeysOf(binding, clip);
    if (!keys) {
        return keys;
    }
    const Quat before = form.folded.rotation * stored.preRotation;
    if (stored.usesEuler()) {
        const auto turn = [&](const Eigen::VectorXf& angles) -> Eigen::VectorXf {
            return (before * fromEuler(angles, stored.order()) * stored.postRotation).coeffs();
        };
        return keys->interpolation == "STEP" ? std::optional(mapped(*keys, turn)) : std::nullopt;
    }
    // Among cubic spans, a straight one would no longer follow the arc.
    const KeyList& spans = binding->onlyTrack->curves[0].keys;
    if (keys->isCubic() && std::any_of(spans.begin(), spans.end() - 1,
                                       [](const Key& key) { return key.interpolation == Interpolation::Linear; })) {
        return std::nullopt;
    }
    for (Eigen::Index column = 0; !keys->isCubic() && column < keys->values.cols(); ++column) {
        keys->values.col(column) = unitQuat(keys->values.col(column)).coeffs();
    }
    return mapped(*keys, [&](const Eigen::VectorXf& numbers) -> Eigen::VectorXf {
        return (before * Quat(Vec4(numbers)) * stored.postRotation).coeffs();
    });
}

} // namespace

float GameMotion::Tolerances::errorOf(const NodePose& before, const NodePose& after, float share,
                                      const NodePose& between) const {
    const auto sizeOf = [](const NodePose& pose) -> Mat3 { return pose.stretch * pose.mirrors.asDiagonal(); };
    return std::max(
        {((1 - share) * before.translation + share * after.translation - between.translation).norm() / distance,
         slerp(before.rotation, after.rotation, share).angularDistance(between.rotation) / angle,
         ((1 - share) * sizeOf(before) + share * sizeOf(after) - sizeOf(between)).norm() / growth});
}

GameMotion::GameMotion(const Document& document, const Frame& first, const ExportedClip& clip,
                       const BakingEffort& effort, ProgressSpan progress)
    : document_(&document), clip_(&clip), effort_(effort) {
    measureObjects(first);
    sampleSolved(progress);
}

void GameMotion::measureObjects(const Frame& first) {
    const float tolerance = channelShare * effort_.strictness * effort_.tolerance;
    std::map<ObjectId, Box> boxes;
    for (const PlacedObject& object : std::views::reverse(first.objects)) {
        const Object& own = document_->object(object.id);
        const NodeForm form(own);
        const Box& box = boxes[object.id].extend(worldBounds(object));
        boxes[object.parent].extend(box);
        const Affine parent = object.parent ? first.find(object.parent)->world : Affine::Identity();
        const float scale = (form.above.empty() ? parent : parent * own.offset).linear().colwise().norm().maxCoeff();
        // The least radius at which errors are measured: skin and a camera's view reach beyond the object's own box.
        const float least = object.kind == ObjectKind::Joint && object.parent
                                ? 2 * (object.pivot - first.find(object.parent)->pivot).norm()
                                : 1;
        const float reach = std::max((box.center() - object.pivot).norm() + box.diagonal().norm() / 2,
                                     (object.geometry ? 0 : least) + 1e-6F);
        // Below these, a float's own rounding would keep every sample.
        const Trs rest = form.of(*own.find<Transform>());
        const float angle = std::max(tolerance / reach, 1e-6F);
        tolerances_[object.id] = {std::max(tolerance / std::max(scale, 1e-9F), 1e-6F * rest.translation.norm()), angle,
                                  std::max(angle, 2e-6F) * std::max(rest.scale.norm(), 1e-3F)};
        meshScales_[object.id] = object.world.linear().colwise().norm().maxCoeff();
    }
}

void GameMotion::sampleSolved(ProgressSpan progress) {
    const std::set<ObjectId> solved = solvedObjects(*document_, effort_.keepsRig);
    if (solved.empty()) {
        return;
    }
    const ObjectIds ids(solved.begin(), solved.end());
    std::vector<NodeForm> forms;
    std::ranges::for_each(ids, [&](ObjectId id) { forms.emplace_back(document_->object(id)); });
    simulateFor(*document_, {clip_->id, clip_->last}, progress.whole());
    Evaluator evaluator;
    using Poses = std::vector<NodePose>;
    sampleAdaptively(
        *clip_, clip_->times,
        [&](double time) {
            const Frame frame = evaluator.place(*document_, {clip_->id, time});
            Poses poses;
            for (std::size_t index = 0; index < ids.size(); ++index) {
                poses.push_back(solvedPose(document_->object(ids[index]), forms[index], frame, ids[index]));
            }
            return poses;
        },
        [&](const Poses& before, const Poses& after, float share, const Poses& between) {
            float worst = 0;
            for (std::size_t index = 0; index < ids.size(); ++index) {
                worst = std::max(
                    worst, tolerances_.at(ids[index]).errorOf(before[index], after[index], share, between[index]));
            }
            return worst;
        },
        [&](double time, const Poses& poses) {
            progress.reach(std::ranges::lower_bound(clip_->times, time) - clip_->times.begin(), clip_->times.size());
            solvedTimes_.push_back(time);
            for (std::size_t index = 0; index < ids.size(); ++index) {
                solved_[ids[index]].push_back(poses[index]);
            }
        });
}

Trs GameMotion::restOf(ObjectId object) const {
    const Object& own = document_->object(object);
    return solved_.contains(object) && (own.kind != ObjectKind::Joint || correctsScale(*document_, &own))
               ? solved_.at(object).front().trs()
               : NodeForm(own).of(*own.find<Transform>());
}

bool GameMotion::shears(ObjectId object) const {
    return solved_.contains(object) && std::ranges::any_of(solved_.at(object), [&](const NodePose& pose) {
               return pose.shear() > tolerances_.at(object).growth;
           });
}

std::array<GameMotion::Samplers, 3> GameMotion::shearingTransformOf(ObjectId object, const Trs& rest) const {
    const std::array<std::vector<Trs>, 3> nodes = shearingNodesOf(solved_.at(object));
    std::array<Samplers, 3> samplers;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        bake(samplers[node], nodes[node], solvedTimes_, node == 0 ? rest : Trs(), tolerances_.at(object));
    }
    return samplers;
}

GameMotion::Samplers GameMotion::transformOf(ObjectId object, const Trs& rest) const {
    const Node node = compileNode(*document_, clip_->id, object);
    const NodeForm form(*node.object);
    const Tolerances& tolerances = tolerances_.at(object);
    Samplers samplers;
    std::vector<Trs> samples;
    if (solved_.contains(object)) {
        std::ranges::transform(solved_.at(object), std::back_inserter(samples), &NodePose::trs);
        bake(samplers, samples, solvedTimes_, rest, tolerances);
        return samplers;
    }
    if (effort_.keepsKeys && !bindingOf(node, transformChannel(object, "pivot"))) {
        if (const std::optional<TrackSampler> keys =
                ownKeysOf(bindingOf(node, transformChannel(object, "position")), *clip_)) {
            samplers["translation"] = mapped(*keys, [&](const Eigen::VectorXf& position) -> Eigen::VectorXf {
                return compose(form.folded) * Vec3(position + form.pivot);
            });
        }
        if (const std::optional<TrackSampler> keys = ownRotationOf(node, form, *clip_)) {
            samplers["rotation"] = *keys;
        }
        if (const std::optional<TrackSampler> keys =
                ownKeysOf(bindingOf(node, transformChannel(object, "scale")), *clip_)) {
            samplers["scale"] = mapped(
                *keys, [&](const Eigen::VectorXf& scale) -> Eigen::VectorXf { return form.folded.scale.y() * scale; });
        }
    }
    const bool isDone = std::ranges::all_of(node.bindings, [&](const Binding& binding) {
        const std::string& property = binding.channel.property;
        const char* name = property == "position" ? "translation" : "rotation";
        return binding.channel.feature != Transform::id || property == "visible" ||
               (property != "pivot" && samplers.contains(property == "scale" ? "scale" : name));
    });
    if (isDone) {
        return samplers;
    }
    std::vector<double> times;
    sampleAdaptively(
        *clip_, clip_->times,
        [&](double time) {
            sampleValues(node, *document_, {clip_->id, time});
            return NodePose(form.of(node.transform()));
        },
        std::bind_front(&Tolerances::errorOf, tolerances),
        [&](double time, const NodePose& pose) {
            times.push_back(time);
            samples.push_back(pose.trs());
        });
    bake(samplers, samples, times, rest, tolerances);
    return samplers;
}

void GameMotion::bake(Samplers& samplers, std::span<const Trs> samples, std::span<const double> times, const Trs& rest,
                      const Tolerances& tolerances) const {
    Eigen::MatrixXf values(10, samples.size());
    for (Eigen::Index index = 0; index < values.cols(); ++index) {
        values.col(index) << samples[index].translation, samples[index].rotation.coeffs(), samples[index].scale;
    }
    const auto departs = [&](const char* name, const std::function<float(const Trs&)>& gapOf, float tolerance) {
        return !samplers.contains(name) &&
               std::ranges::any_of(samples, [&](const Trs& sample) { return gapOf(sample) > tolerance / 4; });
    };
    const auto [distance, angle, growth] = tolerances;
    if (departs("translation", [&](const Trs& own) { return (own.translation - rest.translation).norm(); }, distance)) {
        samplers["translation"] = bakedSampler(values.topRows(3), times, *clip_, Vec3::Ones(), distance);
    }
    if (departs("rotation", [&](const Trs& own) { return own.rotation.angularDistance(rest.rotation); }, angle)) {
        samplers["rotation"] = bakedRotations(values.middleRows(3, 4), times, *clip_, angle);
    }
    if (departs("scale", [&](const Trs& own) { return (own.scale - rest.scale).norm(); }, growth)) {
        samplers["scale"] = bakedSampler(values.bottomRows(3), times, *clip_, Vec3::Ones(), growth);
    }
}

Eigen::VectorXf GameMotion::restWeightsOf(ObjectId object, const GameMesh& game) const {
    Eigen::VectorXf weights = Eigen::VectorXf::Zero(std::ssize(game.mesh.shapes));
    for (int shape = 0; std::cmp_less(shape, game.ownShapes); ++shape) {
        const Channel channel{object, game.shapeWeights, "weights", shape};
        weights[shape] = document_->findFeature(channel)->settings.numbers(*document_->findProperty(channel), shape)[0];
    }
    return weights;
}

std::optional<TrackSampler> GameMotion::weightsOf(ObjectId object, const GameMesh& game) const {
    const Node node = compileNode(*document_, clip_->id, object);
    const Eigen::VectorXf rest = restWeightsOf(object, game);
    const BakedWeights* baked = game.ownShapes < game.mesh.shapes.size() ? &game.bakedWeights.at(clip_->id) : nullptr;
    std::vector<const Binding*> bindings;
    std::vector<const Curve*> curves;
    bool plain = effort_.keepsKeys && !baked;
    for (int shape = 0; std::cmp_less(shape, game.ownShapes); ++shape) {
        const Binding* binding = bindings.emplace_back(bindingOf(node, {object, game.shapeWeights, "weights", shape}));
        plain = plain && (!binding || binding->onlyTrack);
        curves.push_back(binding && binding->onlyTrack ? binding->onlyTrack->curves.data() : nullptr);
    }
    if (!baked && std::ranges::count(bindings, nullptr) == std::ssize(bindings)) {
        return std::nullopt;
    }
    if (std::optional<TrackSampler> keys = plain ? samplerOfKeys(curves, rest, *clip_) : std::nullopt) {
        return keys;
    }

    Eigen::VectorXf sizes(rest.size());
    std::ranges::transform(game.mesh.shapes, sizes.data(), [&](const Shape& shape) {
        return meshScales_.at(object) * std::ranges::max(shape.offsets, {}, &Vec3::squaredNorm).norm();
    });
    const float tolerance = channelShare * effort_.strictness * game.surfaceTolerance.value_or(effort_.tolerance);
    std::vector<double> times;
    std::vector<float> values;
    sampleAdaptively(
        *clip_, baked ? baked->times : clip_->times,
        [&](double time) {
            Eigen::VectorXf weights = rest;
            for (std::size_t shape = 0; shape < bindings.size(); ++shape) {
                if (bindings[shape]) {
                    weights.coeffRef(static_cast<Eigen::Index>(shape)) =
                        numbersAt(*document_, {clip_->id, time}, bindings[shape]->channel)[0];
                }
            }
            if (baked) {
                weights.tail(baked->values.rows()) = columnAt(*baked, time);
            }
            return weights;
        },
        [&](const Eigen::VectorXf& before, const Eigen::VectorXf& after, float share, const Eigen::VectorXf& between) {
            return ((1 - share) * before + share * after - between).cwiseAbs().dot(sizes) / tolerance;
        },
        [&](double time, const Eigen::VectorXf& weights) {
            times.push_back(time);
            values.insert(values.end(), weights.begin(), weights.end());
        });
    return bakedSampler(Eigen::MatrixXf::Map(values.data(), rest.size(), std::ssize(times)), times, *clip_, sizes,
                        tolerance);
}

} // namespace inbetween
