#include "core/edit/face/shape_tools.h"

#include "core/animation/skinning.h"
#include "core/edit/drivers.h"
#include "core/edit/meshes.h"
#include "core/edit/meshes/shapes.h"
#include "core/edit/objects.h"
#include "core/edit/rig/character.h"
#include "core/edit/rig/skeleton.h"
#include "core/edit/values.h"
#include "core/evaluate/driving.h"
#include "core/evaluate/values.h"
#include "core/features/deformers/blend_shapes.h"
#include "core/geometry/point_tree.h"

namespace inbetween {
namespace {

/// The plane down the middle of a mesh.
struct Midline {
    Midline(const Document& document, const Request& request, ObjectId object)
        : axis(mirrorAxisOf(document, atRest(request), object)),
          middle(boundsOf(storedMeshOf(document.object(object))->points).center()[axis]),
          toLeft(worldAt(document, atRest(request), object).linear()(0, axis) < 0 ? -1 : 1) {}

    /// How far a point lies to the left of a figure that faces +Z.
    float leftOf(const Vec3& point) const { return toLeft * (point[axis] - middle); }

    int axis;
    float middle;
    float toLeft;
};

/// For each point, the one nearest to its mirror image.
std::vector<Index> nearestImages(std::span<const Vec3> points, const Midline& midline) {
    struct Site {
        Vec3 position;
        Index point;
    };
    std::vector<Site> sites;
    sites.reserve(points.size());
    for (Index point = 0; point < points.size(); ++point) {
        sites.push_back({points[point], point});
    }
    const PointTree tree(std::move(sites));
    const float firstReach = std::max(boundsOf(points).diagonal().norm(), 1e-6F) / 1000;
    std::vector<Index> images(points.size());
    parallelFor(points.size(), 1024, [&](std::size_t point) {
        Vec3 image = points[point];
        image[midline.axis] = 2 * midline.middle - image[midline.axis];
        float nearest = HUGE_VALF;
        for (int doublings = 0; std::isinf(nearest) && doublings < 12; ++doublings) {
            tree.forEachNear(image, std::ldexp(firstReach, doublings), [&](const Site& site, float squared) {
                images[point] = squared < nearest ? site.point : images[point];
                nearest = std::min(nearest, squared);
            });
        }
    });
    return images;
}

/// `offsetOf` is given the old offsets, of the shape or of one of its in-betweens, and a point.
template <class OffsetOf>
Shape withOffsets(Shape shape, const OffsetOf& offsetOf) {
    for (std::size_t stop = 0; stop <= shape.inBetweens.size(); ++stop) {
        Buffer<Vec3>& offsets = shape.offsetsAt(stop);
        std::vector<Vec3> changed(offsets.size());
        for (std::size_t point = 0; point < changed.size(); ++point) {
            changed[point] = offsetOf(offsets, point);
        }
        offsets = Buffer(std::move(changed));
    }
    return shape;
}

Shape shapeOf(const Document& document, ObjectId object, std::size_t shape) {
    return storedMeshOf(document.object(object))->shapes.at(shape);
}

void replaceShape(Document& document, ObjectId object, std::size_t place, Shape shape) {
    Mesh mesh = *storedMeshOf(document.object(object));
    mesh.shapes.at(place) = std::move(shape);
    setMesh(document, object, std::move(mesh));
}

float weightNow(const Document& document, const Request& request, ObjectId object, std::size_t shape) {
    return document.object(object).find<BlendShapes>()
               ? numbersAt(document, request, weightOfShape(document, object, shape).channel)[0]
               : 0;
}

/// "Smile Left", but "mouthSmileLeft".
std::string sidedName(const std::string& name, BodySide side) {
    const bool isCamelCase = !name.empty() && name[0] >= 'a' && name[0] <= 'z' && name.find(' ') == std::string::npos;
    const std::string suffix = side == BodySide::Left ? " Left" : " Right";
    return name + suffix.substr(isCamelCase ? 1 : 0);
}

const Driver* driverOfShape(const Document& document, ObjectId object, std::size_t shape) {
    const Feature* feature = driverOf(document, weightOfShape(document, object, shape));
    return feature ? feature->settings.as<Driver>() : nullptr;
}

std::size_t combinationOf(Document& document, ObjectId object, std::size_t one, std::size_t other) {
    const Shared<Mesh> mesh = storedMeshOf(document.object(object));
    const Component source = weightOfShape(document, object, one);
    const Component factor = weightOfShape(document, object, other);
    for (std::size_t shape = 0; shape < mesh->shapes.size(); ++shape) {
        const Driver* driver = driverOfShape(document, object, shape);
        if (driver && driver->source == source && driver->factor == factor) {
            return shape;
        }
    }
    const Buffer nothing(std::vector<Vec3>(mesh->points.size(), Vec3::Zero()));
    const std::size_t added =
        appendBlendShape(document, object, {mesh->shapes[one].name + " + " + mesh->shapes[other].name, nothing}, 0);
    addFeature(document, object, Driver{weightOfShape(document, object, added), source, rampCurve(), factor});
    return added;
}

} // namespace

std::size_t duplicateBlendShape(Document& document, ObjectId object, std::size_t shape) {
    return appendBlendShape(document, object, shapeOf(document, object, shape), 0);
}

std::size_t mirrorBlendShape(Document& document, const Request& request, ObjectId object, std::size_t shape) {
    const Shared<Mesh> mesh = storedMeshOf(document.object(object));
    const Midline midline(document, request, object);
    const std::vector<Index> images = nearestImages(mesh->points, midline);
    Shape mirrored = withOffsets(mesh->shapes.at(shape), [&](const Buffer<Vec3>& offsets, std::size_t point) {
        Vec3 offset = offsets[images[point]];
        offset[midline.axis] *= -1;
        return offset;
    });
    mirrored.name = oppositeName(mirrored.name).value_or(mirrored.name + " mirrored");
    const auto place =
        static_cast<std::size_t>(std::ranges::find(mesh->shapes, mirrored.name, &Shape::name) - mesh->shapes.begin());
    if (place == mesh->shapes.size()) {
        return appendBlendShape(document, object, std::move(mirrored), 0);
    }
    replaceShape(document, object, place, std::move(mirrored));
    return place;
}

std::size_t splitBlendShape(Document& document, const Request& request, ObjectId object, std::size_t shape,
                            float softness) {
    const Shared<Mesh> mesh = storedMeshOf(document.object(object));
    const Shape& whole = mesh->shapes.at(shape);
    const Midline midline(document, request, object);
    float reach = 0;
    for (std::size_t point = 0; point < mesh->points.size(); ++point) {
        reach =
            whole.offsets[point].isZero(1e-7F) ? reach : std::max(reach, std::abs(midline.leftOf(mesh->points[point])));
    }
    const auto half = [&](BodySide side) {
        const float scale = (side == BodySide::Left ? -0.5F : 0.5F) / std::max(softness * reach, 1e-7F);
        Shape part = withOffsets(whole, [&](const Buffer<Vec3>& offsets, std::size_t point) -> Vec3 {
            return offsets[point] * fadeOut(0.5F + scale * midline.leftOf(mesh->points[point]));
        });
        part.name = sidedName(whole.name, side);
        return part;
    };
    const std::size_t added = appendBlendShape(document, object, half(BodySide::Right), 0);
    replaceShape(document, object, shape, half(BodySide::Left));
    renameBlendShape(document, object, shape, sidedName(whole.name, BodySide::Left));

    const Component from = weightOfShape(document, object, shape);
    const Component to = weightOfShape(document, object, added);
    Weights weights = document.object(object).find<BlendShapes>()->weights;
    weights[added].value = weights[shape].value;
    setStored(document, to.channel, weights);
    if (const auto held = document.overrides.values.find(from.channel); held != document.overrides.values.end()) {
        document.overrides.values[to.channel] = held->second;
    }
    for (Clip& clip : document.clips) {
        for (const ObjectId id : clip.layerIds()) {
            if (const Track* track = clip.layer(id).find(from.channel)) {
                clip.layer(id).set(to.channel, *track);
            }
        }
    }
    if (const Driver* driver = driverOfShape(document, object, shape)) {
        addFeature(document, object, Driver{to, driver->source, driver->curve, driver->factor});
    }
    // Each half gets its half of the correctives.
    for (std::size_t other = 0; other < mesh->shapes.size(); ++other) {
        const Driver* driver = driverOfShape(document, object, other);
        if (driver && driver->factor.channel.object && driver->reads(from.channel)) {
            const char* input = driver->source == from ? "source" : "factor";
            const std::size_t right = splitBlendShape(document, request, object, other, softness);
            setStored(document, {object, driverOf(document, weightOfShape(document, object, right))->id, input}, to);
        }
    }
    return added;
}

std::size_t inBetweenAtWeight(Document& document, const Request& request, ObjectId object, std::size_t shape) {
    Shape own = shapeOf(document, object, shape);
    const float weight = weightNow(document, request, object, shape);
    constexpr float leastGap = 0.02F;
    if (std::abs(weight) < leastGap || std::abs(weight - 1) < leastGap) {
        throw Error("Set the weight of %1 to where the in-between belongs first, such as 0.5.", inQuotes(own.name));
    }
    const auto next = std::ranges::lower_bound(own.inBetweens, weight - leastGap, {}, &InBetween::weight);
    const auto place = static_cast<std::size_t>(next - own.inBetweens.begin());
    if (next == own.inBetweens.end() || next->weight > weight + leastGap) {
        std::vector<Vec3> offsets(own.offsets.size(), Vec3::Zero());
        addShape(offsets, own, weight);
        own.inBetweens.insert(next, {weight, Buffer(std::move(offsets))});
        replaceShape(document, object, shape, std::move(own));
    }
    return place;
}

void removeInBetween(Document& document, const Request& request, ObjectId object, std::size_t shape) {
    Shape own = shapeOf(document, object, shape);
    if (own.inBetweens.empty()) {
        throw Error("%1 has no in-between.", inQuotes(own.name));
    }
    const float weight = weightNow(document, request, object, shape);
    own.inBetweens.erase(std::ranges::min_element(
        own.inBetweens, {}, [weight](const InBetween& stop) { return std::abs(stop.weight - weight); }));
    replaceShape(document, object, shape, std::move(own));
}

std::size_t combinationOfRaised(Document& document, const Request& request, ObjectId object) {
    const Shared<Mesh> mesh = storedMeshOf(document.object(object));
    std::vector<std::size_t> raised;
    for (std::size_t shape = 0; mesh && shape < mesh->shapes.size(); ++shape) {
        if (weightNow(document, request, object, shape) > 0.9F) {
            const Driver* driver = driverOfShape(document, object, shape);
            raised.insert(raised.end(), driver && driver->factor.channel.object ? 0 : 1, shape);
        }
    }
    if (raised.size() < 2 || raised.size() > 4) {
        throw Error("Raise the shapes that go wrong together to 1 first: from two to four of them.");
    }
    std::size_t combination = raised.front();
    for (const std::size_t shape : std::span(raised).subspan(1)) {
        combination = combinationOf(document, object, combination, shape);
    }
    return combination;
}

} // namespace inbetween
