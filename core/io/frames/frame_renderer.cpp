#include "core/io/frames/frame_renderer.h"

#include "core/base/files.h"
#include "core/base/memo.h"
#include "core/document/hierarchy.h"
#include "core/document/working_state.h"
#include "core/edit/footage/plates.h"
#include "core/edit/links/links.h"
#include "core/evaluate/queries/framing.h"
#include "core/image/image_files.h"
#include "core/image/tone.h"
#include "core/io/frames/exr_layers.h"
#include "core/io/frames/seal.h"

namespace inbetween {

void turnViewIntoCamera(Document& document, FrameExport& job) {
    if (const std::optional<PlacedCamera> view = std::exchange(job.view, std::nullopt)) {
        Object camera = spatialObject("View", ObjectKind::Camera);
        camera.offset = view->world;
        camera.add(view->lens);
        job.output.camera = document.add(std::move(camera));
    }
}

FrameRenderer::FrameRenderer(const Document& document, FrameExport job) : document_(document), job_(std::move(job)) {
    refuseMissingLinks(document);
    std::vector<std::filesystem::path> outputs{job_.pattern};
    std::ranges::for_each(job_.frames(), [&](int frame) { outputs.push_back(job_.pictureOf(frame)); });
    refuseToReplaceFootage(document, outputs);
    if (const FrameRange whole = document.sequence.range();
        job_.isSequence && (job_.range.first < whole.first || job_.range.last > whole.last || whole.count() == 0)) {
        throw whole.count() == 0 ? Error("The sequence has no shots.")
                                 : Error("The sequence has the frames from 1 to %1.", whole.last);
    }
    if (!isStill(job_.pattern) || job_.isSequence) {
        notes_ = describeSetAside(document, job_.clipsIn(document));
        document_ = withKeysAlone(document);
        job_.stepped = false;
        job_.pose = Pose::Posed;
    }
    turnViewIntoCamera(document_, job_);
    job_.output = job_.writtenOutput();
    if (objectsOfKind(document_, ObjectKind::Camera).empty()) {
        for (const ClipId clip : job_.clipsIn(document_)) {
            if (!views_.contains(clip)) {
                views_.emplace(clip, cameraForWholeClip(document_, clip, job_.output.aspect()));
            }
        }
    }
}

Shot FrameRenderer::takeShot(int frame, const Progress& progress) {
    Request request{
        .clip = job_.clip, .time = document_.rate.timeOf(frame), .pose = job_.pose, .stepped = job_.stepped};
    if (job_.isSequence) {
        const SequencePlace place = document_.sequence.placeOf(frame);
        const SequenceShot& own = document_.sequence.shots[place.shot];
        request = {.clip = own.clip, .time = document_.rate.timeOf(place.frame), .camera = own.camera};
    }
    const std::optional<PlacedCamera> view =
        views_.contains(request.clip) ? std::optional(views_.at(request.clip)) : std::nullopt;
    Shot shot = inbetween::takeShot(evaluator_, document_, request, job_.output, view, progress);
    if (shot.isComposited() && extensionOf(job_.picturePattern()) == ".exr") { // It holds the light itself.
        shot.output.tone = Tone::Plain;
        shot.output.exposure = 0;
    }
    for (const Problem& problem : shot.frame().problems) {
        warnOnce(notes_, "%1: %2", inQuotes(document_.object(problem.object).name), problem.message);
    }
    Fingerprint print;
    print.add(inbetween::digestOf(shot)).add(shot.output.tone).add(shot.output.exposure);
    print.add(job_.seed).add(job_.passes).addAll<char>(extensionOf(job_.picturePattern()));
    print.add(shot.output.denoise && hasNeuralDenoiser());
    if (job_.passes && extensionOf(job_.picturePattern()) == ".exr") {
        motion_ = takeMotion(evaluator_, document_, request, shot, progress);
        print.add(inbetween::digestOf(*motion_));
        for (const auto& [id, object] : document_.objects) {
            print.add(id).addAll<char>(object.name);
        }
    }
    digests_[frame] = std::hash<std::string>()(print.bytes());
    return shot;
}

std::uint64_t FrameRenderer::digestOf(int frame, const Progress& progress) {
    if (!digests_.contains(frame)) {
        progress.throwIfCancelled();
        takeShot(frame, progress);
    }
    return digests_.at(frame);
}

std::filesystem::path FrameRenderer::pictureOf(int frame, const Progress& progress) {
    return job_.keepsPictures()
               ? job_.picturePattern().replace_filename("shot-" + std::to_string(digestOf(frame, progress)) + ".png")
               : job_.pictureOf(frame);
}

bool FrameRenderer::isNamedByDigest(const std::filesystem::path& picture) {
    const std::string stem = picture.stem();
    return picture.extension() == ".png" && stem.starts_with("shot-") &&
           stem.find_first_not_of("0123456789", 5) == std::string::npos;
}

std::uint64_t FrameRenderer::videoDigest(std::span<const AudioSample> sound, const Progress& progress) {
    Fingerprint print;
    print.add(document_.rate).add(job_.range.count()).add(job_.step).addAll<char>(extensionOf(job_.pattern));
    std::ranges::for_each(job_.frames(), [&](int frame) { print.add(digestOf(frame, progress)); });
    return std::hash<std::string>()(print.addAll(sound).bytes());
}

PendingWork FrameRenderer::pendingWork(std::span<const AudioSample> sound, const Progress& progress) {
    PendingWork work{job_.frames(), isVideo(job_.pattern) && !job_.picturesOnly};
    if (!job_.skipExisting && !job_.keepsPictures()) {
        return work;
    }
    if (work.video && job_.skipExisting && stampOf(job_.pattern) &&
        isSealedWith(job_.pattern, videoDigest(sound, progress))) {
        return {};
    }
    std::set<std::filesystem::path> seen; // The frames of a hold share one picture.
    std::erase_if(work.frames, [&](int frame) {
        const std::filesystem::path picture = pictureOf(frame, progress);
        return !seen.insert(picture).second || (stampOf(picture) && isSealedWith(picture, digestOf(frame, progress)));
    });
    return work;
}

Pixels FrameRenderer::render(int frame, const Progress& progress, const std::function<void(double)>& onShare) {
    Shot shot = takeShot(frame, progress);
    const std::filesystem::path path = pictureOf(frame, progress);
    if (const std::uint64_t digest = digests_.at(frame); !last_ || last_->digest != digest) {
        last_.reset();
        const Look look = shot.look();
        const RenderPasses passes = renderer_.render(std::move(shot), job_.seed, progress, onShare);
        Pixels display = toDisplay(lightImageOf(passes.light, passes.opacity), look);
        std::string bytes;
        if (extensionOf(path) == ".exr") {
            bytes = motion_ ? exrOf(passes, renderer_.compositingPasses(*motion_, progress), document_) : exrOf(passes);
        } else {
            bytes = extensionOf(path) == ".png" ? encodePng(display) : encodeJpeg(display);
        }
        last_ = {digest, sealedPicture(std::move(bytes), digest), std::move(display)};
    }
    writeFileAtomically(path, last_->file);
    return last_->display;
}

} // namespace inbetween
