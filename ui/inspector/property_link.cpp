#include "ui/inspector/property_link.h"

#include "core/edit/rig/character.h"
#include "core/edit/scene/choices.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/scene/surface.h"
#include "ui/session/display.h"

#include <set>

namespace inbetween {
namespace {

std::set<Channel> targetsOf(const PropertyLink& link, const Draft& draft) {
    const Document& document = draft.document;
    const Feature* own = document.findFeature(link.channel);
    if (!own) {
        return {};
    }
    std::set<Channel> targets{link.channel};
    for (const ObjectId id : draft.focus.objects) {
        const Object* object = &document.object(id);
        ObjectId owner = id;
        if (const auto* surface = object->find<Surface>();
            link.slot && surface && *link.slot < surface->materials.size()) {
            owner = surface->materials[*link.slot];
            object = document.objects.find(owner);
        }
        const auto alike = [&](const Feature& feature) {
            return &feature.settings.schema() == &own->settings.schema() && feature.settings.shows(*link.property);
        };
        if (own->settings.as<Ik>() || own->settings.as<SplineIk>()) { // A control shows its chain's settings.
            for (const IkChain& chain :
                 link.channel.property == "blend" ? chainsAmong(document, {&id, 1}) : std::vector<IkChain>()) {
                targets.insert(chain.channel("blend"));
            }
        }
        if (object && owner != link.channel.object) {
            if (const auto feature = std::ranges::find_if(object->features, alike); feature != object->features.end()) {
                targets.insert({owner, feature->id, link.channel.property, link.channel.element});
            }
        }
    }
    return targets;
}

} // namespace

QString PropertyLink::label() const {
    return channelLabel(session->document(), channel);
}

Value PropertyLink::stored() const {
    return session->document().findFeature(channel)->settings.get(*property);
}

Vec4 PropertyLink::numbers() const {
    return numbersAt(session->document(), session->request(), channel);
}

Edit PropertyLink::forEach(std::function<void(Draft&, const Channel&)> change) const {
    return [link = *this, change = std::move(change)](Draft& draft) {
        for (const Channel& target : targetsOf(link, draft)) {
            change(draft, target);
        }
    };
}

void PropertyLink::set(const Value& value) const {
    session->run("Change " + label(), forEach([value](Draft& draft, const Channel& target) {
                     chooseValue(draft.document, draft.context, target, value);
                 }));
}

Edit PropertyLink::settingNumbers(const Vec4& numbers) const {
    return forEach(
        [numbers](Draft& draft, const Channel& target) { setNumbers(draft.document, draft.context, target, numbers); });
}

} // namespace inbetween
