#include "core/io/project/project_file.h"
#include "tests/support/catch.h"
#include "tests/support/soak.h"
#include "tests/support/window/desk.h"
#include "ui/widgets/text.h"

#include <QDir>
#include <QDrag>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QPushButton>
#include <QTest>
#include <QThread>
#include <QTimer>
#include <QWindow>

#include <iostream>

namespace inbetween {
namespace {

/// Presses, drags and types anywhere. It writes no file: it leaves file dialogs, and does not quit or export.
class Monkey {
public:
    Monkey(Desk& desk, int seed) : desk_(&desk), random_(seed) {
        // A drag of selected text, and a few of Qt's own menus, wait for an answer in an event loop of their own.
        QObject::connect(&rescue_, &QTimer::timeout, [] {
            QDrag::cancel();
            if (QThread::currentThread()->loopLevel() > 0 && QApplication::activePopupWidget()) {
                QApplication::activePopupWidget()->close();
            }
        });
        rescue_.start(200);
    }

    int events() const { return events_; }

    void act() {
        tidyUp();
        const int choice = random_.integer(0, 99);
        if (choice < 30 || (QApplication::activePopupWidget() && choice < 85)) {
            click();
        } else if (choice < 55) {
            drag();
        } else if (choice < 60) {
            const auto [target, at] = aim();
            hands::wheel(*target, at, random_.integer(-3, 3), modifiers());
            ++events_;
        } else if (choice < 75) {
            pressKey();
        } else if (!QApplication::activeModalWidget() && !QApplication::activePopupWidget()) {
            // Most commands lie too deep in the menus to be reached by chance.
            if (const ObjectIds objects = hierarchyOrder(desk_->document()); choice < 82 && !objects.empty()) {
                desk_->session.select({among(objects)});
            }
            QList<QAction*> actions = desk_->workspace.actions.all();
            actions.removeIf([](const QAction* action) { return !action->isEnabled(); });
            among(actions)->trigger();
            hands::settle();
        }
    }

private:
    template <class List>
    typename List::value_type among(const List& list) {
        return list[random_.integer(0, static_cast<int>(list.size()) - 1)];
    }

    Qt::KeyboardModifiers modifiers() {
        return random_.integer(0, 3) > 0 ? Qt::NoModifier
                                         : among(std::array{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier});
    }

    void tidyUp() {
        desk_->window.show();
        for (QWidget* window : QApplication::topLevelWidgets()) {
            const bool writes = qobject_cast<QFileDialog*>(window) || window->windowTitle().startsWith("Export");
            const bool lingers = window != &desk_->window && window->parentWidget() && random_.integer(0, 15) == 0;
            if (window->isVisible() && (writes || lingers)) {
                window->close();
            }
        }
        // Each event waits for a frame while it plays, so a run that never stopped would take ten times as long.
        if (random_.integer(0, 15) == 0) {
            desk_->workspace.playback.stop();
        }
        hands::settle();
    }

    QWidget* front() {
        if (QWidget* grabber = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                                 : QApplication::activeModalWidget()) {
            return grabber;
        }
        QWidgetList shown = QApplication::topLevelWidgets();
        shown.removeIf([](const QWidget* window) { return !window->isVisible() || !window->parentWidget(); });
        return shown.empty() || random_.integer(0, 2) > 0 ? &desk_->window : among(shown);
    }

    /// Half the time by area, and half by widget, so that small buttons get their share.
    std::pair<QWidget*, QPoint> aim() {
        QWidget* window = front();
        QWidgetList parts = window->findChildren<QWidget*>();
        parts.removeIf(
            [window](const QWidget* part) { return part->window() != window || part->visibleRegion().isEmpty(); });
        const QWidget* part = parts.empty() || random_.integer(0, 1) == 0 ? window : among(parts);
        const QPoint within(random_.integer(0, std::max(part->width() - 1, 0)),
                            random_.integer(0, std::max(part->height() - 1, 0)));
        return {window, part->mapTo(window, within)};
    }

    void send(const QPointer<QWindow>& window, QTest::MouseAction action, Qt::MouseButton button,
              Qt::KeyboardModifiers held, const QPoint& at) {
        if (window) {
            QTest::mouseEvent(
                action, window, button, held,
                {std::clamp(at.x(), 1, window->width() - 1), std::clamp(at.y(), 1, window->height() - 1)});
            hands::settle();
            ++events_;
        }
    }

    void click() {
        const auto [target, at] = aim();
        const QPointer<QWindow> window = target->windowHandle();
        const int kind = random_.integer(0, 9);
        send(window, QTest::MouseMove, Qt::NoButton, {}, at);
        send(window, kind == 0 ? QTest::MouseDClick : QTest::MouseClick, kind == 1 ? Qt::RightButton : Qt::LeftButton,
             modifiers(), at);
    }

    void drag() {
        auto [target, at] = aim();
        const QPointer<QWindow> window = target->windowHandle();
        const Qt::MouseButton button = random_.integer(0, 7) == 0 ? Qt::MiddleButton : Qt::LeftButton;
        const Qt::KeyboardModifiers held = modifiers();
        send(window, QTest::MousePress, button, held, at);
        for (int step = 0; step < 2; ++step) {
            send(window, QTest::MouseMove, Qt::NoButton, held,
                 at += QPoint(random_.integer(-80, 80), random_.integer(-60, 60)));
            if (random_.integer(0, 7) == 0) {
                pressKey();
            }
        }
        send(window, QTest::MouseRelease, button, held, at);
    }

    void pressKey() {
        QList<QKeySequence> keys = among(desk_->workspace.actions.all())->shortcuts();
        if (keys.empty()) {
            keys = QKeySequence::listFromString(
                "Esc; Return; Tab; Del; 0; 1; 5; 9; -; .; X; Y; Z; G; R; S; I; A; Up; Down; Ctrl+Z");
        }
        const QKeyCombination key = among(keys)[0];
        QWidget* window = front();
        window->activateWindow();
        QTest::keyClick(window->windowHandle(), key.key(), key.keyboardModifiers());
        hands::settle();
        ++events_;
    }

    Desk* desk_;
    RandomValues random_;
    int events_ = 0;
    QTimer rescue_;
};

} // namespace

TEST_CASE_METHOD(Desk, "random mouse and key events crash nothing, and leave a project that reopens and replays",
                 "[soak]") {
    constexpr int eventsInRun = 400;
    const QStringList examples = QDir(pathText(sourcePath("resources/examples"))).entryList({"*.inb"});
    std::size_t edits = 0;
    for (int run = firstSeed(); run < rounds(1, 50); ++run) {
        INFO("Seed " << run);
        Monkey monkey(*this, run);
        Warnings warnings;
        const std::string example = "resources/examples/" + examples[run / 2 % examples.size()].toStdString();
        session.open(run % 2 == 0 ? everyFeature() : readScene(sourcePath(example), warnings), {});
        workspace.actions.action("view.resetLayout")->trigger();
        window.resize(1280, 720); // Stacked panels stretch it, and drawing in software is paid for by the pixel.
        while (monkey.events() < eventsInRun) {
            monkey.act();
        }
        edits += steps();
        writeScene(session.history().document(), folder / "left.inb");
        readScene(folder / "left.inb", warnings);
        CHECK(warnings.empty());
        finishWork();
        INFO(workspace.log.linesOf(0, workspace.log.entries().size()));
        CHECK((projectText(replayedLog()) == projectText(session.history().document())));
        std::cout << (run + 1) * eventsInRun << " random events have made " << edits << " edits\n" << std::flush;
    }
}

} // namespace inbetween
