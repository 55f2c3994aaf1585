#include "ui/widgets/dialogs.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QDialog>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>

namespace inbetween {
namespace {

QMessageBox* plainBox(QWidget* parent, const QString& title, const QString& text, QMessageBox::StandardButton button) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, {}, button, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter,
                        const std::function<void(QString)>& onAnswer) {
    auto* dialog = new QFileDialog(parent, title, QSettings().value("folder").toString(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, onAnswer] {
        const QString file = dialog->selectedFiles().front();
        QSettings().setValue("folder", QFileInfo(file).path());
        onAnswer(file);
    });
    return dialog;
}

} // namespace

void showMessage(QWidget* parent, const QString& title, const QString& text) {
    plainBox(parent, title, text, QMessageBox::Ok)->open();
}

void showReport(QWidget* parent, const QString& title, const QString& text) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* body = new QPlainTextEdit(text);
    body->setReadOnly(true);
    QPushButton* close = pushButton(uiText("OK"), [dialog] { dialog->accept(); });
    close->setDefault(true);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(body);
    column->addWidget(close, 0, Qt::AlignRight);
    // In a corner, so that it does not hide what it reports on.
    constexpr int width = 480;
    constexpr int frame = 96; // The height of the margins and the button.
    const int height =
        frame + body->fontMetrics().boundingRect(0, 0, width - frame / 2, 0, Qt::TextWordWrap, text).height();
    dialog->resize(width, std::clamp(height, 160, std::max(160, 2 * parent->height() / 3)));
    dialog->move(parent->mapToGlobal(parent->rect().bottomRight()) - QPoint(width + 24, dialog->height() + 64));
    dialog->show();
}

void ask(QWidget* parent, const QString& title, const QString& question, const QStringList& answers,
         const std::function<void(int)>& onAnswer, const QString& noAnswer, DefaultAnswer onEnter) {
    QMessageBox* box = plainBox(parent, title, question, QMessageBox::Cancel);
    box->button(QMessageBox::Cancel)->setText(noAnswer);
    QList<QAbstractButton*> buttons;
    for (const QString& answer : answers) {
        buttons.append(box->addButton(answer, QMessageBox::AcceptRole));
    }
    box->setDefaultButton(static_cast<QPushButton*>(
        onEnter == DefaultAnswer::First ? buttons.front() : box->button(QMessageBox::Cancel)));
    QObject::connect(box, &QDialog::finished, parent, [box, buttons, onAnswer] {
        if (const qsizetype chosen = buttons.indexOf(box->clickedButton()); chosen >= 0) {
            onAnswer(static_cast<int>(chosen));
        }
    });
    box->open();
}

void askText(QWidget* parent, const QString& title, const QString& text, const std::function<void(QString)>& onAnswer) {
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(title);
    dialog->setTextValue(text);
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent, onAnswer);
    dialog->open();
}

QString fileFilter(const QString& kind, const std::vector<std::string>& extensions) {
    QStringList patterns;
    std::ranges::transform(extensions, std::back_inserter(patterns),
                           [](const std::string& own) { return "*" + toQt(own); });
    return QString("%1 (%2);;%3 (*)").arg(kind, patterns.join(' '), uiText("All files"));
}

void askFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                   const std::function<void(QString)>& onAnswer) {
    QFileDialog* dialog = fileDialog(parent, title, filter, onAnswer);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askFileName(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion,
                 const std::function<void(QString)>& onAnswer) {
    QFileDialog* dialog = fileDialog(parent, title, filter, onAnswer);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->selectFile(suggestion);
    dialog->open();
}

void confirmReplacing(QWidget* parent, const QString& title, const QStringList& files,
                      const std::function<void()>& proceed) {
    QStringList there = files;
    there.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    if (there.isEmpty()) {
        proceed();
        return;
    }
    const std::string first = QFileInfo(there.front()).fileName().toStdString();
    const std::string text = there.size() == 1
                                 ? translate("“%1” is already there.", first)
                                 : translateCount("“%2” and %1 more file are already there.",
                                                  "“%2” and %1 more files are already there.", there.size() - 1, first);
    ask(
        parent, title, toQt(text), {uiText("Replace")}, [proceed](int) { proceed(); }, uiText("Cancel"),
        DefaultAnswer::None);
}

void askFileToSave(QWidget* parent, const QString& title, const QString& kind, const QStringList& extensions,
                   const QString& suggestion, const std::function<void(QString)>& onAnswer) {
    askFileName(parent, title, kind + " (*" + extensions.join(" *") + ")", suggestion, [=](const QString& typed) {
        const bool isWhole = extensions.contains("." + QFileInfo(typed).suffix(), Qt::CaseInsensitive);
        const QString path = isWhole ? typed : typed + extensions.front();
        confirmReplacing(parent, title, {path}, [=] { onAnswer(path); });
    });
}

void askFolder(QWidget* parent, const QString& title, const std::function<void(QString)>& onAnswer) {
    QFileDialog* dialog = fileDialog(parent, title, {}, onAnswer);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

} // namespace inbetween
