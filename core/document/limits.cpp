#include "core/document/limits.h"

#include "core/document/document.h"

#include <map>

namespace inbetween {
namespace {

struct StripLoad {
    std::size_t strips = 0;
    std::size_t depth = 0;
};

StripLoad stripLoadOf(const Document& document, const Clip& clip, std::map<ClipId, StripLoad>& known) {
    if (const auto found = known.find(clip.id); found != known.end()) {
        return found->second;
    }
    StripLoad load;
    for (const Strip& strip : clip.strips) {
        const StripLoad within = stripLoadOf(document, document.clip(strip.clip), known);
        load = {load.strips + 1 + within.strips, std::max(load.depth, 1 + within.depth)};
        refuseMoreThan("It passes the limit of %1 strips in one clip, with those of the clips that it plays.",
                       limits::strips, load.strips);
        refuseMoreThan("It passes the limit of %1 clips within clips.", limits::nesting, load.depth);
    }
    return known[clip.id] = load;
}

} // namespace

void refuseMoreThan(const char* english, std::size_t limit, std::size_t count) {
    if (count > limit) {
        throw Refusal(english, limit);
    }
}

void refuseExcess(const Document& document) {
    refuseMoreThan("It passes the limit of %1 objects.", limits::objects, document.objects.size());
    refuseMoreThan("It passes the limit of %1 clips.", limits::clips, document.clips.size());
    refuseMoreThan("It passes the limit of %1 ids.", std::size_t{1} << 30U,
                   document.nextId); // A project file holds none higher.
    refuseMoreThan("It passes the limit of %1 shots.", limits::shots, document.sequence.shots.size());
    std::size_t frames = 0;
    for (const SequenceShot& shot : document.sequence.shots) {
        refuseMoreThan("It passes the limit of %1 frames in the sequence.", FrameRange::limit,
                       frames += shot.range.count());
    }
    std::map<ClipId, StripLoad> known;
    for (const Clip& clip : document.clips) {
        stripLoadOf(document, clip, known);
        std::map<ObjectId, double> starts;
        for (const Strip& strip : clip.strips) {
            const double length = strip.end - starts.try_emplace(strip.performer, strip.start).first->second;
            refuseMoreThan("It passes the limit of %1 frames on one track of strips.", limits::stripFrames,
                           strip.performer ? static_cast<std::size_t>(document.rate.frameAt(length)) : 0);
        }
    }
}

} // namespace inbetween
