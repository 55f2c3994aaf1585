#include "ui/viewport/review/playblast_dialog.h"

#include "core/io/frames/export_frames.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QFormLayout>
#include <QPushButton>
#include <QSettings>

namespace inbetween {
namespace {

NumberField* playblastField(const QString& name, double minimum, double maximum) {
    auto* field = new NumberField({.decimals = 0, .step = 0.5, .minimum = minimum, .maximum = maximum});
    field->setAccessibleName(name);
    field->setToolTip(name);
    return field;
}

class PlayblastDialog : public QDialog {
public:
    PlayblastDialog(QWidget& parent, EditorSession& session, std::function<void(PlayblastJob)> record)
        : QDialog(&parent), session_(&session), record_(std::move(record)) {
        setObjectName("playblast");
        setWindowTitle(uiText("Playblast"));
        path_->setAccessibleName(uiText("File"));
        path_->setMinimumWidth(320);
        subject_->setAccessibleName(uiText("Shows"));
        note_->setAccessibleName(uiText("Note"));
        note_->setPlaceholderText(uiText("Such as a version, or a question for the review"));
        frame_->setChecked(true);
        for (const auto signal : {&NumberField::scrubbed, &NumberField::entered}) {
            connect(width_, signal, this,
                    [this](double value) { height_->setValue(std::max(std::round(value / aspect()), 16.0)); });
            connect(height_, signal, this,
                    [this](double value) { width_->setValue(std::max(std::round(value * aspect()), 16.0)); });
        }
        QPushButton* go = pushButton(uiText("Record"), [this] { start(); });
        go->setDefault(true);
        form_->setSizeConstraint(QLayout::SetFixedSize);
        form_->addRow(uiText("File"), inRow({path_, iconButton("folder", uiText("Choose where"), [this] {
                                                 askFileName(this, uiText("Playblast"),
                                                             fileFilter(uiText("Video"), {".mp4", ".webm", ".gif"}),
                                                             path_->text(),
                                                             [this](const QString& path) { path_->setText(path); });
                                             })}));
        form_->addRow(uiText("Shows"), subject_);
        form_->addRow(uiText("Frames"), inRow({first_, last_}));
        form_->addRow(uiText("Size"), inRow({width_, height_}));
        form_->addRow(uiText("Captions"), inRow({frame_, shot_, camera_, nullptr}));
        form_->addRow(uiText("Note"), note_);
        form_->addRow(inRow({nullptr, pushButton(uiText("Cancel"), [this] { close(); }), go}));
        session.watch(this, Change::File, [this] {
            const std::filesystem::path& file = session_->file();
            path_->setText(file.empty() ? QSettings().value("folder", QDir::homePath()).toString() + "/playblast.mp4"
                                        : uiText("%1 playblast.mp4", pathText(file.parent_path() / file.stem())));
        });
    }

    void takeSettings() {
        const Document& document = session_->document();
        form_->setRowVisible(subject_, !document.sequence.shots.empty());
        subject_->setCurrentIndex(document.sequence.shots.empty() ? 0 : subject_->currentIndex());
        if (const FrameRange whole = subject_->currentIndex() == 1 ? document.sequence.range() : session_->clip().range;
            std::exchange(range_, whole) != whole) {
            first_->setValue(whole.first);
            last_->setValue(whole.last);
        }
        const Output& output = outputOf(document);
        if (const QSize size =
                QSize(output.width, output.height).scaled(960, 540, Qt::KeepAspectRatio).expandedTo({16, 16});
            std::exchange(size_, size) != size) {
            width_->setValue(size.width());
            height_->setValue(size.height());
        }
    }

private:
    double aspect() const { return outputOf(session_->document()).aspect(); }

    void start() {
        const auto whole = [](const NumberField* field) { return static_cast<int>(field->value()); };
        const auto [first, last] = std::minmax({whole(first_), whole(last_)});
        const QString path = isVideo(path_->text().toStdString()) ? path_->text() : path_->text() + ".mp4";
        const PlayblastJob job{path,
                               subject_->currentIndex() == 1 && !session_->document().sequence.shots.empty(),
                               {first, last},
                               {whole(width_), whole(height_)},
                               frame_->isChecked(),
                               shot_->isChecked(),
                               camera_->isChecked(),
                               note_->text()};
        // Recording over the playblast before is the usual thing, and needs no question.
        confirmReplacing(this, uiText("Playblast"), path == lastPath_ ? QStringList() : QStringList(path), [this, job] {
            lastPath_ = job.path;
            close();
            record_(job);
        });
    }

    EditorSession* session_;
    std::function<void(PlayblastJob)> record_;
    QFormLayout* form_ = new QFormLayout(this);
    QLineEdit* path_ = new QLineEdit;
    QComboBox* subject_ = comboBox({uiText("The clip"), uiText("The sequence")}, [this](int) { takeSettings(); });
    NumberField* first_ = playblastField(uiText("From frame"), -FrameRange::limit, FrameRange::limit);
    NumberField* last_ = playblastField(uiText("To frame"), -FrameRange::limit, FrameRange::limit);
    NumberField* width_ = playblastField(uiText("Width"), 16, 8192);
    NumberField* height_ = playblastField(uiText("Height"), 16, 8192);
    QCheckBox* frame_ = new QCheckBox(uiText("Frame"));
    QCheckBox* shot_ = new QCheckBox(uiText("Shot"));
    QCheckBox* camera_ = new QCheckBox(uiText("Camera"));
    QLineEdit* note_ = new QLineEdit;
    std::optional<FrameRange> range_; ///< These two are the project's, as last taken.
    QSize size_;
    QString lastPath_;
};

} // namespace

void askForPlayblast(QWidget& parent, EditorSession& session, const std::function<void(PlayblastJob)>& record) {
    auto* dialog = static_cast<PlayblastDialog*>(parent.findChild<QDialog*>("playblast"));
    dialog = dialog ? dialog : new PlayblastDialog(parent, session, record);
    dialog->takeSettings();
    dialog->show();
    dialog->activateWindow();
}

} // namespace inbetween
