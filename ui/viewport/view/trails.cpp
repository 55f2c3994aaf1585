#include "ui/viewport/view/trails.h"

#include "core/edit/keys/key_selection.h"
#include "core/edit/motion/trail_editing.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

/// It moves on in strides, so that playback does not make the trails afresh for every frame.
FrameRange trailRange(FrameRange range, int frame) {
    constexpr int stride = Trails::mostFrames / 4;
    const int first = std::clamp(frame - frame % stride - 2 * stride, range.first,
                                 std::max(range.first, range.last - Trails::mostFrames + 1));
    return {first, std::min(range.last, first + Trails::mostFrames - 1)};
}

} // namespace

std::span<const Trail> Trails::all() {
    const Document& document = session_->document();
    ObjectIds objects = session_->selection();
    std::erase_if(objects, [&](ObjectId id) { return !isSpatial(document.object(id).kind); });
    objects.erase(objects.begin(), objects.end() - static_cast<std::ptrdiff_t>(std::min(objects.size(), mostObjects)));
    const FrameRange range = trailRange(session_->clip().range, document.rate.nearestFrame(session_->time()));
    if (const std::tuple source(document, session_->request().at(0), session_->focus().layer, objects, range);
        source != source_) {
        source_ = source;
        trails_.clear();
        keys_.clear();
        for (const ObjectId id : objects) {
            addKeys(trails_.emplace_back(trailOf(document, session_->request(), id, range)));
        }
    }
    return trails_;
}

void Trails::addKeys(const Trail& trail) {
    const Document& document = session_->document();
    const Rate& rate = document.rate;
    KeySelection keys;
    for (const Channel& channel : trailChannels(document, session_->context(), trail.object)) {
        const Track& track = *session_->layer().find(channel);
        for (int axis = 0; axis < track.shownComponents(); ++axis) {
            chooseBetween(keys, channel, track, axis, rate.timeOf(trail.range.first), rate.timeOf(trail.range.last));
        }
    }
    std::set<double> times;
    for (const auto& [channel, own] : keys) {
        std::ranges::copy(anyComponent(own), std::inserter(times, times.end()));
    }
    for (const double time : times) {
        const int frame = rate.nearestFrame(time);
        keys_.push_back({trail.object, time,
                         std::abs(rate.timeOf(frame) - time) < sameTime
                             ? trail.points[frame - trail.range.first]
                             : pivotAt(document, session_->request().at(time), trail.object)});
    }
    for (int frame = trail.range.first; !times.empty() && frame <= trail.range.last; ++frame) {
        if (const double time = rate.timeOf(frame); time > *times.begin() && time < *times.rbegin()) {
            keys_.push_back({trail.object, time, trail.points[frame - trail.range.first], false});
        }
    }
}

void Trails::draw(Strokes& overlay, const View& view) {
    const int now = session_->document().rate.nearestFrame(session_->time());
    for (const Trail& trail : all()) {
        for (int index = 1; index < trail.range.count(); ++index) {
            const QColor colour = trail.range.first + index <= now ? theme::warning : theme::animated;
            addProjected(overlay, view, line(trail.points[index - 1], trail.points[index], inkOf(colour, 0.9F), 1.5F));
        }
        for (const Vec3& point : trail.points) {
            addDot(overlay, view, point, theme::text, 3);
        }
    }
    for (const TrailKey& key : keys_) {
        if (key.isKey) {
            addDot(overlay, view, key.point, theme::keyedHere, 8);
        }
    }
}

std::optional<TrailKey> Trails::keyAt(const View& view, const Vec2& pixel) {
    all();
    std::optional<TrailKey> found;
    float nearest = 7;
    for (const TrailKey& key : keys_) {
        const std::optional<Vec2> place = view.project(key.point);
        if (const float gap = place ? (*place - pixel).norm() + (key.isKey ? 0.0F : 2.0F) : HUGE_VALF; gap < nearest) {
            nearest = gap;
            found = key;
        }
    }
    return found;
}

} // namespace inbetween
