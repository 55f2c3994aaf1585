#include "core/edit/dynamics/triggers.h"

#include "core/animation/tangents.h"
#include "core/base/error.h"
#include "core/edit/drivers.h"
#include "core/edit/dynamics/simulations.h"
#include "core/edit/objects.h"
#include "core/edit/scene/clips.h"
#include "core/edit/values.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/strip_blending.h"
#include "core/features/simulation/smoke_body.h"

namespace inbetween {
namespace {

/// By a stepped curve through pairs of a measure and a value.
void driveByTrigger(Document& document, ObjectId trigger, const std::string& measure, const Component& target,
                    std::initializer_list<Vec2> steps) {
    Curve curve;
    for (const Vec2& step : steps) {
        curve.keys.push_back(Key{.time = step.x(), .value = step.y(), .interpolation = Interpolation::Step});
    }
    refreshTangents(curve);
    const Feature* existing = driverOf(document, target);
    const FeatureId id = existing ? existing->id : addDriver(document, target);
    const Driver driver{
        target, {{trigger, document.object(trigger).featureOf<Trigger>()->id, measure}}, Shared(std::move(curve))};
    document.update(target.channel.object, [&](Object& object) { object.set(id, Settings::of(driver)); });
}

} // namespace

ObjectId addTrigger(Document& document, const EditContext& context, TriggerEvent event,
                    std::span<const ObjectId> objects) {
    Trigger trigger{event};
    Transform transform{.position = {0, 0.5F, 0}};
    if (trigger.isMarker()) {
        const std::vector<Marker>& markers = document.clip(context.clip).markers;
        const auto here = std::ranges::find_if(
            markers, [&](const Marker& own) { return std::abs(own.time - context.time) < sameTime; });
        trigger.marker =
            here == markers.end() ? substituted("Cue %1", {std::to_string(markers.size() + 1)}) : here->name;
        if (here == markers.end()) {
            addMarker(document, context.clip, {context.time, trigger.marker});
        }
    } else if (objects.size() != (trigger.isTouch() ? 2U : 1U)) {
        throw trigger.isTouch() ? Error("Select the thing that moves, and then Shift+click what it is to touch.")
                                : Error("Select the one thing that is to enter.");
    } else {
        trigger.mover = objects.front();
        trigger.other = trigger.isTouch() ? objects.back() : ObjectId();
        const Vec3 middle = boxRound(document, context, objects.first(1)).center();
        transform.position = trigger.isTouch()
                                 ? Vec3(middle.x(), boxRound(document, context, objects.last(1)).max().y(), middle.z())
                                 : Vec3(middle + 2 * Vec3::UnitX());
    }
    Object object = spatialObject("Trigger", ObjectKind::Empty, transform);
    object.add(trigger);
    return addObject(document, std::move(object));
}

void switchOnTrigger(Document& document, ObjectId trigger, const Component& target, float before, float after) {
    driveByTrigger(document, trigger, "count", target, {{0, before}, {0.5F, after}});
}

void emitOnTrigger(Document& document, ObjectId trigger, ObjectId source) {
    const auto burst = [&](FeatureId feature, const char* key, float amount, float seconds) {
        driveByTrigger(document, trigger, "since", {{source, feature, key}}, {{-1, 0}, {-0.5F, amount}, {seconds, 0}});
    };
    const Object object = document.object(source);
    if (const Feature* emitter = object.featureOf<Emitter>()) {
        setStored(document, {source, emitter->id, "when"}, static_cast<int>(EmitWhen::Steadily));
        burst(emitter->id, "rate", 10 * static_cast<float>(emitter->settings.as<Emitter>()->burst), 0.1F);
    } else if (const Feature* smoke = object.featureOf<SmokeSource>()) {
        burst(smoke->id, "smoke", smoke->settings.as<SmokeSource>()->smoke, 0.5F);
        burst(smoke->id, "fuel", smoke->settings.as<SmokeSource>()->fuel, 0.5F);
    } else {
        throw Error("%1 is neither an emitter nor a source of smoke.", inQuotes(object.name));
    }
}

void playOnTrigger(Document& document, const EditContext& context, ObjectId trigger, ClipId played) {
    if (const std::string name = inQuotes(document.clip(context.clip).name); document.clipPlays(played, context.clip)) {
        throw Error("That would make a loop: %1 playing %2 playing %3.", name, inQuotes(document.clip(played).name),
                    name);
    }
    Clip& clip = document.clip(context.clip);
    Strip strip{.clip = played, .start = document.rate.timeOf(clip.range.first), .trigger = trigger};
    strip.end = strip.start + loopDuration(document, strip);
    clip.strips.push_back(strip);
    std::ranges::stable_sort(clip.strips, {}, &Strip::start);
}

} // namespace inbetween
