#include "ui/window/files/export_dialog.h"

#include "core/io/frames/export_frames.h"
#include "core/io/frames/farm.h"
#include "ui/session/display.h"
#include "ui/session/job.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/pictures.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QMenu>
#include <QPointer>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>
#include <QTimer>
#include <QToolButton>

#include <algorithm>
#include <utility>

namespace inbetween {
namespace {

constexpr QSize previewSize(448, 252);

constexpr std::array frameEndings{"_####.png", "_####.jpg", "_####.exr", ".mp4", ".webm", ".gif"};
constexpr std::array sizePresets{QSize(640, 360),   QSize(960, 540),   QSize(1280, 720), QSize(1920, 1080),
                                 QSize(3840, 2160), QSize(1080, 1080), QSize(1080, 1920)};

/// The place of the frame's number, if there is one, and the extension.
QRegularExpression nameEnding() {
    return QRegularExpression(R"((_?#+)?\.\w+$)");
}

NumberField* wholeField(const QString& name, int minimum, int maximum) {
    auto* field = new NumberField({.decimals = 0, .step = 0.5, .minimum = 1.0 * minimum, .maximum = 1.0 * maximum});
    field->setAccessibleName(name);
    field->setToolTip(name);
    return field;
}

class ExportDialog : public QDialog {
public:
    ExportDialog(QWidget& window, EditorSession& session, std::function<PlacedCamera()> workingView)
        : QDialog(&window), session_(&session), workingView_(std::move(workingView)) {
        setObjectName("export");
        setWindowTitle(uiText("Export frames"));
        pattern_->setAccessibleName(uiText("Files"));
        pattern_->setToolTip(uiText("#### stands for the frame's number"));
        format_->setAccessibleName(uiText("Format"));
        connect(pattern_, &QLineEdit::textChanged, this, [this](const QString& text) {
            const auto* own = std::ranges::find_if(frameEndings, [&](const QString& ending) {
                return text.endsWith(ending.mid(ending.indexOf('.')), Qt::CaseInsensitive);
            });
            format_->setCurrentIndex(own == frameEndings.end() ? -1 : static_cast<int>(own - frameEndings.begin()));
            passes_->setEnabled(text.endsWith(".exr", Qt::CaseInsensitive));
        });
        step_->setValue(1);
        QToolButton* presets = menuButton(uiText("Presets"), uiText("Common sizes"), [this](QMenu& menu) {
            for (const QSize& size : sizePresets) {
                menu.addAction(QString("%1 × %2").arg(size.width()).arg(size.height()), [this, size] {
                    width_->setValue(size.width());
                    height_->setValue(size.height());
                });
            }
        });
        camera_->setAccessibleName(uiText("View"));
        method_->setAccessibleName(uiText("Export method"));
        preview_->setFixedSize(previewSize);
        preview_->setAlignment(Qt::AlignCenter);
        preview_->setStyleSheet("background: " + theme::well.name());
        bar_->setTextVisible(false);
        state_->setWordWrap(true);
        state_->setAccessibleName(uiText("State"));
        export_->setDefault(true);
        still_->setToolTip(
            uiText("One picture of this frame as the viewport shows it, with any changes that are not keyed"));
        auto* form = new QFormLayout(this);
        form->setSizeConstraint(QLayout::SetFixedSize);
        form->addRow(uiText("Files"),
                     inRow({pattern_, iconButton("folder", uiText("Choose where"), [this] { choosePlace(); })}));
        form->addRow(uiText("Format"), inRow({format_, passes_}));
        form->addRow(uiText("Frames"), inRow({first_, last_, plainLabel(uiText("Step"), "hint"), step_, still_}));
        form->addRow(uiText("Size"), inRow({width_, height_, presets}));
        form->addRow(uiText("Method"), method_);
        form->addRow(uiText("Samples"), samples_);
        form->addRow(uiText("View"), camera_);
        form->addRow(preview_);
        form->addRow(bar_);
        form->addRow(state_);
        form->addRow(inRow({submit_, nullptr, stop_, export_}));
        submit_->setToolTip(uiText("Hand the frames to Slurm. Its nodes must see the same folder"));
        submit_->setHidden(QStandardPaths::findExecutable("sbatch").isEmpty());
        connect(&poll_, &QTimer::timeout, this, [this] { showProgress(); });
        session.watch(this, Change::File, [this] { suggestPattern(); });
    }

    // The job's thread uses the dialog, so it must end first.
    ~ExportDialog() override { qDeleteAll(findChildren<Job*>()); }

    void takeSettings(bool isSequence) {
        if (job_) {
            return;
        }
        if (std::exchange(isSequence_, isSequence) != isSequence) {
            pattern_->setText(std::exchange(otherPattern_, pattern_->text()));
        }
        setWindowTitle(isSequence ? uiText("Render the sequence") : uiText("Export frames"));
        still_->setVisible(!isSequence);
        camera_->setEnabled(!isSequence);
        const Document& document = session_->document();
        const Output& output = outputOf(document);
        if (const FrameRange whole = isSequence ? document.sequence.range() : session_->clip().range;
            std::exchange(range_, whole) != whole) {
            first_->setValue(range_->first);
            last_->setValue(range_->last);
        }
        if (const std::array now{output.width, output.height, output.samples}; std::exchange(output_, now) != now) {
            width_->setValue(output.width);
            height_->setValue(output.height);
            samples_->setValue(output.samples);
        }
        if (std::exchange(ownMethod_, output.method) != output.method) {
            method_->setCurrentIndex(static_cast<int>(output.method));
        }
        const QString chosen = camera_->currentText();
        camera_->clear();
        cameras_ = objectsOfKind(document, ObjectKind::Camera);
        camera_->addItems({cameras_.empty() ? uiText("Frame the whole clip") : uiText("The shot's camera"),
                           uiText("The working view")});
        for (const ObjectId id : cameras_) {
            camera_->addItem(toQt(document.object(id).name));
        }
        camera_->setCurrentText(isSequence ? camera_->itemText(0) : chosen);
    }

private:
    void suggestPattern() {
        const std::filesystem::path& file = session_->file();
        const QString folder =
            file.empty() ? QSettings().value("folder", QDir::homePath()).toString() : pathText(file.parent_path());
        const QString frames = folder + "/frames/" + (file.empty() ? "shot" : pathText(file.stem())) + "_####.png";
        const QString film = folder + "/" + (file.empty() ? "film" : pathText(file.stem())) + ".mp4";
        pattern_->setText(isSequence_ ? film : frames);
        otherPattern_ = isSequence_ ? frames : film;
    }

    void choosePlace() {
        askFileName(this, uiText("Export frames"),
                    uiText("Pictures and video (%1)", "*.png *.jpg *.exr *.mp4 *.webm *.gif"), pattern_->text(),
                    [this, ending = frameEndings.at(std::max(format_->currentIndex(), 0))](const QString& path) {
                        pattern_->setText(path);
                        pattern_->setText(format_->currentIndex() < 0 ? path + ending : path);
                    });
    }

    void chooseStill() {
        const int frame = session_->document().rate.nearestFrame(session_->time());
        first_->setValue(frame);
        last_->setValue(frame);
        const QString text = pattern_->text();
        pattern_->setText(QString(text).remove(nameEnding()) +
                          (isVideo(text.toStdString()) ? ".png" : "." + QFileInfo(text).suffix()));
    }

    FrameExport settings() const {
        const auto whole = [](const NumberField* field) { return static_cast<int>(field->value()); };
        const auto [first, last] = std::minmax({whole(first_), whole(last_)});
        FrameExport job{
            pattern_->text().toStdString(), session_->clip().id, {first, last}, outputOf(session_->document())};
        job.step = whole(step_);
        job.isSequence = isSequence_;
        job.stepped = session_->mode().stepped;
        job.pose = session_->mode().pose;
        job.passes = passes_->isEnabled() && passes_->isChecked();
        job.output.width = whole(width_);
        job.output.height = whole(height_);
        job.output.samples = whole(samples_);
        job.output.method = static_cast<Method>(method_->currentIndex());
        job.output.camera = camera_->currentIndex() > 1 ? cameras_[camera_->currentIndex() - 2] : ObjectId();
        job.view = camera_->currentIndex() == 1 ? std::optional(workingView_()) : std::nullopt;
        return job;
    }

    void confirm(void (ExportDialog::*start)(const FrameExport&)) {
        const FrameExport job = settings();
        if (job.meetsFiles()) {
            ask(this, uiText("Export frames"),
                uiText("Files named “%1” are already there.\n\nResume keeps those that were made from this very shot "
                       "at these settings, and replaces the rest.",
                       pathText(job.pattern.filename())),
                {uiText("Resume"), uiText("Replace all")}, [this, job, start](int answer) {
                    FrameExport own = job;
                    own.skipExisting = answer == 0;
                    (this->*start)(own);
                });
        } else {
            (this->*start)(job);
        }
    }

    void submit(const FrameExport& job) {
        run(uiText("Submitting"), [this, job, document = session_->history().document()](Progress& progress) {
            return [this, made = submitToFarm(document, job, {}, progress)] {
                conclude(toQt(made.summary()), made.notes);
            };
        });
    }

    void renderHere(const FrameExport& job) {
        run(uiText("Rendering"),
            [this, job, document = session_->history().document()](Progress& progress) -> std::function<void()> {
                const FrameReport report = exportFrames(document, job, progress, [&](int frame, const Pixels& pixels) {
                    const QString text = uiText("Frame %1 of %2", frame - job.range.first + 1, job.range.count());
                    QMetaObject::invokeMethod(this, [this, text, kept = toImage(pixels)] { showFrame(kept, text); });
                });
                return [this, job, report] {
                    bar_->setValue(100);
                    const QString wrote = toQt(translateCount("Wrote %1 frame to %2", "Wrote %1 frames to %2",
                                                              report.rendered + report.kept, job.pattern.string()));
                    const QString text =
                        report.kept == 0 ? wrote : uiText("%1. Already up to date: %2", wrote, report.kept);
                    conclude(text, report.notes);
                };
            });
    }

    void conclude(const QString& summary, const Warnings& notes) {
        QStringList lines{summary};
        std::ranges::transform(notes, std::back_inserter(lines), toQt);
        outcome_ = lines.join('\n');
        emit session_->noticed(lines.join(' '));
    }

    void run(const QString& activity, Job::Work work) {
        // A job that was cancelled may still be writing, and two must not meet in one folder.
        qDeleteAll(findChildren<Job*>());
        job_ = new Job(this, std::move(work));
        job_->holdsUpQuitting = true;
        outcome_ = uiText("Cancelled. The pictures that were finished are kept.");
        connect(job_, &Job::failed, this, [this](const QString& reason) {
            outcome_ = reason;
            show();
        });
        connect(job_, &Job::ended, this, [this] {
            job_ = nullptr;
            state_->setText(outcome_);
            showRunning();
        });
        emit session_->began(job_, activity);
        state_->setText(place_ = activity);
        clock_.start();
        bar_->setValue(0);
        showRunning();
    }

    void showFrame(const QImage& image, const QString& text) {
        QPixmap shown = QPixmap::fromImage(
            image.scaled(previewSize * devicePixelRatio(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
        shown.setDevicePixelRatio(devicePixelRatio());
        preview_->setPixmap(shown);
        place_ = text;
    }

    void showProgress() {
        bar_->setValue(static_cast<int>(job_->fraction() * 100));
        const double seconds = static_cast<double>(clock_.elapsed()) / 1000;
        state_->setText(job_->fraction() > 0 && seconds > 2
                            ? uiText("%1, %2. You can go on working.", place_, timeLeft(seconds, job_->fraction()))
                            : uiText("%1. You can go on working.", place_));
    }

    void showRunning() {
        export_->setEnabled(!job_);
        submit_->setEnabled(!job_);
        stop_->setText(job_ ? uiText("Cancel") : uiText("Close"));
        job_ ? poll_.start(200) : poll_.stop();
    }

    void stop() {
        if (job_) {
            job_->cancel();
        } else {
            close();
        }
    }

    EditorSession* session_;
    std::function<PlacedCamera()> workingView_;
    QLineEdit* pattern_ = new QLineEdit;
    QComboBox* format_ = comboBox({"PNG", "JPEG", "EXR", "MP4", "WebM", "GIF"}, [this](int index) {
        pattern_->setText(pattern_->text().remove(nameEnding()) + frameEndings.at(index));
    });
    QCheckBox* passes_ = new QCheckBox(uiText("Passes for compositing"));
    NumberField* step_ = wholeField(uiText("Step"), 1, 1000);
    NumberField* first_ = wholeField(uiText("From frame"), -FrameRange::limit, FrameRange::limit);
    NumberField* last_ = wholeField(uiText("To frame"), -FrameRange::limit, FrameRange::limit);
    NumberField* width_ = wholeField(uiText("Width"), 1, Output::largestSide);
    NumberField* height_ = wholeField(uiText("Height"), 1, Output::largestSide);
    NumberField* samples_ = wholeField(uiText("Samples"), 1, Output::mostSamples);
    QComboBox* method_ = comboBox(methodLabels(), [](int) {});
    QComboBox* camera_ = comboBox({}, [](int) {});
    QLabel* preview_ = plainLabel(uiText("Each frame shows here when it is done."), "hint");
    QProgressBar* bar_ = new QProgressBar;
    QLabel* state_ = plainLabel({});
    QPushButton* still_ = pushButton(uiText("Still"), [this] { chooseStill(); });
    QPushButton* stop_ = pushButton(uiText("Close"), [this] { stop(); });
    QPushButton* export_ = pushButton(uiText("Export"), [this] { confirm(&ExportDialog::renderHere); });
    QPushButton* submit_ = pushButton(uiText("Send to the farm"), [this] { confirm(&ExportDialog::submit); });
    bool isSequence_ = false;
    QString otherPattern_; ///< The sequence and the clips each keep their own.
    ObjectIds cameras_;
    std::optional<FrameRange> range_; ///< These three are the project's, as last taken.
    std::optional<Method> ownMethod_;
    std::array<int, 3> output_{};
    Job* job_ = nullptr;
    QTimer poll_;
    QElapsedTimer clock_;
    QString place_;
    QString outcome_; ///< What to say when the job ends.
};

} // namespace

void openExportDialog(QWidget& window, EditorSession& session, std::function<PlacedCamera()> workingView,
                      bool isSequence) {
    auto* dialog = static_cast<ExportDialog*>(window.findChild<QDialog*>("export"));
    dialog = dialog ? dialog : new ExportDialog(window, session, std::move(workingView));
    dialog->takeSettings(isSequence);
    dialog->show();
    dialog->activateWindow();
}

} // namespace inbetween
