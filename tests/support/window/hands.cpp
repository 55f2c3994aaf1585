#include "tests/support/window/hands.h"

#include "core/base/memory.h"
#include "tests/support/process.h"
#include "tests/support/support.h"
#include "ui/viewport/drawing/canvas.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QInputMethodEvent>
#include <QKeyCombination>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QScrollArea>
#include <QTest>
#include <QWheelEvent>
#include <QWidgetList>

#include <unistd.h>

namespace inbetween::hands {
namespace {

void startDisplay() {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    startProcess({"Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset"}, ends[1]);
    close(ends[1]);
    QByteArray name = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
        name += digit;
    }
    REQUIRE(name != ":");
    qputenv("DISPLAY", name);
}

/// The window that keys go to. With no window manager, nothing else would activate it.
QWidget& frontWindow() {
    QWidget* front = QApplication::activePopupWidget();
    if (front) {
        return *front;
    }
    front = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : QApplication::activeWindow();
    for (QWidget* window : QApplication::topLevelWidgets()) {
        front =
            (!front || !front->isVisible()) && window->isVisible() && window->inherits("QMainWindow") ? window : front;
    }
    REQUIRE(front != nullptr);
    // It is asked for again and again, since an earlier request for another window may land after this one.
    waitFor([front] {
        if (!front->isActiveWindow()) {
            front->activateWindow();
        }
        return front->isActiveWindow();
    });
    return *front;
}

void send(QTest::MouseAction action, QWidget& on, const QPointF& at, Qt::KeyboardModifiers modifiers,
          Qt::MouseButton button) {
    QTest::mouseEvent(action, on.window()->windowHandle(), button, modifiers, on.mapTo(on.window(), at.toPoint()));
    settle();
}

} // namespace

void startApplication() {
    if (QApplication::instance()) {
        return;
    }
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
        startDisplay();
    }
    static const ScratchFolder home;
    qputenv("XDG_CONFIG_HOME", home.path().c_str());
    qputenv("XDG_DATA_HOME", home.path().c_str());
    keepFreedMemory();
    prepareDrawing();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    static int count = 1;
    static std::string name = "tests";
    static char* arguments = name.data();
    new QApplication(count, &arguments); // Never destroyed, since Qt's statics may go before it.
    QApplication::setOrganizationName("Inbetween tests");
    theme::apply();
}

std::function<bool()> isEditing;

void settle() {
    QApplication::processEvents();
    if (isEditing && isEditing()) {
        waitFor([] { return !isEditing(); });
        QApplication::processEvents();
    }
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void waitFor(const std::function<bool()>& holds) {
    // Only a guard against a hang, with room for solvers under the sanitizers.
    REQUIRE(QTest::qWaitFor(holds, 120'000));
}

QWidget* find(const QString& name) {
    QWidget* found = nullptr;
    const QWidgetList front{&frontWindow()}; // First, since closed windows may be deleted meanwhile.
    for (QWidget* window : front + QApplication::topLevelWidgets()) {
        for (QWidget* own : window->findChildren<QWidget*>()) {
            const auto* button = qobject_cast<QAbstractButton*>(own);
            if (own->isVisible() && own->window() == window && (!found || found->isAncestorOf(own)) &&
                (own->objectName() == name || own->accessibleName() == name ||
                 (button && button->text().remove('&') == name))) {
                found = own;
            }
        }
    }
    return found;
}

QWidget& widget(const QString& name) {
    INFO("Looking for " << name.toStdString());
    settle();
    REQUIRE(QTest::qWaitFor([&] { return find(name) != nullptr; }, 10'000));
    QWidget* found = find(name);
    for (QWidget* above = found->parentWidget(); above; above = above->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(above)) {
            area->ensureWidgetVisible(found);
        }
    }
    return *found;
}

void press(QWidget& on, const QPointF& at, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    move(on, at, modifiers);
    send(QTest::MousePress, on, at, modifiers, button);
}

void move(QWidget& on, const QPointF& to, Qt::KeyboardModifiers modifiers) {
    send(QTest::MouseMove, on, to, modifiers, Qt::NoButton);
}

void release(QWidget& on, const QPointF& at, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    send(QTest::MouseRelease, on, at, modifiers, button);
}

void click(QWidget& on, const QPointF& at, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    move(on, at, modifiers);
    send(QTest::MouseClick, on, at, modifiers, button);
}

void click(const QString& name, Qt::MouseButton button) {
    QWidget& on = widget(name);
    click(on, QPoint(on.inherits("QCheckBox") ? 8 : on.width() / 2, on.height() / 2), {}, button);
}

void doubleClick(QWidget& on, const QPointF& at) {
    move(on, at);
    send(QTest::MouseDClick, on, at, {}, Qt::LeftButton);
}

void drag(QWidget& on, const QPointF& from, const QPointF& to, Qt::KeyboardModifiers modifiers,
          Qt::MouseButton button) {
    press(on, from, modifiers, button);
    move(on, (from + to) / 2, modifiers);
    move(on, to, modifiers);
    release(on, to, modifiers, button);
}

void wheel(QWidget& on, const QPointF& at, int notches, Qt::KeyboardModifiers modifiers) {
    QWheelEvent event(at, on.mapToGlobal(at), {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, modifiers,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(&on, &event);
    settle();
}

void keys(const QString& sequence) {
    const QKeyCombination combination = QKeySequence(sequence)[0];
    QTest::keyClick(frontWindow().windowHandle(), combination.key(), combination.keyboardModifiers());
    settle();
}

void type(const QString& text) {
    for (const QChar letter : text) {
        QTest::sendKeyEvent(QTest::Click, frontWindow().windowHandle(),
                            static_cast<Qt::Key>(letter.toUpper().unicode()), QString(letter), {});
    }
    settle();
}

void enter(const QString& field, const QString& text) {
    // A window manager would do this on the click.
    QWidget* window = widget(field).window();
    if (!QApplication::activePopupWidget() && !window->isActiveWindow()) {
        window->activateWindow();
        waitFor([window] { return window->isActiveWindow(); });
    }
    click(field);
    keys("Ctrl+A");
    type(text);
    keys("Return");
}

void pick(const QStringList& entries) {
    QMenu* previous = nullptr;
    for (const QString& entry : entries) {
        INFO("Picking " << entry.toStdString());
        const auto open = [] { return qobject_cast<QMenu*>(QApplication::activePopupWidget()); };
        REQUIRE(QTest::qWaitFor([&] { return open() && open() != previous; }, 10'000));
        previous = open();
        const QList<QAction*> actions = previous->actions();
        const auto action = std::ranges::find(actions, entry, &QAction::text);
        REQUIRE((action != actions.end() && (*action)->isEnabled()));
        click(*previous, previous->actionGeometry(*action).center());
    }
}

void pickAt(QWidget& on, const QPointF& at, const QStringList& entries) {
    click(on, at, {}, Qt::RightButton);
    pick(entries);
}

void menu(const QStringList& entries) {
    auto* bar = frontWindow().findChild<QMenuBar*>();
    REQUIRE(bar != nullptr);
    const QList<QAction*> titles = bar->actions();
    click(*bar, bar->actionGeometry(*std::ranges::find(titles, entries.front(), &QAction::text)).center());
    pick(entries.mid(1));
}

void choose(const QString& list, const QString& entry) {
    auto* box = qobject_cast<QComboBox*>(&widget(list));
    REQUIRE((box && box->findText(entry) >= 0));
    click(list);
    QAbstractItemView* view = box->view();
    waitFor([view] { return view->isVisible(); });
    move(*view->viewport(), view->visualRect(box->model()->index(box->findText(entry), 0)).center());
    keys("Return");
}

void giveFile(const QString& path) {
    widget("fileNameEdit");
    keys("Ctrl+A");
    QInputMethodEvent pasted; // Typing would open the list of completions.
    pasted.setCommitString(path);
    QApplication::sendEvent(&widget("fileNameEdit"), &pasted);
    if (QWidget* completions = QApplication::activePopupWidget()) {
        completions->close();
    }
    keys("Return");
}

QString message() {
    const auto open = [] { return qobject_cast<QMessageBox*>(QApplication::activeModalWidget()); };
    waitFor([&] { return open() != nullptr; });
    return open()->text();
}

} // namespace inbetween::hands
