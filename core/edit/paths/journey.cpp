#include "core/edit/paths/journey.h"

#include "core/base/error.h"
#include "core/evaluate/placer.h"

namespace inbetween {

std::vector<Follower> followersAmong(const Document& document, std::span<const ObjectId> objects) {
    const std::set<ObjectId> among(objects.begin(), objects.end());
    std::vector<Follower> followers;
    for (const auto& [id, object] : document.objects) {
        for (const Feature& feature : object.features) {
            if (const auto* follow = feature.settings.as<FollowPath>();
                follow && (among.contains(id) || among.contains(follow->path))) {
                followers.push_back({id, feature.id});
            }
        }
    }
    return followers;
}

std::optional<Journey> journeyOf(const Document& document, const Request& request, const Follower& follower) {
    constexpr int mostFrames = 2000;
    Placer placer(document, request);
    const FeatureContext context{placer, follower.object, follower.feature};
    const FollowPath follow = follower.stored(document).paced(context);
    try {
        Journey journey{follow.course(context).rail};
        const std::vector<Detour> detours = follow.detours(context);
        const FrameRange range = document.clip(request.clip).range;
        for (int frame = range.first; frame <= range.last; frame += 1 + range.count() / mostFrames) {
            const double time = document.rate.timeOf(frame);
            const double share = follow.pace()(placer.numberAt(follower.channel("progress"), time));
            journey.frames.push_back({time, follow.distanceOfShare(*journey.rail, throughDetours(detours, share))});
        }
        for (const Pin& pin : follow.pins) {
            journey.pins.push_back({pin.time, follow.distanceOfPin(pin, context)});
        }
        if (const std::vector<double> keys = placer.keyTimes(follower.channel("progress")); keys.size() > 1) {
            journey.times = {keys.front(), keys.back()};
        }
        return journey;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace inbetween
