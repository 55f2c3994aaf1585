#include "core/base/files.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/io/export/exported_clip.h"
#include "core/io/export/material_maps.h"
#include "core/io/export/omissions.h"
#include "core/io/usd/export_looks.h"
#include "core/io/usd/export_surface.h"
#include "core/io/usd/usd.h"

#include <list>

namespace inbetween {
namespace {

/// The program writes there, so that nothing is replaced before the file is whole.
class WorkFolder {
public:
    WorkFolder() { create_directory(path); }
    ~WorkFolder() {
        std::error_code ignored;
        remove_all(path, ignored);
    }
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;

    std::filesystem::path path = std::filesystem::temp_directory_path() / ("inbetween-" + randomName());
};

/// Each frame, and both sides of each step, since USD joins samples by straight lines.
std::vector<double> framesToSample(const Document& document, ClipId clip, const ModelExport& job) {
    const FrameRange range = document.clip(clip).range;
    std::vector<double> frames(range.count());
    std::iota(frames.begin(), frames.end(), range.first);
    Warnings unused;
    const std::vector<double> times = ExportedClip(document, clip, job, false, unused).times;
    for (std::size_t after = 1; after < times.size(); ++after) {
        const double frame = document.rate.frameAt(times[after]);
        if (times[after] - times[after - 1] < 4 * sameTime && frame > range.first + 0.01 && frame < range.last + 0.01) {
            frames.push_back(document.rate.frameAt(times[after - 1]));
            frames.push_back(std::abs(frame - std::round(frame)) < 1e-4 ? std::round(frame) : frame);
        }
    }
    std::ranges::sort(frames);
    frames.erase(std::ranges::unique(frames).begin(), frames.end());
    return frames;
}

class UsdExporter {
public:
    UsdExporter(const Document& document, ClipId clip, const ModelExport& job, Progress& progress)
        : document_(&document), job_(&job), progress_(&progress), clip_(clip), range_(document.clip(clip).range),
          firstFrame_(job.fromZero ? 0 : range_.first), first_(frameAt(range_.first)), layout_(document, first_, job),
          looks_(document, first_) {}

    ExportReport run() {
        const ProgressSpan progress(*progress_);
        for (const UsdNode& node : layout_.nodes) {
            const PlacedObject* placed = first_.find(node.object);
            if (placed && placed->geometry && !placed->geometry.as<Volume>() && !placed->guide &&
                !job_->leftOut.contains(node.object)) {
                addSurface(node.object, std::nullopt);
            }
        }
        survey(progress.part(0, 0.35));
        record(progress.part(0.35, 0.6));
        describe();

        const WorkFolder work;
        const std::filesystem::path written = work.path / ("scene" + extensionOf(job_->path));
        writePictures(looks_.pictures, work.path);
        writeWithOpenUsd(exchange_, written, [&](double share) { progress.part(0.6 + 0.4 * share, 1).reach(0, 1); });
        report_.bytes = extensionOf(written) == ".usdz" ? 0 : writePictures(looks_.pictures, job_->path.parent_path());
        const std::string bytes = readFile(written);
        writeFileAtomically(job_->path, bytes);
        report_.bytes += bytes.size();
        noteWhatUsdLacks(*document_, first_, clip_, report_.leftOut);
        return std::move(report_);
    }

private:
    Request requestAt(double frame) const { return {clip_, document_->rate.timeOf(frame), job_->quality}; }

    Frame frameAt(double frame) {
        simulateFor(*document_, requestAt(frame), *progress_);
        return evaluator_.evaluate(*document_, requestAt(frame));
    }

    void addSurface(ObjectId object, std::optional<std::size_t> copy) {
        surfaces_.emplace_back(*document_, requestAt(range_.first), first_, object, job_->frozen.contains(object),
                               copy);
    }

    void survey(ProgressSpan progress) {
        std::map<ObjectId, std::size_t> copied;
        for (const double number : framesToSample(*document_, clip_, *job_)) {
            progress.reach(static_cast<int>(number) - range_.first, range_.count());
            sampled_.push_back(number - range_.first + firstFrame_);
            const Frame frame = number == range_.first ? first_ : frameAt(number);
            layout_.follow(frame);
            looks_.follow(frame, requestAt(number));
            for (UsdSurface& surface : surfaces_) { // Those that are added here come up in their turn.
                number == range_.first ? surface.bind(layout_, binds_) : void();
                surface.survey(frame, requestAt(number), layout_, binds_,
                               job_->tolerance.value_or(ModelExport::usualTolerance) / 2);
                const bool mayCopy = !surface.copy && !frame.copies.empty();
                while (mayCopy && copied[surface.object] < countCopied(frame, surface.object)) {
                    addSurface(surface.object, copied[surface.object]++);
                }
            }
        }
    }

    void record(ProgressSpan progress) {
        const int last = std::ranges::any_of(surfaces_, &UsdSurface::isCached) ? range_.last : range_.first;
        std::map<ObjectId, std::size_t> sizes;
        for (int number = range_.first; number <= last; ++number) {
            progress.reach(number - range_.first, range_.count());
            const Frame frame = number == range_.first ? first_ : frameAt(number);
            for (UsdSurface& surface : surfaces_) {
                const std::size_t before = exchange_.arrays.size();
                if (number == range_.first || surface.isCached()) {
                    surface.record(frame, firstFrame_ + number - range_.first, meshes_);
                }
                sizes[surface.object] += exchange_.arrays.size() - before;
            }
            // The whole is foreseen once a tenth is known, so that the refusal comes soon.
            const double done = std::max(static_cast<double>(number - range_.first + 1) / range_.count(), 0.1);
            if (number > range_.first && static_cast<double>(exchange_.arrays.size()) / done > 0.9 * largestFile) {
                const ObjectId largest =
                    std::ranges::max_element(sizes, {}, [](const auto& own) { return own.second; })->first;
                throw ExportRefused({{largest,
                                      translate("With the cache of %1, the file would pass the limit of 2 GiB.",
                                                inQuotes(document_->object(largest).name)),
                                      true}});
            }
        }
    }

    Json describeNode(const UsdNode& node) {
        Json json{{"name", node.name},
                  {"parent", node.parent ? Json(*node.parent) : Json()},
                  {node.skeleton ? "pose" : "matrix", node.placing.putInto(exchange_, sampled_)},
                  {"visible", node.visibility.putInto(exchange_, sampled_)}};
        if (node.skeleton) {
            json["skeleton"] = *node.skeleton;
            if (const auto bound = binds_.find(&node - layout_.nodes.data()); bound != binds_.end()) {
                json["bind"] = exchange_.put(std::span(&bound->second, 1));
            }
        } else if (node.object) {
            looks_.describe(node.object, json, sampled_, exchange_);
        }
        return json;
    }

    void describe() {
        Json nodes = Json::array();
        std::ranges::for_each(layout_.nodes, [&](const UsdNode& node) { nodes.push_back(describeNode(node)); });
        if (nodes.empty()) {
            throw Error("The scene has nothing that %1 can hold.", "USD");
        }
        for (UsdSurface& surface : surfaces_) {
            const std::size_t own = layout_.nodeOf.at(surface.object);
            const std::string& name = layout_.nodes[own].name;
            Json& node =
                surface.copy ? nodes.emplace_back(Json{{"name", name + " copies"}, {"parent", own}}) : nodes[own];
            surface.describe(node, layout_, sampled_, meshes_);
            node["materials"] = looks_.putMaterials(surface.materials, sampled_, exchange_);
            if (surface.losesRig()) {
                warnOnce(
                    report_.leftOut,
                    "%1 went out as a cache, since UsdSkel plays only blend shapes, then a skin, then subdivision.",
                    inQuotes(name));
            }
        }
        exchange_.scene.update({{"name", job_->path.stem().string()},
                                {"clip", document_->clip(clip_).name},
                                {"fps", document_->rate.fps()},
                                {"first", firstFrame_},
                                {"last", firstFrame_ + range_.count() - 1},
                                {"size", {first_.output.width, first_.output.height}},
                                {"world", looks_.describeWorld()}});
        exchange_.scene["nodes"] = std::move(nodes);
    }

    const Document* document_;
    const ModelExport* job_;
    Progress* progress_;
    ClipId clip_;
    FrameRange range_;
    int firstFrame_;              ///< As the file numbers it.
    std::vector<double> sampled_; ///< Likewise.
    Evaluator evaluator_;
    Frame first_;
    UsdLayout layout_;
    UsdLooks looks_;
    std::list<UsdSurface> surfaces_;
    BindPoses binds_;
    UsdExchange exchange_;
    UsdMeshes meshes_{exchange_};
    ExportReport report_;
};

} // namespace

ExportReport exportUsd(const Document& document, ClipId clip, const ModelExport& job, Progress& progress) {
    requireOpenUsd();
    return UsdExporter(document, clip, job, progress).run();
}

} // namespace inbetween
