#pragma once

#include <QString>

class QWidget;

namespace inbetween {

/// Shows the manual, which is built into the program.
void openManual(QWidget& window, const QString& page);

} // namespace inbetween
