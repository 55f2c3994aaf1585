#pragma once

#include "core/io/language.h"

#include <QString>

namespace inbetween {

/// The artist's own settings, apart from the keymap. A new one is read from the user's settings.
struct Preferences {
    Preferences();
    void save() const;

    /// The one that was chosen; or else the first of the system's that there is a catalogue for.
    const Language& languageToShow() const;

    QString language; ///< Empty to follow the system. It and the scale take effect at the next start.
    double scale;
    bool middleButtonPans; ///< Shift then orbits.
    bool zoomsToCursor;
    bool invertsZoom;
    float orbitSpeed;
    std::size_t backups;
};

} // namespace inbetween
