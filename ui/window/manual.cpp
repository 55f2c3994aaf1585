#include "ui/window/manual.h"

#include "ui/widgets/theme.h"

#include <QTextBrowser>

namespace inbetween {

void openManual(QWidget& window) {
    auto* browser = new QTextBrowser(&window);
    browser->setWindowFlag(Qt::Window);
    browser->setWindowTitle("Inbetween manual");
    browser->setAttribute(Qt::WA_DeleteOnClose);
    browser->setStyleSheet("QTextBrowser { font-size: 14px; padding: 8px; border: none; }");
    browser->setSource(QUrl("qrc:/docs/manual.md"));
    browser->resize(900, 700);
    browser->show();
}

} // namespace inbetween
