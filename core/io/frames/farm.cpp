#include "core/io/frames/farm.h"

#include "core/base/files.h"
#include "core/document/working_state.h"
#include "core/edit/links/links.h"
#include "core/edit/objects.h"
#include "core/io/frames/frame_renderer.h"
#include "core/io/scene_files.h"
#include "core/io/system/memory_file.h"
#include "core/io/system/programs.h"

namespace inbetween {
namespace {

using Words = std::vector<std::string>;

/// A project with a job's settings in it, as the nodes get it.
struct FrozenJob {
    Document document;
    FrameExport job; ///< The job as `inbetween render` will parse it on the nodes.
    Words words;
};

FrozenJob frozen(Document document, FrameExport job) {
    job.stepped = false;
    job.pose = Pose::Posed;
    turnViewIntoCamera(document, job);
    // The command line chooses by name, and names need not differ.
    const std::string name = "Farm " + randomName();
    Words words{job.isSequence ? "--sequence" : "--clip=" + name, "--seed=" + std::to_string(job.seed)};
    if (!job.isSequence) {
        document.clip(job.clip).name = name;
    }
    if (job.output.camera) {
        renameObject(document, job.output.camera, name);
        words.push_back("--camera=" + name);
    }
    if (job.passes) {
        words.emplace_back("--passes");
    }
    Output output = job.writtenOutput();
    output.camera = outputOf(document).camera;
    document.update(Document::scene,
                    [&](Object& scene) { scene.set(scene.featureOf<Output>()->id, Settings::of(output)); });
    return {std::move(document), std::move(job), std::move(words)};
}

/// Each submission has its own, since an earlier one may still be running.
std::filesystem::path newSubmissionFolder(const std::filesystem::path& pattern) {
    const std::filesystem::path all = pattern.string() + ".farm";
    prepareFolder(all / "1");
    int number = 1;
    while (!std::filesystem::create_directory(all / std::to_string(number))) {
        ++number;
    }
    return all / std::to_string(number);
}

/// The script holds only numbers. The command, with its paths, reaches it as arguments.
std::string arrayScript(std::span<const int> frames, std::size_t tasks) {
    std::string script = "#!/bin/sh\ncase $SLURM_ARRAY_TASK_ID in\n";
    for (std::size_t task = 0; task < tasks; ++task) {
        script += std::to_string(task) + ") frames='";
        for (std::size_t place = task; place < frames.size(); place += tasks) {
            script += ' ' + std::to_string(frames[place]);
        }
        script += "' ;;\n";
    }
    return script + "esac\nfor frame in $frames; do\n    \"$@\" --frames=\"$frame\" || exit\ndone\n";
}

/// Gives the job's id.
std::string sbatch(std::initializer_list<Words> parts, const Progress& progress) {
    Words words{"sbatch", "--parsable"};
    for (const Words& part : parts) {
        words.insert(words.end(), part.begin(), part.end());
    }
    const MemoryFile nothing;
    const MemoryFile output;
    const MemoryFile complaints;
    const pid_t program =
        startProgram(std::move(words), std::array{nothing.descriptor(), output.descriptor(), complaints.descriptor()},
                     translatable("The render farm needs the %1 program, which did not start: %2."));
    if (awaitProgram(program, progress) != 0) {
        const std::string said = complaints.contents();
        throw Error("Slurm refused the job: %1", said.substr(0, said.find_last_not_of('\n') + 1));
    }
    const std::string id = output.contents();
    return id.substr(0, id.find_first_of(";\n"));
}

} // namespace

std::string Submission::summary() const {
    if (folder.empty()) {
        return translate("Nothing is missing or out of date, so nothing was submitted.");
    }
    const std::string pictures =
        translateCount("Job %2 renders %1 frame.", "Job %2 renders %1 frames.", frames, arrayJob);
    const std::string video = translate("Job %1 makes the video.", videoJob);
    return (arrayJob.empty() ? "" : pictures + ' ') + (videoJob.empty() ? "" : video + ' ') +
           translate("The logs go to %1", folder.string());
}

Submission submitToFarm(const Document& document, const FrameExport& job, const FarmOptions& options,
                        const Progress& progress) {
    constexpr std::size_t mostTasks = 1000; // Slurm's default limit on the size of a job array.
    const auto [project, onNodes, settings] = frozen(withLinksMadeLocal(document), job);
    const PendingWork work = pendingWork(project, onNodes, progress);
    Submission made{.frames = work.frames.size(),
                    .notes = isStill(job.pattern) ? Warnings() : describeSetAside(document, job.clipsIn(document))};
    if (work.empty()) {
        return made;
    }
    const std::vector<int>& frames = work.frames;
    const std::filesystem::path pattern = std::filesystem::absolute(job.pattern);
    made.folder = newSubmissionFolder(pattern);
    writeScene(project, made.folder / "project.inb");
    const Words place{"--chdir=" + made.folder.string()};
    const Words render{options.program.empty() ? installedFile("bin/inbetween") : options.program, "render",
                       made.folder / "project.inb"};
    if (!frames.empty()) {
        const std::size_t tasks = std::min(frames.size(), mostTasks);
        writeFileAtomically(made.folder / "frames.sh", arrayScript(frames, tasks));
        made.arrayJob =
            sbatch({place,
                    {"--job-name=" + pattern.filename().string(), "--output=frames-%a.log"},
                    options.sbatch,
                    {"--array=0-" + std::to_string(tasks - 1), made.folder / "frames.sh"},
                    render,
                    settings,
                    job.keepsPictures() ? Words{"--output=" + pattern.string(), "--pictures-only"}
                                        : Words{"--output=" + std::filesystem::absolute(job.picturePattern()).string()},
                    job.skipExisting ? Words{"--skip-existing"} : Words()},
                   progress);
    }
    if (isVideo(pattern)) {
        writeFileAtomically(made.folder / "video.sh", "#!/bin/sh\nexec \"$@\"\n");
        // Jobs of one name take turns, so that two submissions never write the video at once.
        made.videoJob =
            sbatch({place,
                    {"--job-name=Encode " + pattern.filename().string(), "--output=video.log"},
                    options.sbatch,
                    {"--dependency=singleton" + (frames.empty() ? "" : ",afterok:" + made.arrayJob),
                     "--kill-on-invalid-dep=yes", made.folder / "video.sh"},
                    render,
                    settings,
                    {"--output=" + pattern.string(), "--skip-existing", "--step=" + std::to_string(job.step),
                     "--frames=" + std::to_string(job.range.first) + "-" + std::to_string(job.range.last)}},
                   progress);
    }
    return made;
}

} // namespace inbetween
