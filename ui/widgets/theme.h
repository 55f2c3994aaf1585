#pragma once

#include <QColor>
#include <QIcon>

#include <array>

namespace inbetween::theme {

constexpr QColor panel(0x24, 0x26, 0x2b);
constexpr QColor well(0x1b, 0x1c, 0x20);
constexpr QColor raised(0x31, 0x34, 0x3b);
constexpr QColor line(0x3c, 0x40, 0x48);
constexpr QColor sky(0x33, 0x36, 0x3d); ///< Behind the scene.
constexpr QColor text(0xd7, 0xda, 0xe0);
constexpr QColor dimText(0x8b, 0x90, 0x9b);
constexpr QColor focus(0x4c, 0x9a, 0xff);
constexpr QColor selection(0xff, 0xb0, 0x3b);
constexpr QColor warning(0xf2, 0x66, 0x5c);
constexpr QColor keyedHere(0xf5, 0xd0, 0x4c);
constexpr QColor animated(0x6c, 0xc5, 0x84);
constexpr QColor changed(0xf0, 0x7f, 0x3c);
constexpr QColor driven(0xb9, 0x8c, 0xf2);
constexpr QColor overridden(0x4f, 0xd6, 0xd0); ///< What differs from a link's source.
constexpr std::array<QColor, 3> axes{QColor(0xf0, 0x5a, 0x5f), QColor(0x7c, 0xcb, 0x4e), QColor(0x50, 0x8c, 0xf5)};

constexpr int gap = 4; ///< All spacing is a multiple of it.
constexpr int rowHeight = 24;
constexpr int iconSize = 16;

QColor faded(QColor colour, float opacity);
/// One of resources/icons, by its name without the folder.
QIcon icon(const QString& name);
/// Styles the whole application.
void apply();

} // namespace inbetween::theme
