#include "core/io/export/read_back.h"

#include "core/base/parallel.h"
#include "core/document/hierarchy.h"
#include "core/edit/meshes.h"
#include "core/evaluate/evaluator.h"
#include "core/io/export/exporters.h"
#include "core/math/affine.h"

#include <mutex>

namespace inbetween {
namespace {

/// Importing numbers points afresh, and welds them. For each of an original's points, this lists the copy's that lie in
/// the same place and that the shapes move alike.
std::vector<std::vector<Index>> copiesOf(const Mesh& original, const Mesh& copy) {
    const auto keyOf = [](const Mesh& mesh, Index point) {
        double moves = 0;
        for (const Shape& shape : mesh.shapes) {
            moves = 0.97 * moves + shape.offsets[point].cast<double>().dot(Vec3d(1, 0.61, 0.37));
        }
        return std::array<double, 4>{mesh.points[point].x(), mesh.points[point].y(), mesh.points[point].z(), moves};
    };
    std::map<std::array<double, 4>, std::vector<Index>> byKey;
    for (Index point = 0; point < copy.points.size(); ++point) {
        byKey[keyOf(copy, point)].push_back(point);
    }
    std::vector<std::vector<Index>> copies(original.points.size());
    std::vector<bool> isMatched(copy.points.size());
    for (Index point = 0; point < original.points.size(); ++point) {
        copies[point] = byKey[keyOf(original, point)]; // None, for one that no face uses.
        std::ranges::for_each(copies[point], [&](Index own) { isMatched[own] = true; });
    }
    if (std::ranges::count(isMatched, false) > 0) {
        throw Error("Nothing was written, since a mesh does not read back with the points that it has.");
    }
    return copies;
}

/// One object in the scene and in the file.
struct Counterpart {
    ObjectId original;
    ObjectId copy;
    const GameMesh* game = nullptr;           ///< Null unless its points are compared.
    std::vector<std::vector<Index>> copies{}; ///< Empty for a mesh that does not deform.

    float distanceIn(const Frame& scene, const Frame& read) const {
        const PlacedObject& one = *scene.find(original);
        const PlacedObject& other = *read.find(copy);
        Eigen::Array<float, 8, 1> gaps = Eigen::Array<float, 8, 1>::Zero();
        if (!game) {
            const auto ahead = [](const PlacedObject& own) -> Vec3 {
                return own.world.translation() - own.world.linear().col(2).normalized();
            };
            gaps[0] = (one.world.translation() - other.world.translation()).norm();
            gaps[1] = one.kind == ObjectKind::Camera || one.kind == ObjectKind::Light
                          ? (ahead(one) - ahead(other)).norm()
                          : 0;
        } else if (copies.empty()) { // Two affine maps differ most at a corner of the box.
            for (int corner = 0; corner < gaps.size(); ++corner) {
                const Vec3 point = one.bounds.corner(static_cast<Box::CornerType>(corner));
                gaps[corner] = (one.world * point - other.world * point).norm();
            }
        } else {
            gaps[0] = furthestPointIn(one, other);
        }
        return gaps.allFinite() ? gaps.maxCoeff() : HUGE_VALF;
    }

    float furthestPointIn(const PlacedObject& one, const PlacedObject& other) const {
        if (one.mesh()->points.size() != game->mesh.points.size()) {
            return HUGE_VALF;
        }
        float worst = 0;
        const auto pointsIn = [](const PlacedObject& object) {
            std::vector<Vec3> points = object.mesh()->points.copy();
            transformPoints(points, object.world);
            return points;
        };
        const std::vector<Vec3> places = pointsIn(one);
        const std::vector<Vec3> copied = pointsIn(other);
        for (std::size_t point = 0; point < copies.size(); ++point) {
            float nearest = copies[point].empty() ? 0 : HUGE_VALF;
            for (const Index own : copies[point]) {
                nearest = std::min(nearest, (places[point] - copied[own]).squaredNorm());
            }
            worst = std::max(worst, nearest);
        }
        return std::sqrt(worst);
    }
};

std::vector<Counterpart> counterpartsOf(const Comparison& comparison) {
    std::map<std::string, ObjectId> copies;
    for (const ObjectId id : hierarchyOrder(comparison.read)) {
        copies[comparison.read.object(id).name] = id;
    }
    std::vector<Counterpart> counterparts;
    for (const auto& [id, names] : comparison.names) {
        const auto found = comparison.meshes.find(id);
        const GameMesh* game = found == comparison.meshes.end() ? nullptr : &found->second;
        if (!game || game->isFrozen || game->mesh.points.empty()) {
            counterparts.push_back({id, copies.at(names.node)});
            continue;
        }
        Counterpart& counterpart = counterparts.emplace_back(Counterpart{id, copies.at(names.mesh), game});
        if (game->skin || game->surfaceTolerance || !game->mesh.shapes.empty()) {
            counterpart.copies = copiesOf(game->mesh, *storedMeshOf(comparison.read.object(counterpart.copy)));
        }
    }
    return counterparts;
}

float furthestFromOrigin(const Frame& frame, ObjectId id) {
    const Box box = worldBounds(*frame.find(id));
    float furthest = box.min().cwiseAbs().cwiseMax(box.max().cwiseAbs()).norm();
    for (; id; id = frame.find(id)->parent) {
        furthest = std::max(furthest, frame.find(id)->world.translation().norm());
    }
    return furthest;
}

std::vector<double> timesToCompare(const Rate& rate, const ExportedClip& clip) {
    std::vector<double> times{clip.first};
    for (auto third = std::llround(std::floor(3 * rate.frameAt(clip.first + sameTime))) + 1;
         rate.timeOf(static_cast<double>(third) / 3) < clip.last + 1e-9; ++third) {
        times.push_back(std::min(rate.timeOf(static_cast<double>(third) / 3), clip.last));
    }
    return times;
}

} // namespace

void ReadBack::add(const ReadBack& part) {
    for (const auto& [id, deviation] : part.deviations) {
        Deviation& known = deviations[id];
        const float furthest = std::max(known.furthest, deviation.furthest);
        const auto rank = [](const Deviation& own) { return std::pair(own.distance, -own.time); };
        known = !known.clip || rank(deviation) > rank(known) ? deviation : known;
        known.furthest = furthest;
    }
    misses.insert(misses.end(), part.misses.begin(), part.misses.end());
}

std::map<ClipId, ReadBack> measureExport(const Comparison& comparison, ProgressSpan progress) {
    const std::vector<Counterpart> counterparts = counterpartsOf(comparison);
    // A clip in which nothing moves is not written, and must match the file at rest.
    Document read = comparison.read;
    const ClipId atRest = read.add(Clip());
    std::map<ClipId, ReadBack> measured;
    std::mutex merging;
    for (const ExportedClip& clip : comparison.clips) {
        const ProgressSpan ofClip = progress.step(&clip - comparison.clips.data(), comparison.clips.size());
        const auto same = std::ranges::find(comparison.read.clips, comparison.clipNames.at(clip.id), &Clip::name);
        const ClipId copy = same == comparison.read.clips.end() ? atRest : same->id;
        const std::vector<double> times = timesToCompare(comparison.scene.rate, clip);
        std::atomic<std::size_t> done = 0;
        parallelShares(times.size(), 32, [&](std::size_t begin, std::size_t end) {
            Evaluator ofScene;
            Evaluator ofFile;
            ReadBack part;
            for (const double time : std::span(times).subspan(begin, end - begin)) {
                ofClip.reach(done++, times.size());
                const Frame frame = ofScene.evaluate(comparison.scene, {clip.id, time, comparison.job.quality});
                const Frame copied = ofFile.evaluate(read, {copy, time + clip.shift});
                for (const Counterpart& counterpart : counterparts) {
                    Deviation& worst = part.deviations[counterpart.original];
                    const float distance = counterpart.distanceIn(frame, copied);
                    const float furthest = std::max(worst.furthest, furthestFromOrigin(frame, counterpart.original));
                    worst = !worst.clip || distance > worst.distance ? Deviation{distance, clip.id, time} : worst;
                    worst.furthest = furthest;
                    if (distance > safeShare * toleranceOf(counterpart.game, comparison.job, furthest)) {
                        part.misses.push_back(time);
                    }
                }
            }
            const std::scoped_lock lock(merging);
            measured[clip.id].add(part);
        });
    }
    return measured;
}

float toleranceOf(const GameMesh* game, const ModelExport& job, float furthest) {
    return game && game->surfaceTolerance ? *game->surfaceTolerance : motionTolerance(job, furthest);
}

} // namespace inbetween
