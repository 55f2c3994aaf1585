#include "core/commands/clips.h"

#include "core/commands/subjects.h"
#include "core/edit/objects.h"
#include "core/edit/scene/clips.h"
#include "core/io/frames/media.h"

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

struct RenameLayer {
    std::string name{};

    void run(Draft& draft) const { renameObject(draft.document, draft.focus.layer, name); }
};

void addLayerCommands(TableBuilder& table) {
    for (const auto& mode : {Variant{"additive", "New additive layer", LayerMode::Additive},
                             {"override", "New override layer", LayerMode::Override}}) {
        table.add({std::string("layer.") + mode.key, mode.label, "Puts an empty layer on top of the clip's others."},
                  [mode](Draft& draft) {
                      draft.focus.layer = addLayer(draft.document, draft.focus.clip, mode.value);
                      draft.choose({});
                  });
    }
    const Requirement layer{translatable("Choose a layer other than the base."),
                            [](const Draft& draft, const SceneIndex&) { return bool(draft.focus.layer); }};
    table.add({"layer.rename", "Rename layer", "Gives the layer another name.", layer}, RenameLayer(),
              {nameProperty<&RenameLayer::name>()});
    table.add({"layer.delete", "Delete layer", "Removes the layer, with its keys.", layer},
              [](Draft& draft) { deleteLayer(draft.document, draft.focus.clip, draft.focus.layer); });
}

void addStripCommands(TableBuilder& table) {
    table.addTool({"strip.add", "Place clip", "Plays another clip in this one, after the last that is placed."},
                  PlaceClip(), {nameProperty<&PlaceClip::name>()});
    using enum ChangeStrip::Action;
    for (const auto& [key, label, action] : {Variant{"move", "Move clip", Move},
                                             {"stretch", "Loop clip", Stretch},
                                             {"loop", "Loop once more", Loop},
                                             {"travel", "Keep travelling", ToggleTravel},
                                             {"remove", "Remove clip", Remove}}) {
        std::vector<Property> arguments{placeProperty<&ChangeStrip::strip>("strip", "Strip")};
        if (action <= Stretch) {
            arguments.push_back(framesProperty<&ChangeStrip::frames>("by", "By", "How much later it ends"));
        }
        table.addTool({std::string("strip.") + key, label, "Changes a clip that is placed in this one."},
                      ChangeStrip{action}, arguments);
    }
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

void addSoundCommands(TableBuilder& table) {
    table.add({"add.sound", "Add sound", "Adds a sound to the clip, from the start of its range.", {}, "sound"},
              AddSound(), {fileProperty<&AddSound::file>()});
    const Requirement any{translatable("The clip has no sound."),
                          [](const Draft& draft, const SceneIndex&) { return !draft.clip().sounds.empty(); }};
    const Property place = placeProperty<&ChangeSound::sound>("sound", "Sound");
    using enum ChangeSound::Action;
    table.add({"sound.mute", "Mute the sound", "Silences a sound, or lets it be heard again.", any, "muted"},
              ChangeSound{ToggleMute}, {place});
    table.add({"sound.fit", "Fit the range to the sound", "Makes the clip start and end with a sound.", any},
              ChangeSound{FitRange}, {place});
    table.add({"sound.remove", "Remove the sound", "Takes a sound out of the clip.", any, "close"}, ChangeSound{Remove},
              {place});
    table.addTool({"sound.move", "Move sound", "Moves a sound in time.", any}, ChangeSound{Move},
                  {place, framesProperty<&ChangeSound::frames>("by", "By", "How much later it starts")});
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

void PlaceClip::run(Draft& draft) const {
    const auto named = std::ranges::find(draft.document.clips, name, &Clip::name);
    if (!id && named == draft.document.clips.end()) {
        throw Error("There is no clip named %1.", inQuotes(name));
    }
    appendStrip(draft.document, draft.focus.clip, id ? draft.document.clip(id).id : named->id);
}

void ChangeStrip::run(Draft& draft) const {
    const std::size_t index = placeAmong(strip, draft.clip().strips.size());
    Strip changed = draft.clip().strips[index];
    changed.start += action == Action::Move ? draft.timeOf(frames) : 0;
    changed.end += draft.timeOf(frames);
    changed.travels = changed.travels != (action == Action::ToggleTravel);
    action == Action::Loop ? loopStrip(draft.document, draft.focus.clip, index)
                           : setStrip(draft.document, draft.focus.clip, index,
                                      action == Action::Remove ? std::nullopt : std::optional(changed));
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

void AddSound::run(Draft& draft) const {
    draft.clip().sounds.emplace_back(sound ? *sound : readSound(file, draft.context.progress.whole())).start =
        draft.timeOf(draft.clip().range.first);
}

void ChangeSound::run(Draft& draft) const {
    std::vector<Sound>& sounds = draft.clip().sounds;
    Sound& own = sounds[placeAmong(sound, sounds.size())];
    own.start += draft.timeOf(frames);
    own.muted = own.muted != (action == Action::ToggleMute);
    if (action == Action::Remove) {
        sounds.erase(sounds.begin() + sound);
    } else if (action == Action::FitRange) {
        const double duration =
            waveform ? waveform->duration() : decodeSound(own, draft.context.progress.whole()).duration();
        const int first = draft.document.rate.nearestFrame(own.start);
        setRange(draft.document, draft.focus.clip,
                 {first, std::max(first, draft.document.rate.nearestFrame(own.start + duration) - 1)});
    }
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
    addLayerCommands(table);
    addStripCommands(table);
    addMarkerCommands(table);
    addSoundCommands(table);
}

} // namespace inbetween
