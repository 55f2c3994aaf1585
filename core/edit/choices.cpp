#include "core/edit/choices.h"

#include "core/edit/following.h"
#include "core/edit/lattices.h"
#include "core/edit/paths.h"
#include "core/edit/rotation.h"
#include "core/edit/values.h"
#include "core/features/lattice.h"

namespace inbetween {

void chooseValue(Document& document, const EditContext& context, const Channel& channel, const Value& value) {
    const Property* property = document.findProperty(channel);
    if (property == schemaOf<Transform>().find("rotationMode")) {
        setRotationMode(document, channel.object, static_cast<RotationMode>(std::get<int>(value)));
    } else if (property == schemaOf<Path>().find("type")) {
        setPathType(document, context, channel.object, static_cast<PathType>(std::get<int>(value)));
    } else if (property == schemaOf<FollowPath>().find("pace")) {
        setPace(document, {channel.object, channel.feature}, static_cast<PaceShape>(std::get<int>(value)));
    } else if (document.findFeature(channel)->settings.as<Lattice>() && property->is<int>()) {
        regridLattice(document, context, channel.object,
                      document.findFeature(channel)->settings.with(*property, value).as<Lattice>()->grid());
    } else {
        setStored(document, channel, value);
    }
}

} // namespace inbetween
