#include "core/render/scene/shot.h"

#include "core/base/error.h"
#include "core/base/memo.h"
#include "core/document/settings.h"
#include "core/evaluate/simulation/simulation_set.h"
#include "core/procedural/pattern.h"

#include <set>
#include <string_view>
#include <utility>

namespace inbetween {
namespace {

/// With fewer, the corners of a spinning wheel would be seen to cut across.
constexpr int blurredMoments = 5;

/// The hash of an array's contents, which is worked out once for as long as it is in use.
template <class Hash>
std::size_t contentHash(Revision revision, Hash&& hash) {
    static Memo<std::size_t> hashes([](const std::size_t&) -> std::size_t { return 100; });
    return hashes.get(Fingerprint().add(revision), hash);
}

template <class... T>
void addBuffers(Fingerprint& digest, const Buffer<T>&... buffers) {
    (digest.add(contentHash(buffers.revision(), [&] { return hashOf(buffers); })), ...);
}

void addPicture(Fingerprint& digest, const Picture& picture) {
    addBuffers(digest, picture.file);
    std::ranges::for_each(picture.tiles,
                          [&](const PictureTile& tile) { addBuffers(digest.add(tile.number), tile.file); });
    if (const Shared<Pixels>& made = picture.pixels) {
        digest.add(made->width).add(contentHash(made.revision(), [&] { return hashOf(Buffer(made->pixels)); }));
    }
    if (picture.source) {
        picture.source->identify(digest);
    }
}

void addTexture(Fingerprint& digest, const Texture& texture) {
    digest.add(static_cast<bool>(texture.picture));
    if (!texture.picture) {
        return;
    }
    addPicture(digest, *texture.picture);
    digest.add(texture.offset).add(texture.scale).add(texture.rotation);
    digest.add(texture.wrapU).add(texture.wrapV).add(texture.smooth).add(texture.reading).add(texture.usesSecondUvs);
}

template <class T>
void addProperties(Fingerprint& digest, const T& values) {
    for (const Property& property : schemaOf<T>().properties) {
        if (property.read) {
            digest.add(property.read(&values, 0));
        } else if (const Value value = property.get(&values); const auto* texture = std::get_if<Texture>(&value)) {
            addTexture(digest, *texture);
        } else if (const int* choice = std::get_if<int>(&value)) {
            digest.add(*choice);
        } else if (const auto* text = std::get_if<std::string>(&value)) {
            digest.addAll<char>(*text);
        } else if (const auto* brdf = std::get_if<Shared<MeasuredBrdf>>(&value); brdf && *brdf) {
            addBuffers(digest, (*brdf)->cells);
        }
    }
}

void addCamera(Fingerprint& digest, const PlacedCamera& camera) {
    addProperties(digest.add(camera.world), camera.lens);
    if (const PlacedPlate& plate = camera.plate; plate.picture) {
        addPicture(digest.add(plate.aspect).add(plate.frame).add(plate.light).add(plate.grain), *plate.picture);
    }
}

void addGeometry(Fingerprint& digest, const Geometry& geometry) {
    const Mesh& mesh = *geometry.prototype();
    addBuffers(digest, mesh.points, mesh.cornerPoints, mesh.triangles, mesh.faceMaterials, mesh.normals.values,
               mesh.normals.indices, mesh.uvs.values, mesh.uvs.indices, mesh.secondUvs.values, mesh.secondUvs.indices,
               mesh.colours, mesh.alphas);
    geometry.match(
        [](const Shared<Mesh>&) {},
        [&](const Shared<ParticleCloud>& own) {
            digest.addAll<float>(own->radii).addAll<float>(own->opacities).addAll<Vec3>(own->tails).add(own->glow);
        },
        [&](const Shared<Strands>& own) { digest.add(own->pointsEach).add(own->rootRadius).add(own->tipRadius); },
        [&](const Shared<Volume>& own) {
            addBuffers(digest.add(own->toOwn).add(own->albedo).add(own->flameColour).add(own->glow), own->values);
        },
        [&](const Shared<InstancedMesh>& own) { digest.addAll<Affine>(own->placings); });
}

void addMeshes(Fingerprint& digest, const Frame& frame) {
    std::set<ObjectId> used;
    for (const std::vector<PlacedObject>* list : {&frame.objects, &frame.copies}) {
        for (const PlacedObject& object : *list) {
            if (object.visible && object.geometry) {
                addGeometry(digest.add(object.world).addAll(object.materials.span()), object.geometry);
                used.insert(object.materials.begin(), object.materials.end());
            }
        }
    }
    for (const auto& [id, material] : frame.materials) {
        if (used.contains(id)) {
            addProperties(digest.add(id), material);
            if (const std::shared_ptr<const Pattern> pattern = material.pattern()) {
                digest.addAll<char>(material.lastGood).add(pattern->usesTime() ? frame.time : 0);
            }
        }
    }
}

Frame frameAfter(double frames, Evaluator& evaluator, const Document& document, Request request,
                 const Progress& progress) {
    request = request.at(request.time + document.rate.timeOf(frames));
    request.quality = Quality::Render;
    request.waits = true;
    simulateFor(document, request, progress);
    return evaluator.evaluate(document, request);
}

} // namespace

bool Shot::isComposited() const {
    return cameras.front().plate.picture || std::ranges::any_of(frame().standIns, [this](const auto& entry) {
               return frame().find(entry.first)->visible;
           });
}

Shot takeShot(Evaluator& evaluator, const Document& document, const Request& request, Output output,
              const std::optional<PlacedCamera>& view, const Progress& progress) {
    Shot shot{{frameAfter(0, evaluator, document, request, progress)}};
    output.takeKeyable(shot.frame().output);
    shot.output = output;
    const PlacedCamera* named = shot.frame().findCamera(output.camera);
    const PlacedCamera* own = named ? named : shot.frame().activeCamera();
    if (!own && !view) {
        throw Error("The scene has no camera.");
    }
    const PlacedCamera camera = view ? *view : *own;
    shot.cameras = {camera};
    const double open = std::min(output.shutter, longestShutter);
    // A tracked pose is that of the middle of the footage's exposure.
    const double early = open > 0 && camera.plate.picture ? open / 2 : 0;
    if (early > 0) {
        shot.moments.clear();
        shot.cameras.clear();
    }
    for (auto moment = static_cast<int>(shot.moments.size()); open > 0 && moment < blurredMoments; ++moment) {
        const double delay = open * moment / (blurredMoments - 1) - early;
        const Frame& frame = shot.moments.emplace_back(frameAfter(delay, evaluator, document, request, progress));
        shot.cameras.emplace_back(view ? camera : *frame.findCamera(camera.id)).plate = camera.plate;
    }
    return shot;
}

Shot takeMotion(Evaluator& evaluator, const Document& document, const Request& request, const Shot& shot,
                const Progress& progress) {
    const Frame next = frameAfter(longestShutter, evaluator, document, request.at(shot.frame().time), progress);
    const PlacedCamera* moved = next.findCamera(shot.cameras.front().id);
    return {{shot.frame(), next}, {shot.cameras.front(), moved ? *moved : shot.cameras.front()}, shot.output};
}

std::uint64_t digestOf(const Shot& shot) {
    Fingerprint digest;
    const Output& output = shot.output;
    for (const int number : {output.width, output.height, output.samples, output.bounces, output.denoise ? 1 : 0}) {
        digest.add(number);
    }
    digest.add(output.transparent).add(output.lightCache).add(output.noiseLimit).add(output.fireflyLimit);
    digest.add(output.method).add(output.bands).add(output.inkWidth).add(output.ink);
    addProperties(digest.add(shot.frame().isInStudio()), shot.frame().world);
    for (std::size_t moment = 0; moment < shot.moments.size(); ++moment) {
        for (const PlacedLight& lamp : shot.moments[moment].lights) {
            addProperties(digest.add(lamp.position).add(lamp.direction).add(lamp.across), lamp.light);
        }
        addCamera(digest, shot.cameras[moment]);
        addMeshes(digest, shot.moments[moment]);
    }
    for (const auto& [id, standIn] : shot.frame().standIns) {
        addProperties(digest.add(id).add(standIn.catches), standIn.material);
        std::ranges::for_each(standIn.views, [&](const PlacedCamera& view) { addCamera(digest, view); });
    }
    if (shot.isComposited()) {
        digest.add(output.tone).add(output.exposure);
    }
    return std::hash<std::string>()(digest.bytes());
}

} // namespace inbetween
