#include "core/commands/values.h"

#include "core/commands/framework/argument_text.h"
#include "core/commands/subjects.h"
#include "core/edit/drivers.h"
#include "core/edit/footage/plates.h"
#include "core/edit/objects/constraints.h"
#include "core/edit/rig/character.h"
#include "core/edit/scene/choices.h"
#include "core/edit/values.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/values.h"
#include "core/features/framework/catalogue.h"
#include "core/features/framework/driver.h"
#include "core/features/rig/ik.h"
#include "core/features/scene/surface.h"
#include "core/io/video/linked_footage.h"

namespace inbetween {
namespace {

struct ValueSetter {
    Draft& draft;
    const Channel& target;
    const Property& property;

    void operator()(std::monostate) const {}
    void operator()(const Value& value) const {
        if (const auto* footage = std::get_if<Shared<Footage>>(&value)) {
            swapSound(*footage);
        }
        chooseValue(draft.document, draft.context, target, value);
    }
    /// A plate's sound goes with its pictures.
    void swapSound(const Shared<Footage>& footage) const {
        const auto* plate = draft.document.findFeature(target)->settings.as<Plate>();
        if (plate && plate->footage && (!footage || footage->name != plate->footage->name)) {
            replaceSoundOfFootage(draft.document, plate->footage->name, plate->start,
                                  footage ? soundOfFootage(*footage, draft.context.progress.whole()) : std::nullopt);
        }
    }
    void operator()(const Vec4& numbers) const {
        property.is<float>() && !property.keyable() ? (*this)(Value(validated(property, numbers)[0]))
                                                    : setNumbers(draft.document, draft.context, target, numbers);
    }
    void operator()(const SetValue::OneNumber& one) const {
        if (property.is<int>() && !property.keyable()) {
            (*this)(Value(static_cast<int>(std::lround(one.shown[0]))));
            draft.focus.points.clear(); // A count numbers them afresh.
            return;
        }
        Vec4 numbers = property.readable(numbersAt(draft.document, draft.request(), target), one.shown);
        numbers[one.component] = one.shown[one.component];
        (*this)(property.fromReadable(numbers));
    }
};

/// One number alone sets the component that the address names.
SetValue::Given typedValue(const Draft& draft, const Component& address, const std::string& text) {
    const Property& property = propertyAt(draft, address);
    const Settings& settings = featureAt(draft, address).settings;
    if (!property.keyable() || property.is<bool>()) {
        Value value = parseValue(draft.document, property, text, settings.get(property));
        if (property.keyable()) {
            return Numbers<bool>::read(std::get<bool>(value), 0);
        }
        return value;
    }
    if (text.find(',') != std::string::npos) {
        return property.fromReadable(parseNumbers(property, text, property.shownComponents()));
    }
    Vec4 shown = property.readable(numbersAt(draft.document, draft.request(), address.channel));
    shown[address.index] = parseNumbers(property, text, 1)[0];
    return SetValue::OneNumber{shown, address.index};
}

/// Refuses what no row of the inspector would offer.
void checkSettable(const Draft& draft, const Component& address, const Value* value) {
    const Property& property = propertyAt(draft, address);
    const std::vector<int> elements = featureAt(draft, address).settings.elements(property);
    if (property.measured ||
        (!value && std::ranges::count(elements, address.channel.element) == 0 && !property.pointwise)) {
        throw Error("%1 cannot be set.", translate(property.label));
    }
    if (value) {
        checkNamedObjects(draft.document, property, *value);
    }
}

const Property& keyablePropertyAt(const Draft& draft, const Component& address) {
    const Property& property = propertyAt(draft, address);
    checkSettable(draft, address, nullptr);
    return property.keyable() ? property : throw Error("%1 takes no keys.", translate(property.label));
}

template <class T>
std::vector<Property> withTargets(std::vector<Property> own) {
    own.insert(own.begin(),
               {addressProperty<&PropertyTargets::address, T>("property", "Such as Cube.position or Cube.bend.angle"),
                property<&PropertyTargets::andSelection, T>("andSelection", "And the selection",
                                                            "Whether its like on each selected object changes too")
                    .unlisted()});
    return own;
}

} // namespace

std::set<Channel> PropertyTargets::targets(const Draft& draft) const {
    const Document& document = draft.document;
    const Settings& own = featureAt(draft, address).settings;
    const Property& property = propertyAt(draft, address);
    const auto alike = [&](const Feature& feature) {
        return &feature.settings.schema() == &own.schema() && feature.settings.shows(property);
    };
    std::set<Channel> found{address.channel};
    for (const ObjectId id : andSelection ? draft.focus.objects : ObjectIds()) {
        const auto* surface = document.object(id).find<Surface>();
        const ObjectId owner = slot && surface && *slot < surface->materials.size() ? surface->materials[*slot] : id;
        if (property.key == "blend" && (own.as<Ik>() || own.as<SplineIk>())) { // A control shows its chain's settings.
            for (const IkChain& chain : chainsAmong(document, {&id, 1})) {
                found.insert(chain.channel("blend"));
            }
        }
        if (const Object* object = document.objects.find(owner); object && owner != address.channel.object) {
            if (const auto feature = std::ranges::find_if(object->features, alike); feature != object->features.end()) {
                found.insert({owner, feature->id, address.channel.property, address.channel.element});
            }
        }
    }
    return found;
}

void SetValue::run(Draft& draft) const {
    const auto wanted = std::holds_alternative<std::monostate>(given) ? typedValue(draft, address, text) : given;
    checkSettable(draft, address, std::get_if<Value>(&wanted));
    for (const Channel& target : targets(draft)) {
        std::visit(ValueSetter{draft, target, *draft.document.findProperty(target)}, wanted);
    }
}

void ChangeKeying::run(Draft& draft) const {
    const Property& property = keyablePropertyAt(draft, address);
    const Vec4 standard =
        Settings(featureAt(draft, address).settings.schema()).numbers(property, address.channel.element);
    for (const Channel& target : targets(draft)) {
        if (action == Action::Reset) {
            setNumbers(draft.document, draft.context, target, standard);
        } else if (action == Action::RemoveAllKeys) {
            setTrack(draft.document, draft.context, target, {});
        } else {
            (action == Action::Key ? keyCurrent : removeKey)(draft.document, draft.context, target);
        }
    }
}

void SetHolder::run(Draft& draft) const {
    for (const Channel& target : targets(draft)) {
        handOver(draft.document, draft.context, givenOrActiveSpatial(draft, target.object), holder);
    }
}

void SetElements::run(Draft& draft) const {
    const Property& property = propertyAt(draft, address);
    if (!property.is<Vectors>() || !property.keyable()) {
        throw Error("%1 is not a list of points.", translate(property.label));
    }
    Channel channel = address.channel;
    for (const auto& [id, value] : elements) {
        channel.element = id;
        setElement(draft.document, draft.context, channel, value);
    }
}

void AddDriver::run(Draft& draft) const {
    keyablePropertyAt(draft, address);
    if (!driverOf(draft.document, address)) {
        addDriver(draft.document, address);
    }
}

void SetDriverSource::run(Draft& draft) const {
    if (source.channel.object && propertyAt(draft, source).components == 0) {
        throw Error("Only a number can drive another.");
    }
    AddDriver{address}.run(draft);
    setDriverSource(draft.document, draft.context, address, source);
}

void AddSlider::run(Draft& draft) const {
    addSlider(draft.document, givenOrActive(draft, object));
}

void RemoveFeature::run(Draft& draft) const {
    const Feature& feature = featureAt(draft, address);
    if (!typeOf(feature).presentation.removable) {
        throw Error("The object cannot do without its %1 settings.",
                    inQuotes(translate(feature.settings.schema().label)));
    }
    removeFeature(draft.document, address.channel.object, address.channel.feature);
    draft.choose({});
}

void addValueCommands(TableBuilder& table) {
    table.addTool({"value.set", "Change a value", "Sets a property as its row in the inspector would."}, SetValue(),
                  withTargets<SetValue>({property<&SetValue::text>(
                                             "value", "Value", "Of the property's type. A picture is given by its file")
                                             .unlisted()}));
    using Action = ChangeKeying::Action;
    for (const auto& [key, label, action] : {Variant{"key", "Key a value", Action::Key},
                                             {"removeKey", "Remove a value's key", Action::RemoveKey},
                                             {"removeAllKeys", "Remove all of a value's keys", Action::RemoveAllKeys},
                                             {"reset", "Reset a value", Action::Reset}}) {
        table.addTool({std::string("value.") + key, label, "Acts on one property, at the playhead."},
                      ChangeKeying{{}, action}, withTargets<ChangeKeying>({}));
    }
    table.addTool(
        {"value.setHolder", "Hand over",
         "From the playhead on, another object carries the one that has this property."},
        SetHolder(),
        withTargets<SetHolder>({property<&SetHolder::holder>("holder", "Holder", "Empty for none").unlisted()}));
    table.addTool({"value.setPoints", "Set points", "Sets the first items of a list of points."}, SetElements(),
                  {addressProperty<&SetElements::address>("property", "The list"),
                   property<&SetElements::elements>("to", "Points", "x,y,z;x,y,z").unlisted()});
    table.addTool({"driver.add", "Add driver", "Gives a number a driver that has no source yet."}, AddDriver(),
                  {addressProperty<&AddDriver::address>("property", "Such as Wheel.euler.x")});
    table.addTool({"driver.setSource", "Change driver", "Makes one number follow another."}, SetDriverSource(),
                  {addressProperty<&SetDriverSource::address>("property", "The number that follows"),
                   addressProperty<&SetDriverSource::source>("source", "The number that leads")});
    table.addTool(
        {"feature.addSlider", "Add slider", "Gives an object a number that can be keyed, and can drive others."},
        AddSlider(), {anyObjectProperty<&AddSlider::object>()});
    table.addTool(
        {"feature.remove", "Remove a feature", "Removes a deformer, a constraint or the like, with its keys."},
        RemoveFeature(), {addressProperty<&RemoveFeature::address>("feature", "Such as Cube.bend")});
}

} // namespace inbetween
