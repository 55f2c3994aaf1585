#include "ui/widgets/theme.h"

#include "core/io/language.h"

#include <QApplication>
#include <QFile>
#include <QHash>
#include <QPalette>

namespace inbetween::theme {

QColor faded(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

QIcon icon(const QString& name) {
    static QHash<QString, QIcon> loaded;
    if (!name.isEmpty() && !loaded.contains(name)) {
        loaded.insert(name, QIcon(":/icons/" + name + ".svg"));
    }
    return loaded.value(name);
}

void apply() {
    QApplication::setStyle("Fusion");
    QPalette palette(text, raised, line, well, line, text, text, well, panel);
    palette.setColor(QPalette::AlternateBase, panel);
    palette.setColor(QPalette::Highlight, focus.darker(150));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, dimText);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, dimText.darker(125));
    }
    QApplication::setPalette(palette);

    QFont font = QApplication::font();
    // Other fonts for the same characters would give them their Japanese forms.
    font.setFamilies({"Inter", languageInUse().code == "zh_CN" ? "Noto Sans CJK SC" : font.family()});
    font.setPixelSize(12);
    QApplication::setFont(font);

    QFile file(":/theme.qss");
    file.open(QFile::ReadOnly);
    QString sheet = file.readAll();
    for (const auto& [name, colour] : {std::pair("@panel", panel),
                                       {"@well", well},
                                       {"@raised", raised},
                                       {"@line", line},
                                       {"@text", text},
                                       {"@dim", dimText},
                                       {"@focus", focus},
                                       {"@pressed", focus.darker(190)},
                                       {"@warning", warning}}) {
        sheet.replace(name, colour.name());
    }
    qApp->setStyleSheet(sheet);
}

} // namespace inbetween::theme
