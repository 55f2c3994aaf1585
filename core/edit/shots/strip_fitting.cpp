#include "core/edit/shots/strip_fitting.h"

#include "core/edit/keys/frame_keys.h"
#include "core/edit/objects.h"
#include "core/edit/shots/joined_motion.h"
#include "core/edit/shots/performer.h"

namespace inbetween {
namespace {

std::vector<Strip> stripsOf(const Clip& clip, ObjectId performer) {
    std::vector<Strip> strips = clip.strips;
    std::erase_if(strips, [performer](const Strip& strip) { return strip.performer != performer; });
    return strips;
}

StripFit fitOn(const Document& stage, ClipId clip, ObjectId performer) {
    StripFit fit{.members = membersOf(stage, performer), .isCharacter = isCharacter(stage, performer)};
    ObjectIds waiting;
    std::ranges::for_each(fit.members, [&](const auto& member) { waiting.push_back(member.first); });
    while (!waiting.empty()) {
        const ObjectId id = waiting.back();
        waiting.pop_back();
        if (stage.objects.find(id) && id != stage.linkOf(performer) && fit.inputs.insert(id).second) {
            waiting.push_back(stage.object(id).parent);
            std::ranges::copy(referencesOf(stage.object(id)), std::back_inserter(waiting));
        }
    }
    try {
        fit.patches = fit.isCharacter ? joiningPatches(stage, clip, performer, fit) : fit.patches;
    } catch (const Error&) { // A rig that cannot be posed still plays each strip as it is.
        fit.patches.clear();
    }
    return fit;
}

bool playsAlike(const Document& document, const Document& before, ClipId id) {
    const Clip& clip = document.clip(id);
    const Clip* earlier = before.findClip(id);
    return earlier && *earlier == clip && earlier->fits.byPerformer == clip.fits.byPerformer &&
           std::ranges::all_of(clip.layers,
                               [&](const auto& layer) {
                                   return document.objects.find(layer.first) == before.objects.find(layer.first);
                               }) &&
           std::ranges::all_of(clip.strips,
                               [&](const Strip& strip) { return playsAlike(document, before, strip.clip); });
}

/// Null if the clip had none that still holds.
std::shared_ptr<const DeferredFit> keptFit(const Document& document, const Document& before, const Clip& clip,
                                           ObjectId performer) {
    const Clip* earlier = before.findClip(clip.id);
    const std::vector<Strip> strips = stripsOf(clip, performer);
    if (!earlier || !earlier->fits.byPerformer.contains(performer) || document.rate != before.rate ||
        strips != stripsOf(*earlier, performer) || document.links != before.links ||
        !std::ranges::all_of(strips, [&](const Strip& strip) { return playsAlike(document, before, strip.clip); })) {
        return nullptr;
    }
    const std::shared_ptr<const DeferredFit>& fit = earlier->fits.byPerformer.at(performer);
    const StripFit* made = fit->ifMade();
    bool holds = true;
    document.objects.forEachChangeSince(before.objects, [&](ObjectId id, const Object*, const Object* now) {
        holds = holds && made && !made->inputs.contains(id) && (!now || !made->inputs.contains(now->parent)) &&
                (!now || !now->find<RigControl>() || before.objects.find(id));
    });
    return holds ? fit : nullptr;
}

} // namespace

Document stageFor(const Document& document, ClipId clip, ObjectId performer) {
    Document stage = document;
    stage.overrides = {};
    stage.sequence = {};
    const Clip& own = document.clip(clip);
    stage.clip(clip) = {.id = clip, .range = own.range, .strips = stripsOf(own, performer)};
    const Document whole = stage;
    std::erase_if(stage.clips, [&](const Clip& other) { return !whole.clipPlays(clip, other.id); });
    for (Clip& played : stage.clips) {
        played.solo.clear();
        played.soloLayer = {};
    }
    // Questions about the rest pose are asked of the first clip, so that one is empty.
    stage.clips.insert(stage.clips.begin(), Clip{.id = ClipId{stage.nextId++}});
    if (const ObjectId root = document.linkOf(performer)) {
        stage.objects.set(root, spatialObject({}, ObjectKind::Empty));
    }
    return stage;
}

void refitStrips(Document& document, const Document& before) {
    const auto hasTracks = [](const Clip& clip) {
        return !clip.fits.byPerformer.empty() ||
               std::ranges::any_of(clip.strips, [](const Strip& strip) { return bool(strip.performer); });
    };
    for (const ClipId id :
         std::ranges::any_of(document.clips, hasTracks) ? clipsInKeyingOrder(document) : std::vector<ClipId>()) {
        StripFits fits;
        const Clip& clip = document.clip(id);
        for (const Strip& strip : clip.strips) {
            if (const ObjectId performer = strip.performer; performer && !fits.byPerformer.contains(performer)) {
                const std::shared_ptr<const DeferredFit> kept = keptFit(document, before, clip, performer);
                fits.byPerformer[performer] =
                    kept ? kept
                         : std::make_shared<DeferredFit>([stage = stageFor(document, id, performer), id, performer] {
                               return fitOn(stage, id, performer);
                           });
            }
        }
        document.clip(id).fits = std::move(fits);
    }
}

} // namespace inbetween
