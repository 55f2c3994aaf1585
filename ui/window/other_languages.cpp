#include "ui/window/other_languages.h"

#include "core/io/language.h"
#include "ui/widgets/text.h"

#include <QRegularExpression>

namespace inbetween {

OtherLanguages::OtherLanguages() {
    for (const Language& language : languages) {
        for (const auto& [english, translated] : catalogueOf(language)) {
            others_.insert(uiText(english), toQt(language.code == languageInUse().code ? english : translated));
        }
    }
}

QString OtherLanguages::labelsFor(const QString& shown) const {
    if (others_.contains(shown)) {
        return others_.values(shown).join(' ');
    }
    // Some labels are put together from others.
    for (const char* english : {"%1…", "%1: %2", "%1 panel"}) {
        const QString pattern =
            QRegularExpression::escape(uiText(english)).replace(QRegularExpression(R"(\\%\d)"), "(.+)");
        if (const auto match = QRegularExpression("^" + pattern + "$").match(shown); match.hasMatch()) {
            return toQt(
                substituted(others_.value(uiText(english)).toStdString(),
                            {labelsFor(match.captured(1)).toStdString(), labelsFor(match.captured(2)).toStdString()}));
        }
    }
    return {};
}

} // namespace inbetween
