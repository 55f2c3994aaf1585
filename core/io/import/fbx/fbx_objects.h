#pragma once

#include "core/document/rate.h"
#include "core/io/fbx/conventions.h"
#include "core/io/fbx/record.h"
#include "core/math/types.h"

#include <deque>
#include <span>

namespace inbetween {

// An FBX file's objects, with their properties and the connections between them. Versions 6 and 7 look alike here.

struct FbxProperty {
    std::string_view name;
    std::string_view type;
    std::string_view flags; ///< A if it can be animated, U if a user added it, H if it is hidden.
    std::span<const FbxValue> values;
};

struct FbxObject;

struct FbxConnection {
    const FbxObject* other;
    std::string_view property; ///< Of the object that receives it. Empty for the object as a whole.
};

struct FbxObject {
    const FbxRecord* record = nullptr;
    std::string name{};
    std::string_view subtype{}; ///< Such as "Mesh", "LimbNode" or "Cluster".
    std::vector<FbxProperty> properties{};
    const FbxObject* defaults = nullptr;  ///< The file's template for its kind, if it has one.
    std::vector<FbxConnection> sources{}; ///< What is connected to it, in the file's order.
    std::vector<FbxConnection> targets{};

    /// Such as "Model", "Geometry" or "Deformer".
    std::string_view kind() const { return record->name; }

    const FbxProperty* findOwn(std::string_view property) const;
    /// Its own, or else its template's.
    const FbxProperty* find(std::string_view property) const;
    double number(std::string_view property, double absent = 0) const;
    Vec3d vector(std::string_view property, const Vec3d& absent = Vec3d::Zero()) const;
    std::string_view text(std::string_view property) const;

    /// Those of a kind, and of a subtype if one is given, that are connected to it as a whole. Each stands once.
    std::vector<const FbxObject*> sourcesOf(std::string_view ofKind, std::string_view ofSubtype = {}) const;
    /// The first that is connected to one of its properties, or null.
    const FbxObject* sourceFor(std::string_view property, std::string_view ofKind) const;
};

/// The program that wrote a file, which decides how ambiguous fields are read.
enum class FbxAuthor : std::uint8_t { Other, Blender, Inbetween };

class FbxFile {
public:
    /// Throws an Error with the cause.
    explicit FbxFile(std::string_view bytes);
    FbxFile(const FbxFile&) = delete;
    FbxFile& operator=(const FbxFile&) = delete;

    /// Null if there is none. Only version 6 knows objects by name.
    const FbxObject* findByName(std::string_view written) const;
    double secondsOf(double ticks) const { return ticks / ticksPerSecond; }
    Rate rate() const;
    /// From its axes to Y up with Z to the front.
    Affine axes() const;
    /// In one of its units.
    double metres() const;
    /// What an object such as a picture or a sound holds of its file. Empty if that is not embedded.
    static std::string contentOf(const FbxObject& object);

    FbxTree tree;
    FbxAuthor author = FbxAuthor::Other;
    double ticksPerSecond = fbxTicksPerSecond;
    FbxObject settings;
    FbxObject root; ///< What the models at the top are connected to.
    std::deque<FbxObject> objects;

private:
    void readObjects();
    void connect(const FbxRecord& connection);

    std::map<std::string_view, FbxObject> templates_;
    std::unordered_map<std::string, FbxObject*> byKey_;
};

} // namespace inbetween
