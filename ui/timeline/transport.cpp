#include "ui/timeline/transport.h"

#include "core/edit/keys.h"
#include "core/edit/timing.h"
#include "ui/state/edit_drag.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>

namespace inbetween {
namespace {

NumberField* frameField(const QString& name, int decimals) {
    auto* field = new NumberField(
        {.decimals = decimals, .step = 0.2, .minimum = -FrameRange::limit, .maximum = FrameRange::limit});
    field->setAccessibleName(name);
    field->setToolTip(name);
    field->setFixedWidth(48);
    return field;
}

NumberField* currentFrameField(Workspace& workspace) {
    Session& session = workspace.session;
    NumberField* field = frameField("Current frame", 2);
    QObject::connect(field, &NumberField::scrubbed, field, [&workspace](double frame) {
        workspace.session.setTime(workspace.axis.snapped(workspace.session.document().rate.timeOf(frame)));
    });
    QObject::connect(field, &NumberField::entered, field, [&session, field](double frame) {
        if (field->wasTyped()) {
            session.setTime(session.document().rate.timeOf(frame));
        }
        field->setValue(session.document().rate.frameAt(session.time()));
    });
    QObject::connect(field, &NumberField::cancelled, field,
                     [&session, field] { session.setTime(session.document().rate.timeOf(field->value())); });
    session.watch(field, Change::Time | Change::Document,
                  [&session, field] { field->setValue(session.document().rate.frameAt(session.time())); });
    return field;
}

NumberField* rangeField(Session& session, const QString& name, int FrameRange::* end) {
    NumberField* field = frameField(name, 0);
    connectEdit(*field, session, "Change range", [end](double frame) -> Edit {
        return [end, frame](Draft& draft) {
            FrameRange range = draft.document.clip(draft.focus.clip).range;
            range.*end = static_cast<int>(frame);
            setRange(draft.document, draft.focus.clip, range);
        };
    });
    session.watch(field, Change::Document | Change::Clip,
                  [&session, field, end] { field->setValue(session.clip().range.*end); });
    return field;
}

void changeRate(QWidget* parent, Session& session, const Rate& rate) {
    const auto apply = [&session, rate](Keep keep) {
        const double frame = session.document().rate.frameAt(session.time());
        session.edit("Change frame rate", [&](Draft& draft) { setRate(draft.document, rate, keep); });
        session.setTime(keep == Keep::Frames ? rate.timeOf(frame) : rate.snapped(session.time()));
    };
    if (std::ranges::all_of(session.document().clips, [](const Clip& clip) { return clip.base.tracks.empty(); })) {
        apply(Keep::Frames);
    } else if (rate != session.document().rate) {
        ask(parent, "Change frame rate",
            "Keep seconds, and the motion plays as it does now while keys get new frame numbers.\n\n"
            "Keep frames, and keys keep their numbers while the motion changes speed.",
            {"Keep seconds", "Keep frames"},
            [apply](int answer) { apply(answer == 0 ? Keep::Seconds : Keep::Frames); });
    }
}

QWidget* rateButton(Session& session) {
    const auto label = [](const Rate& rate) { return shortNumber(rate.fps()) + " fps"; };
    QToolButton* button = menuButton({}, "Frame rate", [&session, label](QMenu& menu) {
        for (const double fps : {12.0, 15.0, 23.976, 24.0, 25.0, 29.97, 30.0, 48.0, 50.0, 59.94, 60.0, 120.0}) {
            const Rate rate = Rate::near(fps);
            addChoice(menu, label(rate), rate == session.document().rate,
                      [&session, rate, parent = menu.parentWidget()] { changeRate(parent, session, rate); });
        }
    });
    session.watch(button, Change::Document,
                  [&session, button, label] { button->setText(label(session.document().rate)); });
    return button;
}

QWidget* clipButton(Workspace& workspace) {
    Session& session = workspace.session;
    QToolButton* button = menuButton({}, "Clip", [&session](QMenu& menu) {
        for (const Clip& clip : session.document().clips) {
            addChoice(menu, toQt(clip.name), clip.id == session.clip().id,
                      [&session, id = clip.id] { session.setClip(id); });
        }
    });
    session.watch(button, Change::History | Change::Clip, [&session, button] {
        button->setText(
            plainCaption(button->fontMetrics().elidedText(toQt(session.clip().name), Qt::ElideMiddle, 120)));
    });
    return button;
}

} // namespace

void addTransportCommands(Workspace& workspace) {
    Session& session = workspace.session;
    Playback& playback = workspace.playback;
    Commands& commands = workspace.commands;
    commands.add({"play.toggle", "Play or pause", "play",
                  [&playback] { playback.playing() ? playback.stop() : playback.play(); }});
    QObject::connect(&playback, &Playback::toggled, &commands, [&playback, &commands] {
        commands.action("play.toggle")->setIcon(theme::icon(playback.playing() ? "pause" : "play"));
    });
    const auto goTo = [&session](int frame) { session.setTime(session.document().rate.timeOf(frame)); };
    const auto step = [&session, goTo](int frames) {
        goTo(session.document().rate.nearestFrame(session.time()) + frames);
    };
    const auto toKey = [&workspace](bool after) {
        if (const auto time = neighbouringKey(workspace.channels.summary().keys(), workspace.session.time(), after)) {
            workspace.session.setTime(*time);
        }
    };
    commands.add({"go.start", "Go to the start", "start", [&session, goTo] { goTo(session.clip().range.first); }});
    commands.add({"go.end", "Go to the end", "end", [&session, goTo] { goTo(session.clip().range.last); }});
    commands.add({"go.previousFrame", "Previous frame", {}, [step] { step(-1); }});
    commands.add({"go.nextFrame", "Next frame", {}, [step] { step(1); }});
    commands.add({"go.previousKey", "Previous key", "previous-key", [toKey] { toKey(false); }});
    commands.add({"go.nextKey", "Next key", "next-key", [toKey] { toKey(true); }});
}

QWidget* makeTransport(Workspace& workspace) {
    const Commands& commands = workspace.commands;
    Session& session = workspace.session;
    QToolButton* autoKey = commands.button("key.auto", true);
    autoKey->setStyleSheet("QToolButton:checked { background: " + theme::warning.darker(170).name() + "; }");
    return inRow({commands.button("go.start"), commands.button("go.previousKey"), commands.button("play.toggle"),
                  commands.button("go.nextKey"), commands.button("go.end"), currentFrameField(workspace),
                  commands.button("key.set", true), autoKey, plainLabel("  Range", "hint"),
                  rangeField(session, "First frame", &FrameRange::first),
                  rangeField(session, "Last frame", &FrameRange::last), rateButton(session), plainLabel("Clip", "hint"),
                  clipButton(workspace)});
}

} // namespace inbetween
