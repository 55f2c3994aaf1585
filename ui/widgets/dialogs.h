#pragma once

#include "ui/widgets/text.h"

#include <QStringList>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

class QWidget;

namespace inbetween {

// Each returns at once, so that nothing runs inside a second event loop. Cancel calls nothing.

void showMessage(QWidget* parent, const QString& title, const QString& text);
/// For text of any length, in a window that does not hold up the editor.
void showReport(QWidget* parent, const QString& title, const QString& text);
/// What Enter chooses.
enum class DefaultAnswer : std::uint8_t { First, None };

/// `onAnswer` is given the place of the chosen answer.
void ask(QWidget* parent, const QString& title, const QString& question, const QStringList& answers,
         const std::function<void(int)>& onAnswer, const QString& noAnswer = uiText("Cancel"),
         DefaultAnswer onEnter = DefaultAnswer::First);
void askText(QWidget* parent, const QString& title, const QString& text, const std::function<void(QString)>& onAnswer);
/// For QFileDialog: a kind of file with these extensions, and then all files.
QString fileFilter(const QString& kind, const std::vector<std::string>& extensions);
/// `filter` is as for QFileDialog. The dialog starts in the folder that was last used.
void askFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                   const std::function<void(QString)>& onAnswer);
void askFolder(QWidget* parent, const QString& title, const std::function<void(QString)>& onAnswer);

/// Only chooses a name: nothing is asked about a file that has it.
void askFileName(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion,
                 const std::function<void(QString)>& onAnswer);

/// Goes on at once if none of these files is there, and otherwise once the artist has agreed to replace them.
void confirmReplacing(QWidget* parent, const QString& title, const QStringList& files,
                      const std::function<void()>& proceed);

/// A name that has none of the extensions gets the first. It is the name that results that is asked about.
void askFileToSave(QWidget* parent, const QString& title, const QString& kind, const QStringList& extensions,
                   const QString& suggestion, const std::function<void(QString)>& onAnswer);

} // namespace inbetween
