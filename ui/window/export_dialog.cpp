#include "ui/window/export_dialog.h"

#include "core/io/export_frames.h"
#include "ui/state/job.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QPointer>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QTimer>

#include <utility>

namespace inbetween {
namespace {

constexpr QSize previewSize(448, 252);

NumberField* wholeField(const QString& name, int minimum, int maximum) {
    auto* field = new NumberField({.decimals = 0, .step = 0.5, .minimum = 1.0 * minimum, .maximum = 1.0 * maximum});
    field->setAccessibleName(name);
    field->setToolTip(name);
    return field;
}

class ExportDialog : public QDialog {
public:
    ExportDialog(QWidget& window, Session& session, std::function<PlacedCamera()> workingView)
        : QDialog(&window), session_(&session), workingView_(std::move(workingView)) {
        setObjectName("export");
        setWindowTitle("Export frames");
        pattern_->setAccessibleName("Files");
        pattern_->setToolTip("#### stands for the frame's number. End in .png, .exr or .mp4.");
        camera_->setAccessibleName("View");
        preview_->setFixedSize(previewSize);
        preview_->setAlignment(Qt::AlignCenter);
        preview_->setStyleSheet("background: " + theme::well.name());
        bar_->setTextVisible(false);
        state_->setWordWrap(true);
        state_->setAccessibleName("State");
        export_->setDefault(true);
        auto* form = new QFormLayout(this);
        form->setSizeConstraint(QLayout::SetFixedSize);
        form->addRow("Files", inRow({pattern_, iconButton("folder", "Choose where", [this] { choosePlace(); })}));
        form->addRow("Frames", inRow({first_, last_}));
        form->addRow("Size", inRow({width_, height_}));
        form->addRow("Samples", samples_);
        form->addRow("View", camera_);
        form->addRow(preview_);
        form->addRow(bar_);
        form->addRow(state_);
        form->addRow(inRow({nullptr, stop_, export_}));
        connect(&poll_, &QTimer::timeout, this, [this] { bar_->setValue(static_cast<int>(job_->fraction() * 100)); });
        session.watch(this, Change::File, [this] { suggestPattern(); });
    }

    // The job's thread uses the dialog, so it must end first.
    ~ExportDialog() override { qDeleteAll(findChildren<Job*>()); }

    void takeSettings() {
        if (job_) {
            return;
        }
        const Document& document = session_->document();
        const Output& output = outputOf(document);
        if (std::exchange(range_, session_->clip().range) != session_->clip().range) {
            first_->setValue(range_->first);
            last_->setValue(range_->last);
        }
        if (const std::array now{output.width, output.height, output.samples}; std::exchange(output_, now) != now) {
            width_->setValue(output.width);
            height_->setValue(output.height);
            samples_->setValue(output.samples);
        }
        const QString chosen = camera_->currentText();
        camera_->clear();
        cameras_ = objectsOfKind(document, ObjectKind::Camera);
        camera_->addItems({cameras_.empty() ? "Frame the whole clip" : "The shot's camera", "The working view"});
        for (const ObjectId id : cameras_) {
            camera_->addItem(toQt(document.object(id).name));
        }
        camera_->setCurrentText(chosen);
    }

private:
    void suggestPattern() {
        const std::filesystem::path& file = session_->file();
        const QString folder =
            file.empty() ? QSettings().value("folder", QDir::homePath()).toString() : pathText(file.parent_path());
        pattern_->setText(folder + "/frames/" + (file.empty() ? "shot" : pathText(file.stem())) + "_####.png");
    }

    void choosePlace() {
        askFileToSave(this, "Export frames", "Pictures and video (*.png *.exr *.mp4)", pattern_->text(),
                      [this](const QString& path) { pattern_->setText(path); });
    }

    FrameExport settings() const {
        const auto whole = [](const NumberField* field) { return static_cast<int>(field->value()); };
        const auto [first, last] = std::minmax({whole(first_), whole(last_)});
        FrameExport job{
            pattern_->text().toStdString(), session_->clip().id, {first, last}, outputOf(session_->document())};
        job.output.width = whole(width_);
        job.output.height = whole(height_);
        job.output.samples = whole(samples_);
        job.output.camera = camera_->currentIndex() > 1 ? cameras_[camera_->currentIndex() - 2] : ObjectId();
        job.view = camera_->currentIndex() == 1 ? std::optional(workingView_()) : std::nullopt;
        return job;
    }

    void confirm() {
        const FrameExport job = settings();
        if (QFileInfo::exists(pathText(framePath(job.pattern, job.range.first)))) {
            ask(this, "Export frames", "Files of this name are already there.", {"Replace them"},
                [this, job](int) { start(job); });
        } else {
            start(job);
        }
    }

    void start(const FrameExport& job) {
        job_ = new Job(
            this, [this, job, document = session_->history().document()](Progress& progress) -> std::function<void()> {
                const Warnings warnings = exportFrames(document, job, progress, [&](int frame, const Pixels& pixels) {
                    const QImage image(pixels.pixels.front().data(), pixels.width, pixels.height,
                                       QImage::Format_RGBA8888);
                    const QString text =
                        QString("Frame %1 of %2").arg(frame - job.range.first + 1).arg(job.range.count());
                    QMetaObject::invokeMethod(this, [this, text, kept = image.copy()] { showFrame(kept, text); });
                });
                return [this, job, warnings] {
                    bar_->setValue(100);
                    state_->setText("Wrote " + counted(job.range.count(), "frame") + " to " + pathText(job.pattern));
                    emit session_->noticed(state_->text());
                    for (const std::string& warning : warnings) {
                        state_->setText(state_->text() + "\n" + toQt(warning));
                    }
                };
            });
        connect(job_, &Job::failed, this, [this](const QString& reason) {
            state_->setText(reason);
            show();
        });
        connect(job_, &Job::ended, this, [this] {
            job_ = nullptr;
            showRunning();
        });
        state_->setText("Rendering. You can go on working.");
        bar_->setValue(0);
        showRunning();
    }

    void showFrame(const QImage& image, const QString& text) {
        QPixmap shown = QPixmap::fromImage(
            image.scaled(previewSize * devicePixelRatio(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
        shown.setDevicePixelRatio(devicePixelRatio());
        preview_->setPixmap(shown);
        if (job_) {
            state_->setText(text);
        }
    }

    void showRunning() {
        export_->setEnabled(!job_);
        stop_->setText(job_ ? "Cancel" : "Close");
        job_ ? poll_.start(200) : poll_.stop();
    }

    void stop() {
        if (job_) {
            job_->cancel();
            state_->setText("Cancelled. The pictures that were finished are kept.");
        } else {
            close();
        }
    }

    Session* session_;
    std::function<PlacedCamera()> workingView_;
    QLineEdit* pattern_ = new QLineEdit;
    NumberField* first_ = wholeField("From frame", -FrameRange::limit, FrameRange::limit);
    NumberField* last_ = wholeField("To frame", -FrameRange::limit, FrameRange::limit);
    NumberField* width_ = wholeField("Width", 1, Output::largestSide);
    NumberField* height_ = wholeField("Height", 1, Output::largestSide);
    NumberField* samples_ = wholeField("Samples", 1, Output::mostSamples);
    QComboBox* camera_ = comboBox({}, [](int) {});
    QLabel* preview_ = plainLabel("Each frame shows here when it is done.", "hint");
    QProgressBar* bar_ = new QProgressBar;
    QLabel* state_ = plainLabel({});
    QPushButton* stop_ = pushButton("Close", [this] { stop(); });
    QPushButton* export_ = pushButton("Export", [this] { confirm(); });
    ObjectIds cameras_;
    std::optional<FrameRange> range_; ///< These two are the project's, as last taken.
    std::array<int, 3> output_{};
    Job* job_ = nullptr;
    QTimer poll_;
};

} // namespace

void openExportDialog(QWidget& window, Session& session, std::function<PlacedCamera()> workingView) {
    auto* dialog = static_cast<ExportDialog*>(window.findChild<QDialog*>("export"));
    dialog = dialog ? dialog : new ExportDialog(window, session, std::move(workingView));
    dialog->takeSettings();
    dialog->show();
    dialog->activateWindow();
}

} // namespace inbetween
