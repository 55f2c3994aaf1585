#include "core/edit/shape_sizes.h"

#include "core/edit/meshes.h"
#include "core/evaluate/changes.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/features/framework/building.h"
#include "core/features/framework/catalogue.h"

namespace inbetween {
namespace {

/// Why a feature is too large, or nothing.
std::string excessOf(const Document& document, Request request, ObjectId object, const Feature& feature) try {
    request.waits = false;
    Placer placer(document, request);
    TopologyCache cache;
    typeOf(feature).check(settingsAt(document, request, object, feature.id).data(),
                          {{placer, object, feature.id}, cache});
    return {};
} catch (const TooLarge& excess) {
    return excess.what();
} catch (const Error&) {
    return {}; // Any other fault is allowed, and shows in the inspector.
}

/// Text that was typed is never refused, since it would be lost.
bool mayBeRefused(const Settings& now, const Settings& then) {
    return &now.schema() == &then.schema() &&
           std::ranges::none_of(now.schema().properties, [&](const Property& property) {
               return property.is<std::string>() && now.get(property) != then.get(property);
           });
}

std::unordered_set<ObjectId> editedObjects(const Document& document, ClipId clip, const Document& before) {
    auto edited = changedObjects(before, document, clip).value_or(std::unordered_set<ObjectId>());
    for (const auto& [channel, numbers] : document.overrides.values) {
        if (const auto earlier = before.overrides.values.find(channel);
            earlier == before.overrides.values.end() || earlier->second != numbers) {
            edited.insert(channel.object);
        }
    }
    return edited;
}

} // namespace

void refuseLargeShapes(const Document& document, const EditContext& context, const Document& before) {
    if (!document.findClip(context.clip)) {
        return;
    }
    for (const ObjectId id : editedObjects(document, context.clip, before)) {
        const Object* now = document.objects.find(id);
        const Object* then = before.objects.find(id);
        if (!now || !then) {
            continue;
        }
        for (const Feature& feature : now->features) {
            const Feature* earlier = then->feature(feature.id);
            if (!typeOf(feature).check || !earlier || !mayBeRefused(feature.settings, earlier->settings)) {
                continue;
            }
            if (const std::string excess = excessOf(document, context.request(), id, feature);
                !excess.empty() && excessOf(before, context.request(), id, *earlier).empty()) {
                throw Error(excess);
            }
        }
    }
}

void refuseTooManyFaces(const Document& document, const EditContext& context, const Document& earlier) {
    document.objects.forEachChangeSince(earlier.objects, [&](ObjectId id, const Object* then, const Object* now) {
        for (const Feature& feature : now&& then ? std::span(now->features) : std::span<const Feature>()) {
            if (const auto check = typeOf(feature).checkChange; check && isEditableMesh(*now)) {
                const Feature* before = then->feature(feature.id);
                check(feature.settings, before ? &before->settings : nullptr,
                      [&] { return meshBeforeStack(document, context.request(), id); });
            }
        }
    });
}

} // namespace inbetween
