#pragma once

#include "core/commands/values.h"
#include "ui/session/editor_session.h"

namespace inbetween {

/// Ties one inspector row to the value that it shows, and to the same value of the rest of the selection.
struct PropertyLink {
    EditorSession* session;
    Channel channel;
    const Property* property;
    std::optional<std::size_t> slot{}; ///< For a material's property: which slot of the active mesh holds it.

    QString label() const;
    Value stored() const;
    Vec4 numbers() const;
    PropertyTargets targets() const { return {{channel}, true, slot}; }
    /// The command that gives all of those a value.
    Invocation setting(SetValue::Given given, std::string text = {}) const;
    void set(const Value& value) const { session->run(setting(value)); }
};

/// A row's widget, and what brings it up to date.
struct Editor {
    QWidget* widget;
    std::function<void()> refresh;
};

} // namespace inbetween
