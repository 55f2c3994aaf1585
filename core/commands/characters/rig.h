#pragma once

#include "core/commands/framework/draft.h"
#include "core/edit/rig/retargeting.h"

#include <filesystem>

namespace inbetween {

struct AddJointAt {
    ObjectId parent{};
    Vec3 position = Vec3::Zero();

    void run(Draft& draft) const;
};

struct AutoRig {
    bool twist = true;
    bool stretch = false;
    float tolerance = 0;
    bool review = false; ///< A bare figure gets only its markers, for the artist to check.

    void run(Draft& draft) const;
};

struct MoveJointMarker {
    ObjectId object{};
    Vec3 position = Vec3::Zero();

    void run(Draft& draft) const;
};

struct AssignRole : Role {
    ObjectId object{};

    void run(Draft& draft) const;
};

/// For one control, as its row in the inspector does.
struct SetSpace {
    ObjectId object{};
    ObjectId follows{};

    void run(Draft& draft) const;
};

/// An entry of the artist's own library.
struct BlendEntry {
    std::string file{};
    float amount = 1;
    bool mirrored = false;
    bool selectedOnly = false;
    std::optional<Document> entry{}; ///< If it has been read already.

    void run(Draft& draft) const;
};

/// Switches a joint's chains to FK, and gives it a turn that IK had hidden.
struct TurnInFk {
    ObjectId object{};
    Quat turn = Quat::Identity();

    void run(Draft& draft) const;
};

struct Retarget {
    std::string file{};
    ObjectId object{};                    ///< A part of the character.
    ObjectId performer{};                 ///< A part of a skeleton in this scene, in place of the file.
    std::string clip{};                   ///< Of the source. Without a name, it is the first that moves the skeleton.
    std::optional<SourceMotion> source{}; ///< If it has been read already.
    std::optional<JointMatch> match{};    ///< If the artist has looked it over.

    void run(Draft& draft) const;
};

/// The first clip that moves a skeleton, or else the first of all.
SourceMotion motionOf(const Document& source, ObjectId actor);
/// That of the largest skeleton in a file.
SourceMotion readMotion(const std::filesystem::path& path, Progress& progress);

/// A saved pose or selection set.
struct UseLibraryEntry {
    Component entry{};
    bool otherWay = false; ///< A pose is mirrored, and a set is added to the selection.
    bool selectedOnly = false;

    void run(Draft& draft) const;
};

struct ChangeLibraryEntry {
    Component entry{};
    std::string name{};
    bool deletes = false;

    void run(Draft& draft) const;
};

} // namespace inbetween
