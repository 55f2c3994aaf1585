#include "ui/state/preferences.h"

#include "core/io/backups.h"
#include "ui/widgets/text.h"

#include <QLocale>
#include <QSettings>

namespace inbetween {
namespace {

double numberSetting(const char* key, double usual, double lowest, double highest) {
    const double number = QSettings().value(key, usual).toDouble();
    return number >= lowest && number <= highest ? number : usual;
}

} // namespace

Preferences::Preferences()
    : language(QSettings().value("language").toString()), scale(numberSetting("scale", 1, 0.5, 3)),
      middleButtonPans(QSettings().value("middleButtonPans").toBool()),
      zoomsToCursor(QSettings().value("zoomsToCursor", true).toBool()),
      invertsZoom(QSettings().value("invertsZoom").toBool()),
      orbitSpeed(static_cast<float>(numberSetting("orbitSpeed", 1, 0.1, 10))),
      backups(static_cast<std::size_t>(numberSetting("backups", usualBackups, 1, 1000))) {}

void Preferences::save() const {
    QSettings settings;
    settings.setValue("language", language);
    settings.setValue("scale", scale);
    settings.setValue("middleButtonPans", middleButtonPans);
    settings.setValue("zoomsToCursor", zoomsToCursor);
    settings.setValue("invertsZoom", invertsZoom);
    settings.setValue("orbitSpeed", static_cast<double>(orbitSpeed));
    settings.setValue("backups", static_cast<int>(backups));
}

const Language& Preferences::languageToShow() const {
    for (const QString& wanted : language.isEmpty() ? QLocale::system().uiLanguages() : QStringList{language}) {
        const QLocale asked(wanted);
        for (const Language& own : languages) {
            if (const QLocale known(toQt(own.code));
                known.language() == asked.language() && known.script() == asked.script()) {
                return own;
            }
        }
    }
    return languages[0];
}

} // namespace inbetween
