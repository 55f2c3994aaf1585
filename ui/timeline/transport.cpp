#include "ui/timeline/transport.h"

#include "core/commands/clips.h"
#include "core/commands/keys.h"
#include "ui/editing/edit_drag.h"
#include "ui/editing/edit_slider.h"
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
    EditorSession& session = workspace.session;
    NumberField* field = frameField(uiText("Current frame"), 2);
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

NumberField* rangeField(EditorSession& session, const QString& name, int FrameRange::* end) {
    NumberField* field = frameField(name, 0);
    connectEdit(*field, session,
                [end](double frame) { return SetRangeEnd{end == &FrameRange::last, static_cast<int>(frame)}; });
    session.watch(field, Change::Document | Change::Clip,
                  [&session, field, end] { field->setValue(session.clip().range.*end); });
    return field;
}

void changeRate(QWidget* parent, EditorSession& session, const Rate& rate) {
    const auto apply = [&session, rate](KeptTiming keep) {
        const double frame = session.document().rate.frameAt(session.time());
        session.run(SetRate{static_cast<float>(rate.fps()), keep}, [=, &session](const Draft&) {
            session.setTime(keep == KeptTiming::Frames ? rate.timeOf(frame) : rate.snapped(session.time()));
        });
    };
    if (std::ranges::none_of(session.document().clips, &Clip::isAnimated)) {
        apply(KeptTiming::Frames);
    } else if (rate != session.document().rate) {
        ask(parent, uiText("Change frame rate"),
            uiText("Keep seconds, and the motion plays as it does now while keys get new frame numbers.\n\n"
                   "Keep frames, and keys keep their numbers while the motion changes speed."),
            {uiText("Keep seconds"), uiText("Keep frames")},
            [apply](int answer) { apply(answer == 0 ? KeptTiming::Seconds : KeptTiming::Frames); });
    }
}

QWidget* rateButton(EditorSession& session) {
    const auto label = [](const Rate& rate) { return uiText("%1 fps", shortNumber(rate.fps())); };
    QToolButton* button = menuButton({}, uiText("Frame rate"), [&session, label](QMenu& menu) {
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

QWidget* tweenSlider(Workspace& workspace, Tweening how, const EditSlider::Look& look) {
    const Command& command = commandFor(Tween{.action = how});
    auto* slider = new EditSlider(workspace.session, [&workspace, how](double share) {
        return Tween{static_cast<float>(share), workspace.channels.summary().channels(), how};
    });
    slider->setObjectName(toQt(command.id).section('.', 1));
    slider->setToolTip(uiText(command.description));
    slider->setLook({look.low, look.high, {}, uiText(command.label), look.marks});
    slider->setMinimumWidth(how == Tweening::Between ? 64 : 44);
    slider->setMaximumWidth(how == Tweening::Between ? 160 : 96);
    slider->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return slider;
}

void addPlayActions(Workspace& workspace) {
    Playback& playback = workspace.playback;
    Actions& actions = workspace.actions;
    actions.add({"play.toggle", uiText("Play or pause"), "play",
                 [&playback] { playback.playing() ? playback.stop() : playback.play(); }});
    actions.add({"play.backward", uiText("Play backward"), "play-back", [&playback] {
                     playback.playing() && playback.order().direction == Direction::Backward
                         ? playback.stop()
                         : playback.play(Direction::Backward);
                 }});
    QObject::connect(&playback, &Playback::toggled, &actions, [&playback, &actions] {
        actions.action("play.toggle")->setIcon(theme::icon(playback.playing() ? "pause" : "play"));
    });
    actions.addChoice("speed.half", uiText("Half speed"), {}, playback.speed, 0.5, [] {});
    actions.addChoice("speed.normal", uiText("Normal speed"), {}, playback.speed, 1.0, [] {});
    actions.addChoice("speed.double", uiText("Double speed"), {}, playback.speed, 2.0, [] {});
    actions.addSwitch("playing.pingPong", uiText("Ping-pong"), {}, playback.pingPong, [] {});
    actions.addSwitch("playing.twos", uiText("Play on twos"), {}, playback.onTwos, [] {});
    EditorSession& session = workspace.session;
    actions.add({"playing.stepped",
                 uiText("Stepped preview"),
                 "tangent-stepped",
                 [&session] { session.setMode([](Mode& mode) { mode.stepped = !mode.stepped; }); },
                 {},
                 [&session] { return session.mode().stepped; }});
}

void addTimeUnitActions(Workspace& workspace) {
    TimeAxis& axis = workspace.axis;
    const auto redraw = [&axis] { emit axis.changed(); };
    workspace.actions.addChoice("time.frames", uiText("Count in frames"), {}, axis.unit, TimeUnit::Frames, redraw);
    workspace.actions.addChoice("time.seconds", uiText("Count in seconds"), {}, axis.unit, TimeUnit::Seconds, redraw);
    workspace.actions.addChoice("time.timecode", uiText("Count in timecode"), {}, axis.unit, TimeUnit::Timecode,
                                redraw);
    workspace.actions.addSwitch("time.snap", uiText("Snap to frames"), {}, axis.snap, redraw);
}

/// Its icon is lit while playback is other than plain.
QWidget* playbackButton(const Actions& actions) {
    QToolButton* button = menuButton({}, uiText("Playback"),
                                     [&actions](QMenu& menu) { actions.fill(menu, {"speed.", "-", "playing."}); });
    button->setIcon(theme::icon("gauge"));
    button->setCheckable(true);
    const QList<QAction*> unusual{actions.action("speed.half"), actions.action("speed.double"),
                                  actions.action("playing.pingPong"), actions.action("playing.twos"),
                                  actions.action("playing.stepped")};
    for (const QAction* action : unusual) {
        QObject::connect(action, &QAction::toggled, button,
                         [button, unusual] { button->setChecked(std::ranges::any_of(unusual, &QAction::isChecked)); });
    }
    return button;
}

} // namespace

void addTransportActions(Workspace& workspace) {
    addPlayActions(workspace);
    addTimeUnitActions(workspace);
    EditorSession& session = workspace.session;
    Actions& actions = workspace.actions;
    const auto goTo = [&session](int frame) { session.setTime(session.document().rate.timeOf(frame)); };
    const auto step = [&session, goTo](int frames) {
        goTo(session.document().rate.nearestFrame(session.time()) + frames);
    };
    const auto toKey = [&workspace](bool after) {
        if (const auto time = workspace.channels.summary().keyBeside(workspace.session.time(), after)) {
            workspace.session.setTime(*time);
        }
    };
    actions.add(
        {"go.start", uiText("Go to the start"), "start", [&session, goTo] { goTo(session.clip().range.first); }});
    actions.add({"go.end", uiText("Go to the end"), "end", [&session, goTo] { goTo(session.clip().range.last); }});
    actions.add({"go.previousFrame", uiText("Previous frame"), {}, [step] { step(-1); }});
    actions.add({"go.nextFrame", uiText("Next frame"), {}, [step] { step(1); }});
    actions.add({"go.previousKey", uiText("Previous key"), "previous-key", [toKey] { toKey(false); }});
    actions.add({"go.nextKey", uiText("Next key"), "next-key", [toKey] { toKey(true); }});
}

QWidget* makeTransport(Workspace& workspace) {
    const Actions& actions = workspace.actions;
    EditorSession& session = workspace.session;
    QToolButton* autoKey = actions.button("key.auto", true);
    autoKey->setStyleSheet("QToolButton:checked { background: " + theme::warning.darker(170).name() + "; }");
    QWidget* buttons = inRow({actions.button("go.start"), actions.button("go.previousKey"),
                              actions.button("play.backward"), actions.button("play.toggle"),
                              actions.button("go.nextKey"), actions.button("go.end"), playbackButton(actions)});
    buttons->layout()->setSpacing(0);
    return inRow({buttons, currentFrameField(workspace), actions.button("key.set", true), autoKey,
                  tweenSlider(workspace, Tweening::Between, {.low = -0.5, .high = 1.5, .marks = {0, 0.5, 1}}),
                  tweenSlider(workspace, Tweening::Push, {}), tweenSlider(workspace, Tweening::Relax, {}),
                  tweenSlider(workspace, Tweening::Ease, {.low = -1, .marks = {0}}),
                  plainLabel(" " + uiText("Range"), "hint"),
                  rangeField(session, uiText("First frame"), &FrameRange::first),
                  rangeField(session, uiText("Last frame"), &FrameRange::last), rateButton(session)});
}

} // namespace inbetween
