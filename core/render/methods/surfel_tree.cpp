#include "core/render/methods/surfel_tree.h"

#include "core/base/parallel.h"
#include "core/render/methods/hemisphere.h"

#include <algorithm>
#include <utility>

namespace inbetween {
namespace {

/// A cluster is drawn whole once it is no wider than this, over its distance.
constexpr float widestSplat = 0.3F;

/// A square that is too near to be one splat is cut in four.
void drawSquare(Hemisphere& view, const Vec3& offset, const Vec3& across, const Vec3& up, const Vec3& light,
                int cutsLeft) {
    if (view.isBelow(offset, across.cwiseAbs() + up.cwiseAbs())) {
        return;
    }
    if (cutsLeft == 0 || 8 * across.squaredNorm() < widestSplat * widestSplat * offset.squaredNorm()) {
        view.draw(offset, 4 * across.cross(up), light);
        return;
    }
    for (const auto& [x, y] : {std::pair(-0.5F, -0.5F), {0.5F, -0.5F}, {-0.5F, 0.5F}, {0.5F, 0.5F}}) {
        drawSquare(view, offset + x * across + y * up, across / 2, up / 2, light, cutsLeft - 1);
    }
}

} // namespace

SurfelTree::SurfelTree(std::vector<Surfel> surfels) : surfels_(std::move(surfels)) {
    if (surfels_.empty()) {
        return;
    }
    nodes_.push_back(nodeOf(0, surfels_.size()));
    divide(0, [](const Surfel& surfel) {
        int axis = 0;
        surfel.normal.cwiseAbs().maxCoeff(&axis);
        return 2 * axis + (surfel.normal[axis] < 0 ? 1 : 0);
    });
    for (std::size_t index = 1; index < nodes_.size(); ++index) {
        Box box;
        std::for_each(surfels_.begin() + nodes_[index].begin, surfels_.begin() + nodes_[index].end,
                      [&](const Surfel& surfel) { box.extend(surfel.position); });
        // Only its longer sides are halved, so that clusters stay round.
        const Eigen::Array3f middle =
            (box.sizes().array() > box.sizes().maxCoeff() / 2).select(box.center(), box.max());
        divide(index, [&](const Surfel& surfel) {
            return (surfel.position.array() > middle).cast<int>().matrix().dot(Eigen::Vector3i(1, 2, 4));
        });
    }
}

SurfelTree::Node SurfelTree::nodeOf(std::uint32_t begin, std::uint32_t end) const {
    Node node{.centre = Vec3::Zero(), .face = Vec3::Zero(), .area = 0, .begin = begin, .end = end};
    Box box;
    for (const Surfel& surfel : std::span(surfels_).subspan(begin, end - begin)) {
        const Vec3 reach =
            std::sqrt(surfel.area) / 2 * axesAround(surfel.normal).leftCols<2>().cwiseAbs().rowwise().sum();
        box.extend(surfel.position - reach).extend(surfel.position + reach);
        node.area += surfel.area;
        node.centre += surfel.area / node.area * (surfel.position - node.centre);
        node.face += surfel.area * surfel.normal;
    }
    node.reach = (box.max() - node.centre).cwiseMax(node.centre - box.min());
    return node;
}

void SurfelTree::divide(std::size_t index, const std::function<int(const Surfel&)>& groupOf) {
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    const std::uint32_t whole = nodes_[index].end - nodes_[index].begin;
    const auto last = surfels_.begin() + nodes_[index].end;
    for (std::uint32_t begin = nodes_[index].begin; begin < nodes_[index].end;) {
        const int group = groupOf(surfels_[begin]);
        const auto end = static_cast<std::uint32_t>(
            std::partition(surfels_.begin() + begin, last, [&](const Surfel& own) { return groupOf(own) == group; }) -
            surfels_.begin());
        // One surfel, or several in one place, are a leaf.
        if (end - begin < whole || index == 0) {
            nodes_.push_back(nodeOf(begin, end));
        }
        begin = end;
    }
    nodes_[index].firstChild = first;
    nodes_[index].children = nodes_.size() - first;
}

void SurfelTree::relight(const std::function<Vec3(const Surfel&)>& gathered) {
    // Bounced light is gathered once for each cluster of no more surfels than this. A coarse cloud has smaller ones.
    const std::size_t sharing = std::clamp<std::size_t>(surfels_.size() / 400, 1, 24);
    const auto shares = [sharing](const Node& node) { return node.end - node.begin <= sharing || node.children == 0; };
    std::vector<const Node*> clusters;
    for (const Node& parent : nodes_) {
        for (const Node& node : std::span(nodes_).subspan(parent.firstChild, parent.children)) {
            if (shares(node) && (&parent == nodes_.data() || !shares(parent))) {
                clusters.push_back(&node);
            }
        }
    }
    std::vector<Vec3> sent(surfels_.size());
    parallelFor(clusters.size(), 4, [&](std::size_t index) {
        const Node& node = *clusters[index];
        const Vec3 arriving =
            gathered(std::ranges::min(std::span(surfels_).subspan(node.begin, node.end - node.begin), {},
                                      [&](const Surfel& own) { return (own.position - node.centre).squaredNorm(); }));
        for (std::uint32_t own = node.begin; own < node.end; ++own) {
            sent[own] = surfels_[own].area * surfels_[own].colour.cwiseProduct(surfels_[own].direct + arriving);
        }
    });
    for (Node& node : nodes_) {
        node.light.setZero();
        std::for_each(sent.begin() + node.begin, sent.begin() + node.end,
                      [&](const Vec3& own) { node.light += own / node.area; });
    }
}

[[gnu::flatten]] Vec3 SurfelTree::gather(const Vec3& place, const Vec3& normal, const Sky& sky) const {
    Hemisphere view(normal);
    std::vector<const Node*> open;
    if (!nodes_.empty()) {
        open.push_back(nodes_.data());
    }
    while (!open.empty()) {
        const Node& parent = *open.back();
        open.pop_back();
        for (const Node& node : std::span(nodes_).subspan(parent.firstChild, parent.children)) {
            const Vec3 offset = node.centre - place;
            if (view.isBelow(offset, node.reach)) {
                continue;
            }
            if (4 * node.reach.squaredNorm() < widestSplat * widestSplat * offset.squaredNorm()) {
                view.draw(offset, node.face, node.light);
            } else if (node.children > 0) {
                open.push_back(&node);
            } else if (offset.dot(node.face) < 0) {
                const Mat3 axes = std::sqrt(node.area) / 2 * axesAround(node.face.normalized());
                drawSquare(view, offset, axes.col(0), axes.col(1), node.light, 4);
            }
        }
    }
    return view.mean(sky.isSampled() ? nullptr : &sky);
}

} // namespace inbetween
