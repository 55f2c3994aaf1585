#include "core/io/export/game_motion.h"

#include "core/base/parallel.h"
#include "core/edit/rig/character.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/features/catalogue.h"
#include "core/features/joint.h"

#include <Eigen/SVD>

namespace inbetween {
namespace {

/// A chain's errors add up, so each channel gets only a share of the tolerance.
constexpr float channelShare = 0.25F;

std::set<ObjectId> solvedObjects(const Document& document) {
    std::set<ObjectId> solved;
    for (const auto& [id, object] : document.objects) {
        if (!constraintsOf(object).empty() || (object.find<Joint>() && object.find<Joint>()->isLimited())) {
            solved.insert(id);
        }
        for (const Feature& feature : object.features) {
            for (const ObjectId named : typeOf(feature).solve ? feature.settings.namedObjects() : ObjectIds()) {
                // From the root, since a foot stays planted only if the hips are played just as the leg is.
                const ObjectIds line = document.objects.find(named) && isWithin(document, named, id)
                                           ? lineBetween(document, rootJointOf(document, id), named)
                                           : ObjectIds();
                solved.insert(line.begin(), line.end());
            }
        }
    }
    return solved;
}

Trs solvedNode(const Document& document, Placer& placer, const Request& request, ObjectId id) {
    const Object& object = document.object(id);
    const NodeForm form(object);
    const Affine parent = object.parent ? placer.worldOf(object.parent) : Affine::Identity();
    const Affine local = safeInverse(form.above.empty() ? parent : parent * object.offset) * placer.worldOf(id) *
                         Eigen::Translation3f(form.pivot);
    // Taking the mirrors out first keeps each on its own axis.
    const Vec3 signs =
        transformAt(document, request, id).scale.unaryExpr([](float scale) { return std::copysign(1.0F, scale); });
    Trs parts = decompose(local * Eigen::Scaling(signs));
    parts.scale = parts.scale.cwiseProduct(signs);
    return parts;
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
    if (stored.usesEuler()) {
        const auto turn = [&](const Eigen::VectorXf& angles) -> Eigen::VectorXf {
            return (form.folded.rotation * fromEuler(angles, stored.order())).coeffs();
        };
        return keys->interpolation == "STEP" ? std::optional(mapped(*keys, turn)) : std::nullopt;
    }
    // Among cubic spans, a straight one would no longer follow the arc.
    const std::vector<Key>& spans = binding->onlyTrack->curves[0].keys;
    if (keys->isCubic() && std::any_of(spans.begin(), spans.end() - 1,
                                       [](const Key& key) { return key.interpolation == Interpolation::Linear; })) {
        return std::nullopt;
    }
    for (Eigen::Index column = 0; !keys->isCubic() && column < keys->values.cols(); ++column) {
        keys->values.col(column) = unitQuat(keys->values.col(column)).coeffs();
    }
    return mapped(*keys, [&](const Eigen::VectorXf& numbers) -> Eigen::VectorXf {
        return (form.folded.rotation * Quat(Vec4(numbers))).coeffs();
    });
}

} // namespace

NodeForm::NodeForm(const Object& object) : pivot(object.find<Transform>()->pivot) {
    const Trs parts = decompose(object.offset);
    if (isTrs(object.offset) && parts.scale.isApproxToConstant(parts.scale.y(), 1e-5F)) {
        folded = {parts.translation, parts.rotation, Vec3::Constant(parts.scale.y())};
    } else if (isTrs(object.offset)) {
        above = {parts};
    } else {
        // A shear is a stretch between two turns.
        const Eigen::JacobiSVD<Mat3> svd(object.offset.linear(), Eigen::ComputeFullU | Eigen::ComputeFullV);
        const float outer = svd.matrixU().determinant() < 0 ? -1 : 1;
        const float inner = svd.matrixV().determinant() < 0 ? -1 : 1;
        const Vec3 stretch = (svd.matrixU().transpose() * object.offset.linear() * svd.matrixV()).diagonal();
        above = {{parts.translation, Quat(Mat3(outer * svd.matrixU())), outer * inner * stretch},
                 {.rotation = Quat(Mat3(inner * svd.matrixV().transpose()))}};
    }
}

Trs NodeForm::of(const Transform& transform) const {
    const Vec3 place = transform.pivot == pivot ? Vec3(transform.position + pivot) : transform.matrix() * pivot;
    return {compose(folded) * place, (folded.rotation * transform.rotation()).normalized(),
            folded.scale.cwiseProduct(transform.scale)};
}

GameMotion::GameMotion(const Document& document, const Frame& first, const ExportedClip& clip, float tolerance)
    : document_(&document), clip_(&clip), tolerance_(channelShare * tolerance) {
    std::map<ObjectId, Box> boxes;
    for (std::size_t index = first.objects.size(); index-- > 0;) {
        const PlacedObject& object = first.objects[index];
        const Box& box = boxes[object.id].extend(worldBounds(object));
        boxes[object.parent].extend(box);
        const Affine space = object.parent ? first.find(object.parent)->world : Affine::Identity();
        scales_[object.id] =
            (NodeForm(document.object(object.id)).above.empty() ? space : space * document.object(object.id).offset)
                .linear()
                .colwise()
                .norm()
                .maxCoeff();
        // A joint's flesh, and what a camera sees, reach further than any box here.
        const float least = object.kind == ObjectKind::Joint && object.parent
                                ? 2 * (object.pivot - first.find(object.parent)->pivot).norm()
                                : 1;
        reaches_[object.id] = std::max((box.center() - object.pivot).norm() + box.diagonal().norm() / 2,
                                       object.mesh ? 1e-6F : least + 1e-6F);
    }
    for (const ObjectId id : solvedObjects(document)) {
        solved_[id].resize(clip.times.size());
    }
    parallelFor(solved_.empty() ? 0 : clip.times.size(), 8, [&](std::size_t sample) {
        const Request request{clip.id, clip.times[sample]};
        Placer placer(document, request);
        for (auto& [id, samples] : solved_) {
            samples[sample] = solvedNode(document, placer, request, id);
        }
    });
}

Trs GameMotion::restOf(ObjectId object) const {
    const Object& own = document_->object(object);
    return solved_.contains(object) && own.kind != ObjectKind::Joint ? solved_.at(object).front()
                                                                     : NodeForm(own).of(*own.find<Transform>());
}

std::vector<Trs> GameMotion::samplesOf(ObjectId object) const {
    if (solved_.contains(object)) {
        return solved_.at(object);
    }
    const Node node = compileNode(*document_, clip_->id, object);
    const NodeForm form(*node.object);
    std::vector<Trs> samples;
    for (const double time : node.bindings.empty() ? std::span(clip_->times).first(1) : clip_->times) {
        sampleValues(node, *document_, {clip_->id, time});
        samples.push_back(form.of(node.transform()));
    }
    return samples;
}

std::map<std::string, TrackSampler> GameMotion::transformOf(ObjectId object, const Trs& rest) const {
    const Node node = compileNode(*document_, clip_->id, object);
    const NodeForm form(*node.object);
    std::map<std::string, TrackSampler> samplers;
    if (!solved_.contains(object) && !bindingOf(node, transformChannel(object, "pivot"))) {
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
    const std::vector<Trs> samples = samplers.size() < 3 ? samplesOf(object) : std::vector<Trs>();
    Eigen::MatrixXf values(10, samples.size());
    for (Eigen::Index index = 0; index < values.cols(); ++index) {
        values.col(index) << samples[index].translation, samples[index].rotation.coeffs(), samples[index].scale;
    }
    const auto departs = [&](const char* name, const std::function<float(const Trs&)>& gapOf, float tolerance) {
        return !samplers.contains(name) &&
               std::ranges::any_of(samples, [&](const Trs& sample) { return gapOf(sample) > tolerance / 4; });
    };
    // Below these, a float's own rounding would keep every sample.
    const float angle = std::max(tolerance_ / reaches_.at(object), 4e-6F);
    const float distance = std::max(tolerance_ / std::max(scales_.at(object), 1e-9F), 4e-6F * rest.translation.norm());
    if (departs("translation", [&](const Trs& own) { return (own.translation - rest.translation).norm(); }, distance)) {
        samplers["translation"] = bakedSampler(values.topRows(3), *clip_, Vec3::Ones(), distance);
    }
    if (departs("rotation", [&](const Trs& own) { return own.rotation.angularDistance(rest.rotation); }, angle)) {
        samplers["rotation"] = bakedRotations(values.middleRows(3, 4), *clip_, angle);
    }
    if (const float growth = angle * std::max(rest.scale.norm(), 1e-3F);
        departs("scale", [&](const Trs& own) { return (own.scale - rest.scale).norm(); }, growth)) {
        samplers["scale"] = bakedSampler(values.bottomRows(3), *clip_, Vec3::Ones(), growth);
    }
    return samplers;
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
    const auto own = static_cast<int>(game.ownShapes);
    Eigen::MatrixXf values = rest.replicate(1, std::ssize(clip_->times));
    std::vector<const Curve*> curves;
    bool plain = own == rest.size();
    for (int shape = 0; shape < own; ++shape) {
        const Binding* binding = bindingOf(node, {object, game.shapeWeights, "weights", shape});
        plain = plain && (!binding || binding->onlyTrack);
        curves.push_back(binding && binding->onlyTrack ? binding->onlyTrack->curves.data() : nullptr);
        for (Eigen::Index sample = 0; binding && sample < values.cols(); ++sample) {
            values(shape, sample) = numbersAt(*document_, {clip_->id, clip_->times[sample]}, binding->channel)[0];
        }
    }
    if (std::optional<TrackSampler> keys = plain ? samplerOfKeys(curves, rest, *clip_) : std::nullopt) {
        return keys;
    }
    if (own < rest.size()) {
        values.bottomRows(rest.size() - own) = game.bakedWeights.at(clip_->id);
    }
    if ((values.colwise() - rest).isZero(0)) {
        return std::nullopt;
    }
    Eigen::VectorXf sizes(rest.size());
    std::ranges::transform(game.mesh.shapes, sizes.data(), [](const Shape& shape) {
        return std::ranges::max(shape.offsets, {}, &Vec3::squaredNorm).norm();
    });
    return bakedSampler(values, *clip_,
                        sizes * reaches_.at(object) / std::max(boundsOf(game.mesh.points).diagonal().norm() / 2, 1e-9F),
                        2 * tolerance_);
}

} // namespace inbetween
