#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/document/hierarchy.h"
#include "core/evaluate/request.h"

#include <filesystem>

namespace inbetween {

/// What an FBX file is made for.
struct FbxPreset {
    std::string_view key;
    std::string_view engine{}; ///< Its name, if the file is for one.
    bool isInMetres = false;   ///< Otherwise in centimetres.
    bool hasZUp = false;
    bool addsRootJoint = false; ///< Above each skeleton, to carry its travel over the ground.
    char clipMark = 0;          ///< With one, each clip has a file, and this stands before the clip's name in that.

    bool isForEngine() const { return !engine.empty(); }
};

inline constexpr std::array fbxPresets{
    FbxPreset{"any"}, FbxPreset{.key = "unity", .engine = "Unity", .isInMetres = true, .clipMark = '@'},
    FbxPreset{.key = "unreal", .engine = "Unreal", .hasZUp = true, .addsRootJoint = true, .clipMark = '_'},
    FbxPreset{.key = "godot", .engine = "Godot", .isInMetres = true, .addsRootJoint = true}};

struct ModelExport {
    static constexpr float usualTolerance = 2e-4F; ///< Metres.
    /// The share of its own size that a surface may stray by default: two pixels, if it fills a frame of 1,000.
    static constexpr float usualSurfaceShare = 2e-3F;

    /// In an OBJ's name, a run of # stands for the frame's number, and makes a sequence.
    std::filesystem::path path;
    ClipId clip{};                      ///< Null for all clips in glTF and FBX, and for the first in the others.
    std::optional<FrameRange> frames{}; ///< In place of each clip's range.
    bool fromZero = false;              ///< Each clip is cut to its range, and starts at 0 s. Otherwise times are kept.
    bool inPlace = false;
    /// Metres that anything may stray. The default is the usual one, or what floats resolve far from the origin.
    std::optional<float> tolerance{};
    /// The same for a surface that is baked to morph targets. The default is the usual share of its size.
    std::optional<float> surfaceTolerance{};
    double bakedLimit = 40e6; ///< Bytes of the meshes that are baked, with their morph targets.
    Quality quality = Quality::Render;
    ObjectId skeleton{};                          ///< For BVH. Null for the one with most joints.
    std::set<ObjectId> frozen{};                  ///< These keep their first shape where it would be baked.
    std::set<ObjectId> leftOut{};                 ///< Their meshes are not written.
    std::map<ObjectId, int> subdivision{};        ///< The highest level that each of these is given.
    std::vector<std::filesystem::path> sources{}; ///< What the scene was read from, which is never replaced.

    FbxPreset preset = fbxPresets[0];
    std::optional<bool> filePerClip{}; ///< The default is the preset's.
    /// Whether FBX gets the scene's own keys, layers, pivots, skins and in-betweens wherever it can hold them, which
    /// not every program plays rightly. The default is so for clips that came from FBX, unless it is for an engine.
    std::optional<bool> keepsKeys{};
};

/// An object that cannot be exported within the tolerance, with the ways out other than leaving it out.
struct ExportObstacle {
    ObjectId object;
    std::string reason;                 ///< A sentence that names it.
    bool isSurface = false;             ///< It is baked, so it can be frozen, and its tolerance is that of surfaces.
    std::optional<int> subdivision{};   ///< A lower level that should do.
    std::optional<float> tolerance{};   ///< A larger one that should do.
    std::optional<double> bakedLimit{}; ///< Likewise.
};

/// Nothing was written.
class ExportRefused : public Error {
public:
    explicit ExportRefused(std::vector<ExportObstacle> found);

    std::vector<ExportObstacle> obstacles;
};

/// How far an object strays in the file, at its worst.
struct ExportError {
    float distance = 0; ///< Metres.
    float tolerance = 0;
    std::string place{};
};

struct ExportReport {
    Warnings leftOut{};
    std::size_t bytes = 0;
    /// Between the scene and the file as it reads back. OBJ is not read back.
    std::optional<ExportError> motion{};
    std::optional<ExportError> surfaces{}; ///< Of those that are baked.

    /// Of both kinds, or zero.
    float worstError() const;
    /// Sentences: the errors, the size, and then what was set aside or left out.
    std::vector<std::string> lines() const;
};

/// "0.25 mm", "12 MB".
std::string millimetresText(float metres);
std::string sizeText(double bytes);

} // namespace inbetween
