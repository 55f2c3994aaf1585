#pragma once

#include "ui/session/editor_session.h"

namespace inbetween {

// Bringing in sound, pictures and video. Files are read in the background, and a failure changes nothing.

QStringList soundPatterns();
QStringList footagePatterns();
void askForSound(QWidget* parent, const std::function<void(QString)>& onAnswer);
void askForFootage(QWidget* parent, const std::function<void(QString)>& onAnswer);
void askForMeasuredTable(QWidget* parent, const std::function<void(QString)>& onAnswer);

/// It joins the clip's sounds, from the start of the range; or else the sequence's.
void addSound(EditorSession& session, const QString& path, bool inSequence = false);
/// Puts it on a new card.
void addReference(EditorSession& session, const QString& path);
void withFootage(EditorSession& session, const QString& path, const std::function<void(const Shared<Footage>&)>& use);

} // namespace inbetween
