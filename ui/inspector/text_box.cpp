#include "ui/inspector/text_box.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>

namespace inbetween {

Editor makeTextBox(const PropertyLink& link) {
    auto* box = new QPlainTextEdit;
    box->setObjectName("text box");
    box->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    box->setTabChangesFocus(true);
    box->setFixedHeight(180);
    const auto shown = std::make_shared<QString>();
    const auto apply = [=] {
        if (box->toPlainText() != *shown && link.session->document().findProperty(link.channel) == link.property) {
            link.set(box->toPlainText().toStdString());
        }
    };
    QPushButton* button = pushButton("Apply", apply);
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(box, &QPlainTextEdit::textChanged, button,
                     [=] { button->setEnabled(box->toPlainText() != *shown); });
    // Queued, so that no edit starts while the inspector is replacing its rows.
    QObject::connect(
        qApp, &QApplication::focusChanged, box,
        [=](QWidget* left) {
            if (left == box) {
                apply();
            }
        },
        Qt::QueuedConnection);
    return {inColumn({box, button}), [=] {
                const QString text = toQt(std::get<std::string>(link.stored()));
                if (std::exchange(*shown, text) != text && box->toPlainText() != text) {
                    box->setPlainText(text);
                }
                button->setEnabled(box->toPlainText() != text);
            }};
}

} // namespace inbetween
