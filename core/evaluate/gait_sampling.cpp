#include "core/evaluate/gait_sampling.h"

#include "core/base/error.h"
#include "core/evaluate/placer.h"
#include "core/features/deformers/skin.h"
#include "core/procedural/assembly.h"

namespace inbetween {
namespace {

constexpr double longestCycle = 10;

bool keysAny(const Clip& clip, std::span<const ObjectId> family) {
    return std::ranges::any_of(clip.layerIds(), [&](ObjectId layer) {
        return std::ranges::any_of(family, [&](ObjectId id) { return clip.layer(layer).tracks.find(id) != nullptr; });
    });
}

/// One clip's meshes in the world, at each sample and at its end.
struct SampledCycle {
    SampledCycle(const Document& document, const Clip& clip, std::span<const ObjectId> shown)
        : source{clip.id, document.rate.timeOf(clip.range.first), document.rate.timeOf(clip.range.count() - 1)} {
        std::unique_ptr<Placer> last; // The next borrows what it worked out from topology.
        for (int sample = 0; sample <= Gaits::samples; ++sample) {
            auto placer = std::make_unique<Placer>(
                document, Request{.clip = clip.id,
                                  .time = source.start + source.seconds * sample / Gaits::samples,
                                  .leftOutFrom = SolverOrder::Rigid});
            std::vector<Vec3>& all = points.emplace_back();
            for (const ObjectId id : shown) {
                const Mesh& mesh = meshes[id].emplace_back(placed({placer->meshOf(id), placer->worldOf(id)}));
                all.insert(all.end(), mesh.points.begin(), mesh.points.end());
            }
            last = std::move(placer);
        }
    }

    static Vec3 levelMeanOf(std::span<const Vec3> own) {
        return (std::accumulate(own.begin(), own.end(), Vec3(Vec3::Zero())) / own.size()).cwiseProduct(Vec3(1, 0, 1));
    }
    Vec3 travelledBy(int sample) const { return source.travel * sample / Gaits::samples; }

    /// Takes out its travel, and says whether it then ends as it starts.
    bool close() {
        if (std::ranges::any_of(points, [&](const auto& own) { return own.size() != points.front().size(); })) {
            return false;
        }
        source.travel = levelMeanOf(points.back()) - levelMeanOf(points.front());
        for (int sample = 0; sample <= Gaits::samples; ++sample) {
            transformPoints(points[sample], Affine(Eigen::Translation3f(-travelledBy(sample))));
            box.extend(boundsOf(points[sample]));
            middle += sample < Gaits::samples ? Vec3(levelMeanOf(points[sample]) / Gaits::samples) : Vec3::Zero();
        }
        return std::ranges::equal(points.front(), points.back(), [&](const Vec3& one, const Vec3& other) {
            return (one - other).norm() < 0.08F * box.sizes().maxCoeff();
        });
    }

    /// How far the ground passes in a cycle: the median of how the lowest points move, taken apart along X and Z.
    Vec3 stride() const {
        std::array<std::vector<float>, 3> moves;
        for (int sample = 0; sample < Gaits::samples; ++sample) {
            const float low = boundsOf(points[sample]).min().y();
            const float limit = std::min(low + 0.004F * box.sizes().y(), box.min().y() + 0.025F * box.sizes().y());
            Vec4 sum = Vec4::Zero();
            for (std::size_t point = 0; point < points[sample].size(); ++point) {
                sum += points[sample][point].y() <= limit
                           ? Vec4((points[sample][point] - points[sample + 1][point]).homogeneous())
                           : Vec4::Zero();
            }
            for (int axis = 0; axis < 3 && sum.w() > 0; ++axis) {
                moves.at(axis).push_back(sum[axis] / sum.w());
            }
        }
        std::ranges::for_each(moves, std::ranges::sort);
        return moves[0].empty()
                   ? Vec3::Zero()
                   : Vec3(Gaits::samples * Vec3(moves[0][moves[0].size() / 2], 0, moves[2][moves[2].size() / 2]));
    }

    /// The sample at which the feet on its left are furthest ahead of those on its right.
    int firstSample() const {
        const auto lead = [this](const std::vector<Vec3>& own) {
            return std::accumulate(own.begin(), own.end(), 0.0F, [this](float sum, const Vec3& point) {
                const Vec3 local = source.toGround * point;
                return sum + (local.y() < 0.2F * box.sizes().y() ? std::copysign(1.0F, local.x()) * local.z() : 0);
            });
        };
        return static_cast<int>(std::ranges::max_element(points.begin(), points.end() - 1, {}, lead) - points.begin());
    }

    Gaits::Source source;
    std::map<ObjectId, std::vector<Mesh>> meshes;
    std::vector<std::vector<Vec3>> points;
    Box box;
    Vec3 middle = Vec3::Zero();
    Vec3 way = Vec3::Zero();
    Stride pace;
};

ObjectIds shownMeshesOf(const Document& document, std::span<const ObjectId> family) {
    Placer placer(document, {.clip = document.clips.front().id, .leftOutFrom = SolverOrder::Rigid});
    ObjectIds shown;
    // The original is hidden by its top, so that does not count.
    std::ranges::copy_if(family, std::back_inserter(shown), [&](ObjectId id) {
        const Object& object = document.object(id);
        const Shared<Mesh> mesh = placer.meshOf(id);
        return mesh && !mesh->triangles.empty() && (!object.parent || object.find<Transform>()->visible);
    });
    return shown;
}

/// From the slowest. Of clips with much the same speed, the shortest is kept.
std::vector<SampledCycle> cyclesOf(const Document& document, std::span<const ObjectId> family,
                                   std::span<const ObjectId> shown) {
    std::vector<SampledCycle> cycles;
    for (const Clip& clip : document.clips) {
        if (shown.empty() || clip.range.count() < 3 || document.rate.timeOf(clip.range.count()) > longestCycle ||
            !clip.strips.empty() || !keysAny(clip, family)) {
            continue;
        }
        if (SampledCycle cycle(document, clip, shown); cycle.close()) {
            cycle.way = cycle.stride();
            const auto seconds = static_cast<float>(cycle.source.seconds);
            cycle.pace = {cycle.way.norm() > 0.08F * cycle.box.sizes().y() * seconds ? cycle.way.norm() : 0, seconds};
            cycles.push_back(std::move(cycle));
        }
    }
    std::ranges::stable_sort(cycles, {}, [](const SampledCycle& own) { return own.pace.seconds; });
    std::vector<SampledCycle> kept;
    for (SampledCycle& cycle : cycles) {
        if (std::ranges::none_of(kept, [&](const SampledCycle& own) {
                return std::abs(own.pace.speed() - cycle.pace.speed()) <= 0.2F * own.pace.speed();
            })) {
            kept.push_back(std::move(cycle));
        }
    }
    std::ranges::sort(kept, {}, [](const SampledCycle& own) { return own.pace.speed(); });
    return kept;
}

Gaits gaitsOfFamily(const Document& document, ObjectId character, std::span<const ObjectId> family) {
    const ObjectIds shown = shownMeshesOf(document, family);
    std::vector<SampledCycle> cycles = cyclesOf(document, family, shown);
    if (cycles.empty() || cycles.back().pace.length == 0) {
        throw Error("%1 has no clip of a walk that ends as it starts. Set a clip's range to one cycle.",
                    inQuotes(document.object(character).name));
    }
    Gaits gaits;
    for (const ObjectId id : shown) {
        gaits.parts.push_back(
            {cycles.front().meshes.at(id).front(), Placer(document, {document.clips.front().id}).materialsOf(id)});
    }
    for (SampledCycle& cycle : cycles) {
        const Vec3& way = cycle.pace.length > 0 ? cycle.way : cycles.back().way;
        cycle.source.toGround = Eigen::AngleAxisf(-std::atan2(way.x(), way.z()), Vec3::UnitY()) *
                                Eigen::Translation3f(-cycle.middle - cycle.box.min().y() * Vec3::UnitY());
        const int first = cycle.firstSample();
        cycle.source.phase = static_cast<float>(first) / Gaits::samples;
        gaits.strides.push_back(cycle.pace);
        gaits.sources.push_back(cycle.source);
        for (std::size_t part = 0; part < shown.size(); ++part) {
            std::vector<Gaits::Pose>& poses = gaits.parts[part].poses.emplace_back();
            for (int sample = first; sample < first + Gaits::samples; ++sample) {
                const Mesh& mesh = cycle.meshes.at(shown[part])[sample % Gaits::samples];
                if (mesh.points.size() != gaits.parts[part].mesh.points.size() ||
                    mesh.normals.values.size() != gaits.parts[part].mesh.normals.values.size()) {
                    throw Error("The number of the mesh's points changes here, so it cannot be simulated further.");
                }
                Gaits::Pose& pose = poses.emplace_back(Gaits::Pose{mesh.points.copy(), mesh.normals.values.copy()});
                transformPoints(pose.points, cycle.source.toGround *
                                                 Eigen::Translation3f(-cycle.travelledBy(sample % Gaits::samples)));
                transformPoints(pose.normals, Affine(cycle.source.toGround.linear()));
            }
        }
    }
    if (gaits.strides.front().length > 0) {
        gaits.addStanding();
    }
    return gaits;
}

Fingerprint fingerprintOfFamily(const Document& document, std::span<const ObjectId> family) {
    Fingerprint inputs = Fingerprint().add(document.rate.fps());
    for (const ObjectId id : family) {
        const Object& object = document.object(id);
        inputs.add(id).add(object.parent).add(object.offset);
        std::ranges::for_each(object.features,
                              [&](const Feature& feature) { inputs.add(feature.settings.revision()); });
    }
    for (const Clip& clip : document.clips) {
        if (!keysAny(clip, family)) {
            continue;
        }
        inputs.add(clip.id).add(clip.range).add(clip.strips.size());
        for (const ObjectId layer : clip.layerIds()) {
            inputs.add(layer ? document.object(layer).features.front().settings.revision() : Revision::None);
            for (const ObjectId id : family) {
                const Tracks* tracks = clip.layer(layer).tracks.find(id);
                std::ranges::for_each(tracks ? *tracks : Tracks(),
                                      [&](const auto& entry) { inputs.add(entry.second.revision()); });
            }
        }
    }
    return inputs;
}

} // namespace

ObjectIds familyOf(const Document& document, ObjectId character) {
    const auto topOf = [&](ObjectId id) {
        while (document.object(id).parent) {
            id = document.object(id).parent;
        }
        return id;
    };
    std::set<ObjectId> tops{topOf(character)};
    for (std::size_t known = 0; std::exchange(known, tops.size()) < tops.size();) {
        for (const auto& [id, object] : document.objects) {
            const bool isMember = isSpatial(object.kind) && tops.contains(topOf(id));
            for (const Feature& feature : object.features) {
                for (const ObjectId named :
                     isMember || feature.settings.as<Skin>() ? feature.settings.namedObjects(true) : ObjectIds()) {
                    if (const Object* other = document.objects.find(named);
                        other && isSpatial(other->kind) && (isMember || tops.contains(topOf(named)))) {
                        tops.insert({topOf(id), topOf(named)});
                    }
                }
            }
        }
    }
    return withDescendants(document, ObjectIds(tops.begin(), tops.end()));
}

Shared<Gaits> sampledGaits(const Document& document, ObjectId character) {
    static Memo<Shared<Gaits>> known([](const Shared<Gaits>&) { return Memo<Shared<Gaits>>::capacity / 6; });
    const ObjectIds family = familyOf(document, character);
    return known.get(fingerprintOfFamily(document, family), [&] {
        Document keyed = document;
        keyed.overrides = {};
        return Shared(gaitsOfFamily(keyed, character, family));
    });
}

} // namespace inbetween
