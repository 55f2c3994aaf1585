#include "core/edit/objects/id_table.h"

#include <utility>

namespace inbetween {
namespace {

template <class Map>
typename Map::mapped_type mappedOr(const Map& map, const typename Map::key_type& key, typename Map::mapped_type same) {
    const auto found = map.find(key);
    return found == map.end() ? same : found->second;
}

} // namespace

ObjectId IdTable::operator()(ObjectId id) const {
    return mappedOr(objects, id, id);
}

ClipId IdTable::operator()(ClipId id) const {
    return mappedOr(clips, id, id);
}

ObjectIds IdTable::operator()(ObjectIds ids) const {
    std::ranges::transform(ids, ids.begin(), [this](ObjectId id) { return (*this)(id); });
    return ids;
}

Channel IdTable::operator()(const Channel& channel) const {
    return {(*this)(channel.object), mappedOr(features, {channel.object, channel.feature}, channel.feature),
            channel.property, mappedOr(elements, channel, channel.element)};
}

Settings IdTable::operator()(Settings settings) const {
    for (const Property& property : settings.schema().properties) {
        if (property.is<ObjectId>()) {
            settings = settings.with(property, (*this)(std::get<ObjectId>(settings.get(property))));
        } else if (property.is<Component>()) {
            const auto named = std::get<Component>(settings.get(property));
            settings = settings.with(property, Component{(*this)(named.channel), named.index});
        } else if (property.is<ObjectList>()) {
            const ObjectIds named = std::get<ObjectList>(settings.get(property)).copy();
            settings = (*this)(named) == named ? settings : settings.with(property, ObjectList((*this)(named)));
        }
    }
    return settings;
}

Tracks IdTable::operator()(const Tracks& tracks) const {
    Tracks moved;
    for (const auto& [channel, track] : tracks) {
        moved[(*this)(channel)] = track;
    }
    return moved;
}

Layer IdTable::operator()(const Layer& layer) const {
    Layer moved;
    bool differs = false;
    for (const auto& [id, tracks] : layer.tracks) {
        Tracks own = (*this)(tracks);
        differs = differs || own != tracks;
        moved.tracks.set((*this)(id), std::move(own));
    }
    return differs ? moved : layer;
}

Strip IdTable::operator()(Strip strip) const {
    strip.clip = (*this)(strip.clip);
    strip.performer = (*this)(strip.performer);
    strip.trigger = (*this)(strip.trigger);
    return strip;
}

Sound IdTable::operator()(Sound sound) const {
    sound.source = (*this)(sound.source);
    sound.trigger = (*this)(sound.trigger);
    sound.speech.speaker = (*this)(sound.speech.speaker);
    return sound;
}

Clip IdTable::operator()(Clip clip) const {
    clip.id = (*this)(clip.id);
    clip.base = (*this)(clip.base);
    for (const auto& [id, layer] : std::exchange(clip.layers, {})) {
        clip.layers[(*this)(id)] = (*this)(layer);
    }
    std::ranges::for_each(clip.strips, [this](Strip& strip) { strip = (*this)(strip); });
    std::ranges::for_each(clip.sounds, [this](Sound& sound) { sound = (*this)(sound); });
    std::ranges::for_each(clip.markers, [this](Marker& marker) { marker.camera = (*this)(marker.camera); });
    for (const Channel& channel : std::exchange(clip.solo, {})) {
        clip.solo.insert((*this)(channel));
    }
    clip.soloLayer = (*this)(clip.soloLayer);
    clip.fits = {};
    return clip;
}

Object IdTable::operator()(ObjectId id, Object object) const {
    object.parent = (*this)(object.parent);
    for (Feature& feature : object.features) {
        feature = {mappedOr(features, {id, feature.id}, feature.id), (*this)(feature.settings)};
    }
    return object;
}

void redirectReferences(Document& document, const IdTable& table) {
    const Document before = document;
    for (const auto& [id, object] : before.objects) {
        for (const Feature& feature : object.features) {
            if (const Settings changed = table(feature.settings); changed != feature.settings) {
                document.update(id, [&](Object& owner) { owner.set(feature.id, changed); });
            }
        }
    }
}

} // namespace inbetween
