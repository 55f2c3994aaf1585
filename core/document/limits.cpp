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
        refuseMoreThan(limits::strips, load.strips, "strips in one clip, with those of the clips that it plays");
        refuseMoreThan(limits::nesting, load.depth, "clips within clips");
    }
    return known[clip.id] = load;
}

} // namespace

void refuseMoreThan(std::size_t limit, std::size_t count, std::string_view things) {
    if (count > limit) {
        throw Refusal("It passes the limit of " + std::to_string(limit) + " " + std::string(things) + ".");
    }
}

void refuseExcess(const Document& document) {
    refuseMoreThan(limits::objects, document.objects.size(), "objects");
    refuseMoreThan(limits::clips, document.clips.size(), "clips");
    refuseMoreThan(std::size_t{1} << 30U, document.nextId, "ids"); // A project file holds none higher.
    std::map<ClipId, StripLoad> known;
    for (const Clip& clip : document.clips) {
        stripLoadOf(document, clip, known);
    }
}

} // namespace inbetween
