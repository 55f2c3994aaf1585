#include "ui/window/application.h"

#include "core/base/error.h"
#include "ui/state/preferences.h"
#include "ui/viewport/drawing/canvas.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QLibraryInfo>
#include <QTranslator>

namespace inbetween {

int runEditor(char* program, const std::string& file) {
    // Qt would abort.
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        throw Error("There is no display to open the editor on. The sub-commands need none: see inbetween --help.");
    }
    prepareDrawing();
    QApplication::setOrganizationName("Inbetween");
    QApplication::setApplicationName("Inbetween");
    const Preferences preferences;
    useLanguage(preferences.languageToShow());
    if (preferences.scale != 1) {
        qputenv("QT_SCALE_FACTOR", QByteArray::number(preferences.scale));
    }
    int count = 1;
    const QApplication application(count, &program);
    QTranslator ofQt; // For its own dialogs and menus.
    if (ofQt.load("qtbase_" + toQt(languageInUse().code), QLibraryInfo::path(QLibraryInfo::TranslationsPath))) {
        QApplication::installTranslator(&ofQt);
    }
    QApplication::setDesktopFileName("inbetween");
    theme::apply();

    Workspace workspace;
    MainWindow window(workspace);
    window.show();
    if (!file.empty()) {
        window.files().open(QString::fromStdString(file));
    }
    window.files().offerRecovery();
    return QApplication::exec();
}

} // namespace inbetween
