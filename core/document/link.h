#pragma once

#include "core/base/files.h"
#include "core/document/clip.h"
#include "core/document/object.h"

namespace inbetween {

/// How a project differs from a link's source in one feature of one object.
struct FeatureEdit {
    enum class Origin : std::uint8_t { Linked, Added, Removed };

    FeatureId id;
    Settings settings; ///< Of a linked one, only the overridden values count. A list of weights has only those.
    Origin origin = Origin::Linked;
    std::vector<std::string> overridden{}; ///< The keys of properties.
    bool isUsed = false;                   ///< The project keys it, or drives or reads it.
    /// The names of the weights in each of its lists, at the places by which the project addresses them.
    std::map<std::string, std::vector<std::string>> weightNames{};
};

/// The same for one object that the project changes, keys or names.
struct ObjectEdit {
    std::string sourceName; ///< These three find it again in a source whose ids have changed.
    ObjectKind kind = ObjectKind::Empty;
    std::string role{};

    bool isRemoved = false;
    std::optional<std::string> name{};
    std::optional<ObjectId> parent{};
    std::optional<bool> locked{};
    std::optional<Affine> offset{};
    std::vector<FeatureEdit> features{}; ///< In the project's order.
    bool isReordered = false;

    bool overridesAnything() const;
};

/// A clip of the source that the project plays or has changed.
struct ClipUse {
    std::string sourceName;
    FrameRange range{};
};

/// All that a project file holds of a link, besides the path. Its ids are the project's own.
struct LinkRecord {
    std::map<std::uint32_t, std::uint32_t> sourceIds{}; ///< Of each object and clip.
    /// The names of a few objects, by their ids in the source. They tell a revised file from another one.
    std::map<std::uint32_t, std::string> witnesses{};
    std::map<ObjectId, ObjectEdit> objects{};
    std::map<ClipId, ClipUse> clips{};
};

/// What a source gives, under the project's ids and before any edit.
struct LinkContents {
    IdMap<ObjectId, Object> objects{};
    std::map<ClipId, Clip> clips{};
};

/// Files, as they were when they were read. One that was missing has no stamp.
using FileStamps = std::map<std::filesystem::path, std::optional<FileStamp>>;

struct Document;

/// Another project, as it was read. Links to one file share it, and with it their meshes and pictures.
struct LinkSource {
    std::filesystem::path file;
    Shared<Document> document{}; ///< Null if it could not be read.
    std::string problem{};       ///< Why not.
    FileStamps stamps{};         ///< Of the file, and of all that it links in turn.
};

/// Another project's objects and clips in this one. They are in the document like any others, so only saving and
/// reloading know of the difference.
struct ProjectLink {
    Shared<LinkSource> source;
    Shared<LinkRecord> record; ///< As it was last composed. An object that only this has is a stand-in.
    Shared<LinkContents> given;

    bool isMissing() const { return !source->document; }
    bool holds(ObjectId id) const { return given->objects.find(id) || record->objects.contains(id); }
    bool holds(ClipId id) const { return given->clips.contains(id) || record->clips.contains(id); }
    bool operator==(const ProjectLink&) const = default;
};

} // namespace inbetween
