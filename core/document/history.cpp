#include "core/document/history.h"

#include "core/base/memory.h"
#include "core/base/translation.h"

namespace inbetween {
namespace {

std::size_t largeBytes(const Value& value, const Value& earlier) {
    if (const auto* mesh = std::get_if<Shared<Mesh>>(&value); mesh && *mesh) {
        const auto* before = std::get_if<Shared<Mesh>>(&earlier);
        return bytesOf(**mesh, before ? before->get() : nullptr);
    }
    if (const auto* footage = std::get_if<Shared<Footage>>(&value); footage && *footage && !(*footage)->file) {
        return (*footage)->frames.size() * (*footage)->frames.front()->file.bytes();
    }
    if (const auto* cache = std::get_if<Shared<GeometryCache>>(&value); cache && *cache) {
        return bytesOf(**cache);
    }
    if (const auto* brdf = std::get_if<Shared<MeasuredBrdf>>(&value); brdf && *brdf) {
        return (*brdf)->cells.bytes();
    }
    if (const auto* points = std::get_if<PointList>(&value)) {
        return points->bytes();
    }
    const auto* texture = std::get_if<Texture>(&value);
    return texture && texture->picture ? texture->picture->file.bytes() : 0;
}

std::size_t addedBytes(const Object* then, const Object& now) {
    std::size_t bytes = sizeof(Object);
    for (const Feature& feature : now.features) {
        const Feature* earlier = then ? then->feature(feature.id) : nullptr;
        if (earlier && earlier->settings == feature.settings) {
            continue;
        }
        const bool comparable = earlier && &earlier->settings.schema() == &feature.settings.schema();
        for (const Property& property : feature.settings.schema().properties) {
            const Value value = feature.settings.get(property);
            const Value before = comparable ? earlier->settings.get(property) : Value();
            bytes += sizeof(Vec4) + (before == value ? 0 : largeBytes(value, before));
        }
    }
    return bytes;
}

std::size_t addedBytes(const Layer& then, const Layer& now) {
    std::size_t bytes = now.tracks.overheadBytes();
    std::set<Revision> counted;
    now.tracks.forEachChangeSince(then.tracks, [&](ObjectId, const Tracks*, const Tracks* after) {
        if (!after) {
            return;
        }
        for (const auto& [channel, track] : *after) {
            bytes += sizeof(Tracks::value_type);
            const Track* earlier = then.find(channel);
            for (std::size_t index = 0; earlier != track.get() && index < track->curves.size(); ++index) {
                const KeyList& keys = track->curves[index].keys;
                const KeyList* before =
                    earlier && index < earlier->curves.size() ? &earlier->curves[index].keys : nullptr;
                const Buffer<double> times = keys.packedTimes();
                const bool hasNewTimes = !times.empty() && (!before || before->packedTimes() != times) &&
                                         counted.insert(times.revision()).second;
                bytes += sizeof(Curve) + keys.bytesBeyond(before) + (hasNewTimes ? times.bytes() : 0);
            }
        }
    });
    return bytes;
}

std::size_t addedBytes(std::span<const Sound> then, std::span<const Sound> now) {
    std::size_t bytes = 0;
    for (const Sound& sound : now) {
        bytes += std::ranges::count(then, sound.file, &Sound::file) > 0 ? 0 : sound.file.bytes();
    }
    return bytes;
}

std::size_t addedBytes(const Document& then, const Document& now) {
    std::size_t bytes = sizeof(Document) + now.objects.overheadBytes();
    now.objects.forEachChangeSince(then.objects, [&](ObjectId, const Object* before, const Object* after) {
        bytes += after ? addedBytes(before, *after) : 0;
    });
    for (const Clip& clip : now.clips) {
        const Clip* earlier = then.findClip(clip.id);
        for (const ObjectId layer : clip.layerIds()) {
            bytes += addedBytes(earlier ? earlier->layer(layer) : Layer(), clip.layer(layer));
        }
        bytes += addedBytes(earlier ? std::span(earlier->sounds) : std::span<const Sound>(), clip.sounds);
    }
    return bytes + addedBytes(then.sequence.sounds, now.sequence.sounds);
}

} // namespace

History::History(Document first, std::size_t budget) : budget_(budget) {
    steps_.push_back({translate("Start"), std::move(first)});
}

void History::record(std::string name, Document changed) {
    if (changed == document()) {
        return;
    }
    const std::size_t bytes = addedBytes(document(), changed);
    for (; canRedo(); steps_.pop_back()) {
        bytes_ -= steps_.back().bytes;
    }
    steps_.push_back({std::move(name), std::move(changed), {}, bytes});
    bytes_ += bytes;
    // The last edit can always be undone, however large.
    while (bytes_ > budget_ && steps_.size() > 2) {
        steps_.pop_front();
        bytes_ -= steps_.front().bytes;
        dropped_ += steps_.front().bytes;
    }
    // Each thread allocates from a heap of its own, and each heap would keep the most that it ever held.
    if (constexpr std::size_t worthReturning = 64 << 20; dropped_ > worthReturning || bytes > worthReturning / 2) {
        dropped_ = 0;
        returnFreedMemory();
    }
    position_ = steps_.size() - 1;
}

void History::goTo(std::size_t position) {
    position_ = std::min(position, steps_.size() - 1);
}

} // namespace inbetween
