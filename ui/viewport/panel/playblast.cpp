#include "ui/viewport/panel/playblast.h"

#include "core/document/working_state.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/io/frames/video_writer.h"
#include "ui/viewport/drawing/canvas.h"
#include "ui/viewport/view/scene_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/pictures.h"
#include "ui/widgets/text.h"

#include <QDialog>
#include <QFileInfo>
#include <QLayout>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>

#include <utility>

namespace inbetween {
namespace {

void stampFrame(QImage& image, int frame) {
    image.setDevicePixelRatio(1);
    QPainter painter(&image);
    QFont font = painter.font();
    font.setPixelSize(std::max(image.height() / 24, 10));
    painter.setFont(font);
    const QString text = QString(" %1 ").arg(frame, 4, 10, QChar('0'));
    const QRect box = painter.boundingRect(image.rect().adjusted(0, 0, -8, -8), Qt::AlignRight | Qt::AlignBottom, text);
    painter.fillRect(box, QColor(0, 0, 0, 160));
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, text);
}

class Playblast : public QDialog {
public:
    Playblast(QWidget& parent, EditorSession& session, ViewOptions options, const std::optional<PlacedCamera>& view,
              QString path)
        : QDialog(&parent), session_(&session), document_(withKeysAlone(session.history().document())),
          request_{session.clip().id}, options_(std::move(options)), view_(view), path_(std::move(path)),
          range_(session.clip().range), canvas_(new Canvas([this] { return compose(); })) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(uiText("Playblast"));
        session.noteUnfinished(this, uiText("The playblast"));
        for (const std::string& note : describeSetAside(session.history().document(), {&request_.clip, 1})) {
            setAside_ += " " + toQt(note);
        }
        const Output& output = outputOf(document_);
        QWidget* screen = createWindowContainer(canvas_);
        screen->setFixedSize(
            QSize(output.width, output.height).scaled(960, 540, Qt::KeepAspectRatio).expandedTo({16, 16}));
        bar_->setRange(range_.first, range_.last + 1);
        bar_->setValue(range_.first);
        bar_->setTextVisible(false);
        inColumn({screen, inRow({bar_, pushButton(uiText("Cancel"), [this] { close(); })}, 8)}, this);
        layout()->setSizeConstraint(QLayout::SetFixedSize);
        goTo(range_.first);
    }

    // A job's thread uses the dialog, so it must end first.
    ~Playblast() override { qDeleteAll(findChildren<Job*>()); }

private:
    Drawing compose() const {
        const PlacedCamera* camera = frame_.activeCamera();
        return drawMeshes(frame_, options_,
                          {view_ || !camera ? view_.value_or(PlacedCamera()) : *camera, canvas_->size()});
    }

    /// The frame may have to be simulated, so it is evaluated on another thread.
    void goTo(int number) {
        auto* job = new Job(this, [this, number](Progress& progress) -> std::function<void()> {
            const Request request = request_.at(document_.rate.timeOf(number));
            simulateFor(document_, request, progress);
            if (number == range_.first) {
                sound_ = soundOf(document_, request_.clip, range_, progress);
            }
            return [this, number, frame = evaluator_.evaluate(document_, request)] {
                frame_ = frame;
                bar_->setValue(number);
                canvas_->capture([this, number](QImage image) { record(number, image); });
            };
        });
        connect(job, &Job::failed, this, &Playblast::fail);
    }

    void fail(const QString& reason) {
        showMessage(parentWidget(), uiText("Cannot write the playblast"), reason);
        close();
    }

    void record(int number, QImage& image) try {
        stampFrame(image, number);
        if (!video_) {
            video_.emplace(path_.toStdString(), Output{.width = image.width(), .height = image.height()},
                           document_.rate, sound_);
        }
        video_->add(toPixels(image));
        if (number < range_.last) {
            goTo(number + 1);
            return;
        }
        video_->finish();
        emit session_->noticed(uiText("Wrote %1 to %2.%3", uiCount("%1 frame", "%1 frames", range_.count()),
                                      QFileInfo(path_).fileName(), setAside_));
        close();
    } catch (const Error& error) {
        fail(error.what());
    }

    EditorSession* session_;
    Document document_;
    Request request_;
    ViewOptions options_;
    std::optional<PlacedCamera> view_;
    QString path_;
    QString setAside_;
    FrameRange range_;
    Evaluator evaluator_;
    Frame frame_;
    std::vector<AudioSample> sound_;
    std::optional<VideoWriter> video_;
    Canvas* canvas_;
    QProgressBar* bar_ = new QProgressBar;
};

} // namespace

void askForPlayblast(QWidget& parent, EditorSession& session, const ViewOptions& options,
                     const std::optional<PlacedCamera>& view) {
    askFileToSave(&parent, uiText("Playblast"), uiText("Video"), {".mp4", ".webm", ".gif"}, "playblast.mp4",
                  [&, view](const QString& path) { (new Playblast(parent, session, options, view, path))->show(); });
}

} // namespace inbetween
