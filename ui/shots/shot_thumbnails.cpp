#include "ui/shots/shot_thumbnails.h"

#include "core/document/working_state.h"
#include "core/evaluate/queries/framing.h"
#include "core/image/tone.h"
#include "core/render/renderer.h"
#include "ui/widgets/pictures.h"

#include <QWidget>

namespace inbetween {
namespace {

Output thumbnailOutput(const Document& document) {
    Output output = outputOf(document);
    output.width = std::clamp(static_cast<int>(2 * ShotThumbnails::height * output.aspect()), 8, 512);
    output.height = 2 * ShotThumbnails::height;
    output.camera = {};
    output.samples = 4;
    output.bounces = std::min(output.bounces, 2);
    output.transparent = false;
    output.denoise = true;
    return output;
}

} // namespace

ShotThumbnails::ShotThumbnails(Workspace& workspace, QWidget& widget) : workspace_(&workspace), widget_(&widget) {
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &ShotThumbnails::start);
    workspace.session.watch(this, Change::File, [this] { made_.clear(); });
    workspace.session.watch(this, Change::Document, [this] { refreshSoon(); });
    connect(&workspace.playback, &Playback::toggled, this, &ShotThumbnails::refreshSoon);
}

QImage ShotThumbnails::of(const SequenceShot& shot) const {
    // While a shot is being trimmed, its neighbour in the list is as near as there is.
    const Subject subject = subjectOf(shot);
    auto near = made_.lower_bound(subject);
    const auto isAlike = [&] {
        return near != made_.end() && std::get<ClipId>(near->first) == shot.clip &&
               std::get<ObjectId>(near->first) == shot.camera;
    };
    near = isAlike() || near == made_.begin() ? near : std::prev(near);
    return isAlike() ? near->second.image : QImage();
}

void ShotThumbnails::refreshSoon() {
    if (job_) {
        job_->cancel();
    }
    if (widget_->isVisible()) {
        pause_.start(500);
    }
}

void ShotThumbnails::start() {
    const EditorSession& session = workspace_->session;
    if (workspace_->playback.playing() || session.inGesture() || session.document().sequence.shots.empty()) {
        return;
    }
    qDeleteAll(findChildren<Job*>());
    job_ = new Job(
        this,
        [this, known = made_,
         document = withKeysAlone(session.document())](Progress& progress) -> std::function<void()> {
            const Output output = thumbnailOutput(document);
            const bool hasCamera = !objectsOfKind(document, ObjectKind::Camera).empty();
            Evaluator evaluator;
            Renderer renderer;
            std::set<Subject> used;
            for (const SequenceShot& own : document.sequence.shots) {
                progress.throwIfCancelled();
                const Subject subject = *used.insert(subjectOf(own)).first;
                Shot shot = takeShot(
                    evaluator, document,
                    {.clip = own.clip, .time = document.rate.timeOf(std::get<int>(subject)), .camera = own.camera},
                    output,
                    hasCamera ? std::nullopt : std::optional(cameraForWholeClip(document, own.clip, output.aspect())),
                    progress);
                if (const std::uint64_t digest = digestOf(shot);
                    !known.contains(subject) || known.at(subject).digest != digest) {
                    const Look look = shot.look();
                    const RenderPasses passes = renderer.render(std::move(shot), 0, progress);
                    QMetaObject::invokeMethod(
                        this, [this, subject, digest,
                               image = toImage(toDisplay(lightImageOf(passes.light, passes.opacity), look))] {
                            made_[subject] = {digest, image};
                            widget_->update();
                        });
                }
            }
            return
                [this, used] { std::erase_if(made_, [&](const auto& entry) { return !used.contains(entry.first); }); };
        });
}

} // namespace inbetween
