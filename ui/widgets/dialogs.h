#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace inbetween {

// Each returns at once, so that nothing runs inside a second event loop. Cancel calls nothing.

void showMessage(QWidget* parent, const QString& title, const QString& text);
/// For text of any length, in a window that does not hold up the editor.
void showReport(QWidget* parent, const QString& title, const QString& text);
/// `onAnswer` is given the place of the chosen answer. The first is the default.
void ask(QWidget* parent, const QString& title, const QString& question, const QStringList& answers,
         const std::function<void(int)>& onAnswer, const QString& noAnswer = "Cancel");
void askText(QWidget* parent, const QString& title, const QString& text, const std::function<void(QString)>& onAnswer);
/// `filter` is as for QFileDialog. The dialog starts in the folder that was last used.
void askFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                   const std::function<void(QString)>& onAnswer);
void askFileToSave(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion,
                   const std::function<void(QString)>& onAnswer);

} // namespace inbetween
