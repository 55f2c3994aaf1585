#include "ui/shots/sequence_panel.h"

#include "core/io/timeline_export.h"
#include "ui/editing/media.h"
#include "ui/shots/sequence_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"

#include <QLabel>

namespace inbetween {
namespace {

void askForTimeline(QWidget& panel, EditorSession& session) {
    const std::filesystem::path file = session.file().empty() ? translate("Film") : session.file().string();
    askFileToSave(panel.window(), uiText("Export the timeline"), "OpenTimelineIO", {toQt(timelineExtension)},
                  pathText(std::filesystem::path(file).replace_extension(timelineExtension)),
                  [&panel, &session](const QString& path) {
                      try {
                          exportTimeline(session.document(), path.toStdString());
                          emit session.noticed(uiText("Wrote %1", path));
                      } catch (const Error& error) {
                          showMessage(panel.window(), uiText("Cannot export the timeline"), error.what());
                      }
                  });
}

} // namespace

QWidget* makeSequencePanel(Workspace& workspace) {
    auto* panel = new QWidget;
    EditorSession& session = workspace.session;
    Playback& playback = workspace.playback;
    Actions& actions = workspace.actions;
    const auto hasShots = [&session] { return !session.document().sequence.shots.empty(); };
    const QString reason = uiText("The sequence has no shots.");
    actions.add({"sequence.play",
                 uiText("Play the sequence"),
                 "play",
                 [&playback] { playback.playsSequence() ? playback.stop() : playback.playSequence(); },
                 hasShots,
                 {},
                 reason});
    QObject::connect(&playback, &Playback::toggled, panel, [&] {
        actions.action("sequence.play")->setIcon(theme::icon(playback.playsSequence() ? "pause" : "play"));
    });
    actions.add({"sequence.leave",
                 uiText("Leave the shot"),
                 "close",
                 [&session] { session.leaveShot(); },
                 [&session] { return session.shot() != nullptr; },
                 {},
                 uiText("No shot has been gone to.")});
    actions.add({"sequence.addSound", uiText("Add a sound to the sequence…"), "sound", [panel, &session] {
                     askForSound(panel->window(), [&session](const QString& path) { addSound(session, path, true); });
                 }});
    actions.add({"sequence.timeline",
                 uiText("Export the timeline…"),
                 {},
                 [panel, &session] { askForTimeline(*panel, session); },
                 hasShots,
                 {},
                 reason});
    QLabel* place = plainLabel({}, "hint");
    session.watch(place, animationChanges, [&session, place] {
        const Document& document = session.document();
        const int count = document.sequence.range().count();
        const QString seconds = shortNumber(document.rate.timeOf(count), 1);
        const std::optional<int> frame = session.sequenceFrame();
        place->setText(frame ? uiText("Frame %1 of %2 · %3 s", *frame, count, seconds)
                             : uiText("%1 frames · %2 s", count, seconds));
    });
    QWidget* bar =
        inRow({actions.button("sequence.play"), actions.button("shot.add", true), actions.button("sequence.addSound"),
               place, nullptr, actions.button("sequence.timeline"), actions.button("sequence.render", true)},
              theme::gap);
    return inColumn({bar, new SequenceView(workspace)}, panel);
}

} // namespace inbetween
