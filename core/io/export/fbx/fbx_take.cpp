#include "core/animation/curve_tools.h"
#include "core/evaluate/values.h"
#include "core/features/framework/layer_settings.h"
#include "core/io/export/fbx/fbx_keys.h"
#include "core/io/export/own_keys.h"

namespace inbetween {

namespace {

Eigen::VectorXf restValuesOf(const GameNode& node, const std::string& property) {
    if (property == "weights") {
        return Eigen::VectorXf::Map(node.shapeWeights.data(), std::ssize(node.shapeWeights));
    }
    if (property == "rotation") {
        return node.rest.rotation.coeffs();
    }
    return property == "scale" ? node.rest.scale : node.rest.translation;
}

class TakeWriter {
public:
    TakeWriter(FbxDraft& draft, const GameClip& clip)
        : draft_(&draft), document_(draft.scene->document), clip_(&clip), source_(&document_->clip(clip.source.id)) {}

    void write() {
        const auto [start, stop] = spanOf(*document_, *clip_);
        FbxProperties(draft_->addObject("AnimationStack", "AnimStack", clip_->name, "", std::nullopt))
            .time("LocalStart", start)
            .time("LocalStop", stop)
            .time("ReferenceStart", start)
            .time("ReferenceStop", stop);
        const FbxId stack = draft_->lastId();
        draft_->addObject("AnimationLayer", "AnimLayer", "BaseLayer", "", stack);
        layers_[{}] = draft_->lastId();
        for (const ObjectId layer : draft_->scene->style.keepsRig ? source_->layerIds() : ObjectIds()) {
            if (layer) {
                addLayer(layer, stack);
            }
        }
        std::ranges::for_each(clip_->channels, [this](const GameChannel& channel) { addBaked(channel); });
        holdWhatOthersMove();
        for (std::size_t place = 0; const GameNode& node : draft_->scene->nodes) {
            addUnbaked(node, draft_->models[place++]);
        }
        for (const FbxKeyable& own : draft_->keyables) {
            if (animatedChannels(*document_, source_->id, own.channel.object).contains(own.channel)) {
                const bool isSwitch = document_->findProperty(own.channel)->is<bool>();
                draft_->scene->style.keepsRig && !isSwitch && hasOwnKeys(*document_, source_->id, own.channel)
                    ? addOwnKeys(own)
                    : addSampled(own, {});
            }
        }
    }

private:
    /// A number with no curve has its value in `unkeyed`.
    void addCurves(ObjectId layer, FbxId object, const std::string& property, std::span<const Curve> curves,
                   const Vec3d& unkeyed, double delay) {
        const std::string name = property.starts_with("Lcl ") ? property.substr(4, 1) : property;
        const auto numberOf = [&](std::size_t axis) {
            return "d|" + (curves.size() == 1 ? property : std::string(1, "XYZ"[axis]));
        };
        FbxProperties values(draft_->addObject("AnimationCurveNode", "AnimCurveNode", name, "", layers_.at(layer)));
        for (std::size_t axis = 0; axis < curves.size(); ++axis) {
            values.keyable(numberOf(axis), "Number",
                           curves[axis].keys.empty() ? unkeyed.data()[axis] : curves[axis].keys.front().value);
        }
        const FbxId node = draft_->lastId();
        draft_->connect(node, object, property);
        for (std::size_t axis = 0; axis < curves.size(); ++axis) {
            if (!curves[axis].keys.empty()) {
                addFbxCurve(*draft_, node, numberOf(axis), curves[axis], delay);
            }
        }
    }

    void addLayer(ObjectId layer, FbxId stack) {
        constexpr int passthrough = 2;
        const Object& object = document_->object(layer);
        const LayerSettings& settings = *object.find<LayerSettings>();
        FbxProperties(draft_->addObject("AnimationLayer", "AnimLayer", object.name, "", stack))
            .keyable("Weight", "Number", 100.0 * settings.weight)
            .choice("BlendMode", settings.mode == LayerMode::Additive ? 0 : passthrough)
            .choice("RotationAccumulationMode", 1)
            .choice("ScaleAccumulationMode", 1); // Rotation and scale both combine per component.
        const FbxKeyable weight{
            {layer, object.featureOf<LayerSettings>()->id, "weight"}, layers_[layer] = draft_->lastId(), "Weight", 100};
        if (const Track* track = source_->layer(layer).find(weight.channel);
            track && hasOwnKeys(*document_, source_->id, weight.channel) && !track->muted) {
            addCurves(layer, weight.object, weight.property, std::array{rescaled(track->curves[0], weight.factor)},
                      Vec3d::Zero(), clip_->source.shift);
        } else if (animatedChannels(*document_, source_->id, layer).contains(weight.channel)) {
            addSampled(weight, layer);
        }
    }

    void addBaked(const GameChannel& channel) {
        const TrackSampler& keys = channel.keys;
        for (const std::size_t node : channel.nodes) {
            const FbxModel& model = draft_->models[node];
            if (channel.property == "translation") {
                const Eigen::MatrixXf places =
                    (model.axes.toRotationMatrix() * keys.values).colwise() - model.form.pivot;
                addCurves({}, model.id, "Lcl Translation",
                          curvesOf(static_cast<float>(draft_->unit) * places, keys.times), Vec3d::Zero(), 0);
            } else if (channel.property == "rotation") {
                const GameNode& own = draft_->scene->nodes[node];
                addCurves({}, model.id, "Lcl Rotation",
                          own.undoesTurn
                              ? undoingAnglesOf(keys, draft_->models[own.parent.value()].form, document_->rate)
                              : anglesOf(keys, model.form, document_->rate),
                          Vec3d::Zero(), 0);
            } else if (channel.property == "scale") {
                addCurves({}, model.id, "Lcl Scaling", curvesOf(keys.values, keys.times), Vec3d::Zero(), 0);
            } else {
                for (std::size_t shape = 0; const Curve& curve : curvesOf(100 * keys.values, keys.times)) {
                    addCurves({}, model.shapes[shape++], "DeformPercent", {&curve, 1}, Vec3d::Zero(), 0);
                }
            }
        }
    }

    /// Some programs leave a node as another take has it, unless this one keys it too.
    void holdWhatOthersMove() {
        std::set<std::pair<std::size_t, std::string>> keyed;
        for (const GameChannel& channel : clip_->channels) {
            std::ranges::for_each(channel.nodes, [&](std::size_t node) { keyed.emplace(node, channel.property); });
        }
        const double start = spanOf(*document_, *clip_).first;
        for (const GameClip& other : draft_->scene->clips) {
            for (const GameChannel& channel : other.channels) {
                for (const std::size_t place : channel.nodes) {
                    const GameNode& node = draft_->scene->nodes[place];
                    if (!clip_->unbaked.contains(node.object) && keyed.emplace(place, channel.property).second) {
                        addBaked({{place},
                                  channel.property,
                                  {.times = {start}, .values = restValuesOf(node, channel.property)}});
                    }
                }
            }
        }
    }

    /// Writes a channel's tracks, in the base and in each layer. The file's value is ours through `map`.
    void addOwnKeys(const FbxKeyable& own, const Eigen::Affine3d& map) {
        const Vec3d stored = document_->findFeature(own.channel)
                                 ->settings.numbers(*document_->findProperty(own.channel), own.channel.element)
                                 .head<3>()
                                 .cast<double>();
        for (const ObjectId layer : source_->layerIds()) {
            const Track* track = source_->layer(layer).find(own.channel);
            if (!track || track->muted) {
                continue;
            }
            const bool adds = layer && document_->object(layer).find<LayerSettings>()->mode == LayerMode::Additive;
            std::vector<Curve> curves = track->curves.size() == 3
                                            ? mappedTrack(*track, map.linear().cast<float>()).value().curves
                                            : std::vector{rescaled(track->curves[0], map(0, 0))};
            for (int axis = 0; axis < std::ssize(curves) && !adds; ++axis) {
                curves[axis] = rescaled(std::move(curves[axis]), 1, map.translation()[axis]);
            }
            addCurves(layer, own.object, own.property, curves, adds ? Vec3d::Zero() : Vec3d(map * stored),
                      clip_->source.shift);
        }
    }

    void addOwnKeys(const FbxKeyable& own) { addOwnKeys(own, Eigen::Affine3d(Eigen::Scaling(own.factor))); }

    void addUnbaked(const GameNode& node, const FbxModel& model) {
        if (clip_->unbaked.contains(node.object)) {
            const Trs folded = NodeForm(document_->object(node.object)).folded;
            const Eigen::Translation3f toPivot(model.form.pivot);
            addOwnKeys({transformChannel(node.object, "position"), model.id, "Lcl Translation"},
                       Eigen::Scaling(draft_->unit) * (toPivot.inverse() * compose(folded) * toPivot).cast<double>());
            addOwnKeys({transformChannel(node.object, "euler"), model.id, "Lcl Rotation", 180 / std::numbers::pi});
            addOwnKeys({transformChannel(node.object, "scale"), model.id, "Lcl Scaling", folded.scale.x()});
        }
        for (int shape = 0; clip_->unbaked.contains(node.mesh) && shape < std::ssize(model.shapes); ++shape) {
            addOwnKeys({{node.mesh, draft_->scene->meshes.at(node.mesh).shapeWeights, "weights", shape},
                        model.shapes[shape],
                        "DeformPercent",
                        100});
        }
    }

    void addSampled(const FbxKeyable& own, ObjectId layer) {
        const Property& property = *document_->findProperty(own.channel);
        const bool isSwitch = property.is<bool>();
        std::vector<Curve> curves(property.components);
        float largest = 0;
        for (const double time : clip_->source.times) {
            const Vec4 numbers = numbersAt(*document_, {source_->id, time}, own.channel);
            for (int axis = 0; axis < property.components; ++axis) {
                const auto value =
                    static_cast<float>(isSwitch ? std::round(numbers[axis]) : own.factor * numbers[axis]);
                std::vector<Key>& keys = curves[axis].keys;
                if (!isSwitch || keys.empty() || keys.back().value != value) {
                    keys.push_back(Key{.time = time,
                                       .value = value,
                                       .interpolation = isSwitch ? Interpolation::Step : Interpolation::Linear});
                }
                largest = std::max(largest, std::abs(value));
            }
        }
        for (Curve& curve : isSwitch ? std::span<Curve>() : curves) {
            simplify(curve, {0, curve.keys.size() - 1}, 1e-4F * largest);
        }
        addCurves(layer, own.object, own.property, curves, Vec3d::Zero(), clip_->source.shift);
    }

    FbxDraft* draft_;
    const Document* document_;
    const GameClip* clip_;
    const Clip* source_;
    std::map<ObjectId, FbxId> layers_;
};

} // namespace

void addFbxTake(FbxDraft& draft, const GameClip& clip) {
    TakeWriter(draft, clip).write();
}

} // namespace inbetween
