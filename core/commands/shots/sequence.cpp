#include "core/commands/shots/sequence.h"

#include "core/commands/subjects.h"
#include "core/edit/objects.h"

namespace inbetween {
namespace {

std::string freeShotName(const Sequence& sequence, const std::string& wanted) {
    std::set<std::string> taken;
    std::ranges::transform(sequence.shots, std::inserter(taken, taken.end()), &SequenceShot::name);
    return uniqueName(taken, wanted);
}

void appendShot(Draft& draft, const std::string& name, ObjectId camera, FrameRange range) {
    Sequence& sequence = draft.document.sequence;
    sequence.shots.push_back(
        {freeShotName(sequence, name.empty() ? substituted("Shot %1", {sequence.shots.size() + 1}) : name),
         draft.focus.clip, camera, range});
}

struct AddShot {
    std::string name{};
    ObjectId camera{};
    int from = 0;
    int to = 0;

    void run(Draft& draft) const {
        const bool isCameraSelected = draft.active() && draft.activeObject()->kind == ObjectKind::Camera;
        const FrameRange whole = draft.clip().range;
        const FrameRange range = from == 0 && to == 0 ? whole : FrameRange{from, to == 0 && from > 0 ? whole.last : to};
        if (range.count() < 1) {
            throw Error("A shot cannot end before it starts.");
        }
        appendShot(draft, name, camera || !isCameraSelected ? camera : draft.active(), range);
    }
};

void addShotsFromCuts(Draft& draft) {
    const Clip& clip = draft.clip();
    FrameRange rest = clip.range;
    for (const Marker& marker : clip.markers) {
        const auto frame = static_cast<int>(std::ceil(draft.document.rate.frameAt(marker.time - sameTime)));
        if (marker.camera && frame > rest.first && frame <= rest.last) {
            appendShot(draft, {}, clip.cutAt(draft.timeOf(rest.first)), {rest.first, frame - 1});
            rest.first = frame;
        }
    }
    appendShot(draft, {}, clip.cutAt(draft.timeOf(rest.first)), rest);
}

} // namespace

void ChangeShot::run(Draft& draft) const {
    Sequence& sequence = draft.document.sequence;
    std::vector<SequenceShot>& shots = sequence.shots;
    const auto place = shots.begin() + static_cast<std::ptrdiff_t>(placeAmong(shot, shots.size()));
    SequenceShot copy = *place;
    FrameRange& range = place->range;
    switch (action) {
    case Action::Move:
        shots.erase(place);
        shots.insert(shots.begin() + std::clamp<std::ptrdiff_t>(shot + amount, 0, std::ssize(shots)), copy);
        break;
    case Action::TrimStart:
        range.first = std::clamp(range.first + amount, -FrameRange::limit, range.last);
        break;
    case Action::TrimEnd:
        range.last = std::clamp(range.last + amount, range.first, FrameRange::limit);
        break;
    case Action::Slip:
        range.first += std::clamp(amount, -FrameRange::limit - range.first, FrameRange::limit - range.last);
        range.last = range.first + copy.range.count() - 1;
        break;
    case Action::Camera:
        place->camera = camera;
        break;
    case Action::Rename:
        checkName(name);
        place->name = name;
        break;
    case Action::Split:
        copy.range.first = draft.document.rate.nearestFrame(draft.context.time);
        if (copy.clip != draft.focus.clip || copy.range.first <= range.first || copy.range.first > range.last) {
            throw Error("To split a shot, put the playhead inside it.");
        }
        range.last = copy.range.first - 1;
        [[fallthrough]];
    case Action::Duplicate:
        copy.name = freeShotName(sequence, copy.name);
        shots.insert(place + 1, copy);
        break;
    case Action::Remove:
        shots.erase(place);
        break;
    }
}

void addSequenceCommands(TableBuilder& table) {
    table.add(
        {"shot.add", "Add shot", "Puts the clip at the end of the sequence, seen by the selected camera.", {}, "plus"},
        AddShot(),
        {nameProperty<&AddShot::name>(),
         property<&AddShot::camera>("camera", "Camera", "With none, the clip's cuts choose")
             .naming({ObjectKind::Camera})
             .unlisted(),
         framesProperty<&AddShot::from>("from", "From", "Its first frame; with both at 0, it is the clip's range")
             .unlisted(),
         framesProperty<&AddShot::to>("to", "To", "Its last frame").unlisted()});
    const Requirement cuts{translatable("The clip has no cuts."),
                           [](const Draft& draft, const SceneIndex&) { return bool(draft.clip().cutAt(HUGE_VAL)); }};
    table.add({"shot.fromCuts", "Add a shot for each cut",
               "Puts the clip at the end of the sequence, cut as its markers are.", cuts},
              addShotsFromCuts);
    const Property place = placeProperty<&ChangeShot::shot>("shot", "Shot");
    const Property by = framesProperty<&ChangeShot::amount>("by", "By", "How much later in its clip");
    using enum ChangeShot::Action;
    table.addTool(
        {"shot.move", "Move shot", "Moves a shot among the others."}, ChangeShot{Move},
        {place, property<&ChangeShot::amount>("by", "By", "How many places later").between(-1e4F, 1e4F).unlisted()});
    table.addTool({"shot.trimStart", "Trim shot's start", "Moves the first frame of a shot."}, ChangeShot{TrimStart},
                  {place, by});
    table.addTool({"shot.trimEnd", "Trim shot's end", "Moves the last frame of a shot."}, ChangeShot{TrimEnd},
                  {place, by});
    table.addTool({"shot.slip", "Slip shot", "Shows other frames of its clip, for just as long."}, ChangeShot{Slip},
                  {place, by});
    table.addTool({"shot.camera", "Change shot's camera", "Chooses the camera of a shot."}, ChangeShot{Camera},
                  {place, property<&ChangeShot::camera>("camera", "Camera", "With none, its clip's cuts choose")
                              .naming({ObjectKind::Camera})
                              .unlisted()});
    table.addTool({"shot.rename", "Rename shot", "Gives a shot another name."}, ChangeShot{Rename},
                  {place, nameProperty<&ChangeShot::name>()});
    table.addTool({"shot.split", "Split shot", "Cuts a shot in two at the playhead."}, ChangeShot{Split}, {place});
    table.addTool({"shot.duplicate", "Duplicate shot", "Puts a copy of a shot after it."}, ChangeShot{Duplicate},
                  {place});
    table.addTool({"shot.remove", "Remove shot", "Takes a shot out of the sequence. Its clip stays."},
                  ChangeShot{Remove}, {place});
}

} // namespace inbetween
