#pragma once

#include "core/io/import/source_space.h"

#include <QWidget>

#include <functional>

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace inbetween {

/// What there is to say about the last file that was read or written. It asks nothing, and takes no focus.
class NotesPanel : public QWidget {
public:
    NotesPanel();

    /// Replaces what it shows, and comes into sight if there are any lines.
    void report(const QString& title, const QStringList& lines);

    /// Adds the unit and up axis that a model was given, and lets the artist choose others. `size` is in metres.
    void offerSpace(const SourceSpace& space, const Vec3& size, std::function<void(const SourceSpace&)> onChoice);
    void withdrawSpace();

    std::function<void()> onNews = [] {};

private:
    QLabel* title_;
    QPlainTextEdit* body_;
    QWidget* spaceRows_;
    QComboBox* unit_;
    QComboBox* up_;
    QLabel* size_;
    SourceSpace space_;
    std::function<void(const SourceSpace&)> onChoice_;
};

} // namespace inbetween
