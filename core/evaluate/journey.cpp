#include "core/evaluate/journey.h"

#include "core/base/error.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"

namespace inbetween {
namespace {

FollowPath pacedAt(const Document& document, const Request& request, const Follower& follower) {
    FollowPath follow = follower.stored(document);
    for (const std::string_view key : pacingKeys) {
        schemaOf<FollowPath>().find(key)->write(&follow, 0,
                                                numbersAt(document, request, follower.channel(std::string(key))));
    }
    return follow;
}

double travelledBy(const Document& document, const Request& request, const Follower& follower) {
    Placer placer(document, request);
    return pacedAt(document, request, follower).travelled({placer, follower.object, follower.feature});
}

} // namespace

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

float measureOf(const Document& document, const Request& request, const Channel& channel) {
    const auto after = [&](double seconds) {
        return travelledBy(document, request.at(request.time + seconds), {channel.object, channel.feature});
    };
    try {
        if (channel.property == "distance") {
            return static_cast<float>(after(0));
        }
        // Each side is measured apart, so that neither a standing start nor a cycle's jump back spoils it.
        constexpr double step = 1e-3;
        const double before = std::abs(after(-step / 4) - after(-step)) / (0.75 * step);
        const double later = std::abs(after(step) - after(step / 4)) / (0.75 * step);
        return static_cast<float>(before == 0 || later == 0 ? before + later : std::min(before, later));
    } catch (const Error&) {
        return 0;
    }
}

std::optional<Journey> journeyOf(const Document& document, const Request& request, const Follower& follower) {
    constexpr int mostFrames = 2000;
    Placer placer(document, request);
    const FeatureContext context{placer, follower.object, follower.feature};
    const FollowPath follow = pacedAt(document, request, follower);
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
