#include "core/commands/framework/draft.h"

#include "core/edit/meshes.h"
#include "core/evaluate/stack.h"

#include <unordered_set>

namespace inbetween {

void dropWhatIsGone(Focus& focus, const Document& document) {
    std::unordered_set<ObjectId> seen;
    std::erase_if(focus.objects, [&](ObjectId id) { return !document.objects.find(id) || !seen.insert(id).second; });
    const Object* active = focus.objects.empty() ? nullptr : &document.object(focus.objects.back());
    if (focus.work.object) {
        const Shared<Mesh> mesh =
            active && focus.objects.back() == focus.work.object ? storedMeshOf(*active) : Shared<Mesh>();
        const auto isGone = [&](std::size_t shape) {
            return shape >= mesh->shapes.size() || focus.work.inBetween >= mesh->shapes[shape].inBetweens.size();
        };
        if (!mesh || (focus.work.shape && isGone(*focus.work.shape)) ||
            (focus.work.painted && paintedWeights(*active, focus.work).empty())) {
            focus.work = {};
        }
    }
    if (!focus.work.object && !focus.parts->points.empty()) {
        focus.parts = Shared(MeshSelection{focus.parts->kind});
    }
    focus.handles = active && active->feature(focus.handles) ? focus.handles : FeatureId();
    if (!focus.points.empty()) {
        const std::set<Channel> existing =
            focus.objects.empty() ? std::set<Channel>() : pointChannelsOf(document, focus.objects.back());
        std::erase_if(focus.points, [&](const Channel& point) { return !existing.contains(point); });
    }
    if (!document.findClip(focus.clip)) {
        focus.clip = document.clips.front().id;
        focus.keys = Shared(KeySelection());
    }
    if (focus.layer && !document.clip(focus.clip).layers.contains(focus.layer)) {
        focus.layer = {};
        focus.keys = Shared(KeySelection());
    }
}

ObjectIds Draft::spatialSelection() const {
    ObjectIds objects = focus.objects;
    std::erase_if(objects, [this](ObjectId id) { return !isSpatial(document.object(id).kind); });
    return objects;
}

void Draft::tell(const Warnings& warnings) {
    for (const std::string& warning : warnings) {
        notice += (notice.empty() ? "" : " ") + warning;
    }
}

std::optional<LeadKey> Draft::leadKey() const {
    if (keys().empty()) {
        return std::nullopt;
    }
    const auto& [channel, times] = *keys().begin();
    const Track* track = document.findProperty(channel) ? clip().layer(focus.layer).find(channel) : nullptr;
    for (int component = 0; track && component < track->shownComponents(); ++component) {
        const std::span<const double> own = times.at(component);
        if (const std::optional<std::size_t> index =
                own.empty() ? std::nullopt : keyAt(track->curves[component].keys, own.front())) {
            return LeadKey{{channel, component}, track, *index};
        }
    }
    return std::nullopt;
}

} // namespace inbetween
