#pragma once

#include "core/animation/curve_tools.h"
#include "core/base/error.h"
#include "core/document/document.h"
#include "core/features/deformers/skin.h"
#include "core/features/framework/layer_settings.h"
#include "core/features/scene/camera.h"
#include "core/features/scene/light.h"
#include "core/features/scene/material.h"
#include "core/features/scene/scene.h"
#include "core/features/scene/slider.h"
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
    std::optional<Settings> generator{}; ///< In place of a mesh.
    std::optional<Settings> subdivision{};
    std::vector<std::optional<std::size_t>> materials{};
    std::vector<float> shapeWeights{};
    std::vector<std::size_t> skinJoints{};
    std::vector<Affine> inverseBinds{};

    SkinMethod skinMethod = SkinMethod::Linear;
    std::vector<Slider> sliders{};
    std::optional<Camera> camera{};
    std::optional<Light> light{};
    Affine aim = Affine::Identity();     ///< From the node's axes to those of its camera or light.
    std::optional<std::size_t> target{}; ///< What its camera or light faces.
    /// The power of distance by which the file has its lamp fade. Ours is 2, so with any other the lamp is matched at
    /// the middle of the scene.
    int lampDecay = 2;

    /// Takes a quaternion, which becomes Euler angles unless a clip animates it.
    void place(const Trs& local);
};

enum class DraftPart : std::uint8_t { Transform, Shapes, Camera, Light, Slider, Material };

struct DraftTrack {
    std::size_t node; ///< The index of a node, or of a material.
    std::string property;
    int element; ///< The place of a shape, or of a slider.
    Track track;
    DraftPart part = DraftPart::Transform;
};

struct DraftLayer {
    std::string name;
    LayerSettings settings{};
    Curve weight{};
    std::vector<DraftTrack> tracks{};
};

struct DraftClip {
    std::string name;
    std::vector<DraftTrack> tracks{};
    std::optional<std::pair<double, double>> span{}; ///< In seconds. Without one, the clip spans its keys.
    std::vector<DraftLayer> layers{};
    std::vector<Sound> sounds{};
};

struct SceneDraft {
    Rate rate{};
    std::vector<std::pair<std::string, Material>> materials{};
    std::vector<DraftNode> nodes{};
    std::vector<DraftClip> clips{};
    std::optional<Eigen::Vector2i> frameSize{}; ///< In pixels.
    std::optional<World> world{};
    bool isFbx = false;
};

/// Adds a key to each curve of a track, unless it is not later than the last. `shape` gives all but the value.
/// Throws an Error if it is not finite.
void appendKeys(Track& track, std::span<const float> values, const Key& shape);

/// For a conversion that is not linear. Spans that are not constant are resampled on each frame.
Curve convertedCurve(const Curve& given, const std::function<double(double)>& convert, const Rate& rate);

/// A node that is several things at once becomes several objects. Each clip's range is that of its keys.
Document buildDocument(SceneDraft draft, Warnings& warnings);

} // namespace inbetween
