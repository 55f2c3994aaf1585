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
        } else {
            othersLeft = othersLeft || typeOf(feature).deform || (typeOf(feature).generate && animated);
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

    /// Each shape is scaled so that its weights reach 1 or -1.
    void finish() {
        const auto pointsOf = [](const Eigen::Matrix3Xf& matrix) {
            return std::vector<Vec3>(matrix.colwise().begin(), matrix.colwise().end());
        };
        game_->mesh = base_.size() == 0 ? game_->mesh : withPoints(game_->mesh, pointsOf(base_));
        Eigen::VectorXf largest = Eigen::VectorXf::Zero(std::ssize(shapes_));
        for (const auto& [clip, samples] : weights_) {
            Eigen::MatrixXf& matrix = game_->bakedWeights[clip] =
                Eigen::MatrixXf::Zero(largest.size(), std::ssize(samples));
            for (Eigen::Index sample = 0; sample < matrix.cols(); ++sample) {
                std::ranges::copy(samples[sample], matrix.col(sample).data());
                largest = largest.cwiseMax(matrix.col(sample).cwiseAbs());
            }
        }
        for (auto& [clip, matrix] : game_->bakedWeights) {
            matrix = largest.cwiseInverse().asDiagonal() * matrix;
        }
        for (Eigen::Index shape = 0; shape < largest.size(); ++shape) {
            game_->mesh.shapes.push_back(
                {"Baked " + std::to_string(shape + 1), Buffer(pointsOf(largest[shape] * shapes_[shape]))});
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
        if (!isEditableMesh(object) || (!placed.visible && !appears)) {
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
        } else if (game.skin && object.feature(game.skin)->settings.as<Skin>()->method != SkinMethod::Linear) {
            warnOnce(leftOut, "glTF skins blend linearly, so dual-quaternion skins differ at bent joints.");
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
    return meshes;
}

} // namespace inbetween
