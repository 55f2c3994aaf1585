#include "core/io/export/read_back.h"

#include "core/document/hierarchy.h"
#include "core/edit/meshes.h"
#include "core/evaluate/evaluator.h"
#include "core/io/export/exporters.h"

namespace inbetween {
namespace {

/// Importing numbers points afresh. For each of a copy's points, this lists the original's that lie in the same place.
std::vector<std::vector<Index>> originalsOf(const Mesh& copy, const Mesh& original) {
    std::map<std::array<float, 3>, std::vector<Index>> byPlace;
    for (Index point = 0; point < original.points.size(); ++point) {
        byPlace[{original.points[point].x(), original.points[point].y(), original.points[point].z()}].push_back(point);
    }
    std::vector<std::vector<Index>> originals;
    std::ranges::transform(copy.points, std::back_inserter(originals),
                           [&](const Vec3& point) { return byPlace[{point.x(), point.y(), point.z()}]; });
    return originals;
}

float furthestApart(const PlacedObject& copy, const PlacedObject& original,
                    std::span<const std::vector<Index>> originals) {
    float worst = 0;
    for (std::size_t point = 0; point < originals.size(); ++point) {
        float nearest = HUGE_VALF;
        for (const Index own : originals[point]) {
            // Where the number of points has changed, any of them will show how far off the copy is.
            const Vec3& place = original.mesh->points[own % original.mesh->points.size()];
            nearest = std::min(nearest, (copy.world * copy.mesh->points[point] - original.world * place).norm());
        }
        worst = std::max(worst, nearest);
    }
    return worst;
}

} // namespace

void measureExport(const Document& document, const Document& read, std::span<const ExportedClip> clips,
                   const std::map<ObjectId, ExportedNames>& names, const std::map<ObjectId, GameMesh>& meshes,
                   Quality quality, ExportReport& report, const Progress& progress) {
    constexpr double mostSamples = 199;
    std::map<std::string, ObjectId> copies;
    std::ranges::for_each(hierarchyOrder(read), [&](ObjectId id) { copies[read.object(id).name] = id; });
    std::map<ObjectId, std::vector<std::vector<Index>>> originals;
    for (const auto& [id, game] : meshes) {
        originals[id] = originalsOf(*storedMeshOf(read.object(copies.at(names.at(id).mesh))), game.mesh);
    }
    Evaluator own;
    Evaluator other;
    for (const ExportedClip& clip : clips) {
        const auto same = std::ranges::find(read.clips, document.clip(clip.id).name, &Clip::name);
        if (same == read.clips.end() && read.clips.front().isAnimated()) {
            continue;
        }
        // Thirds of frames fall between the times that were baked.
        const double thirds = same == read.clips.end() ? 0 : 3 * document.rate.frameAt(clip.last - clip.first);
        const double stride = 1 + 3 * std::floor(thirds / mostSamples / 2);
        for (int sample = 0; sample * stride <= thirds + 1e-6; ++sample) {
            progress.throwIfCancelled();
            const double time = clip.first + document.rate.timeOf(sample * stride / 3);
            const Frame frame = own.evaluate(document, {clip.id, time, quality});
            const Frame copy =
                other.evaluate(read, {(same == read.clips.end() ? read.clips.front() : *same).id, time + clip.shift});
            for (const auto& [id, name] : names) {
                const PlacedObject& object = *frame.find(id);
                const float error =
                    meshes.contains(id)
                        ? furthestApart(*copy.find(copies.at(name.mesh)), object, originals[id])
                        : (copy.find(copies.at(name.node))->world.translation() - object.world.translation()).norm();
                report.noteError(error, [&] { return placeInClip(document, object.id, clip.id, time); });
            }
        }
    }
}

} // namespace inbetween
