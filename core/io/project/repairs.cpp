#include "core/io/project/repairs.h"

#include "core/document/limits.h"
#include "core/edit/checks.h"
#include "core/evaluate/queries/loops.h"

#include <map>
#include <set>

namespace inbetween {
namespace {

void dropMissingParents(Document& document, Warnings& warnings) {
    for (const auto& [id, object] : Document(document).objects) {
        const Object* parent = document.objects.find(object.parent);
        if (object.parent && (!parent || !isSpatial(parent->kind) || !isSpatial(object.kind))) {
            warnOnce(warnings, "%1 lost its parent: there is no such object.", inQuotes(object.name));
            document.update(id, [](Object& orphan) { orphan.parent = {}; });
        }
    }
}

void refuseLoopsOfParents(const Document& document) {
    std::set<ObjectId> rooted{ObjectId()};
    for (const auto& [id, object] : document.objects) {
        std::vector<ObjectId> chain;
        for (ObjectId above = id; !rooted.contains(above); above = document.object(above).parent) {
            if (const auto start = std::ranges::find(chain, above); start != chain.end()) {
                std::string loop = inQuotes(document.object(above).name);
                std::for_each(chain.rbegin(), std::reverse_iterator(start), [&](ObjectId link) {
                    loop = translate("%1 under %2", inQuotes(document.object(link).name), loop);
                });
                throw Error("Its objects make a loop: %1.", loop);
            }
            chain.push_back(above);
            refuseMoreThan("It passes the limit of %1 objects in a chain.", limits::chain, chain.size());
        }
        rooted.insert(chain.begin(), chain.end());
    }
}

/// Leaves out each strip that names no clip, or would make a clip play itself.
class StripChecker {
public:
    StripChecker(Document& document, Warnings& warnings) : warnings_(&warnings) {
        for (Clip& clip : document.clips) {
            clips_[clip.id] = {&clip};
        }
    }

    void check(ClipId id, std::size_t depth = 0) {
        refuseMoreThan("It passes the limit of %1 clips within clips.", limits::nesting, depth);
        Entry& own = clips_.at(id);
        if (own.state != State::Waiting) {
            return;
        }
        own.state = State::Open;
        for (const Strip& strip : std::exchange(own.clip->strips, {})) {
            const std::string name = inQuotes(own.clip->name);
            if (const auto played = clips_.find(strip.clip); played == clips_.end()) {
                warnOnce(*warnings_, "A strip of %1 was left out: there is no such clip.", name);
            } else if (played->second.state == State::Open) {
                warnOnce(*warnings_, "A strip of %1 was left out: %2 plays it in turn.", name,
                         inQuotes(played->second.clip->name));
            } else {
                check(strip.clip, depth + 1);
                own.clip->strips.push_back(strip);
            }
        }
        own.state = State::Done;
    }

private:
    enum class State : std::uint8_t { Waiting, Open, Done };
    struct Entry {
        Clip* clip;
        State state = State::Waiting;
    };

    std::map<ClipId, Entry> clips_;
    Warnings* warnings_;
};

} // namespace

void repairReferences(Document& document, Warnings& warnings) {
    dropMissingParents(document, warnings);
    refuseLoopsOfParents(document);
    for (std::string& repair : clearDanglingReferences(document)) {
        warnOnce(warnings, std::move(repair));
    }
    refuseLoops(document);
    StripChecker strips(document, warnings);
    for (const Clip& clip : document.clips) {
        strips.check(clip.id);
    }
    refuseExcess(document);
}

} // namespace inbetween
