#include "core/commands/arrays.h"

#include "core/animation/skinning.h"
#include "core/commands/framework/argument_text.h"
#include "core/commands/subjects.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "core/features/generators/stored_mesh.h"
#include "core/features/scene/surface.h"
#include "core/io/import/polygon_mesh.h"

namespace inbetween {

void SetCurve::run(Draft& draft) const {
    const Property& property = propertyAt(draft, address);
    if (!property.keyable() || address.index >= property.components) {
        throw Error("%1 takes no keys.", translate(property.label));
    }
    if (property.is<Quat>()) {
        throw Error("A quaternion's curves cannot be set one by one. Turn the object by Euler angles first.");
    }
    if (frames.size() != values.size()) {
        throw Error("There are %1 frames and %2 values.", frames.size(), values.size());
    }
    const Track* before = layerOf(draft.document, draft.context).find(address.channel);
    if (before && before->locked) {
        throw Error("The keys of %1 are locked.", translate(property.label));
    }
    const bool holds = property.stepwise || property.is<bool>();
    Key key{.interpolation = holds ? Interpolation::Step : draft.context.style.interpolation,
            .tangents = draft.context.style.tangents};
    std::vector<Key> keys;
    keys.reserve(frames.size());
    for (std::size_t index = 0; index < frames.size(); ++index) {
        key.time = draft.timeOf(frames[index]);
        key.value = numberInRange(property, values[index]);
        if (std::abs(frames[index]) > FrameRange::limit || (index > 0 && key.time <= keys.back().time + sameTime)) {
            throw Error("The frames must rise, and lie within %1 of zero.", FrameRange::limit);
        }
        keys.push_back(key);
    }
    Track track = before ? *before : Track{std::vector<Curve>(property.components)};
    track.curves[address.index].keys = std::move(keys);
    refreshTrack(track);
    setTrack(draft.document, draft.context, address.channel, std::move(track));
    draft.choose({});
}

void CreateMesh::run(Draft& draft) const {
    checkName(name);
    if (points.empty() || std::ranges::any_of(faces, [](const std::vector<Index>& face) { return face.size() < 3; })) {
        throw Error("A mesh needs points, and each face needs three of them or more.");
    }
    std::vector<Index> starts{0};
    std::vector<Index> corners;
    for (const std::vector<Index>& face : faces) {
        corners.insert(corners.end(), face.begin(), face.end());
        starts.push_back(corners.size());
    }
    Object object = spatialObject(name, ObjectKind::Mesh);
    object.add(StoredMesh{Shared(meshOf({{Buffer(points), Buffer(std::move(starts)), Buffer(std::move(corners))}}))});
    object.add(Surface());
    draft.focus.objects = {addObject(draft.document, std::move(object))};
    addMaterial(draft.document, draft.active(), 0);
}

void SetMeshPoints::run(Draft& draft) const {
    const ObjectId id = givenOrActiveSpatial(draft, object);
    if (!isEditableMesh(draft.document.object(id))) {
        throw Error("%1 has no points to move.", inQuotes(draft.document.object(id).name));
    }
    const Shared<Mesh> mesh = makeEditable(draft.document, draft.context, id);
    if (mesh->points.size() != points.size()) {
        throw Error("The mesh has %1 points, not %2.", mesh->points.size(), points.size());
    }
    if (shape.empty()) {
        setMesh(draft.document, id, withPoints(*mesh, points));
        return;
    }
    std::vector<Vec3> offsets = points;
    addShape(offsets, mesh->points, -1);
    Mesh changed = *mesh;
    if (const auto found = std::ranges::find(changed.shapes, shape, &Shape::name); found != changed.shapes.end()) {
        found->offsets = Buffer(std::move(offsets));
        setMesh(draft.document, id, std::move(changed));
    } else {
        appendBlendShape(draft.document, id, {shape, Buffer(std::move(offsets))}, 0);
    }
}

void addArrayCommands(TableBuilder& table) {
    table.addTool({"curve.set", "Set a curve", "Replaces one curve's keys by a script's frames and values."},
                  SetCurve(), {addressProperty<&SetCurve::address>("property", "Such as Wheel.euler.x")});
    table.addTool({"mesh.create", "Create a mesh", "Adds a mesh with a script's points and faces."}, CreateMesh(),
                  {nameProperty<&CreateMesh::name>()});
    table.addTool({"mesh.setPoints", "Set points", "Moves a mesh's stored points to those that a script gives."},
                  SetMeshPoints(),
                  {objectProperty<&SetMeshPoints::object>(),
                   property<&SetMeshPoints::shape>("shape", "Shape",
                                                   "The blend shape that takes them, in place of the mesh itself")
                       .unlisted()});
}

} // namespace inbetween
