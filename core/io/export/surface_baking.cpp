#include "core/io/export/surface_baking.h"

#include "core/evaluate/evaluator.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/features/deformers/subdivision.h"
#include "core/io/export/exporters.h"
#include "core/io/export/shape_basis.h"

#include <numeric>

namespace inbetween {

namespace {

// The shares of a surface's tolerance. The rest is for thinning out the weights' keys, and for its object's motion.
constexpr float basisShare = 0.6F;
constexpr float samplingShare = 0.3F;

/// A survey samples only some frames and points, so it underestimates the size.
constexpr double surveyMargin = 1.5;

/// How far each point of a mesh lies from where it starts, before its skin and its own shapes.
struct SurfacePose {
    Eigen::Matrix3Xf offsets;
    float scale; ///< From those distances to distances in the world.
};

ObjectIds bakedAmong(const GameMeshes& meshes) {
    ObjectIds baked;
    for (const auto& [id, game] : meshes) {
        if (game.surfaceTolerance) {
            baked.push_back(id);
        }
    }
    return baked;
}

SurfacePose surfacePose(const Document& document, const Request& request, const Frame& frame, ObjectId id,
                        const GameMesh& game) {
    const Buffer<Vec3>& start = game.mesh.points;
    return {pointsBeforeSkinAndShapes(document, request, frame, id, game) -
                Eigen::Matrix3Xf::Map(reinterpret_cast<const float*>(start.data()), 3, std::ssize(start)),
            std::max(frame.find(id)->world.linear().colwise().norm().maxCoeff(), 1e-9F)};
}

ExportObstacle changingFaces(const Document& document, ObjectId id, const Request& request) {
    return {
        id,
        translate("%1 has other faces than at the start, which glTF and FBX cannot animate. USD and OBJ frames can.",
                  placeInClip(document, id, request.clip, request.time)),
        true};
}

/// Some poses of some points of a mesh.
struct SurfaceSurvey {
    static constexpr Eigen::Index mostPoints = 1500;
    std::vector<SurfacePose> poses;

    void add(const SurfacePose& pose) {
        const Eigen::Index count = std::min(pose.offsets.cols(), mostPoints);
        Eigen::Matrix3Xf some(3, count);
        for (Eigen::Index index = 0; index < count; ++index) {
            some.col(index) = pose.offsets.col(index * pose.offsets.cols() / count);
        }
        poses.push_back({std::move(some), pose.scale});
    }

    std::size_t shapesFor(float tolerance) const {
        ShapeBasis basis;
        std::ranges::for_each(
            poses, [&](const SurfacePose& pose) { basis.add(pose.offsets, basisShare * tolerance / pose.scale); });
        return basis.shapes().size();
    }
};

/// The level at which targets of this many bytes would fit a budget. Each level has four times the vertices.
std::optional<int> subdivisionToFit(const Object& object, Quality quality, double bytes, double budget) {
    const auto* subdivision = object.find<Subdivision>();
    const int level = subdivision && subdivision->enabled ? subdivision->rules(quality == Quality::Render).level : 0;
    const int lower = level - std::max(static_cast<int>(std::ceil(std::log2(bytes / budget) / 2)), 1);
    return lower >= 0 ? std::optional(lower) : std::nullopt;
}

/// `bytes` is for this mesh, and `total` for all.
ExportObstacle tooLarge(const Document& document, const ModelExport& job, ObjectId id, const GameMesh& game,
                        const char* englishAmount, double bytes, double total) {
    const Object& object = document.object(id);
    const char* english =
        total > bytes ? translatable("%1 would take %2 as morph targets, to stay within %3. With the other surfaces "
                                     "that is %5, and the limit is %4.")
                      : translatable("%1 would take %2 as morph targets, to stay within %3, and the limit is %4.");
    return {.object = id,
            .reason = translate(english, inQuotes(object.name), translate(englishAmount, sizeText(bytes)),
                                millimetresText(*game.surfaceTolerance), sizeText(job.bakedLimit), sizeText(total)),
            .isSurface = true,
            .subdivision = subdivisionToFit(object, job.quality, surveyMargin * total, job.bakedLimit),
            .tolerance = roundedUp(2 * *game.surfaceTolerance),
            .bakedLimit = roundedUp(static_cast<float>(2 * total))};
}

/// The meshes that keep the rest from fitting, the largest first.
std::vector<ExportObstacle> oversized(const Document& document, const GameMeshes& meshes, const ModelExport& job,
                                      const std::map<ObjectId, SurfaceSurvey>& surveys) {
    std::multimap<double, ObjectId, std::greater<>> sizes;
    double total = 0;
    for (const auto& [id, survey] : surveys) {
        const GameMesh& game = meshes.at(id);
        total += sizes.emplace(BakedSize(game).with(survey.shapesFor(*game.surfaceTolerance)), id)->first;
    }
    std::vector<ExportObstacle> obstacles;
    double rest = total;
    for (auto size = sizes.begin(); size != sizes.end() && rest > job.bakedLimit; rest -= (size++)->first) {
        const double bytes = size->first;
        const ObjectId id = size->second;
        ExportObstacle& obstacle =
            obstacles.emplace_back(tooLarge(document, job, id, meshes.at(id), translatable("about %1"), bytes, total));
        const BakedSize own(meshes.at(id));
        while (surveyMargin * own.with(surveys.at(id).shapesFor(*obstacle.tolerance)) >
               job.bakedLimit * bytes / total) {
            obstacle.tolerance = roundedUp(1.5F * *obstacle.tolerance);
        }
    }
    return obstacles;
}

template <class T>
bool differ(const Buffer<T>& one, const Buffer<T>& other) {
    return one != other && !std::ranges::equal(one, other);
}

/// One mesh while it is baked.
struct BakedSurface {
    ShapeBasis basis;
    NormalFit normals;
    std::map<ClipId, std::vector<std::vector<float>>> weights;

    void add(ClipId clip, const SurfacePose& pose, const Mesh& start, float tolerance) {
        const std::vector<float>& own = weights[clip].emplace_back(basis.add(pose.offsets, tolerance / pose.scale));
        std::vector<Vec3> points = pointsOf(pose.offsets);
        std::ranges::transform(points, start.points, points.begin(), std::plus());
        normals.add(own, withPoints(start, std::move(points)).normals.values.span());
    }

    /// Blender and some engines clamp weights between 0 and 1. So each shape is scaled to the span of its weights, and
    /// a last one, which is fully on in every clip, holds the sum of them all at their lowest.
    void writeTo(GameMesh& game, const std::map<ClipId, std::vector<double>>& times) const {
        const auto count = std::ssize(basis.shapes());
        if (count == 0) {
            return;
        }
        Eigen::VectorXf lowest = Eigen::VectorXf::Zero(count);
        Eigen::VectorXf highest = lowest;
        for (const auto& [clip, samples] : weights) {
            Eigen::MatrixXf values = Eigen::MatrixXf::Zero(count + 1, std::ssize(samples));
            for (Eigen::Index sample = 0; sample < values.cols(); ++sample) {
                std::ranges::copy(samples[sample], values.col(sample).data());
            }
            values.row(count).setOnes();
            lowest = lowest.cwiseMin(values.topRows(count).rowwise().minCoeff());
            highest = highest.cwiseMax(values.topRows(count).rowwise().maxCoeff());
            game.bakedWeights[clip] = {times.at(clip), std::move(values)};
        }
        const Eigen::VectorXf spans = highest - lowest;
        for (auto& [clip, baked] : game.bakedWeights) {
            auto own = baked.values.topRows(count);
            own = ((own.colwise() - lowest).array().colwise() / spans.array()).matrix();
        }
        game.bakedNormals = normals.solve();
        game.restNormals = Buffer(std::move(game.bakedNormals.front()));
        game.bakedNormals.erase(game.bakedNormals.begin());
        Eigen::Matrix3Xf base = Eigen::Matrix3Xf::Zero(3, basis.shapes().front().cols());
        std::vector<Vec3> baseNormals(game.restNormals.size(), Vec3::Zero());
        for (Eigen::Index shape = 0; shape < count; ++shape) {
            base += lowest[shape] * basis.shapes()[shape];
            for (std::size_t normal = 0; normal < baseNormals.size(); ++normal) {
                baseNormals[normal] += lowest[shape] * game.bakedNormals[shape][normal];
                game.bakedNormals[shape][normal] *= spans[shape];
            }
            game.mesh.shapes.push_back(
                {"Baked " + std::to_string(shape + 1), Buffer(pointsOf(spans[shape] * basis.shapes()[shape]))});
        }
        game.bakedNormals.push_back(std::move(baseNormals));
        game.mesh.shapes.push_back({"Baked base", Buffer(pointsOf(base))});
    }
};

class SurfaceBaker {
public:
    SurfaceBaker(const Document& document, GameMeshes& meshes, const ModelExport& job, float strictness)
        : document_(&document), meshes_(&meshes), job_(&job), strictness_(strictness), ids_(bakedAmong(meshes)),
          surfaces_(ids_.size()) {
        std::ranges::transform(ids_, std::back_inserter(sizes_), [&](ObjectId id) { return BakedSize(meshes.at(id)); });
    }

    void bake(const ExportedClip& clip, ProgressSpan progress) {
        sampleAdaptively(
            clip, clip.times, [&](double time) { return posesAt({clip.id, time, job_->quality}); },
            [this](const Poses& before, const Poses& after, float share, const Poses& between) {
                return errorBetween(before, after, share, between);
            },
            [&](double time, const Poses& poses) {
                progress.reach(std::ranges::lower_bound(clip.times, time) - clip.times.begin(), clip.times.size());
                times_[clip.id].push_back(time);
                take(clip.id, poses);
            });
    }

    void finish() {
        for (std::size_t index = 0; index < ids_.size(); ++index) {
            surfaces_[index].writeTo(meshes_->at(ids_[index]), times_);
        }
    }

private:
    using Poses = std::vector<SurfacePose>;

    float toleranceOf(std::size_t index) const { return strictness_ * *meshes_->at(ids_[index]).surfaceTolerance; }

    Poses posesAt(const Request& request) {
        const Frame frame = evaluator_.evaluate(*document_, request);
        Poses poses;
        for (const ObjectId id : ids_) {
            if (!haveSameFaces(*frame.find(id)->mesh(), meshes_->at(id).mesh)) {
                throw ExportRefused({changingFaces(*document_, id, request)});
            }
            poses.push_back(surfacePose(*document_, request, frame, id, meshes_->at(id)));
        }
        return poses;
    }

    float errorBetween(const Poses& before, const Poses& after, float share, const Poses& between) const {
        float worst = 0;
        for (std::size_t index = 0; index < ids_.size(); ++index) {
            const Eigen::Matrix3Xf gaps =
                (1 - share) * before[index].offsets + share * after[index].offsets - between[index].offsets;
            const float gap = gaps.size() == 0 ? 0 : std::sqrt(gaps.colwise().squaredNorm().maxCoeff());
            worst = std::max(worst, gap * between[index].scale / (samplingShare * toleranceOf(index)));
        }
        return worst;
    }

    void take(ClipId clip, const Poses& poses) {
        std::vector<double> bytes;
        for (std::size_t index = 0; index < ids_.size(); ++index) {
            BakedSurface& surface = surfaces_[index];
            surface.add(clip, poses[index], meshes_->at(ids_[index]).mesh, basisShare * toleranceOf(index));
            bytes.push_back(sizes_[index].with(surface.basis.shapes().size()));
        }
        if (const double total = std::reduce(bytes.begin(), bytes.end()); total > job_->bakedLimit) {
            const auto largest = std::ranges::max_element(bytes);
            const ObjectId id = ids_[largest - bytes.begin()];
            throw ExportRefused(
                {tooLarge(*document_, *job_, id, meshes_->at(id), translatable("over %1"), *largest, total)});
        }
    }

    const Document* document_;
    GameMeshes* meshes_;
    const ModelExport* job_;
    float strictness_;
    ObjectIds ids_;
    std::vector<BakedSurface> surfaces_;
    std::vector<BakedSize> sizes_;
    std::map<ClipId, std::vector<double>> times_;
    Evaluator evaluator_;
};

} // namespace

void surveySurfaces(const Document& document, const GameMeshes& meshes, std::span<const ExportedClip> clips,
                    const ModelExport& job, Warnings& leftOut, ProgressSpan progress) {
    std::map<ObjectId, SurfaceSurvey> surveys;
    std::ranges::for_each(bakedAmong(meshes), [&](ObjectId id) { surveys[id]; });
    std::vector<ExportObstacle> obstacles;
    Evaluator evaluator;
    const std::size_t perClip = std::max<std::size_t>(160 / clips.size(), 8);
    for (std::size_t sample = 0; sample < perClip * clips.size() && !surveys.empty(); ++sample) {
        progress.reach(sample, perClip * clips.size());
        const ExportedClip& clip = clips[sample / perClip];
        const Request request{clip.id, clip.times[sample % perClip * (clip.times.size() - 1) / (perClip - 1)],
                              job.quality};
        simulateFor(document, request, progress.whole());
        const Frame frame = evaluator.evaluate(document, request);
        for (auto survey = surveys.begin(); survey != surveys.end();) {
            const ObjectId id = survey->first;
            const Mesh& start = meshes.at(id).mesh;
            const Mesh& now = *frame.find(id)->mesh();
            if (!haveSameFaces(now, start)) {
                obstacles.push_back(changingFaces(document, id, request));
                survey = surveys.erase(survey);
                continue;
            }
            if (differ(now.colours, start.colours) || differ(now.uvs.values, start.uvs.values)) {
                warnOnce(leftOut, "The colours and UVs of %1 stay as they start.", inQuotes(document.object(id).name));
            }
            (survey++)->second.add(surfacePose(document, request, frame, id, meshes.at(id)));
        }
    }
    std::ranges::copy(oversized(document, meshes, job, surveys), std::back_inserter(obstacles));
    if (!obstacles.empty()) {
        throw ExportRefused(std::move(obstacles));
    }
}

void bakeSurfaces(const Document& document, GameMeshes& meshes, std::span<const ExportedClip> clips,
                  const ModelExport& job, float strictness, ProgressSpan progress) {
    if (bakedAmong(meshes).empty()) {
        return;
    }
    SurfaceBaker baker(document, meshes, job, strictness);
    for (std::size_t index = 0; index < clips.size(); ++index) {
        baker.bake(clips[index], progress.step(index, clips.size()));
    }
    baker.finish();
}

} // namespace inbetween
