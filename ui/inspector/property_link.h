#pragma once

#include "ui/session/session.h"

namespace inbetween {

/// Ties one inspector row to the value that it shows, and to the same value of the rest of the selection.
struct PropertyLink {
    Session* session;
    Channel channel;
    const Property* property;
    std::optional<std::size_t> slot{}; ///< For a material's property: which slot of the active mesh holds it.

    QString label() const;
    Value stored() const;
    Vec4 numbers() const;
    /// An edit that calls `change` for this channel and for its like on each other selected object.
    Edit forEach(std::function<void(Draft&, const Channel&)> change) const;
    void set(const Value& value) const;
    Edit settingNumbers(const Vec4& numbers) const;
};

/// A row's widget, and what brings it up to date.
struct Editor {
    QWidget* widget;
    std::function<void()> refresh;
};

} // namespace inbetween
