#include "core/base/files.h"
#include "core/edit/objects.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/features/framework/catalogue.h"
#include "core/io/export/exporters.h"
#include "core/io/export/game_format.h"
#include "core/io/export/root_joints.h"
#include "core/io/export/surface_baking.h"
#include "core/io/fbx/conventions.h"

#include <ranges>

namespace inbetween {

namespace {

/// What baking aims for by default. The usual tolerance would show in a scene of a few centimetres.
float bakingToleranceFor(const Box& scene) {
    constexpr float shareOfSize = 1.0F / 2000;
    constexpr float finest = 1e-5F; // A scene that grows from a speck would otherwise be crowded with keys.
    const float size = scene.isEmpty() ? 0 : scene.diagonal().norm();
    return size > 0 ? std::clamp(shareOfSize * size, finest, ModelExport::usualTolerance) : ModelExport::usualTolerance;
}

/// Bakes a scene and reads the result back. Errors add up along chains in ways that are hard to foresee, so a clip that
/// misses is baked again more strictly, with samples at the times that it missed.
class GameExporter {
public:
    GameExporter(const Document& document, std::span<const ClipId> clips, const ModelExport& job,
                 const GameFormat& format)
        : document_(document), job_(&job), format_(&format), style_(format.styleOf(document, clips, job)),
          effort_{ModelExport::usualTolerance, 1, style_.hasCubicKeys, style_.keepsRig} {
        std::set<std::string> taken;
        for (const ClipId clip : clips) {
            clips_.emplace_back(document, clip, job, style_.hasFloatTimes, leftOut_);
            const std::string& name = document.clip(clip).name;
            clipNames_[clip] = *taken.insert(uniqueName(taken, name.empty() ? "Animation" : name)).first;
        }
    }

    ExportReport run(std::span<const std::filesystem::path> files, ProgressSpan progress) {
        const Request start{clips_.front().id, clips_.front().first, job_->quality};
        simulateFor(document_, start, progress.whole());
        first_ = Evaluator().evaluate(document_, start);
        effort_.tolerance = job_->tolerance.value_or(bakingToleranceFor(first_.bounds()));
        unbaked_ = gameMeshesOf(document_, first_, clips_, *job_, style_.keepsRig, leftOut_);
        dropUnwrittenMeshes();
        surveySurfaces(document_, unbaked_, clips_, *job_, leftOut_, progress.part(0, 0.15));

        constexpr int mostAttempts = 5;
        Attempt attempt = bake(progress.part(0.15, 0.8));
        for (int count = 1; count < mostAttempts && attempt.isWorthRetrying(count); ++count) {
            tighten(attempt, count);
            Attempt next = bake(progress.part(0.8, 1).step(count - 1, mostAttempts - 1));
            attempt = next.excess() < attempt.excess() || attempt.excess() > 1 ? std::move(next) : std::move(attempt);
        }
        if (!attempt.obstacles.empty()) {
            throw ExportRefused(std::move(attempt.obstacles));
        }
        for (std::size_t index = 0; index < files.size(); ++index) {
            const std::string bytes = files.size() == 1
                                          ? std::move(attempt.bytes)
                                          : format_->write(*attempt.scene, {&attempt.scene->clips[index], 1}, *job_);
            writeFileAtomically(files[index], bytes);
            attempt.report.bytes += bytes.size();
        }
        std::vector<ClipId> ids;
        std::ranges::transform(clips_, std::back_inserter(ids), &ExportedClip::id);
        format_->noteOmissions(document_, first_, ids, attempt.report.leftOut);
        return std::move(attempt.report);
    }

private:
    struct Attempt {
        std::optional<GameScene> scene{};
        std::string bytes{}; ///< With all the clips.
        ExportReport report{};
        std::vector<ExportObstacle> obstacles{};
        // The worst error of each kind, over its tolerance.
        float motionExcess = 0;
        float surfaceExcess = 0;

        float excess() const { return std::max(motionExcess, surfaceExcess); }
        bool isWorthRetrying(int count) const {
            return std::isfinite(excess()) && (excess() > 1 || (count == 1 && motionExcess > safeShare));
        }
    };

    /// Spares making, on every frame, the liquids and other meshes that are left out or frozen and that nothing needs.
    void dropUnwrittenMeshes() {
        std::set<ObjectId> named;
        for (const auto& [id, object] : document_.objects) {
            std::ranges::copy(referencesOf(object), std::inserter(named, named.end()));
        }
        for (const PlacedObject& placed : first_.objects) {
            const auto game = unbaked_.find(placed.id);
            const bool isUnwritten =
                game == unbaked_.end() || (game->second.isFrozen && !game->second.skin && !game->second.shapeWeights);
            const auto isNeeded = [](const Feature& feature) {
                return typeOf(feature).isDynamic && !typeOf(feature).isSource();
            };
            if (placed.geometry && isUnwritten && !named.contains(placed.id) &&
                std::ranges::none_of(document_.object(placed.id).features, isNeeded)) {
                document_.update(placed.id, [](Object& object) {
                    std::erase_if(object.features,
                                  [](const Feature& own) { return typeOf(own).generate || typeOf(own).isInStack(); });
                });
            }
        }
    }

    Attempt bake(ProgressSpan progress) {
        if (baked_.empty()) {
            baked_ = unbaked_;
            bakeSurfaces(document_, baked_, clips_, *job_, surfaceStrictness_, progress.part(0, 0.35));
        }
        std::vector<ExportedClip> fresh;
        for (std::size_t index = 0; index < clips_.size(); ++index) {
            if (!measured_.contains(clips_[index].id)) {
                GameMotion motion(document_, first_, clips_[index], effort_,
                                  progress.part(0.35, 0.5).step(index, clips_.size()));
                index < motions_.size() ? motions_[index] = std::move(motion)
                                        : motions_.emplace_back(std::move(motion));
                fresh.push_back(clips_[index]);
            }
        }
        Attempt attempt{.report = {leftOut_}};
        GameScene& scene = attempt.scene.emplace(document_, first_, baked_, motions_, style_);
        if (scene.names.empty()) {
            throw Error("The scene has nothing that %1 can hold.", format_->name);
        }
        for (std::size_t index = 0; index < clips_.size(); ++index) {
            const std::string& name = clipNames_.at(clips_[index].id);
            scene.addClip(name, clips_[index], motions_[index], progress.part(0.5, 0.6).step(index, clips_.size()));
            if (scene.clips.back().channels.empty() && clips_.size() > 1 && !style_.hasStillClips) {
                warnOnce(attempt.report.leftOut, "Nothing moves in the clip %1, so it was left out.", inQuotes(name));
            }
        }
        if (job_->preset.addsRootJoint && style_.placesSkins) {
            addRootJoints(scene, job_->preset.hasZUp ? fbxTurnToZUp() : Quat::Identity());
        }
        attempt.bytes = format_->write(scene, scene.clips, *job_);
        Warnings ofReader;
        const Document read = format_->read({job_->path, attempt.bytes}, ofReader, ignoreShare);
        measured_.merge(
            measureExport({document_, read, fresh, scene.names, clipNames_, baked_, *job_}, progress.part(0.6, 1)));
        judge(attempt);
        return attempt;
    }

    void judge(Attempt& attempt) const {
        ReadBack whole;
        std::ranges::for_each(std::views::values(measured_), std::bind_front(&ReadBack::add, &whole));
        for (const auto& [id, deviation] : whole.deviations) {
            const GameMesh* game = baked_.contains(id) ? &baked_.at(id) : nullptr;
            const bool isSurface = game && game->surfaceTolerance;
            const ExportError error{
                deviation.distance, toleranceOf(game, *job_, deviation.furthest),
                deviation.distance > 1e-6F ? placeInClip(document_, id, deviation.clip, deviation.time) : ""};
            std::optional<ExportError>& worst = isSurface ? attempt.report.surfaces : attempt.report.motion;
            worst = worst && worst->distance >= error.distance ? worst : error;
            float& excess = isSurface ? attempt.surfaceExcess : attempt.motionExcess;
            excess = std::max(excess, error.distance / error.tolerance);
            if (error.distance > error.tolerance) {
                attempt.obstacles.push_back(strayingObject(id, error, isSurface));
            }
            if (const std::size_t targets = game ? game->mesh.shapes.size() - game->ownShapes : 0;
                targets > 0 && game->skin) {
                warnOnce(attempt.report.leftOut,
                         "The skin of %1 is corrected by %2 morph targets. A linear "
                         "skin that comes last in the stack needs none.",
                         inQuotes(document_.object(id).name), targets);
            }
        }
    }

    void tighten(const Attempt& attempt, int count) {
        const auto factorFor = [](float excess) { return std::clamp(0.7F / excess, 0.25F, 0.7F); };
        effort_.strictness *= factorFor(attempt.excess());
        effort_.keepsKeys = effort_.keepsKeys && count < 2;
        const bool dropsRig = style_.keepsRig && count == 2;
        effort_.keepsRig = style_.keepsRig = style_.keepsRig && !dropsRig;
        if (attempt.surfaceExcess > 1) {
            surfaceStrictness_ *= std::max(factorFor(attempt.surfaceExcess), 0.6F);
            baked_.clear();
        }
        for (ExportedClip& clip : clips_) {
            const std::vector<double>& misses = measured_.at(clip.id).misses;
            clip.addMissedTimes(misses);
            if (!misses.empty() || baked_.empty() || dropsRig) {
                measured_.erase(clip.id);
            }
        }
    }

    Document document_;
    const ModelExport* job_;
    const GameFormat* format_;
    SceneStyle style_;
    BakingEffort effort_;
    float surfaceStrictness_ = 1;
    std::vector<ExportedClip> clips_;
    std::map<ClipId, std::string> clipNames_;
    Warnings leftOut_;
    Frame first_;
    GameMeshes unbaked_;
    GameMeshes baked_;
    std::vector<GameMotion> motions_;
    std::map<ClipId, ReadBack> measured_; ///< Of the clips that need not be baked again.
};

} // namespace

ExportReport exportGameModel(const Document& document, std::span<const ClipId> clips, const ModelExport& job,
                             const GameFormat& format, std::span<const std::filesystem::path> files,
                             Progress& progress) {
    return GameExporter(document, clips, job, format).run(files, ProgressSpan(progress));
}

} // namespace inbetween
