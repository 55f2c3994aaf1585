#include "core/geometry/bvh.h"

#include "core/base/parallel.h"
#include "core/math/nearest.h"

#include <bit>
#include <list>
#include <mutex>

namespace inbetween {
namespace {

constexpr std::size_t leafSize = 4;

/// Puts two zeros after each of ten bits.
std::uint32_t spreadBits(std::uint32_t bits) {
    std::uint32_t spread = 0;
    for (unsigned bit = 0; bit < 10; ++bit) {
        spread |= (bits >> bit & 1U) << 3 * bit;
    }
    return spread;
}

} // namespace

std::optional<float> entryInto(const Box& box, const Vec3& origin, const Vec3& direction) {
    float enter = 0;
    float leave = HUGE_VALF;
    for (int axis = 0; axis < 3; ++axis) {
        const float a = (box.min()[axis] - origin[axis]) / direction[axis];
        const float b = (box.max()[axis] - origin[axis]) / direction[axis];
        // A ray that runs along a side of the box gives a NaN, and counts as inside.
        if (!std::isnan(a) && !std::isnan(b)) {
            enter = std::max(enter, std::min(a, b));
            leave = std::min(leave, std::max(a, b));
        }
    }
    return !box.isEmpty() && enter <= leave * 1.0001F ? std::optional(enter) : std::nullopt;
}

// Möller and Trumbore (1997), with a little slack so that a ray along an edge meets one of its triangles.
std::optional<float> hitOnTriangle(const std::array<Vec3, 3>& corners, const Vec3& origin, const Vec3& direction) {
    constexpr float slack = 1e-5F;
    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const Vec3 p = direction.cross(second);
    const Vec3 q = (origin - corners[0]).cross(first);
    const float determinant = first.dot(p);
    const float u = (origin - corners[0]).dot(p) / determinant;
    const float v = direction.dot(q) / determinant;
    const float along = second.dot(q) / determinant;
    return u >= -slack && v >= -slack && u + v <= 1 + slack && along > 0 ? std::optional(along) : std::nullopt;
}

Bvh::Bvh(const Mesh& mesh) {
    const Box box = boundsOf(mesh.points);
    const float scale = 1023 / std::max(box.sizes().maxCoeff(), 1e-30F);
    std::vector<std::pair<std::uint32_t, Index>> order(mesh.triangles.size());
    parallelFor(order.size(), 4096, [&](std::size_t index) {
        const auto [a, b, c] = mesh.triangles[index].corners;
        const Vec3 middle = ((mesh.pointAt(a) + mesh.pointAt(b) + mesh.pointAt(c)) / 3 - box.min()) * scale;
        const auto cell = [&](int axis) {
            return spreadBits(static_cast<std::uint32_t>(std::fmin(std::fmax(middle[axis], 0.0F), 1023.0F)));
        };
        order[index] = {cell(0) | cell(1) << 1U | cell(2) << 2U, index};
    });
    std::ranges::sort(order);
    std::vector<Item> items;
    items.reserve(order.size());
    for (const auto& [code, index] : order) {
        const auto [a, b, c] = mesh.triangles[index].corners;
        items.push_back(
            {{mesh.cornerPoints[a], mesh.cornerPoints[b], mesh.cornerPoints[c]}, mesh.triangles[index].face});
    }
    items_ = Buffer(std::move(items));
    boxes_.resize(2 * std::bit_ceil((items_.size() + leafSize - 1) / leafSize));
    refit(mesh);
}

std::span<const Bvh::Item> Bvh::itemsIn(std::size_t leaf) const {
    const std::size_t first = std::min((leaf - boxes_.size() / 2) * leafSize, items_.size());
    return items_.span().subspan(first, std::min(leafSize, items_.size() - first));
}

void Bvh::refit(const Mesh& mesh) {
    points_ = mesh.points;
    const std::size_t leaves = boxes_.size() / 2;
    parallelFor(leaves, 2048, [&](std::size_t leaf) {
        Box& box = boxes_[leaves + leaf] = Box();
        for (const Item& item : itemsIn(leaves + leaf)) {
            std::ranges::for_each(item.points, [&](Index point) { box.extend(points_[point]); });
        }
    });
    for (std::size_t node = leaves - 1; node > 0; --node) {
        boxes_[node] = boxes_[2 * node].merged(boxes_[2 * node + 1]);
    }
}

template <class Cost, class Visit>
void Bvh::search(const float& best, Cost&& cost, Visit&& visit) const {
    using Waiting = std::pair<float, std::size_t>;
    std::array<Waiting, 40> stack{Waiting(cost(boxes_[1]), 1)};
    for (std::size_t height = 1; height > 0;) {
        const auto [least, node] = stack[--height];
        if (least >= best) {
            continue;
        }
        if (node >= boxes_.size() / 2) {
            std::ranges::for_each(itemsIn(node), visit);
        } else {
            const Waiting first(cost(boxes_[2 * node]), 2 * node);
            const Waiting second(cost(boxes_[2 * node + 1]), 2 * node + 1);
            stack[height++] = std::max(first, second);
            stack[height++] = std::min(first, second);
        }
    }
}

std::optional<RayHit> Bvh::cast(const Vec3& origin, const Vec3& direction) const {
    RayHit hit{HUGE_VALF, 0};
    search(
        hit.along, [&](const Box& box) { return entryInto(box, origin, direction).value_or(HUGE_VALF); },
        [&](const Item& item) {
            if (const std::optional<float> along = hitOnTriangle(cornersOf(item), origin, direction);
                along && *along < hit.along) {
                hit = {*along, item.face};
            }
        });
    return hit.along < HUGE_VALF ? std::optional(hit) : std::nullopt;
}

std::optional<NearestPoint> Bvh::nearest(const Vec3& point) const {
    std::optional<NearestPoint> found;
    float best = HUGE_VALF;
    search(
        best, [&](const Box& box) { return box.isEmpty() ? HUGE_VALF : box.squaredExteriorDistance(point); },
        [&](const Item& item) {
            const auto [a, b, c] = cornersOf(item);
            const Vec3 own =
                nearestOnTriangle({a.cast<double>(), b.cast<double>(), c.cast<double>()}, point.cast<double>())
                    .cast<float>();
            if ((own - point).squaredNorm() < best) {
                best = (own - point).squaredNorm();
                found = {own, item.face};
            }
        });
    return found;
}

bool Bvh::anyOf(const std::function<bool(const Box&)>& mayHold,
                const std::function<bool(const std::array<Vec3, 3>&)>& accepts) const {
    float sought = 1; // It falls to zero at the first find, which ends the search.
    search(
        sought, [&](const Box& box) { return !box.isEmpty() && mayHold(box) ? 0.0F : 1.0F; },
        [&](const Item& item) { sought = accepts(cornersOf(item)) ? 0 : sought; });
    return sought == 0;
}

Shared<Bvh> bvhOf(const Mesh& mesh) {
    if (mesh.triangles.size() < 256) { // Small trees are quick to build, and would evict the costly ones.
        return Shared(Bvh(mesh));
    }
    struct Used {
        Revision topology;
        Revision points;
        Shared<Bvh> tree;
    };
    constexpr std::size_t mostKept = 32;
    static std::mutex mutex;
    static std::list<Used> recent;
    std::unique_lock lock(mutex);
    const auto found = std::ranges::find(recent, mesh.triangles.revision(), &Used::topology);
    Used used = found == recent.end() ? Used{mesh.triangles.revision(), Revision::None, {}} : *found;
    recent.remove_if([&](const Used& other) { return other.topology == used.topology; });
    lock.unlock();
    if (!used.tree) {
        used.tree = Shared(Bvh(mesh));
    } else if (used.points != mesh.points.revision()) {
        Bvh tree = *used.tree;
        tree.refit(mesh);
        used.tree = Shared(std::move(tree));
    }
    used.points = mesh.points.revision();
    lock.lock();
    recent.push_front(used);
    recent.resize(std::min(recent.size(), mostKept));
    return used.tree;
}

} // namespace inbetween
