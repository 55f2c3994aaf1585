#include "core/features/simulation/solver_input_reader.h"

#include "core/base/error.h"
#include "core/features/crowds/gaits.h"
#include "core/features/framework/catalogue.h"
#include "core/features/framework/course.h"
#include "core/features/simulation/collider.h"
#include "core/features/simulation/force_field.h"
#include "core/features/simulation/rigid_body.h"
#include "core/geometry/primitives.h"

#include <algorithm>

namespace inbetween {

SimulationMembers simulationMembersOf(const Document& document) {
    SimulationMembers byType;
    for (const auto& [id, object] : document.objects) {
        for (const Feature& feature : object.features) {
            if (isSpatial(object.kind) && typeOf(feature).isDynamic) {
                if (ObjectIds& members = byType[&feature.settings.schema()]; members.empty() || members.back() != id) {
                    members.push_back(id);
                }
            }
        }
    }
    return byType;
}

template <class T>
void SolverInputReader::note(const Buffer<T>& buffer) {
    read_.add(hashes_->get(buffer.revision(), [&] { return hashOf(buffer); }));
}

const void* SolverInputReader::valuesOf(ObjectId object, const Schema& type) {
    const void* values = query_->valuesOf(object, type);
    read_.add(object).add(values != nullptr);
    for (const Property& property : values ? std::span(type.properties) : std::span<const Property>()) {
        if (property.read && !property.measured) {
            read_.add(property.read(values, 0));
        } else if (property.is<int>()) {
            read_.add(std::get<int>(property.get(values)));
        } else if (property.is<ObjectId>()) {
            read_.add(std::get<ObjectId>(property.get(values)));
        } else if (property.is<PointList>()) {
            note(std::get<PointList>(property.get(values)));
        }
    }
    return values;
}

Affine SolverInputReader::worldOf(ObjectId object) {
    Affine world = query_->worldOf(object);
    read_.add(world);
    return world;
}

PlacedMesh SolverInputReader::placed(ObjectId object, Shared<Mesh> mesh) {
    note(mesh->points);
    note(mesh->cornerPoints);
    note(mesh->triangles);
    return {std::move(mesh), worldOf(object)};
}

PlacedMesh SolverInputReader::shapeOf(ObjectId object) {
    static const Shared<Mesh> cube(boxMesh(Vec3::Ones(), 1));
    const Shared<Mesh> mesh = query_->meshOf(object);
    return placed(object, mesh && !mesh->triangles.empty() ? mesh : cube);
}

PlacedMesh SolverInputReader::shapeBefore(ObjectId object, const Schema& type) {
    Shared<Mesh> mesh = query_->meshBefore(object, type);
    if (!mesh || mesh->triangles.empty()) {
        throw Error("The mesh has no faces.");
    }
    return placed(object, std::move(mesh));
}

PlacedMesh SolverInputReader::wholeShapeBefore(ObjectId object, const Schema& type) {
    PlacedMesh shape = shapeBefore(object, type);
    const Mesh& mesh = *shape.mesh;
    const auto noteAll = [this](const auto&... buffers) { (note(buffers), ...); };
    noteAll(mesh.faceMaterials, mesh.normals.values, mesh.normals.indices, mesh.uvs.values, mesh.uvs.indices,
            mesh.secondUvs.values, mesh.secondUvs.indices, mesh.colours);
    return shape;
}

Shared<Mesh> SolverInputReader::restMeshOf(ObjectId object) {
    const Shared<Mesh> mesh = query_->meshBeforeStack(object);
    if (!mesh || mesh->triangles.empty()) {
        throw Error("The mesh has no faces.");
    }
    return placed(object, mesh).mesh;
}

std::vector<Stride> SolverInputReader::stridesOf(ObjectId character) {
    std::vector<Stride> strides = (character ? query_->gaitsOf(character) : mannequinGaits())->strides;
    read_.addAll<Stride>(strides);
    return strides;
}

std::array<double, 2> SolverInputReader::frameTimes() {
    const double now = query_->time() - query_->startTime();
    return {now, now + document_->rate.timeOf(1)};
}

std::vector<double> SolverInputReader::timesOfMarkers(const std::string& name) {
    std::vector<double> times;
    for (const Marker& marker : document_->clip(clip_).markers) {
        if (name.empty() || marker.name == name) {
            times.push_back(marker.time - query_->startTime());
        }
    }
    read_.addAll<double>(times);
    return times;
}

Buffer<float> SolverInputReader::maskOf(const Mesh& mesh, int number) {
    if (std::cmp_greater(number, mesh.masks.size())) {
        throw Error("Its pins are not on this mesh. Paint new ones, or remove them.");
    }
    const Buffer<float> mask = number > 0 ? mesh.masks[number - 1] : Buffer<float>();
    note(mask);
    return mask;
}

std::vector<Vec3> SolverInputReader::routeOf(ObjectId object) {
    std::vector<Vec3> places;
    if (query_->exists(object) && document_->object(object).kind == ObjectKind::Path) {
        const auto& stations = query_->courseOf(object).rail->stations();
        for (std::size_t index = 0; index < stations.size(); index += 1 + stations.size() / 64) {
            places.emplace_back(stations[index].point.cast<float>());
        }
        places.emplace_back(stations.back().point.cast<float>());
    } else {
        places.push_back(query_->pivotOf(object));
    }
    std::ranges::for_each(places, requireTame);
    read_.addAll<Vec3>(places);
    return places;
}

std::vector<Vec3> SolverInputReader::jointsBetween(ObjectId top, ObjectId end) {
    if (end == top || !query_->exists(end) || !isWithin(*document_, end, top)) {
        throw Error("The chain must end at a joint under %1.", inQuotes(nameOf(top)));
    }
    std::vector<Vec3> places;
    for (ObjectId joint = end; joint != document_->object(top).parent; joint = document_->object(joint).parent) {
        requireTame(places.emplace_back(query_->pivotOf(joint)));
    }
    std::ranges::reverse(places);
    read_.addAll<Vec3>(places);
    return places;
}

Forces SolverInputReader::forces() {
    Forces found{.time = query_->time() - query_->startTime()};
    bool hasGravity = false;
    for (const ObjectId object : having<ForceField>()) {
        const ForceField& field = *settingsOf<ForceField>(object);
        hasGravity = hasGravity || field.kind == ForceKind::Gravity;
        if (field.enabled) {
            found.all.push_back(field.placed(worldOf(object)));
        }
    }
    if (!hasGravity) {
        found.all.push_back({{ForceKind::Gravity, earthGravity}});
    }
    return found;
}

bool SolverInputReader::isSeen(ObjectId object) const {
    return std::ranges::none_of(document_->object(object).features, [this](const Feature& feature) {
        const Simulation* simulation = typeOf(feature).simulation;
        return simulation && simulation->order >= order_;
    });
}

ObjectIds SolverInputReader::colliders() {
    ObjectIds objects = having<Collider>();
    std::erase_if(objects, [this](ObjectId id) { return !isSeen(id) || !settingsOf<Collider>(id)->enabled; });
    return objects;
}

Environment SolverInputReader::environmentOf(ObjectId object) {
    const auto isApart = [&](ObjectId other) {
        return other != object && std::ranges::none_of(document_->object(other).features, [&](const Feature& feature) {
                   return typeOf(feature).deform && std::ranges::count(feature.settings.namedObjects(), object) > 0;
               });
    };
    std::map<ObjectId, ContactMaterial> surfaces;
    for (const ObjectId body : having<RigidBody>()) {
        if (isSeen(body)) {
            surfaces[body] = *settingsOf<RigidBody>(body);
        }
    }
    std::ranges::for_each(colliders(), [&](ObjectId id) { surfaces[id] = *settingsOf<Collider>(id); });
    Environment environment{forces()};
    for (const auto& [id, surface] : surfaces) {
        if (isApart(id)) {
            environment.barriers.push_back({id.value, shapeOf(id), surface});
        }
    }
    return environment;
}

} // namespace inbetween
