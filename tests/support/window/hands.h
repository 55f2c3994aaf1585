#pragma once

#include <QApplication>
#include <QMenu>

#include <functional>

// What an artist does, sent to the windows as mouse and keyboard events.
namespace inbetween::hands {

/// Makes the application once, on a display of its own if there is none, with settings that are thrown away.
void startApplication();
/// Lets the editor take the events so far, and waits while `isEditing` holds.
void settle();
/// A command that is slow, as any may be on a busy machine, goes on in the background. This says whether one has.
extern std::function<bool()> isEditing;
/// Runs the event loop until something holds. It fails the test if that takes two minutes.
void waitFor(const std::function<bool()>& holds);

/// The widget in sight with this object name, accessible name or caption, the frontmost window first. Null if none.
QWidget* find(const QString& name);
/// The same, but it waits for the widget and scrolls to it.
QWidget& widget(const QString& name);

void press(QWidget& on, const QPointF& at, Qt::KeyboardModifiers modifiers = {},
           Qt::MouseButton button = Qt::LeftButton);
void move(QWidget& on, const QPointF& to, Qt::KeyboardModifiers modifiers = {});
void release(QWidget& on, const QPointF& at, Qt::KeyboardModifiers modifiers = {},
             Qt::MouseButton button = Qt::LeftButton);
void click(QWidget& on, const QPointF& at, Qt::KeyboardModifiers modifiers = {},
           Qt::MouseButton button = Qt::LeftButton);
void click(const QString& name, Qt::MouseButton button = Qt::LeftButton);
void doubleClick(QWidget& on, const QPointF& at);
void drag(QWidget& on, const QPointF& from, const QPointF& to, Qt::KeyboardModifiers modifiers = {},
          Qt::MouseButton button = Qt::LeftButton);
void wheel(QWidget& on, const QPointF& at, int notches, Qt::KeyboardModifiers modifiers = {});

/// Presses keys such as "Ctrl+Z".
void keys(const QString& sequence);
void type(const QString& text);
/// Clicks a field, types over what it holds and presses Enter.
void enter(const QString& field, const QString& text);
/// Clicks entries of the menu that is open, each opening the next.
void pick(const QStringList& entries);
/// The same, starting from a context menu.
void pickAt(QWidget& on, const QPointF& at, const QStringList& entries);
/// The same, starting from the menu bar.
void menu(const QStringList& entries);
/// Opens a drop-down list and clicks an entry.
void choose(const QString& list, const QString& entry);
/// Types a path into the file dialog that is opening.
void giveFile(const QString& path);
/// The text of the message box that is opening.
QString message();

} // namespace inbetween::hands
