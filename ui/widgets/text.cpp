#include "ui/widgets/text.h"

#include <QLabel>
#include <QLocale>

namespace inbetween {

QString plainTip(const QString& text) {
    return "<p style='white-space: pre'>" + text.toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text) {
    return text.replace('&', "&&");
}

QLabel* plainLabel(const QString& text, const QString& role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setObjectName(role);
    return label;
}

QString shortNumber(double number, int mostDecimals) {
    QString text = QString::number(number, 'f', mostDecimals);
    while (text.contains('.') && (text.endsWith('0') || text.endsWith('.'))) {
        text.chop(1);
    }
    return text == "-0" ? "0" : text;
}

} // namespace inbetween
