#include "core/edit/rig/sole.h"

#include "core/features/deformers/skin.h"
#include "core/math/affine.h"

namespace inbetween {

namespace {

struct FleshPoint {
    Vec3 place; ///< In the world, at rest.
    std::vector<std::pair<ObjectId, float>> weights;
};

/// The joints that move a point, with their weights.
std::vector<std::pair<ObjectId, float>> weightsOf(const Skin& skin, const Mesh& mesh, std::size_t point,
                                                  const Frame& rest) {
    std::vector<std::pair<ObjectId, float>> weights;
    for (const Influence& influence : mesh.skin.empty() ? std::span<const Influence>() : mesh.skin.of(point)) {
        if (influence.joint < skin.joints.size() && rest.find(skin.joints[influence.joint])) {
            weights.emplace_back(skin.joints[influence.joint], influence.weight);
        }
    }
    return weights;
}

/// Of the points that a foot's joints mostly hold, and of the meshes that hang from them.
std::vector<FleshPoint> fleshUnder(const Document& document, const Frame& rest, ObjectId ankle) {
    std::vector<FleshPoint> flesh;
    for (const PlacedObject& object : rest.objects) {
        const auto* skin = document.object(object.id).find<Skin>();
        if (!object.visible || !object.isSolid() || (!skin && !isWithin(document, object.id, ankle))) {
            continue;
        }
        const Mesh& mesh = object.cageOrMesh();
        for (std::size_t point = 0; point < mesh.points.size(); ++point) {
            FleshPoint own{object.world * mesh.points[point],
                           skin ? weightsOf(*skin, mesh, point, rest) : std::vector{std::pair(object.id, 1.0F)}};
            float held = 0;
            for (const auto& [mover, weight] : own.weights) {
                held += isWithin(document, mover, ankle) ? weight : 0;
            }
            if (held > 0.4F) {
                flesh.push_back(std::move(own));
            }
        }
    }
    return flesh;
}

/// The points that lie furthest in directions all round, which are spread as a Fibonacci lattice. Each joint's flesh is
/// taken apart, since a bend brings out points that lie within the foot's hull at rest.
std::set<const FleshPoint*> outermost(std::span<const FleshPoint> flesh) {
    constexpr int directions = 400;
    const float goldenAngle = pi * (3 - std::sqrt(5.0F));
    std::map<ObjectId, std::vector<const FleshPoint*>> byJoint;
    for (const FleshPoint& point : flesh) {
        byJoint[std::ranges::max(point.weights, {}, &std::pair<ObjectId, float>::second).first].push_back(&point);
    }
    std::set<const FleshPoint*> found;
    for (int index = 0; index <= directions; ++index) {
        const float height = 2 * static_cast<float>(index) / directions - 1;
        const Vec3 direction = Eigen::AngleAxisf(goldenAngle * static_cast<float>(index), Vec3::UnitY()) *
                               Vec3(std::sqrt(1 - height * height), height, 0);
        for (const auto& [joint, points] : byJoint) {
            found.insert(
                std::ranges::max(points, {}, [&](const FleshPoint* own) { return own->place.dot(direction); }));
        }
    }
    return found;
}

} // namespace

Sole::Sole(const Document& document, const Frame& rest, ObjectId ankle) {
    const std::vector<FleshPoint> flesh = fleshUnder(document, rest, ankle);
    for (const FleshPoint* point : outermost(flesh)) {
        restHeight_ = std::min(restHeight_.value_or(HUGE_VALF), point->place.y());
        std::vector<Share>& shares = points_.emplace_back();
        for (const auto& [joint, weight] : point->weights) {
            shares.push_back({joint, weight, safeInverse(rest.find(joint)->world) * point->place});
        }
    }
    for (const ObjectId id : flesh.empty() ? withDescendants(document, {&ankle, 1}) : ObjectIds()) {
        if (document.object(id).kind == ObjectKind::Joint) {
            points_.push_back({{id, 1, document.object(id).find<Transform>()->pivot}});
        }
    }
}

float Sole::lowestIn(Placer& posed) const {
    std::map<ObjectId, Vec4> heights; // The row of each joint's matrix that gives Y.
    float lowest = HUGE_VALF;
    for (const std::vector<Share>& point : points_) {
        float height = 0;
        for (const Share& share : point) {
            const auto [row, isNew] = heights.try_emplace(share.joint);
            if (isNew) {
                row->second = posed.worldOf(share.joint).matrix().row(1);
            }
            height += share.weight * row->second.dot(share.place.homogeneous());
        }
        lowest = std::min(lowest, height);
    }
    return lowest;
}

} // namespace inbetween
