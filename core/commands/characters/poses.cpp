#include "core/edit/rig/poses.h"

#include "core/base/files.h"
#include "core/commands/characters/character_selection.h"
#include "core/commands/characters/rig.h"
#include "core/commands/framework/argument_text.h"
#include "core/commands/subjects.h"
#include "core/edit/characters/library.h"
#include "core/edit/drivers.h"
#include "core/edit/objects.h"
#include "core/edit/rig/feet.h"
#include "core/edit/values.h"
#include "core/io/formats.h"
#include "core/io/import/source_space.h"
#include "core/io/scene_files.h"

namespace inbetween {

struct CopiedPose {
    ObjectIds parts; ///< Of the character that it came from, as are the next two.
    ObjectIds shaped;
    ObjectId gaze;
    PartPoses pose;
};

namespace {

/// For a character that is built as the one that it came from.
PartPoses poseFor(const Character& character, const CopiedPose& copied) {
    const ObjectIds parts = character.parts();
    if (parts.front() == copied.parts.front()) {
        return copied.pose;
    }
    if (parts.size() != copied.parts.size()) {
        throw Error("The pose was copied from a different skeleton. Retargeting carries motion between those.");
    }
    PartPoses pose;
    const auto carry = [&](const ObjectIds& from, const ObjectIds& to) {
        for (std::size_t index = 0; index < std::min(from.size(), to.size()); ++index) {
            if (copied.pose.contains(from[index])) {
                pose[to[index]] = copied.pose.at(from[index]);
            }
        }
    };
    carry(copied.parts, parts);
    carry(copied.shaped, character.shaped);
    carry({copied.gaze}, {character.gaze});
    return pose;
}

struct PastePose {
    bool mirrored = false;

    void run(Draft& draft) const {
        const Character character = characterOf(draft);
        const PartPoses pose = poseFor(character, *draft.clipboard.pose);
        applyPoseInPlace(draft.document, draft.context, character,
                         mirrored ? mirroredPose(draft.document, draft.request(), character, pose) : pose);
    }
};

struct SaveToLibrary {
    bool isPose = true;
    std::string name{};

    void run(Draft& draft) const {
        checkName(name);
        const ObjectId root = rootJointOf(draft.document, draft.active());
        isPose ? addFeature(draft.document, root,
                            savedPose(name, poseOf(draft.document, draft.request(), characterOf(draft).posedParts())))
               : addFeature(draft.document, root ? root : Document::scene,
                            SelectionSet{name, ObjectList(draft.focus.objects)});
    }
};

void addLibraryCommands(TableBuilder& table) {
    table.add({"library.pose", "Save pose", "Keeps the character's pose in the Poses panel.", needs::character},
              SaveToLibrary{true, "Pose"}, {nameProperty<&SaveToLibrary::name>()});
    table.add({"library.set", "Save selection set", "Keeps the selection in the Poses panel.", needs::selection},
              SaveToLibrary{false, "Set"}, {nameProperty<&SaveToLibrary::name>()});
    table.addTool(
        {"library.blend", "Blend from the library", "Mixes a pose or a clip from a library file into a character.",
         needs::posedCharacter},
        BlendEntry(),
        {fileProperty<&BlendEntry::file>(),
         property<&BlendEntry::amount>("amount", "Amount", "How much of it is mixed in").between(0, 1),
         property<&BlendEntry::mirrored>("mirror", "Mirror", "Whether left and right change places"),
         property<&BlendEntry::selectedOnly>("selectedOnly", "Selected only", "Whether other parts stay as they are")});
    constexpr const char* example = "Such as Hips.savedPose";
    table.addTool(
        {"library.use", "Apply pose", "Takes a saved pose, or selects a saved set."}, UseLibraryEntry(),
        {addressProperty<&UseLibraryEntry::entry>("feature", example),
         property<&UseLibraryEntry::otherWay>("mirror", "Mirror", "Whether a pose is mirrored, or a set is added")
             .unlisted(),
         property<&UseLibraryEntry::selectedOnly>("selectedOnly", "Selected only",
                                                  "Whether other parts stay as they are")
             .unlisted()});
    table.addTool(
        {"library.rename", "Rename", "Gives a saved pose or set another name."}, ChangeLibraryEntry(),
        {addressProperty<&ChangeLibraryEntry::entry>("feature", example), nameProperty<&ChangeLibraryEntry::name>()});
    table.addTool({"library.delete", "Delete from the library", "Removes a saved pose or set."},
                  ChangeLibraryEntry{.deletes = true},
                  {addressProperty<&ChangeLibraryEntry::entry>("feature", example)});
}

/// A file that cannot be used is told of, and the rest go on.
struct RetargetFolder {
    std::string file{};

    void run(Draft& draft) const {
        const std::vector<std::string> extensions = extensionsOf(&FileFormat::holdsClips);
        std::set<std::filesystem::path> files;
        std::error_code failure;
        for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(file, failure)) {
            if (std::ranges::count(extensions, extensionOf(entry.path())) > 0) {
                files.insert(entry.path());
            }
        }
        const Character character = characterOf(draft);
        Warnings problems;
        for (std::size_t done = 0; const std::filesystem::path& path : files) {
            try {
                const SourceMotion motion = readMotion(path, draft.context.progress.whole());
                Document document = draft.document;
                const ClipId clip = retarget(document, character, motion, matchJoints(character, motion.actor),
                                             draft.context.progress.step(done++, files.size()));
                std::set<std::string> taken;
                std::ranges::transform(draft.document.clips, std::inserter(taken, taken.end()), &Clip::name);
                document.clip(clip).name = uniqueName(taken, path.stem().string());
                draft.document = std::move(document);
                draft.focus = {.objects = draft.focus.objects, .clip = clip};
            } catch (const Error& error) {
                problems.push_back(translate("%1 was left out. %2", inQuotes(path.filename().string()), error.what()));
            }
        }
        if (problems.size() == files.size()) {
            throw problems.empty() ? Error("%1 is not a folder of motion files.", inQuotes(file))
                                   : Error(problems.front());
        }
        draft.notice = translateCount("Added %1 clip.", "Added %1 clips.", files.size() - problems.size());
        draft.tell(problems);
    }
};

void lockCharactersFeet(Draft& draft) {
    const FootSlide slide = lockFeet(draft.document, draft.context, characterOf(draft));
    draft.choose({});
    const auto millimetres = [](float metres) { return std::round(1e4 * metres) / 10; };
    draft.notice = translate("The worst slide was %1 mm, and is now %2 mm. Feet sank %3 mm, and now %4 mm.",
                             millimetres(slide.before), millimetres(slide.after), millimetres(slide.depthBefore),
                             millimetres(slide.depthAfter));
}

} // namespace

SourceMotion motionOf(const Document& source, ObjectId actor) {
    const Character character(source, {source.clips.front().id}, actor);
    const auto moving = std::ranges::find_if(source.clips, [parts = character.parts()](const Clip& clip) {
        return std::ranges::any_of(parts, [&](ObjectId id) { return clip.base.tracks.find(id); });
    });
    return {source, (moving == source.clips.end() ? source.clips.front() : *moving).id, character};
}

SourceMotion readMotion(const std::filesystem::path& path, Progress& progress) {
    Warnings warnings;
    Document source = readScene(path, warnings, progress);
    if (const std::string extension = extensionOf(path); lacksUnits(extension)) {
        source = convertedFrom(source, guessSpace(source, extension));
    }
    return motionOf(source, largestSkeleton(source));
}

void Retarget::run(Draft& draft) const {
    const ObjectId part = givenOrActive(draft, object);
    const Character character(draft.document, draft.request(), part);
    const auto read = [&] {
        return performer ? motionOf(draft.document, performer) : readMotion(file, draft.context.progress.whole());
    };
    SourceMotion motion = source ? *source : read();
    motion.clip = clip.empty() ? motion.clip : parseClip(motion.document, clip);
    const bool isMatched =
        match && match->size() == character.shape.size() && std::ranges::max(*match) < motion.actor.shape.size();
    draft.focus = {.objects = {part},
                   .clip = retarget(draft.document, character, motion,
                                    isMatched ? *match : matchJoints(character, motion.actor), draft.context.progress)};
}

void BlendEntry::run(Draft& draft) const {
    Warnings warnings;
    applyLibraryEntry(draft.document, draft.context, characterOf(draft),
                      entry ? *entry : readScene(file, warnings, draft.context.progress.whole()),
                      {amount, mirrored, selectedOnly ? draft.focus.objects : ObjectIds()});
    draft.choose({});
}

void UseLibraryEntry::run(Draft& draft) const {
    ObjectIds& selection = draft.focus.objects;
    if (const auto* set = featureAt(draft, entry).settings.as<SelectionSet>()) {
        std::erase_if(selection, [&](ObjectId id) { return !otherWay || std::ranges::count(set->members, id) > 0; });
        selection.insert(selection.end(), set->members.begin(), set->members.end());
        return;
    }
    PartPoses pose = poseFrom(settingsOf<SavedPose>(draft, entry));
    const Character character(draft.document, draft.request(), entry.channel.object);
    pose = otherWay ? mirroredPose(draft.document, draft.request(), character, pose) : pose;
    std::erase_if(pose,
                  [&](const auto& part) { return selectedOnly && std::ranges::count(selection, part.first) == 0; });
    applyPoseInPlace(draft.document, draft.context, character, pose);
}

void ChangeLibraryEntry::run(Draft& draft) const {
    if (!featureAt(draft, entry).settings.as<SelectionSet>()) {
        settingsOf<SavedPose>(draft, entry);
    }
    if (deletes) {
        removeFeature(draft.document, entry.channel.object, entry.channel.feature);
    } else {
        checkName(name);
        setStored(draft.document, {entry.channel.object, entry.channel.feature, "name"}, name);
    }
}

void addPoseCommands(TableBuilder& table) {
    const Requirement& posed = needs::posedCharacter;
    table.add({"pose.copy", "Copy pose", "Copies the pose of the selected parts, or of the whole character.", posed},
              [](Draft& draft) {
                  const Character character = characterOf(draft);
                  draft.clipboard.pose =
                      Shared(CopiedPose{character.parts(), character.shaped, character.gaze,
                                        poseOf(draft.document, draft.request(), chosenParts(draft, character))});
              });
    const Requirement copied{translatable("Copy a pose, and select a part of a character."),
                             [](const Draft& draft, const SceneIndex& index) {
                                 return draft.clipboard.pose && needs::posedCharacter.holds(draft, index);
                             }};
    for (const auto& [key, label, mirrored] :
         {Variant{"paste", "Paste pose", false}, {"pasteMirrored", "Paste pose mirrored", true}}) {
        table.add({std::string("pose.") + key, label, "Gives a character the pose that was copied.", copied},
                  PastePose{mirrored},
                  {property<&PastePose::mirrored>("mirror", "Mirror", "Whether left and right change places")});
    }
    table.add({"pose.reset", "Reset pose", "Puts the selected parts, or the whole character, at rest.", posed},
              [](Draft& draft) { resetPose(draft.document, draft.context, chosenParts(draft, characterOf(draft))); });
    table.add({"pose.key", "Key the whole character", "Keys every joint, control and blend shape.", posed, "key"},
              [](Draft& draft) { keyCharacter(draft.document, draft.context, characterOf(draft)); });
    table.add({"pose.mirrorCycle", "Mirror the range, half a cycle on",
               "Makes the other side do as the selected parts do, half a cycle later.", posed},
              [](Draft& draft) {
                  const Character character = characterOf(draft);
                  mirrorCycle(draft.document, draft.context, character, chosenParts(draft, character),
                              draft.clip().range);
                  draft.choose({});
              });
    addLibraryCommands(table);
    table.add({"capture.fromFile", "Retarget motion from a file",
               "Adds a clip in which the character does as another skeleton does.", posed, "import"},
              Retarget(),
              {fileProperty<&Retarget::file>(),
               property<&Retarget::performer>("performer", "Performer",
                                              "A joint of a skeleton in the scene, in place of a file")
                   .naming({ObjectKind::Joint})
                   .unlisted(),
               property<&Retarget::clip>("motion", "Motion", "The source's clip; by default the first that moves it")
                   .unlisted()});
    table.add({"capture.fromFolder", "Retarget a folder of motion",
               "Adds a clip for each motion file in a folder, named as the file is.", posed, "import"},
              RetargetFolder(), {fileProperty<&RetargetFolder::file>()});
    table.add(
        {"feet.lock", "Lock feet", "Holds each planted foot and hand still, and the feet on the floor.", posed, "pin"},
        lockCharactersFeet);
}

} // namespace inbetween
