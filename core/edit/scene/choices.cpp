#include "core/edit/scene/choices.h"

#include "core/document/hierarchy.h"
#include "core/edit/drivers.h"
#include "core/edit/keys/rotation.h"
#include "core/edit/keys/timing.h"
#include "core/edit/meshes/lattices.h"
#include "core/edit/paths/following.h"
#include "core/edit/paths/paths.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/lattice.h"
#include "core/features/footage/plate.h"
#include "core/features/framework/catalogue.h"
#include "core/features/framework/joint.h"
#include "core/math/affine.h"

namespace inbetween {

namespace {

/// The items of lists that change with it lose their keys, since they may no longer stand for the same thing.
void setAndAdapt(Document& document, const Channel& channel, const Value& value) {
    const Feature before = *document.findFeature(channel);
    const Schema& type = before.settings.schema();
    const std::shared_ptr<void> values = type.make(before.settings.with(*document.findProperty(channel), value).data());
    typeOf(before).adapt(values.get(), before.settings.data());
    const Settings after(type, values);
    if (std::ranges::all_of(type.properties,
                            [&](const Property& own) { return after.get(own) == before.settings.get(own); })) {
        return;
    }
    forgetChannels(document, channel.object, [&](const Channel& own) {
        const Property* list = own.feature == channel.feature ? type.find(own.property) : nullptr;
        return list && (list->is<Vectors>() || list->is<Weights>()) &&
               (std::ranges::count(after.elements(*list), own.element) == 0 ||
                after.numbers(*list, own.element) != before.settings.numbers(*list, own.element));
    });
    document.update(channel.object, [&](Object& object) { object.set(channel.feature, after); });
}

/// A ball's cone starts along the bone, and a hinge's pin across it.
void setLimitKind(Document& document, const EditContext& context, const Channel& channel, LimitKind kind) {
    Request rest = context.request();
    rest.pose = Pose::Rest;
    const ObjectIds children = childrenByParent(document)[channel.object];
    const Vec3 bone = children.empty() ? Vec3::UnitY()
                                       : Vec3((safeInverse(worldAt(document, rest, channel.object)) *
                                               worldAt(document, rest, children.front()).translation())
                                                  .normalized());
    const Channel axis{channel.object, channel.feature, "axis"};
    if (kind == LimitKind::Ball) {
        setStored(document, axis, bone);
    } else if (kind == LimitKind::Hinge &&
               std::abs(bone.dot(document.object(channel.object).find<Joint>()->limit().axis)) > 0.9F) {
        setStored(document, axis, Vec3(Vec3::Unit(std::abs(bone.x()) > 0.7F ? 2 : 0)));
    }
    setStored(document, channel, static_cast<int>(kind));
}

} // namespace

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
    } else if (property == schemaOf<Joint>().find("limit")) {
        setLimitKind(document, context, channel, static_cast<LimitKind>(std::get<int>(value)));
    } else if (property == schemaOf<Plate>().find("start")) {
        movePlate(document, channel, std::get<float>(value));
    } else if (typeOf(*document.findFeature(channel)).adapt) {
        setAndAdapt(document, channel, value);
    } else {
        setStored(document, channel, value);
    }
}

} // namespace inbetween
