#pragma once

#include "core/io/export/game_scene.h"
#include "core/io/fbx/record.h"

namespace inbetween {

using FbxId = std::int64_t;

/// Adds to the properties of an object. It is invalidated when another object or child is added.
class FbxProperties {
public:
    explicit FbxProperties(FbxRecord& object);

    FbxProperties& choice(const std::string& name, int value) { return add(name, "enum", "", "", {value}); }
    FbxProperties& integer(const std::string& name, int value) { return add(name, "int", "Integer", "", {value}); }
    FbxProperties& flag(const std::string& name, bool value) { return add(name, "bool", "", "", {value ? 1 : 0}); }
    FbxProperties& text(const std::string& name, const std::string& value) {
        return add(name, "KString", "", "", {value});
    }
    FbxProperties& time(const std::string& name, double seconds);
    FbxProperties& number(const std::string& name, double value) { return add(name, "double", "Number", "", {value}); }
    FbxProperties& vector(const std::string& name, const Vec3d& value) {
        return add(name, "Vector3D", "Vector", "", {value.x(), value.y(), value.z()});
    }
    /// These two can be animated.
    FbxProperties& keyable(const std::string& name, const std::string& type, double value) {
        return add(name, type, "", "A", {value});
    }
    FbxProperties& keyable(const std::string& name, const std::string& type, const Vec3d& value) {
        return add(name, type, "", "A", {value.x(), value.y(), value.z()});
    }

    FbxProperties& add(const std::string& name, const std::string& type, const std::string& subtype,
                       const std::string& flags, std::initializer_list<FbxValue> values);

private:
    FbxRecord* list_;
};

/// A value of the scene, and the property of the file that its keys go to.
struct FbxKeyable {
    Channel channel;
    FbxId object;
    std::string property;
    double factor = 1; ///< From ours to the file's.
};

/// What the file's model for a node holds, apart from its keys.
struct FbxModel {
    FbxId id = 0;
    Transform form{};             ///< Its pivot and rotation settings. The pre-rotation excludes `axes`.
    Quat axes = Quat::Identity(); ///< From ours to the file's, for a node at the top.
    bool isAimed = false;         ///< It is itself the camera or the light, turned to FBX's axes for those.
    std::vector<FbxId> shapes{};  ///< The channels of its mesh.
};

/// An FBX file that is being filled.
class FbxDraft {
public:
    FbxDraft(const GameScene& given, const FbxPreset& target);

    /// `type` is its class, which its name is joined to. It is connected to `parent` unless that is absent.
    FbxRecord& addObject(const std::string& kind, const std::string& type, const std::string& name,
                         const std::string& subtype, std::optional<FbxId> parent, const std::string& property = {});
    /// Of the object that was added last.
    FbxId lastId() const { return nextId_ - 1; }
    void connect(FbxId source, FbxId target, const std::string& property = {});

    /// A node's matrix at rest, in the file's world and units.
    Eigen::Affine3d worldOf(std::size_t node) const;
    /// The same for a matrix that is in no space in particular.
    Eigen::Affine3d inUnits(const Affine& matrix) const;

    /// The whole file.
    std::string bytes(std::span<const GameClip> clips);

    const GameScene* scene;
    FbxPreset preset;
    double unit;                      ///< How many of the file's units make a metre.
    std::vector<FbxModel> models;     ///< For each of the scene's nodes.
    std::vector<FbxKeyable> keyables; ///< All but transforms and shapes.

private:
    FbxRecord objects_{"Objects"};
    FbxRecord connections_{"Connections"};
    FbxId nextId_ = 1'000'000;
};

std::int64_t fbxTicksOf(double seconds);

/// In degrees, and XYZ order.
Vec3d fbxAnglesOf(const Quat& rotation);

/// The times of a clip's range in the file.
std::pair<double, double> spanOf(const Document& document, const GameClip& clip);

// These fill a draft, in this order.
void addFbxModels(FbxDraft& draft);
void addFbxMeshes(FbxDraft& draft);
void addFbxTake(FbxDraft& draft, const GameClip& clip);

/// Programs disagree on what a texture's scale means. So where all of a material's textures lie alike, the file has
/// this map in its UVs, and none on the textures.
std::optional<Eigen::Affine2f> tilingInUvs(const Material& material);

/// Adds a material with its textures, and gives its id. `videos` holds the pictures that are embedded so far.
FbxId addFbxMaterial(FbxDraft& draft, ObjectId id, const Material& material, std::map<Revision, FbxId>& videos);

inline constexpr std::array fbxUvSets{"map1", "map2"};

} // namespace inbetween
