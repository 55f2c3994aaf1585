#include "core/io/import/source_space.h"

#include "core/animation/curve_tools.h"
#include "core/document/hierarchy.h"
#include "core/edit/values.h"
#include "core/evaluate/evaluator.h"
#include "core/features/framework/joint.h"
#include "core/features/generators/stored_mesh.h"

namespace inbetween {

namespace {

Box boundsAt(Evaluator& evaluator, const Document& model, double share) {
    const Clip& clip = model.clips.front();
    return evaluator
        .evaluate(model, {clip.id, model.rate.timeOf(std::lerp<double>(clip.range.first, clip.range.last, share))})
        .bounds();
}

SourceSpace spaceOfSkeleton(const Document& model) {
    constexpr int looks = 9;
    constexpr float usualHeight = 1.7F;
    Evaluator evaluator;
    Vec3 sizes = Vec3::Zero();
    Vec3 largest = Vec3::Zero();
    for (int look = 0; look < looks; ++look) {
        const Vec3 own = boundsAt(evaluator, model, look / (looks - 1.0)).sizes();
        sizes += own / looks;
        largest = largest.cwiseMax(own);
    }
    const int up = sizes.z() > 1.5F * sizes.y() ? 2 : 1;
    if (!(largest[up] > 0)) {
        return {};
    }
    const auto misfit = [&](const SourceUnit& unit) {
        return std::abs(std::log(unit.metres * largest[up] / usualHeight));
    };
    const SourceUnit& nearest = *std::ranges::min_element(sourceUnits, {}, misfit);
    // Some libraries of capture have a unit of their own.
    return {misfit(nearest) < std::log(1.35F) ? nearest.metres : usualHeight / largest[up], up};
}

Mesh convertedMesh(Mesh mesh, float metres, const Mat3& turn) {
    std::vector<Vec3> points = mesh.points.copy();
    transformPoints(points, Affine(metres * turn));
    std::vector<Vec3> normals = mesh.normals.values.copy();
    transformPoints(normals, Affine(turn));
    mesh.points = Buffer(std::move(points));
    mesh.normals.values = Buffer(std::move(normals));
    mesh.normalPlan = {};
    return mesh;
}

} // namespace

Box boundsOfModel(const Document& model) {
    Evaluator evaluator;
    return boundsAt(evaluator, model, 0);
}

SourceSpace guessSpace(const Document& model, FormatSpace kind) {
    if (kind == FormatSpace::LikeSkeleton) {
        return spaceOfSkeleton(model);
    }
    const Box box = boundsOfModel(model);
    const float size = box.sizes().maxCoeff();
    const auto restsAlong = [&](int axis) {
        return std::abs(box.min()[axis]) < size / 100 && box.sizes()[axis] > size / 100;
    };
    const bool isForPrinter = kind == FormatSpace::LikePrint;
    SourceSpace space{.up = restsAlong(1) || !(restsAlong(2) || isForPrinter) ? 1 : 2};
    if (size > (isForPrinter ? 10 : 50)) {
        space.metres = isForPrinter ? 0.001F : 0.01F;
    }
    return space;
}

Document convertedFrom(Document model, const SourceSpace& space) {
    Mat3 turn = Mat3::Identity();
    if (space.up != 1) { // A quarter turn about the third axis.
        turn.col(1) = -Vec3::Unit(space.up);
        turn.col(space.up) = Vec3::UnitY();
    }
    for (const ObjectId id : space == SourceSpace() ? ObjectIds() : hierarchyOrder(model)) {
        const Object object = model.object(id);
        const Channel position = transformChannel(id, "position");
        if (const Feature* stored = object.featureOf<StoredMesh>()) {
            setStored(model, {id, stored->id, "mesh"},
                      Shared(convertedMesh(*object.find<StoredMesh>()->mesh, space.metres, turn)));
            continue;
        }
        setStored(model, position, Vec3(space.metres * object.find<Transform>()->position));
        if (const Feature* joint = object.featureOf<Joint>()) {
            setStored(model, {id, joint->id, "rest"}, Mat4(model.object(id).find<Transform>()->matrix().matrix()));
        }
        if (Layer& keys = model.clips.front().base; const Track* track = keys.find(position)) {
            Track scaled = *track;
            std::ranges::for_each(scaled.curves,
                                  [&](Curve& curve) { curve = rescaled(std::move(curve), space.metres); });
            keys.set(position, std::move(scaled));
        }
        if (!object.parent) {
            model.update(id, [&](Object& root) { root.offset = Affine(turn); });
        }
    }
    return model;
}

} // namespace inbetween
