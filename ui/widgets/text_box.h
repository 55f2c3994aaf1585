#pragma once

#include <QMimeData>
#include <QPlainTextEdit>

namespace inbetween {

/// For typing several lines. Qt 6.4's own crashes when an empty clipboard is pasted into it.
class TextBox : public QPlainTextEdit {
protected:
    void insertFromMimeData(const QMimeData* source) override {
        if (source && source->hasText()) {
            QPlainTextEdit::insertFromMimeData(source);
        }
    }
};

} // namespace inbetween
