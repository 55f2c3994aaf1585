#include "core/commands/clips.h"

#include "core/commands/subjects.h"
#include "core/edit/scene/clips.h"

namespace inbetween {
namespace {

/// The one at a time, or else a new one there.
Marker markerAt(const Draft& draft, double time) {
    const std::vector<Marker>& markers = draft.clip().markers;
    const auto found =
        std::ranges::find_if(markers, [&](const Marker& own) { return std::abs(own.time - time) < sameTime; });
    return found == markers.end() ? Marker{time} : *found;
}

/// A frame that is given as a float finds its marker to within that precision.
Marker markerOnFrame(const Draft& draft, float frame) {
    const std::vector<Marker>& markers = draft.clip().markers;
    const auto found = std::ranges::find(
        markers, frame, [&](const Marker& own) { return static_cast<float>(draft.document.rate.frameAt(own.time)); });
    return found == markers.end() ? markerAt(draft, draft.timeOf(frame)) : *found;
}

Marker takeMarker(Draft& draft, float frame) {
    Marker marker = markerOnFrame(draft, frame);
    if (std::ranges::count(draft.clip().markers, marker) == 0) {
        throw Error("There is no marker on frame %1.", frame);
    }
    removeMarker(draft.document, draft.focus.clip, marker.time);
    return marker;
}

void addMarkerCommands(TableBuilder& table) {
    table.add({"marker.add", "Add a marker", "Marks the playhead's frame.", {}, "marker"},
              [](Draft& draft) { addMarker(draft.document, draft.focus.clip, markerAt(draft, draft.context.time)); });
    const Requirement camera{translatable("Select a camera first."), [](const Draft& draft, const SceneIndex&) {
                                 return draft.active() && draft.activeObject()->kind == ObjectKind::Camera;
                             }};
    table.add({"marker.cut", "Cut to the selected camera", "That camera shows the shot from the playhead on.", camera,
               "camera"},
              [](Draft& draft) {
                  Marker marker = markerAt(draft, draft.context.time);
                  marker.camera = draft.active();
                  addMarker(draft.document, draft.focus.clip, marker);
              });
    table.addTool({"marker.set", "Change marker", "Adds a marker, or replaces the one on that frame."}, SetMarker(),
                  {framesProperty<&SetMarker::frame>("frame", "Frame", "Where it is").unlisted(),
                   nameProperty<&SetMarker::name>(),
                   property<&SetMarker::camera>("camera", "Camera", "The one that it cuts to, if any")
                       .naming({ObjectKind::Camera})
                       .unlisted()});
    table.addTool({"marker.move", "Move marker", "Moves a marker to another frame."}, MoveMarker(),
                  {framesProperty<&MoveMarker::frame>("frame", "Frame", "Where it is").unlisted(),
                   framesProperty<&MoveMarker::to>("to", "To", "Where it goes")});
    table.addTool({"marker.delete", "Delete marker", "Removes a marker or a cut."}, DeleteMarker(),
                  {framesProperty<&DeleteMarker::frame>("frame", "Frame", "Where it is").unlisted()});
}

} // namespace

void RenameClip::run(Draft& draft) const {
    renameClip(draft.document, draft.focus.clip, name);
}

void SetRangeEnd::run(Draft& draft) const {
    setRangeEnd(draft.document, draft.focus.clip, last ? &FrameRange::last : &FrameRange::first, frame);
}

void SetRate::run(Draft& draft) const {
    setRate(draft.document, Rate::near(fps), keep);
}

void SetMarker::run(Draft& draft) const {
    addMarker(draft.document, draft.focus.clip, {markerOnFrame(draft, frame).time, name, camera});
}

void MoveMarker::run(Draft& draft) const {
    const Marker marker = takeMarker(draft, frame);
    addMarker(draft.document, draft.focus.clip, {draft.timeOf(to), marker.name, marker.camera});
}

void DeleteMarker::run(Draft& draft) const {
    takeMarker(draft, frame);
}

void addClipCommands(TableBuilder& table) {
    table.add({"clip.new", "New clip", "Adds an empty clip, and goes to it."}, [](Draft& draft) {
        draft.focus = {.objects = draft.focus.objects, .clip = addClip(draft.document, draft.focus.clip)};
    });
    table.add({"clip.duplicate", "Duplicate clip", "Copies the clip, and goes to the copy."}, [](Draft& draft) {
        draft.focus = {.objects = draft.focus.objects, .clip = duplicateClip(draft.document, draft.focus.clip)};
    });
    table.add({"clip.rename", "Rename clip", "Gives the clip another name."}, RenameClip(),
              {nameProperty<&RenameClip::name>()});
    table.add({"clip.delete",
               "Delete clip",
               "Removes the clip, with its keys.",
               {translatable("It is the only clip."),
                [](const Draft& draft, const SceneIndex&) { return draft.document.clips.size() > 1; }}},
              [](Draft& draft) { deleteClip(draft.document, draft.focus.clip); });
    for (const auto& end :
         {Variant{"start", "Start the range at the playhead", false}, {"end", "End the range at the playhead", true}}) {
        table.add({std::string("range.") + end.key, end.label, "Moves one end of the clip's range."},
                  [end](Draft& draft) {
                      SetRangeEnd{end.value, draft.document.rate.nearestFrame(draft.context.time)}.run(draft);
                  });
    }
    table.addTool({"range.set", "Change range", "Moves one end of the clip's range to a frame."}, SetRangeEnd(),
                  {property<&SetRangeEnd::last>("last", "Last", "Whether it is the end, and not the start").unlisted(),
                   framesProperty<&SetRangeEnd::frame>("frame", "Frame", "Where it goes").unlisted()});
    table.addTool({"project.setRate", "Change frame rate", "Changes the rate of every clip."}, SetRate(),
                  {property<&SetRate::fps>("fps", "Rate", "Frames a second").between(1, 1000).unlisted(),
                   property<&SetRate::keep>("keep", "Keep", "What stays as it is")
                       .oneOf({{"seconds", "Seconds"}, {"frames", "Frames"}})
                       .unlisted()});
    addMarkerCommands(table);
}

} // namespace inbetween
