#pragma once

#include "core/animation/sound.h"
#include "core/base/error.h"
#include "core/features/framework/layer_settings.h"
#include "core/io/import/fbx/fbx_curves.h"
#include "core/math/rotation.h"

namespace inbetween {

/// The keys of one property in one layer, in the file's own units.
struct FbxChannel {
    std::array<Curve, 3> curves{};
    std::array<std::optional<double>, 3> defaults{}; ///< For the components that have no keys.

    Vec3d at(double time, const Vec3d& absent) const;
    /// Whether any of its first so many components is ever other than a value.
    bool departsFrom(const Vec3d& value, int components) const;
};

/// An object, and the name of one of its properties.
using FbxAddress = std::pair<const FbxObject*, std::string>;

struct FbxLayer {
    std::string name{};
    LayerSettings settings{LayerMode::Override, 1};
    Curve weight{};                 ///< As a share.
    bool composesRotations = false; ///< As quaternions, and not angle by angle.
    bool multipliesScales = false;
    bool muted = false;
    std::map<FbxAddress, FbxChannel> channels{};
};

struct FbxTake {
    std::string name;
    std::pair<double, double> span{}; ///< In seconds. Both are zero if the file gives none.
    std::vector<FbxLayer> layers{};   ///< Never empty. The first stands in for the objects' own values.
    std::vector<Sound> sounds{};
};

/// Sounds that are not embedded are looked for in `folder`.
std::vector<FbxTake> readFbxTakes(const FbxFile& file, const std::filesystem::path& folder, Warnings& warnings);

/// Our layers add or mix numbers one by one. Where a take's layers combine a rotation or a scale in another way, and
/// that shows, this gives them the keys that make the same motion. `stored` is the object's own value.
void separateLayers(FbxTake& take, const FbxAddress& address, const Vec3d& stored, std::optional<EulerOrder> order,
                    const Rate& rate, Warnings& warnings);

} // namespace inbetween
