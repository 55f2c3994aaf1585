#pragma once

#include "ui/session/editor_session.h"

#include <QWidget>

namespace inbetween {

/// A row for each of a command's arguments that shows. The schema must outlive it.
class ArgumentForm : public QWidget {
public:
    /// `onChange` is given all the arguments, after each edit and on each step of a drag.
    ArgumentForm(const EditorSession& session, const Settings& arguments,
                 std::function<void(const Settings&)> onChange);

    /// As the fields have them.
    const Settings& arguments() const { return arguments_; }
    /// For arguments that have the same rows.
    void showValues(const Settings& arguments);

private:
    void change(const Settings& arguments);
    QWidget* editorFor(const EditorSession& session, const Property& property);
    QWidget* switchFor(const Property& property);
    QWidget* listFor(const Property& property);
    QWidget* fieldsFor(const Property& property);
    QWidget* textFor(const Property& property);

    Settings arguments_;
    std::function<void(const Settings&)> onChange_;
    std::vector<std::function<void()>> refreshers_;
};

std::vector<const Property*> shownArguments(const Settings& arguments);

} // namespace inbetween
