#include "core/io/import/scene_draft.h"

#include "core/base/text.h"
#include "core/document/limits.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/evaluate/queries/loops.h"
#include "core/features/constraints/look_at.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/joint.h"
#include "core/features/generators/stored_mesh.h"
#include "core/features/scene/scene.h"
#include "core/features/scene/surface.h"
#include "core/io/import/bind_pose.h"
#include "core/io/import/lamp_units.h"

namespace inbetween {
namespace {

/// Brings each number into its property's range, as an edit would.
template <class T>
Settings settingsInRange(T values) {
    for (const Property& property : schemaOf<T>().properties) {
        if (property.read) {
            property.write(&values, 0, validated(property, property.read(&values, 0)));
        }
    }
    return Settings::of(std::move(values));
}

/// Puts a camera's or a light's own axes into its node's transform, so that it needs no second object.
void takeAim(DraftNode& node, bool turns) {
    Transform& transform = node.transform;
    const Quat whole = transform.rotation() * Quat(node.aim.linear());
    if (turns) {
        const Quat post = (transform.postRotation * Quat(node.aim.linear())).normalized();
        transform.postRotation = post.vec().isZero(1e-6F) ? Quat::Identity() : post;
    } else {
        transform.preRotation = transform.postRotation = Quat::Identity();
        transform.setRotation(whole);
    }
    node.aim = Affine::Identity();
}

class DocumentBuilder {
public:
    DocumentBuilder(SceneDraft draft, Warnings& warnings)
        : draft_(std::move(draft)), warnings_(&warnings), uses_(draft_.nodes.size()) {
        const auto noteUse = [this](const DraftTrack& own) {
            if (own.part == DraftPart::Transform && own.property != "visible") {
                uses_[own.node].moves = true;
                uses_[own.node].turns =
                    uses_[own.node].turns || own.property == "quaternion" || own.property == "euler";
            }
        };
        for (const DraftClip& clip : draft_.clips) {
            std::ranges::for_each(clip.tracks, noteUse);
            std::ranges::for_each(clip.layers,
                                  [&](const DraftLayer& layer) { std::ranges::for_each(layer.tracks, noteUse); });
        }
        for (const DraftNode& node : draft_.nodes) {
            if (node.parent) {
                uses_[*node.parent].hasChildren = true;
            }
        }
    }

    Document build() {
        document_.rate = draft_.rate;
        for (auto& [name, material] : draft_.materials) {
            Object object{name.empty() ? "Material" : nameAsUtf8(name, *warnings_), ObjectKind::Material};
            const FeatureId feature = object.add(settingsInRange(material));
            materials_.push_back(document_.add(std::move(object)));
            features_[{DraftPart::Material, materials_.size() - 1, 0}] = {materials_.back(), feature};
        }
        for (std::size_t index = 0; index < draft_.nodes.size(); ++index) {
            nodes_.push_back(ObjectId{document_.nextId++});
        }
        for (std::size_t index = 0; index < draft_.nodes.size(); ++index) {
            addNode(index);
        }
        if (!draft_.clips.empty()) {
            document_.clips.clear();
        }
        std::ranges::for_each(draft_.clips, [this](DraftClip& clip) { addClip(clip); });
        std::ranges::for_each(document_.clips, [this](Clip& clip) { clip.isFromFbx = draft_.isFbx; });
        if (draft_.frameSize) {
            const Channel output{Document::scene, document_.object(Document::scene).featureOf<Output>()->id};
            setStored(document_, {output.object, output.feature, "width"}, draft_.frameSize->x());
            setStored(document_, {output.object, output.feature, "height"}, draft_.frameSize->y());
        }
        if (draft_.world) {
            document_.update(Document::scene, [this](Object& scene) {
                scene.set(scene.featureOf<World>()->id, settingsInRange(*draft_.world));
            });
        }
        refuseLoops(document_);
        restAtBindPose(document_);
        matchLampDecays(document_, lampDecays_);
        return std::move(document_);
    }

private:
    struct NodeUse {
        bool moves = false;
        bool turns = false;
        bool hasChildren = false;
    };

    void addNode(std::size_t index) {
        DraftNode& node = draft_.nodes[index];
        const NodeUse& use = uses_[index];
        if (Transform& transform = node.transform; transform.usesQuaternion() && !use.turns) {
            const Quat turn = transform.rotation();
            transform.rotationMode = RotationMode::XYZ;
            transform.setRotation(turn);
            transform.quaternion = Quat::Identity();
        }
        const auto aimsAsItIs = [&] { return node.aim.matrix().isIdentity(1e-6F); };
        if (!aimsAsItIs() && !use.hasChildren && !node.mesh && !node.joint && node.transform.pivot.isZero(0)) {
            takeAim(node, use.turns);
        }
        Object object{nameAsUtf8(node.name, *warnings_), ObjectKind::Empty,
                      node.parent ? nodes_[*node.parent] : ObjectId(), false, node.offset};
        features_[{DraftPart::Transform, index, 0}] = {nodes_[index], object.add(settingsInRange(node.transform))};
        if (node.joint) {
            object.kind = ObjectKind::Joint;
            object.add(Joint{object.find<Transform>()->matrix().matrix()});
        }
        // The first thing that the node carries goes on its own object if it can, and the rest on children.
        const auto carry = [&](ObjectKind kind, bool fits, const Affine& frame, const auto& fill) {
            if (fits && object.kind == ObjectKind::Empty) {
                object.kind = kind;
                fill(object, nodes_[index]);
                return;
            }
            Object child = spatialObject(object.name + " " + std::string(nameOf(kind)), kind);
            child.parent = nodes_[index];
            child.offset = frame;
            fill(child, ObjectId{document_.nextId});
            document_.add(std::move(child));
        };
        if (node.mesh || node.generator) {
            carry(ObjectKind::Mesh, node.skinJoints.empty() || !use.moves, Affine::Identity(),
                  [&](Object& holder, ObjectId id) { addMesh(holder, id, index); });
        }
        if (node.camera) {
            carry(ObjectKind::Camera, aimsAsItIs(), node.aim, [&](Object& holder, ObjectId id) {
                features_[{DraftPart::Camera, index, 0}] = {id, holder.add(settingsInRange(*node.camera))};
                addTarget(holder, node);
            });
        }
        if (node.light) {
            carry(ObjectKind::Light, aimsAsItIs(), node.aim, [&](Object& holder, ObjectId id) {
                features_[{DraftPart::Light, index, 0}] = {id, holder.add(settingsInRange(*node.light))};
                lampDecays_[id] = node.lampDecay;
                addTarget(holder, node);
            });
        }
        for (int place = 0; Slider & slider : node.sliders) {
            slider.name = nameAsUtf8(slider.name, *warnings_);
            features_[{DraftPart::Slider, index, place++}] = {nodes_[index], object.add(settingsInRange(slider))};
        }
        document_.objects.set(nodes_[index], std::move(object));
    }

    void addTarget(Object& object, const DraftNode& node) const {
        if (node.target) {
            object.add(LookAt{{}, nodes_[*node.target], Forward::MinusZ});
        }
    }

    void addMesh(Object& object, ObjectId id, std::size_t index) {
        const DraftNode& node = draft_.nodes[index];
        object.add(node.generator
                       ? *node.generator
                       : meshes_.try_emplace(node.mesh.revision(), Settings::of(StoredMesh{node.mesh})).first->second);
        if (node.mesh && !node.mesh->shapes.empty()) {
            BlendShapes shapes;
            for (const Shape& shape : node.mesh->shapes) {
                const std::size_t place = shapes.weights.size();
                shapes.weights.push_back({nameAsUtf8(shape.name, *warnings_),
                                          place < node.shapeWeights.size() ? node.shapeWeights[place] : 0});
            }
            const FeatureId feature = object.add(std::move(shapes));
            for (int place = 0; std::cmp_less(place, node.mesh->shapes.size()); ++place) {
                features_[{DraftPart::Shapes, index, place}] = {id, feature, {}, place};
            }
        }
        if (!node.skinJoints.empty()) {
            // A skinned mesh must follow its joints alone. A skin cancels the offset but not the transform, so one is
            // moved into the other.
            object.offset = object.offset * object.find<Transform>()->matrix();
            object.set(Transform::id, Settings::of(Transform{.visible = object.find<Transform>()->visible}));
            ObjectIds joints;
            std::ranges::transform(node.skinJoints, std::back_inserter(joints),
                                   [&](std::size_t joint) { return nodes_[joint]; });
            object.add(Skin{{}, ObjectList(std::move(joints)), Buffer(node.inverseBinds), node.skinMethod});
        }
        if (node.subdivision) {
            object.add(*node.subdivision);
        }
        ObjectIds materials;
        for (const std::optional<std::size_t>& material : node.materials) {
            materials.push_back(material ? materials_[*material] : ObjectId());
        }
        object.add(Surface{ObjectList(std::move(materials))});
    }

    Layer layerOf(std::vector<DraftTrack>& tracks) {
        Layer layer;
        for (DraftTrack& own : tracks) {
            const auto feature = features_.find({own.part, own.node, own.element});
            if (feature == features_.end()) {
                warnOnce(*warnings_, "Keys for blend shapes that do not exist were left out.");
                continue;
            }
            Channel channel = feature->second;
            channel.property = own.property;
            refreshTrack(own.track);
            layer.set(channel, std::move(own.track));
        }
        return layer;
    }

    void addClip(DraftClip& draft) {
        Clip clip{.name = uniqueName(clipNames_, draft.name.empty() ? "Animation" : nameAsUtf8(draft.name, *warnings_)),
                  .base = layerOf(draft.tracks),
                  .sounds = std::move(draft.sounds)};
        clipNames_.insert(clip.name);
        for (DraftLayer& own : draft.layers) {
            Object settings{nameAsUtf8(own.name, *warnings_), ObjectKind::Layer};
            const FeatureId feature = settings.add(settingsInRange(own.settings));
            const ObjectId id = document_.add(std::move(settings));
            Track weight{{own.weight}};
            refreshTrack(weight);
            (clip.layers[id] = layerOf(own.tracks)).set({id, feature, "weight"}, std::move(weight));
        }
        if (const auto times = draft.span ? draft.span : clip.base.keyedTimes()) {
            const auto frame = [&](double time) {
                return static_cast<int>(std::lround(
                    std::clamp<double>(document_.rate.frameAt(time), -FrameRange::limit, FrameRange::limit)));
            };
            clip.range = {frame(times->first), frame(times->second)};
        }
        document_.add(std::move(clip));
    }

    SceneDraft draft_;
    Warnings* warnings_;
    std::vector<NodeUse> uses_;
    /// For each track's part, node and element, its channel without the property.
    std::map<std::tuple<DraftPart, std::size_t, int>, Channel> features_;
    std::map<ObjectId, int> lampDecays_;
    std::set<std::string> clipNames_;
    Document document_ = emptyDocument();
    ObjectIds materials_;
    ObjectIds nodes_;
    std::map<Revision, Settings> meshes_;
};

} // namespace

void DraftNode::place(const Trs& local) {
    transform = {.position = local.translation,
                 .rotationMode = RotationMode::Quaternion,
                 .quaternion = local.rotation,
                 .scale = local.scale};
}

Curve convertedCurve(const Curve& given, const std::function<double(double)>& convert, const Rate& rate) {
    constexpr std::size_t mostKeys = 200'000;
    Curve curve{{}, given.before, given.after};
    for (std::size_t index = 0; index < given.keys.size(); ++index) {
        const Key key = given.keys[index];
        const Key next = given.keys[std::min(index + 1, given.keys.size() - 1)];
        const bool steps = key.interpolation == Interpolation::Step;
        const auto add = [&](double time) {
            curve.keys.push_back(Key{.time = time,
                                     .value = static_cast<float>(convert(sample(given, time))),
                                     .interpolation = steps ? Interpolation::Step : Interpolation::Linear});
        };
        add(key.time);
        const bool changes = !steps && next.value != key.value;
        for (int frame = 1; changes && key.time + rate.timeOf(frame + 0.5) < next.time && curve.keys.size() < mostKeys;
             ++frame) {
            add(key.time + rate.timeOf(frame));
        }
    }
    return curve;
}

void appendKeys(Track& track, std::span<const float> values, const Key& shape) {
    if (!std::isfinite(shape.time) || !std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
        throw Error("A key is not a finite number.");
    }
    track.curves.resize(values.size());
    for (std::size_t component = 0; component < values.size(); ++component) {
        std::vector<Key>& keys = track.curves[component].keys;
        if (keys.empty() || shape.time > keys.back().time + sameTime) {
            keys.emplace_back(shape).value = values[component];
        }
    }
}

Document buildDocument(SceneDraft draft, Warnings& warnings) {
    if (draft.nodes.empty()) {
        throw Error("It holds no objects.");
    }
    refuseMoreThan("It passes the limit of %1 objects.", limits::objects, draft.nodes.size());
    refuseMoreThan("It passes the limit of %1 clips.", limits::clips, draft.clips.size());
    std::vector<std::size_t> depths;
    depths.reserve(draft.nodes.size());
    for (const DraftNode& node : draft.nodes) {
        depths.push_back(node.parent ? depths[*node.parent] + 1 : 1);
        refuseMoreThan("It passes the limit of %1 objects in a chain.", limits::chain, depths.back());
    }
    Document document = DocumentBuilder(std::move(draft), warnings).build();
    refuseExcess(document);
    return document;
}

} // namespace inbetween
