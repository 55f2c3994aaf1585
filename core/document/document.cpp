#include "core/document/document.h"

#include "core/base/error.h"

#include <algorithm>
#include <utility>

namespace inbetween {

const Object& Document::object(ObjectId id) const {
    if (const Object* found = objects.find(id)) {
        return *found;
    }
    throw Error("The object no longer exists.");
}

const Clip& Document::clip(ClipId id) const {
    if (const Clip* found = findClip(id)) {
        return *found;
    }
    throw Error("The clip no longer exists.");
}

Clip& Document::clip(ClipId id) {
    return clips[&std::as_const(*this).clip(id) - clips.data()];
}

const Clip* Document::findClip(ClipId id) const {
    const auto found = std::ranges::find(clips, id, &Clip::id);
    return found == clips.end() ? nullptr : &*found;
}

bool Document::clipPlays(ClipId whole, ClipId part) const {
    const Clip* own = findClip(whole);
    return whole == part ||
           (own && std::ranges::any_of(own->strips, [&](const Strip& strip) { return clipPlays(strip.clip, part); }));
}

const Feature* Document::findFeature(const Channel& channel) const {
    const Object* owner = objects.find(channel.object);
    return owner ? owner->feature(channel.feature) : nullptr;
}

const Property* Document::findProperty(const Channel& channel) const {
    const Feature* feature = findFeature(channel);
    return feature ? feature->settings.schema().find(channel.property) : nullptr;
}

ObjectId Document::add(Object object) {
    const ObjectId id{nextId++};
    objects.set(id, std::move(object));
    return id;
}

ClipId Document::add(Clip clip) {
    clip.id = ClipId{nextId++};
    return clips.emplace_back(std::move(clip)).id;
}

} // namespace inbetween
