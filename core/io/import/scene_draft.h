#pragma once

#include "core/base/error.h"
#include "core/document/document.h"
#include "core/features/camera.h"
#include "core/features/light.h"
#include "core/features/material.h"
#include "core/math/affine.h"

// What the importers have in common: nodes that are tied together by their places in lists.

namespace inbetween {

struct DraftNode {
    std::string name;
    std::optional<std::size_t> parent{}; ///< It comes earlier in the list.
    Affine offset = Affine::Identity();
    Transform transform{};
    bool joint = false;

    Shared<Mesh> mesh{};
    std::vector<std::optional<std::size_t>> materials{};
    std::vector<float> shapeWeights{};
    std::vector<std::size_t> skinJoints{};
    std::vector<Affine> inverseBinds{};

    std::optional<Camera> camera{};
    std::optional<Light> light{};
    Affine aim = Affine::Identity(); ///< From the node's axes to those of its camera or light.

    /// Takes a quaternion, which becomes Euler angles unless a clip animates it.
    void place(const Trs& local, const Vec3& pivot = Vec3::Zero());
};

struct DraftTrack {
    std::size_t node;
    std::string property; ///< Of the transform, or "weights".
    int element;
    Track track;
};

struct DraftClip {
    std::string name;
    std::vector<DraftTrack> tracks{};
    std::optional<std::pair<double, double>> span{}; ///< In seconds. Without one, the clip spans its keys.
};

struct SceneDraft {
    Rate rate{};
    std::vector<std::pair<std::string, Material>> materials{};
    std::vector<DraftNode> nodes{};
    std::vector<DraftClip> clips{};
};

/// Adds a key to each curve of a track, unless it is not later than the last. `shape` gives all but the value.
/// Throws an Error if it is not finite.
void appendKeys(Track& track, std::span<const float> values, const Key& shape);

/// A node that is several things at once becomes several objects. Each clip's range is that of its keys.
Document buildDocument(SceneDraft draft, Warnings& warnings);

} // namespace inbetween
