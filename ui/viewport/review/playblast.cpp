#include "ui/viewport/review/playblast.h"

#include "core/document/working_state.h"
#include "core/edit/footage/plates.h"
#include "core/edit/links/links.h"
#include "core/evaluate/playback/sound_cuts.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/image/image_files.h"
#include "core/io/frames/export_frames.h"
#include "core/io/frames/video_writer.h"
#include "ui/viewport/drawing/canvas.h"
#include "ui/viewport/review/sketch_tool.h"
#include "ui/viewport/view/plate_feed.h"
#include "ui/viewport/view/scene_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/pictures.h"

#include <QBuffer>
#include <QDialog>
#include <QFileInfo>
#include <QLayout>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>

namespace inbetween {
namespace {

void paintCaption(QImage& image, const QString& words, Qt::Alignment corner) {
    if (words.isEmpty()) {
        return;
    }
    QPainter painter(&image);
    QFont font = painter.font();
    font.setPixelSize(std::max(image.height() / 28, 10));
    painter.setFont(font);
    const QString text = " " + words + " ";
    const QRect box = painter.boundingRect(image.rect().adjusted(8, 8, -8, -8), static_cast<int>(corner), text);
    painter.fillRect(box, QColor(0, 0, 0, 160));
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, text);
}

/// The part that runs on other threads, one call at a time.
class PlayblastWriter {
public:
    PlayblastWriter(const Document& document, ClipId clip, PlayblastJob job)
        : document_(withKeysAlone(document)), clip_(clip), job_(std::move(job)) {}

    const Document& document() const { return document_; }

    Request requestFor(int frame) const {
        if (!job_.isSequence) {
            return {clip_, document_.rate.timeOf(frame)};
        }
        const SequencePlace place = document_.sequence.placeOf(frame);
        const SequenceShot& shot = document_.sequence.shots[place.shot];
        return {.clip = shot.clip, .time = document_.rate.timeOf(place.frame), .camera = shot.camera};
    }

    Frame evaluate(int frame, const Progress& progress) {
        if (!video_) {
            refuseMissingLinks(document_);
            refuseToReplaceFootage(document_, std::array{std::filesystem::path(job_.path.toStdString())});
            prepareFolder(job_.path.toStdString());
            const std::vector<CutSound> sounds =
                job_.isSequence ? soundsOfSequence(document_, progress) : soundsOfClip(document_, clip_, progress);
            video_.emplace(job_.path.toStdString(), Output{.width = job_.size.width(), .height = job_.size.height()},
                           document_.rate, mixDown(sounds, document_.rate, job_.range, progress));
        }
        simulateFor(document_, requestFor(frame), progress);
        Frame evaluated = evaluator_.evaluate(document_, requestFor(frame));
        for (PlacedCamera& camera : evaluated.cameras) {
            if (&camera == evaluated.activeCamera() && camera.plate.picture) {
                camera.plate.picture = plateForDrawing(*resolved(camera.plate.picture));
            }
        }
        return evaluated;
    }

    void add(int frame, QImage image, const std::optional<PlacedCamera>& camera) {
        constexpr int widestKept = 1280;
        const Request request = requestFor(frame);
        const int inClip = document_.rate.nearestFrame(request.time);
        image.setDevicePixelRatio(1);
        image = image.scaled(job_.size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        QBuffer kept(&frames[{request.clip, inClip}]);
        image.scaledToWidth(std::min(image.width(), widestKept), Qt::SmoothTransformation).save(&kept, "JPEG", 88);
        const std::string& name = job_.isSequence
                                      ? document_.sequence.shots[document_.sequence.placeOf(frame).shot].name
                                      : document_.clip(clip_).name;
        paintCaption(image, job_.showsFrame ? QString("%1").arg(inClip, 4, 10, QChar('0')) : "",
                     Qt::AlignRight | Qt::AlignBottom);
        paintCaption(image, job_.showsShot ? toQt(name) : "", Qt::AlignLeft | Qt::AlignBottom);
        paintCaption(image, job_.note, Qt::AlignLeft | Qt::AlignTop);
        if (job_.showsCamera && camera) {
            paintCaption(
                image, uiText("%1, %2 mm", document_.object(camera->id).name, shortNumber(camera->lens.focalLength, 0)),
                Qt::AlignRight | Qt::AlignTop);
        }
        video_->add(toPixels(image));
    }

    void finish() { video_->finish(); }

    PlayblastFrames frames;

private:
    Document document_;
    ClipId clip_;
    PlayblastJob job_;
    Evaluator evaluator_;
    std::optional<VideoWriter> video_;
};

class Playblast : public QDialog {
public:
    Playblast(QWidget& parent, EditorSession& session, PlayblastJob job, std::function<void(PlayblastFrames)> onDone)
        : QDialog(&parent), session_(&session), job_(std::move(job)), onDone_(std::move(onDone)),
          writer_(session.history().document(), session.clip().id, job_),
          canvas_(new Canvas([this] { return compose(); })) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(uiText("Playblast"));
        session.noteUnfinished(this, uiText("The playblast"));
        const FrameExport played{.clip = session.clip().id, .isSequence = job_.isSequence};
        for (const std::string& note :
             describeSetAside(session.history().document(), played.clipsIn(writer_.document()))) {
            setAside_ += " " + toQt(note);
        }
        // A picture that is larger than the window is still drawn whole.
        const QSize whole = (job_.size / devicePixelRatio()).expandedTo({16, 16});
        auto* opening = new QWindow;
        QWidget* window = createWindowContainer(opening);
        window->setFixedSize(whole.boundedTo({960, 540}));
        canvas_->setParent(opening);
        canvas_->setGeometry({QPoint(window->width() - whole.width(), window->height() - whole.height()) / 2, whole});
        canvas_->show();
        bar_->setRange(job_.range.first, job_.range.last + 1);
        bar_->setValue(job_.range.first);
        bar_->setTextVisible(false);
        inColumn({window, inRow({bar_, pushButton(uiText("Cancel"), [this] { close(); })}, 8)}, this);
        layout()->setSizeConstraint(QLayout::SetFixedSize);
        advance(job_.range.first, {});
    }

    // A job's thread uses the dialog, so it must end first.
    ~Playblast() override { qDeleteAll(findChildren<Job*>()); }

private:
    std::optional<PlacedCamera> camera() const {
        return frame_.activeCamera() ? std::optional(*frame_.activeCamera()) : std::nullopt;
    }

    Drawing compose() const {
        const PlacedCamera seen = job_.view.value_or(camera().value_or(PlacedCamera()));
        Drawing drawing = drawMeshes(frame_, job_.options, {seen, canvas_->size()}, seen.plate.picture);
        if (job_.options.sketch) {
            addSketch(drawing.overlay, writer_.document(), writer_.requestFor(bar_->value()),
                      {{}, QSizeF(canvas_->size())}, false);
        }
        return drawing;
    }

    /// Writes the picture of the frame before, if there is one, and then has this one drawn.
    void advance(int number, const QImage& last) {
        auto* job = new Job(this, [this, number, last, seen = camera()](Progress& progress) -> std::function<void()> {
            if (!last.isNull()) {
                writer_.add(number - 1, last, seen);
            }
            if (number > job_.range.last) {
                writer_.finish();
                return [this] { conclude(); };
            }
            return [this, number, frame = writer_.evaluate(number, progress)] {
                frame_ = frame;
                bar_->setValue(number);
                canvas_->capture([this, number](const QImage& image) { advance(number + 1, image); });
            };
        });
        connect(job, &Job::failed, this, [this](const QString& reason) {
            showMessage(parentWidget(), uiText("Cannot write the playblast"), reason);
            close();
        });
    }

    void conclude() {
        onDone_(std::move(writer_.frames));
        emit session_->noticed(uiText("Wrote %1 to %2.%3", uiCount("%1 frame", "%1 frames", job_.range.count()),
                                      QFileInfo(job_.path).fileName(), setAside_));
        close();
    }

    EditorSession* session_;
    PlayblastJob job_;
    std::function<void(PlayblastFrames)> onDone_;
    PlayblastWriter writer_;
    QString setAside_;
    Frame frame_;
    Canvas* canvas_;
    QProgressBar* bar_ = new QProgressBar;
};

} // namespace

void recordPlayblast(QWidget& parent, EditorSession& session, PlayblastJob job,
                     std::function<void(PlayblastFrames)> onDone) {
    (new Playblast(parent, session, std::move(job), std::move(onDone)))->show();
}

} // namespace inbetween
