#include "core/io/export/game_meshes.h"

#include "core/animation/skinning.h"
#include "core/edit/meshes.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/evaluate/values.h"
#include "core/features/blend_shapes.h"
#include "core/features/catalogue.h"
#include "core/features/skin.h"
#include "core/features/subdivision.h"
#include "core/math/affine.h"

namespace inbetween {
namespace {

constexpr std::size_t mostBakedShapes = 100;

bool isEverAnimated(const Document& document, std::span<const ExportedClip> clips, ObjectId object,
                    const std::function<bool(const Channel&)>& counts) {
    return std::ranges::any_of(clips, [&](const ExportedClip& clip) {
        return std::ranges::any_of(animatedChannels(document, clip.id, object), counts);
    });
}

/// With its weights and shapes subdivided too. A level that is refused is passed over, as it is in the stack.
Mesh subdividedWhole(const Object& object, Mesh mesh, Quality quality) {
    for (const Feature& feature : object.features) {
        const auto* subdivision = feature.settings.as<Subdivision>();
        const SubdivisionRules rules =
            subdivision ? subdivision->rules(quality == Quality::Render) : SubdivisionRules{.level = 0};
        const bool shows = subdivision && subdivision->enabled &&
                           (quality == Quality::Render || subdivision->display != SubdivisionDisplay::Cage);
        if (shows && rules.level > 0 && mesh.faceCount() > 0 && facesMadeBy(mesh, rules) <= Refinement::mostFaces) {
            const Refinement refinement = refine(mesh, rules);
            Mesh fine = withPoints(refinement.mesh, refinement.pointsFrom(mesh.points));
            for (const Stencils& level : refinement.levels) {
                carryPointValues(&level == refinement.levels.data() ? mesh : fine, level, fine);
            }
            mesh = std::move(fine);
        }
    }
    return mesh;
}

/// Sorts out which of an object's deformers glTF has. Gives whether any other is left.
bool planDeformers(const Document& document, std::span<const ExportedClip> clips, const Frame& first, ObjectId id,
                   GameMesh& game) {
    const Object& object = document.object(id);
    const bool staysPut = object.find<Transform>()->matrix().matrix().isIdentity(0) && constraintsOf(object).empty() &&
                          !isEverAnimated(document, clips, id, [](const Channel& channel) {
                              return channel.feature == Transform::id && channel.property != "visible";
                          });
    bool othersLeft = false;
    for (const Feature& feature : object.features) {
        const bool animated = isEverAnimated(document, clips, id, [&](const Channel& channel) {
            return channel.feature == feature.id && channel.property != "weights";
        });
        const bool fails = std::ranges::any_of(first.problems, [&](const Problem& problem) {
            return problem.object == id && problem.feature == feature.id;
        });
        const auto isPlain = [&](const Deformer* deformer) {
            return deformer && deformer->enabled && deformer->strength == 1 && deformer->mask == 0 && !animated &&
                   !fails;
        };
        if (isPlain(feature.settings.as<BlendShapes>()) && !game.shapeWeights) {
            game.shapeWeights = feature.id;
            game.ownShapes = game.mesh.shapes.size();
        } else if (isPlain(feature.settings.as<Skin>()) && staysPut && !game.skin) {
            game.skin = feature.id;
            othersLeft = othersLeft || feature.settings.as<Skin>()->method != SkinMethod::Linear;
        } else {
            // Subdividing a skinned mesh differs from skinning a subdivided one.
            othersLeft = othersLeft || typeOf(feature).deform || (typeOf(feature).remesh && game.skin) ||
                         (typeOf(feature).generate && animated) ||
                         (typeOf(feature).build && !feature.settings.namedObjects().empty());
        }
    }
    game.mesh.shapes.resize(game.ownShapes);
    return othersLeft;
}

/// Finds a few shapes whose sums give all the poses of a mesh, by Gram and Schmidt's process.
class ShapeFinder {
public:
    ShapeFinder(const Document& document, ObjectId object, GameMesh& game, float tolerance)
        : document_(&document), object_(object), game_(&game), tolerance_(tolerance) {}

    void add(const Frame& frame, const Request& request, Warnings& leftOut) {
        const PlacedObject& placed = *frame.find(object_);
        std::vector<float>& weights = weights_[request.clip].emplace_back();
        if (placed.mesh->points.size() != game_->mesh.points.size()) {
            warnOnce(leftOut, "The number of points of " + inQuotes(document_->object(object_).name) +
                                  " changes, which glTF cannot hold.");
            return;
        }
        Eigen::Matrix3Xf rest = beforeSkinAndShapes(frame, request);
        base_ = base_.size() == 0 ? rest : base_;
        rest -= base_;
        for (const Eigen::Matrix3Xf& shape : shapes_) {
            rest -=
                weights.emplace_back(static_cast<float>(shape.cast<double>().cwiseProduct(rest.cast<double>()).sum())) *
                shape;
        }
        if ((placed.world.linear() * rest).colwise().norm().maxCoeff() > tolerance_ &&
            shapes_.size() < mostBakedShapes) {
            shapes_.emplace_back(rest / weights.emplace_back(static_cast<float>(rest.cast<double>().norm())));
        }
    }

    /// Weights run from 0 to 1, since players may clamp them. So a shape that is used both ways is written both ways.
    void finish() {
        const auto pointsOf = [](const Eigen::Matrix3Xf& matrix) {
            return std::vector<Vec3>(matrix.colwise().begin(), matrix.colwise().end());
        };
        game_->mesh = base_.size() == 0 ? game_->mesh : withPoints(game_->mesh, pointsOf(base_));
        const auto weightIn = [](const std::vector<float>& sample, std::size_t shape) {
            return shape < sample.size() ? sample[shape] : 0;
        };
        std::vector<std::pair<std::size_t, float>> targets; // Each is a shape, times its furthest weight one way.
        for (std::size_t shape = 0; shape < shapes_.size(); ++shape) {
            Eigen::AlignedBox1f used;
            for (const auto& [clip, samples] : weights_) {
                std::ranges::for_each(samples, [&](const auto& sample) {
                    used.extend(Eigen::Matrix<float, 1, 1>(weightIn(sample, shape)));
                });
            }
            for (const float furthest : {std::max(used.max()[0], 0.0F), std::min(used.min()[0], 0.0F)}) {
                if (std::abs(furthest) > 1e-4F * used.volume()) {
                    targets.emplace_back(shape, furthest);
                    game_->mesh.shapes.push_back(
                        {"Baked " + std::to_string(targets.size()), Buffer(pointsOf(furthest * shapes_[shape]))});
                }
            }
        }
        for (const auto& [clip, samples] : weights_) {
            game_->bakedWeights[clip] = Eigen::MatrixXf::NullaryExpr(
                std::ssize(targets), std::ssize(samples),
                [&, &own = samples](Eigen::Index target, Eigen::Index sample) {
                    return std::max(weightIn(own[sample], targets[target].first) / targets[target].second, 0.0F);
                });
        }
    }

private:
    /// The points that the mesh's own shapes and linear skinning would take to where they are in a frame.
    Eigen::Matrix3Xf beforeSkinAndShapes(const Frame& frame, const Request& request) const {
        const PlacedObject& placed = *frame.find(object_);
        std::vector<Vec3> points = placed.mesh->points.copy();
        const auto* skin = game_->skin ? document_->object(object_).feature(game_->skin)->settings.as<Skin>() : nullptr;
        std::vector<Mat4> joints;
        for (std::size_t joint = 0; skin && joint < skin->joints.size(); ++joint) {
            joints.push_back(
                (safeInverse(placed.world) * frame.find(skin->joints[joint])->world * skin->inverseBinds[joint])
                    .matrix());
        }
        for (std::size_t point = 0; skin && point < points.size(); ++point) {
            Affine blend(Mat4::Zero());
            std::ranges::for_each(game_->mesh.skin.of(point),
                                  [&](Influence own) { blend.matrix() += own.weight * joints[own.joint]; });
            points[point] = game_->mesh.skin.of(point).empty() ? points[point] : safeInverse(blend) * points[point];
        }
        for (int shape = 0; std::cmp_less(shape, game_->ownShapes); ++shape) {
            addShape(points, game_->mesh.shapes[shape].offsets,
                     -numbersAt(*document_, request, {object_, game_->shapeWeights, "weights", shape})[0]);
        }
        return Eigen::Matrix3Xf::Map(points.front().data(), 3, std::ssize(points));
    }

    const Document* document_;
    ObjectId object_;
    GameMesh* game_;
    float tolerance_;
    Eigen::Matrix3Xf base_;
    std::vector<Eigen::Matrix3Xf> shapes_; ///< Of unit length, and at right angles to each other.
    std::map<ClipId, std::vector<std::vector<float>>> weights_;
};

} // namespace

std::map<ObjectId, GameMesh> gameMeshesOf(const Document& document, const Frame& first,
                                          std::span<const ExportedClip> clips, const ModelExport& job,
                                          Warnings& leftOut, const Progress& progress) {
    std::map<ObjectId, GameMesh> meshes;
    std::vector<ShapeFinder> finders;
    for (const PlacedObject& placed : first.objects) {
        const Object& object = document.object(placed.id);
        const bool appears = isEverAnimated(document, clips, placed.id,
                                            [](const Channel& channel) { return channel.property == "visible"; });
        if (isSimulatedSource(object)) {
            warnOnce(leftOut, inQuotes(object.name) +
                                  " was left out, since glTF has no particles or liquid. OBJ frames carry them.");
        }
        if (isEditableMesh(object) && placed.visible && placed.mesh->points.empty()) {
            warnOnce(leftOut, inQuotes(object.name) +
                                  " was left out, since it is empty at the first frame. OBJ frames carry it.");
        }
        if (!isEditableMesh(object) || placed.mesh->points.empty() || (!placed.visible && !appears)) {
            continue;
        }
        // Objects that share a mesh go on sharing it.
        GameMesh& game = meshes[placed.id] = {
            stackOf(object).empty()
                ? *placed.mesh
                : subdividedWhole(object, *meshBeforeStack(document, {clips.front().id, first.time}, placed.id),
                                  job.quality)};
        if (planDeformers(document, clips, first, placed.id, game)) {
            finders.emplace_back(document, placed.id, game, job.tolerance / 2);
        }
    }
    Evaluator evaluator;
    for (const ExportedClip& clip : finders.empty() ? clips.first(0) : clips) {
        for (const double time : clip.times) {
            progress.throwIfCancelled();
            const Request request{clip.id, time, job.quality};
            const Frame frame = evaluator.evaluate(document, request);
            std::ranges::for_each(finders, [&](ShapeFinder& finder) { finder.add(frame, request, leftOut); });
        }
    }
    std::ranges::for_each(finders, &ShapeFinder::finish);
    for (const auto& [id, game] : meshes) {
        if (const std::size_t baked = game.mesh.shapes.size() - game.ownShapes; game.skin && baked > 0) {
            leftOut.push_back("The skin of " + inQuotes(document.object(id).name) + " is corrected by " +
                              std::to_string(baked) +
                              " morph targets. A linear skin that comes last in the stack needs none.");
        }
    }
    return meshes;
}

} // namespace inbetween
