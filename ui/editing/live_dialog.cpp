#include "ui/editing/live_dialog.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace inbetween {

void askWithPreview(QWidget* parent, Session& session, const QString& title, const std::vector<LiveField>& fields,
                    const std::function<Edit(std::span<const double>)>& editFor) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* form = new QFormLayout(dialog);
    QLabel* outcome = plainLabel({}, "hint");
    const auto preview = [&session, dialog, title, editFor, outcome = QPointer(outcome)] {
        std::vector<double> values;
        for (const NumberField* field : dialog->findChildren<NumberField*>()) {
            values.push_back(field->value());
        }
        outcome->setText("Working…");
        session.runPreview(title, editFor(values), [outcome](const Draft& draft) {
            if (outcome) {
                outcome->setText(draft.notice);
            }
        });
    };
    QObject::connect(&session, &Session::refused, outcome, &QLabel::setText);
    for (const LiveField& own : fields) {
        auto* field = new NumberField(own.format);
        field->setAccessibleName(own.label);
        field->setValue(own.value);
        form->addRow(own.label, field);
        QObject::connect(field, &NumberField::scrubbed, dialog, preview);
        QObject::connect(field, &NumberField::entered, dialog, preview);
        QObject::connect(field, &NumberField::cancelled, dialog, preview);
    }
    QPushButton* confirm = pushButton("OK", [dialog] { dialog->accept(); });
    confirm->setDefault(true);
    outcome->setAccessibleName("Outcome");
    outcome->setWordWrap(true);
    outcome->setMinimumSize(260, 2 * outcome->fontMetrics().lineSpacing());
    form->addRow(outcome);
    form->addRow(inRow({nullptr, pushButton("Cancel", [dialog] { dialog->reject(); }), confirm}));
    QObject::connect(dialog, &QDialog::finished, &session, [&session, title](int result) {
        result == QDialog::Accepted ? session.commit(title) : session.cancel();
    });
    confirm->setFocus();
    preview();
    dialog->adjustSize();
    dialog->move(parent->mapToGlobal(QPoint(4 * theme::gap, 4 * theme::gap))); // Clear of what it is changing.
    dialog->open();
}

} // namespace inbetween
