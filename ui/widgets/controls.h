#pragma once

#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QToolButton>

#include <functional>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace inbetween {

/// Ends typing. The window takes the focus, or Qt would give it to some field when a dialog closes.
void leaveField(QWidget& field);

/// Lays widgets out in `holder`, or in a new widget. A null widget stands for space that stretches.
QWidget* inRow(std::initializer_list<QWidget*> widgets, int margin = 0, QWidget* holder = nullptr);
/// Groups that go on to another line where the row is too narrow. The last keeps to the right.
QWidget* inWrappingRow(std::initializer_list<QWidget*> groups);
/// With no space between them.
QWidget* inColumn(std::initializer_list<QWidget*> widgets, QWidget* holder = nullptr);

QToolButton* iconButton(const QString& icon, const QString& tip, const std::function<void()>& onClick);
/// Opens a menu, which `fill` makes afresh each time.
QToolButton* menuButton(const QString& text, const QString& tip, const std::function<void(QMenu&)>& fill);

QPushButton* pushButton(const QString& text, const std::function<void()>& onClick);
/// The wheel leaves it alone, so that scrolling a panel changes nothing.
QComboBox* comboBox(const QStringList& items, const std::function<void(int)>& onChoice);
QLineEdit* searchField(const QString& prompt, const std::function<void(const QString&)>& onChange);

/// Calls `onText` when edited text is left, or Enter is pressed. Escape drops the change.
void onTextEntered(QLineEdit& field, const std::function<void(const QString&)>& onText);
/// Lays a field over a name until it is left.
void editInPlace(QWidget& parent, const QRect& place, const QString& text,
                 const std::function<void(const QString&)>& onText);
void onFileDropped(QWidget& widget, const std::function<void(const QString&)>& onFile);

/// Opens a menu unless `fill` leaves it empty.
void popUpMenu(QWidget& parent, const QPoint& global, const std::function<void(QMenu&)>& fill);
void onContextMenu(QWidget& widget, const std::function<void(QMenu&)>& fill);
/// An entry with a tick. Its text may be the user's.
void addChoice(QMenu& menu, const QString& text, bool checked, const std::function<void()>& onChoice);

/// For a window that lies over a widget, which is to get the mouse and the keys in its place.
void letInputThrough(QWindow& window);

} // namespace inbetween
