#pragma once

class QWidget;

namespace inbetween {

/// Shows the manual, which is built into the program.
void openManual(QWidget& window);

} // namespace inbetween
