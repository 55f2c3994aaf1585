#include "core/io/import/scene_draft.h"

#include "core/document/limits.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/features/blend_shapes.h"
#include "core/features/joint.h"
#include "core/features/scene.h"
#include "core/features/skin.h"
#include "core/features/stored_mesh.h"
#include "core/features/surface.h"
#include "core/io/import/bind_pose.h"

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

class DocumentBuilder {
public:
    explicit DocumentBuilder(SceneDraft draft)
        : draft_(std::move(draft)), moves_(draft_.nodes.size()), turns_(draft_.nodes.size()),
          shapeChannels_(draft_.nodes.size()) {
        for (const DraftClip& clip : draft_.clips) {
            for (const DraftTrack& track : clip.tracks) {
                moves_[track.node] = moves_[track.node] || track.property != "weights";
                turns_[track.node] = turns_[track.node] || track.property == "quaternion";
            }
        }
    }

    Document build(Warnings& warnings) {
        document_.rate = draft_.rate;
        for (auto& [name, material] : draft_.materials) {
            Object object{name.empty() ? "Material" : name, ObjectKind::Material};
            object.add(settingsInRange(material));
            materials_.push_back(document_.add(std::move(object)));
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
        for (DraftClip& clip : draft_.clips) {
            addClip(clip, warnings);
        }
        restAtBindPose(document_);
        return std::move(document_);
    }

private:
    void addNode(std::size_t index) {
        const DraftNode& node = draft_.nodes[index];
        Transform transform = node.transform;
        if (transform.usesQuaternion() && !turns_[index]) {
            transform.rotationMode = RotationMode::XYZ;
            transform.setRotation(node.transform.rotation());
            transform.quaternion = Quat::Identity();
        }
        Object object{node.name, ObjectKind::Empty, node.parent ? nodes_[*node.parent] : ObjectId(), false,
                      node.offset};
        object.add(settingsInRange(transform));
        if (node.joint) {
            object.kind = ObjectKind::Joint;
            object.add(Joint{transform.matrix().matrix()});
        }
        // The first thing that the node carries goes on its own object if it can, and the rest on children.
        const auto carry = [&](ObjectKind kind, bool fits, const Affine& frame, const auto& fill) {
            if (fits && object.kind == ObjectKind::Empty) {
                object.kind = kind;
                fill(object, nodes_[index]);
                return;
            }
            Object child = spatialObject(node.name + " " + std::string(nameOf(kind)), kind);
            child.parent = nodes_[index];
            child.offset = frame;
            fill(child, ObjectId{document_.nextId});
            document_.add(std::move(child));
        };
        if (node.mesh) {
            carry(ObjectKind::Mesh, node.skinJoints.empty() || !moves_[index], Affine::Identity(),
                  [&](Object& holder, ObjectId id) { addMesh(holder, id, index); });
        }
        const bool aimsAsItIs = node.aim.matrix().isIdentity(1e-6F);
        if (node.camera) {
            carry(ObjectKind::Camera, aimsAsItIs, node.aim,
                  [&](Object& holder, ObjectId) { holder.add(settingsInRange(*node.camera)); });
        }
        if (node.light) {
            carry(ObjectKind::Light, aimsAsItIs, node.aim,
                  [&](Object& holder, ObjectId) { holder.add(settingsInRange(*node.light)); });
        }
        document_.objects.set(nodes_[index], std::move(object));
    }

    void addMesh(Object& object, ObjectId id, std::size_t index) {
        const DraftNode& node = draft_.nodes[index];
        object.add(meshes_.try_emplace(node.mesh.revision(), Settings::of(StoredMesh{node.mesh})).first->second);
        if (!node.mesh->shapes.empty()) {
            BlendShapes shapes;
            for (const Shape& shape : node.mesh->shapes) {
                const std::size_t place = shapes.weights.size();
                shapes.weights.push_back({shape.name, place < node.shapeWeights.size() ? node.shapeWeights[place] : 0});
            }
            shapeChannels_[index] = {id, object.add(std::move(shapes)), "weights"};
        }
        if (!node.skinJoints.empty()) {
            // Files mean a skinned mesh to go where its joints are, and a skin cancels the offset but not the
            // transform.
            object.offset = object.offset * object.find<Transform>()->matrix();
            object.set(Transform::id, Settings::of(Transform()));
            ObjectIds joints;
            std::ranges::transform(node.skinJoints, std::back_inserter(joints),
                                   [&](std::size_t joint) { return nodes_[joint]; });
            object.add(Skin{{}, ObjectList(std::move(joints)), Buffer(node.inverseBinds)});
        }
        ObjectIds materials;
        for (const std::optional<std::size_t>& material : node.materials) {
            materials.push_back(material ? materials_[*material] : ObjectId());
        }
        object.add(Surface{ObjectList(std::move(materials))});
    }

    void addClip(DraftClip& draft, Warnings& warnings) {
        std::set<std::string> taken;
        std::ranges::transform(document_.clips, std::inserter(taken, taken.end()), &Clip::name);
        Clip clip{.name = uniqueName(taken, draft.name.empty() ? "Animation" : draft.name)};
        for (DraftTrack& own : draft.tracks) {
            Channel channel = transformChannel(nodes_[own.node], own.property);
            if (own.property == "weights") {
                channel = shapeChannels_[own.node];
                channel.element = own.element;
            }
            if (!channel.object) {
                warnOnce(warnings, "Keys for blend shapes that do not exist were left out.");
                continue;
            }
            refreshTrack(own.track);
            clip.base.set(channel, std::move(own.track));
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
    std::vector<bool> moves_;
    std::vector<bool> turns_;
    std::vector<Channel> shapeChannels_;
    Document document_ = emptyDocument();
    ObjectIds materials_;
    ObjectIds nodes_;
    std::map<Revision, Settings> meshes_;
};

} // namespace

void DraftNode::place(const Trs& local, const Vec3& pivot) {
    transform = {
        .rotationMode = RotationMode::Quaternion, .quaternion = local.rotation, .scale = local.scale, .pivot = pivot};
    transform.position = local.translation - transform.matrix().translation();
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
    refuseMoreThan(limits::objects, draft.nodes.size(), "objects");
    refuseMoreThan(limits::clips, draft.clips.size(), "clips");
    std::vector<std::size_t> depths;
    depths.reserve(draft.nodes.size());
    for (const DraftNode& node : draft.nodes) {
        depths.push_back(node.parent ? depths[*node.parent] + 1 : 1);
        refuseMoreThan(limits::chain, depths.back(), "objects in a chain");
    }
    Document document = DocumentBuilder(std::move(draft)).build(warnings);
    refuseExcess(document);
    return document;
}

} // namespace inbetween
