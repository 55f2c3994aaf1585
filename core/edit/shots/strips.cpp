#include "core/edit/shots/strips.h"

#include "core/animation/curve_tools.h"
#include "core/animation/tangents.h"
#include "core/base/parallel.h"
#include "core/document/limits.h"
#include "core/document/working_state.h"
#include "core/edit/keys/fitted_track.h"
#include "core/edit/links/link_records.h"
#include "core/edit/shots/joined_motion.h"
#include "core/edit/shots/motion_transfer.h"
#include "core/edit/shots/strip_fitting.h"
#include "core/evaluate/blending.h"
#include "core/evaluate/strip_blending.h"
#include "core/evaluate/values.h"

namespace inbetween {
namespace {

bool sharesTrack(const Strip& one, const Strip& other) {
    return one.performer == other.performer && one.trigger == other.trigger && (one.mask == 0) == (other.mask == 0);
}

/// The one before some place on a strip's track, or null.
Strip* stripBefore(Clip& clip, std::size_t index, const Strip& strip) {
    for (; index > 0; --index) {
        if (sharesTrack(clip.strips[index - 1], strip)) {
            return &clip.strips[index - 1];
        }
    }
    return nullptr;
}

/// The clip itself, or one in which the performer does the same.
ClipId clipForPerformer(Document& document, const EditContext& context, ClipId played, ObjectId performer) {
    if (!performer || movesAny(document, document.clip(played), membersOf(document, performer))) {
        return played;
    }
    const ObjectId link = document.linkOf(performer);
    if (const ObjectId other = document.linkOf(played);
        link && other && document.links.at(link).source->file == document.links.at(other).source->file) {
        const std::string& name = document.links.at(other).record->clips.at(played).sourceName;
        for (const auto& [id, use] : document.links.at(link).record->clips) {
            if (use.sourceName == name && isAsLinked(document, document.clip(played))) {
                return id;
            }
        }
    }
    const ObjectId lead = leadOf(document, document.clip(played));
    if (!lead || !isCharacter(document, performer)) {
        throw Error("%1 moves nothing of %2.", inQuotes(document.clip(played).name),
                    inQuotes(performerName(document, performer)));
    }
    return copyClipTo(document, MotionTransfer(document, lead, document, performer), played, performer,
                      context.progress);
}

void holdStrips(const Document& document, Clip& clip) {
    std::ranges::stable_sort(clip.strips, {}, &Strip::start);
    for (const Strip& strip : clip.strips) {
        const double last = std::min<double>(document.rate.frameAt(strip.end), FrameRange::limit);
        clip.range.last = std::max(clip.range.last, static_cast<int>(std::lround(last)));
    }
}

} // namespace

void appendStrip(Document& document, const EditContext& context, ClipId played, ObjectId performer) {
    if (const std::string name = inQuotes(document.clip(context.clip).name); document.clipPlays(played, context.clip)) {
        throw Error("That would make a loop: %1 playing %2 playing %3.", name, inQuotes(document.clip(played).name),
                    name);
    }
    const Rate& rate = document.rate;
    Strip strip{.clip = clipForPerformer(document, context, played, performer),
                .travels = isCharacter(document, performer),
                .performer = performer};
    Clip& own = document.clip(context.clip);
    const double duration = loopDuration(document, strip);
    const Strip* last = stripBefore(own, own.strips.size(), strip);
    strip.start = last ? rate.snapped(last->end - std::min({0.25, duration / 3, (last->end - last->start) / 3}))
                       : rate.timeOf(own.range.first);
    strip.end = strip.start + duration;
    own.range.last = own.isAnimated() ? own.range.last : own.range.first;
    own.strips.push_back(strip);
    if (last && strip.travels) {
        matchStrip(document, context.clip, own.strips.size() - 1);
    }
    holdStrips(document, own);
}

void setStrip(Document& document, ClipId clip, std::size_t index, std::optional<Strip> strip) {
    std::vector<Strip>& strips = document.clip(clip).strips;
    if (strip) {
        strip->end = std::max(strip->end, strip->start + document.rate.timeOf(1));
        const double furthest = document.rate.timeOf(FrameRange::limit);
        if (std::max({-strip->start, strip->end, std::abs(strip->offset), std::abs(strip->trim)}) > furthest) {
            throw Error("It passes the limit of %1 frames.", FrameRange::limit);
        }
        strips.at(index) = *strip;
        std::ranges::stable_sort(strips, {}, &Strip::start);
    } else {
        strips.erase(strips.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

void loopStrip(Document& document, ClipId clip, std::size_t index) {
    Clip& own = document.clip(clip);
    const Strip strip = own.strips.at(index);
    const double loop = loopDuration(document, strip) / std::abs(strip.speed);
    for (std::size_t later = index; later < own.strips.size(); ++later) {
        if (sharesTrack(own.strips[later], strip)) {
            own.strips[later].start += later > index ? loop : 0;
            own.strips[later].end += loop;
        }
    }
    holdStrips(document, own);
}

void splitStrip(Document& document, ClipId clip, std::size_t index, double time) {
    std::vector<Strip>& strips = document.clip(clip).strips;
    Strip& strip = strips.at(index);
    if (time < strip.start + sameTime || time > strip.end - sameTime) {
        throw Error("To split a strip, put the playhead inside it.");
    }
    const Strip rest = trimmed(strip, time - strip.start);
    strip.end = time;
    strips.push_back(rest);
    std::ranges::stable_sort(strips, {}, &Strip::start);
}

void matchStrip(Document& document, ClipId clip, std::size_t index) {
    Clip& own = document.clip(clip);
    Strip& strip = own.strips.at(index);
    Strip* last = stripBefore(own, index, strip);
    if (!last || strip.mask != 0 || !isCharacter(document, strip.performer)) {
        throw Error("Choose a strip of a character that follows another.");
    }
    refuseExcess(document);
    const double overlap = std::min(last->end, strip.end) - strip.start;
    const double fade =
        std::min({overlap > sameTime ? overlap : 0.25, (last->end - last->start) / 2, (strip.end - strip.start) / 2});
    const Document stage = stageFor(document, clip, strip.performer);
    const double end = strip.end;
    matchFootPhase(stage, Cast(stage, strip.performer), *last, strip, std::max(document.rate.nearestFrame(fade), 1));
    strip.travels = true;
    for (Strip& later : std::span(own.strips).subspan(index + 1)) {
        if (sharesTrack(later, strip)) {
            later.start += strip.end - end;
            later.end += strip.end - end;
        }
    }
    std::ranges::stable_sort(own.strips, {}, &Strip::start);
}

Strip trimmed(Strip strip, double seconds) {
    strip.start += seconds;
    strip.trim += seconds;
    return strip;
}

Strip reversed(Strip strip) {
    strip.offset = strip.positionAt(strip.start) + strip.positionAt(strip.end) - strip.offset;
    strip.speed = -strip.speed;
    return strip;
}

Strip atSpeed(Strip strip, double speed) {
    const double stretch = std::abs(strip.speed) / speed;
    strip.speed = std::copysign(speed, strip.speed);
    strip.trim *= stretch;
    strip.end = strip.start + stretch * (strip.end - strip.start);
    strip.warp = strip.warp ? Shared(rescaled(stretched(*strip.warp, stretch), stretch)) : strip.warp;
    return strip;
}

Curve evenWarp(const Strip& strip) {
    Curve curve{.before = Extrapolation::Linear, .after = Extrapolation::Linear};
    for (const double time : {strip.trim, strip.trim + strip.end - strip.start}) {
        curve.keys.push_back(Key{.time = time, .value = static_cast<float>(time), .tangents = Tangents::Linear});
    }
    refreshTangents(curve);
    return curve;
}

void bakeStrips(Document& document, const EditContext& context, const std::optional<ObjectId>& performer) {
    const auto isBaked = [&](const Strip* strip) {
        return !strip->trigger && (!performer || strip->performer == *performer);
    };
    Document shown = withKeysAlone(document);
    Clip& playing = shown.clip(context.clip);
    const FrameRange range = animatedRange(shown, playing);
    playing.layers.clear();
    std::erase_if(playing.strips, [](const Strip& strip) { return static_cast<bool>(strip.trigger); });
    Document rest = shown;
    rest.clip(context.clip).base = {};
    std::vector<Channel> channels;
    for (const auto& [id, object] : shown.objects) {
        if (object.kind != ObjectKind::Layer && std::ranges::any_of(stripsMoving(playing, id).all(), isBaked)) {
            std::ranges::copy_if(
                keyedChannels(rest, context.clip, id), std::back_inserter(channels), [&](const Channel& channel) {
                    const Track* own = playing.base.find(channel); // Keys that hide the strips stay as they are.
                    return !own ||
                           std::ranges::any_of(own->curves, [](const Curve& curve) { return curve.keys.empty(); }) ||
                           own->muted;
                });
        }
    }
    std::vector<Track> tracks(channels.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(channels.size(), 1, [&](std::size_t index) {
        context.progress.reach(done++, channels.size());
        tracks[index] = fittedTrack(*shown.findProperty(channels[index]), shown.rate, range, [&](double time) {
            return playedNumbers(shown, {context.clip, time}, channels[index]);
        });
    });
    Clip& clip = document.clip(context.clip);
    for (std::size_t index = 0; index < channels.size(); ++index) {
        if (const Track* own = clip.base.find(channels[index]); own && own->muted) {
            throw Error("Some keys of %1 do not play, and would be lost. Let them play, or delete them.",
                        inQuotes(document.object(channels[index].object).name));
        }
        clip.base.set(channels[index], std::move(tracks[index]));
    }
    std::erase_if(clip.strips, [&](const Strip& strip) { return isBaked(&strip); });
}

} // namespace inbetween
