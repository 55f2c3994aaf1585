#include "tests/support/random_edits.h"

#include "core/base/files.h"
#include "core/commands/meshes.h"
#include "core/commands/values.h"
#include "core/edit/meshes.h"
#include "core/features/framework/catalogue.h"
#include "core/features/framework/driver.h"
#include "core/image/image_files.h"
#include "tests/support/process.h"

namespace inbetween {
namespace {

/// One of each kind that commands read.
const std::array<std::string, 6>& filesToRead() {
    static const ScratchFolder folder;
    static const std::array<std::string, 6> files = [] {
        const std::string tone = folder / "tone.wav";
        runProcess({"ffmpeg", "-f", "lavfi", "-i", "sine=duration=0.1", tone});
        writeFileAtomically(folder / "green.png", encodePng({4, 4, {20, 200, 40, 255}}));
        std::filesystem::copy(sourcePath("tests/fixtures/arm.fbx"), folder.path());
        return std::array<std::string, 6>{tone,
                                          folder.path(),
                                          sourcePath("tests/fixtures/arm.fbx"),
                                          sourcePath("resources/examples/walk.inb"),
                                          sourcePath("resources/examples/thumbnails/car.png"),
                                          folder / "green.png"};
    }();
    return files;
}

} // namespace

template <class List>
auto RandomEdits::among(const List& list) {
    if (std::empty(list)) {
        throw Error("There is nothing to choose from.");
    }
    return *std::next(std::begin(list), random_.integer(0, static_cast<int>(std::size(list)) - 1));
}

EditContext RandomEdits::context(const Document& document) {
    const Clip& clip = document.clip(among(document.clips).id);
    return {clip.id, document.rate.timeOf(random_.integer(-2, 30)), toss(), {}, among(clip.layerIds())};
}

/// Each kind is as likely as any other. With none given, it is one of the spatial kinds.
ObjectId RandomEdits::any(std::span<const ObjectKind> kinds) {
    using enum ObjectKind;
    return among(index_.ofKind(
        kinds.empty() ? among(std::array{Mesh, Mesh, Mesh, Joint, Joint, Path, Empty, Camera, Light, Lattice})
                      : among(kinds)));
}

/// A keyed one, or one of a feature whose type is as likely as any other.
Component RandomEdits::anyAddress() {
    if (const Layer& layer = layerOf(draft_.document, draft_.context); random_.integer(0, 3) == 0) {
        KeySelection keys = allKeys(layer, hierarchyOrder(draft_.document));
        // A link's source may have lost what some keys were for.
        std::erase_if(keys, [this](const auto& entry) { return !draft_.document.findProperty(entry.first); });
        return {among(keys).first, random_.integer(0, 2)};
    }
    const Schema* type = among(featureTypes()).schema;
    std::vector<Component> found;
    for (const auto& [id, object] : draft_.document.objects) {
        for (const Feature& feature : object.features) {
            if (&feature.settings.schema() == type) {
                const Property& property = *type->find(among(type->properties).key);
                const std::vector<int> elements = feature.settings.elements(property);
                found.push_back({{id, feature.id, std::string(property.key), elements.empty() ? 0 : among(elements)},
                                 random_.integer(0, std::max(property.shownComponents() - 1, 0))});
            }
        }
    }
    return among(found);
}

/// Counts stay small, to keep meshes so. The ends of a range, and zero, come up often.
Vec4 RandomEdits::numbersFor(const Property& property) {
    const float low = std::max(property.minimum, -3.0F);
    const float high = std::min(property.maximum, low + (property.is<int>() && property.choices.empty() ? 3.0F : 9.0F));
    Vec4 numbers = Vec4::Zero();
    for (float& number : numbers.head(property.components)) {
        number = among(std::array{low, high, 0.0F, random_.number(low, high), random_.number(low, high)});
    }
    return property.is<Quat>() ? random_.rotation().coeffs() : numbers;
}

Value RandomEdits::valueFor(const Property& property) {
    Property counted = property;
    counted.components = 4;
    const Vec4 numbers = numbersFor(counted);
    Value value = property.standard;
    std::visit(
        [&]<class T>(T& own) {
            if constexpr (std::is_same_v<T, ObjectId>) {
                own = toss() ? any(property.refersTo) : ObjectId();
            } else if constexpr (std::is_same_v<T, ObjectList>) {
                own = ObjectList(ObjectIds{any(property.refersTo), any(property.refersTo)});
            } else if constexpr (std::is_same_v<T, std::string>) {
                own = property.key == "file" ? among(filesToRead())
                                             : among(std::array<std::string, 4>{"<b>\"名\\前\"\n", "1", "0.5,1,2",
                                                                                among(draft_.document.clips).name});
            } else if constexpr (std::is_same_v<T, Component>) {
                own = anyAddress();
            } else if constexpr (std::is_same_v<T, Vectors>) {
                own = {{0, random_.vector(3)}, {1, random_.vector(3)}, {2, random_.vector(3)}};
                own.resize(random_.integer(2, 3));
            } else if constexpr (Numbers<T>::count > 0) {
                Numbers<T>::write(own, 0, numbers);
            }
        },
        value);
    return value;
}

Invocation RandomEdits::anyChangeOfValue() {
    const Component address = anyAddress();
    const Property& property = *draft_.document.findProperty(address.channel);
    const Settings& settings = draft_.document.findFeature(address.channel)->settings;
    changedTypes_.insert(settings.schema().key);
    if (property.is<Component>()) {
        return SetDriverSource{settings.as<Driver>()->target, anyAddress()};
    }
    const bool isList = property.is<Vectors>() || property.is<Weights>();
    if (property.keyable()) {
        return SetValue{{address, toss()}, numbersFor(property)};
    }
    return SetValue{{address, toss()}, isList ? settings.get(property) : valueFor(property)};
}

void RandomEdits::startAnyMeshWork() {
    const Object& active = *draft_.activeObject();
    (toss() ? Invocation(*findCommand("mesh.edit")) : PaintMask{{{draft_.active(), among(stackOf(active))}}})
        .applyTo(draft_);
    const Shared<Mesh> mesh = storedMeshOf(*draft_.activeObject());
    draft_.focus.parts =
        Shared(completed(*mesh, {.kind = PartKind::Face, .faces = {among(wholeMesh(*mesh, PartKind::Face).faces)}}));
}

void RandomEdits::selectAnything() {
    Focus& focus = draft_.focus = {.clip = draft_.context.clip, .layer = draft_.context.layer};
    for (int count = among(std::array{0, 1, 1, 1, 2, 2, 3}); count > 0; --count) {
        const ObjectId id = any();
        std::erase(focus.objects, id);
        focus.objects.push_back(id);
    }
    ObjectIds keyed = focus.objects;
    if (const std::vector<ObjectKind> material{ObjectKind::Material}; toss()) {
        keyed = toss() ? hierarchyOrder(draft_.document) : ObjectIds{any(material)};
    }
    const KeySelection keys = allKeys(layerOf(draft_.document, draft_.context), keyed);
    draft_.choose(keys.empty() || toss() ? keys : KeySelection{among(keys)});
    if (focus.objects.empty() || random_.integer(0, 2) > 0) {
        return;
    }
    if (const std::set<Channel> points = pointChannelsOf(draft_.document, draft_.active()); !points.empty()) {
        focus.points = {among(points)};
    } else if (isEditableMesh(*draft_.activeObject())) {
        startAnyMeshWork();
    }
}

std::optional<std::string> RandomEdits::attempt(Document& document, const std::function<Invocation()>& choose) try {
    draft_ = {document, {}, context(document), draft_.clipboard};
    index_.follow(document);
    if (!document.overrides.holdAt(draft_.context.clip, draft_.context.time)) {
        draft_.document.overrides = {};
    }
    selectAnything();
    const Invocation invocation = choose();
    if (!invocation.command->appliesTo(draft_, index_)) {
        return std::nullopt;
    }
    invocation.applyTo(draft_);
    document = draft_.document;
    return invocation.command->id;
} catch (const Error&) {
    return std::nullopt;
}

std::optional<std::string> RandomEdits::apply(Document& document, const Command& command, int tries) {
    const auto withAnyArguments = [&] {
        Invocation invocation(command);
        for (const Property& property : command.schema.properties) {
            if (random_.integer(0, 3) > 0) {
                invocation.arguments = invocation.arguments.with(property, valueFor(property));
            }
        }
        return invocation;
    };
    std::optional<std::string> done;
    for (; tries > 0 && !done; --tries) {
        done = attempt(document, withAnyArguments);
    }
    return done;
}

std::optional<std::string> RandomEdits::apply(Document& document) {
    return random_.integer(0, 2) == 0
               ? attempt(document, [this] { return anyChangeOfValue(); })
               : apply(document, commandTable()[random_.integer(0, static_cast<int>(commandTable().size()) - 1)], 8);
}

} // namespace inbetween
