#include "core/io/export/root_joints.h"

#include "core/base/text.h"

namespace inbetween {

namespace {

class RootJoints {
public:
    RootJoints(GameScene& scene, Quat axes) : scene_(&scene), axes_(std::move(axes)), children_(scene.nodes.size()) {
        for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
            if (scene.nodes[node].parent) {
                children_[*scene.nodes[node].parent].push_back(node);
            }
        }
        for (const GameClip& clip : scene.clips) {
            std::ranges::for_each(clip.channels,
                                  [&](const GameChannel& own) { moving_.insert(own.nodes.begin(), own.nodes.end()); });
        }
    }

    void add() {
        for (std::size_t node = 0; node < children_.size(); ++node) {
            std::optional<std::size_t> above = scene_->nodes[node].parent;
            while (above && !scene_->nodes[*above].isJoint) {
                above = scene_->nodes[*above].parent;
            }
            const bool isTop = scene_->nodes[node].isJoint && !above && !children_[node].empty();
            const bool carriesTravel =
                moving_.contains(node) && lowerCase(scene_->nodes[node].name).find("root") != std::string::npos;
            if (isTop && !carriesTravel) {
                addAbove(node);
            }
        }
    }

private:
    Mat3 spaceOf(std::optional<std::size_t> node) const {
        Mat3 space = Mat3::Identity();
        for (; node; node = scene_->nodes[*node].parent) {
            space = compose(scene_->nodes[*node].rest).linear() * space;
        }
        return space;
    }

    /// Whether a node has no content of its own, and only one child that has any.
    bool isMereLink(std::size_t node) const {
        const auto matters = [&](std::size_t own) {
            return !children_[own].empty() || scene_->nodes[own].mesh ||
                   !scene_->meshes.contains(scene_->nodes[own].object);
        };
        return node < children_.size() && !moving_.contains(node) && !scene_->nodes[node].mesh &&
               std::ranges::count_if(children_[node], matters) == 1;
    }

    void addAbove(std::size_t top) {
        std::vector<GameNode>& nodes = scene_->nodes;
        std::size_t mover = top;
        while (isMereLink(mover) && children_[mover].size() == 1) {
            mover = children_[mover].front();
        }
        while (nodes[top].parent && isMereLink(*nodes[top].parent)) {
            top = *nodes[top].parent;
        }
        const std::size_t root = scene_->addNode("Root", nodes[top].parent, {});
        nodes[root].isJoint = true;
        nodes[top].parent = root;
        // The links become joints, since a skeleton with gaps is read as several. They travel with the root, so they
        // are no longer compared with the scene.
        for (std::size_t link = *nodes[mover].parent; link != root; link = *nodes[link].parent) {
            nodes[link].isJoint = true;
            if (!scene_->meshes.contains(nodes[link].object)) {
                scene_->names.erase(nodes[link].object);
            }
        }
        const Mat3 space = spaceOf(nodes[mover].parent);
        const Mat3 toGround = Vec3(1, 0, 1).asDiagonal() * space;
        for (GameClip& clip : scene_->clips) {
            const auto moves = std::ranges::find_if(clip.channels, [&](const GameChannel& own) {
                return own.nodes == std::vector{mover} && own.property == "translation";
            });
            if (moves != clip.channels.end() && std::abs(space.determinant()) > 1e-18F) {
                const Eigen::MatrixXf travel =
                    toGround * (moves->keys.values.colwise() - nodes[mover].rest.translation);
                moves->keys.values -= space.inverse() * travel;
                clip.channels.push_back(
                    {{root}, "translation", {.times = moves->keys.times, .values = spaceOf(root).inverse() * travel}});
            }
        }
        if (!nodes[root].parent) {
            alignWithFile(root, top);
        }
    }

    /// Rotates a root to the file's axes, and compensates in its child, which stays where it is.
    void alignWithFile(std::size_t root, std::size_t child) {
        scene_->nodes[root].rest.rotation = axes_.conjugate();
        Trs& rest = scene_->nodes[child].rest;
        rest = {axes_ * rest.translation, axes_ * rest.rotation, rest.scale};
        for (GameClip& clip : scene_->clips) {
            for (auto& [nodes, property, keys] : clip.channels) {
                for (Eigen::Index key = 0; nodes == std::vector{child} && key < keys.values.cols(); ++key) {
                    if (auto value = keys.values.col(key); property == "translation") {
                        value.head<3>() = axes_ * Vec3(value);
                    } else if (property == "rotation") {
                        value = (axes_ * Quat(Vec4(value))).coeffs();
                    }
                }
            }
        }
    }

    GameScene* scene_;
    Quat axes_;
    std::vector<std::vector<std::size_t>> children_; ///< Only of the nodes that existed before any root was added.
    std::set<std::size_t> moving_;
};

} // namespace

void addRootJoints(GameScene& scene, const Quat& axes) {
    RootJoints(scene, axes).add();
}

} // namespace inbetween
