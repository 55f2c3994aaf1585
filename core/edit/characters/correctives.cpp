#include "core/edit/characters/correctives.h"

#include "core/edit/drivers.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/objects.h"
#include "core/edit/rig/character.h"
#include "core/edit/values.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/placer.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/features/rig/pose_reader.h"

namespace inbetween {
namespace {

PoseReader readerOfPose(const Document& document, const Request& request, ObjectId mesh, ObjectId joint) {
    PoseReader reader{joint, document.object(joint).parent};
    if (!reader.base) {
        throw Error("A corrective follows a joint's turn from its parent, and %1 has none.",
                    inQuotes(document.object(joint).name));
    }
    Placer rest(document, atRest(request));
    Placer posed(document, request);
    reader.rest = fromRotationVector(reader.turnIn(rest));
    reader.pose = reader.turnIn(posed);
    if (reader.pose.norm() < radians(5)) {
        throw Error("Turn %1 into the pose that needs correcting first.", inQuotes(document.object(joint).name));
    }
    // A pose that has been corrected already, on the way to this one, stays as it is.
    for (const Feature& feature : document.object(mesh).features) {
        if (const auto* other = feature.settings.as<PoseReader>(); other && other->joint == joint) {
            const float share = other->pose.dot(reader.pose) / reader.pose.squaredNorm();
            reader.start = share < 0.95F && reader.weightAt(other->pose) > 0 ? share : reader.start;
        }
    }
    return reader;
}

} // namespace

std::size_t addCorrective(Document& document, const EditContext& context, ObjectId mesh, ObjectId joint) {
    const PoseReader reader = readerOfPose(document, context.request(), mesh, joint);
    const std::size_t shape = addBlendShape(document, context, mesh);
    std::set<std::string> taken;
    std::ranges::transform(document.object(mesh).find<BlendShapes>()->weights, std::inserter(taken, taken.end()),
                           &Weight::name);
    renameBlendShape(document, mesh, shape,
                     uniqueName(taken, substituted("%1 at %2°", {document.object(joint).name,
                                                                 std::lround(degrees(reader.pose.norm()))})));
    const Component source{{mesh, addFeature(document, mesh, reader), "weight"}};
    addFeature(document, mesh, Driver{weightOfShape(document, mesh, shape), source, rampCurve()});
    return shape;
}

bool isCorrective(const Document& document, ObjectId mesh, std::size_t shape) {
    const Feature* driver =
        document.object(mesh).find<BlendShapes>() ? driverOf(document, weightOfShape(document, mesh, shape)) : nullptr;
    const Feature* source = driver ? document.findFeature(driver->settings.as<Driver>()->source.channel) : nullptr;
    return source && (source->settings.as<PoseReader>() || driver->settings.as<Driver>()->factor.channel.object);
}

} // namespace inbetween
