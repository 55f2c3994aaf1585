#include "core/base/files.h"
#include "core/io/import/assimp/assimp_parts.h"
#include "core/io/import/importers.h"

#include <assimp/version.h>

#include <charconv>
#include <cstring>
#include <utility>

namespace inbetween {
namespace {

constexpr std::string_view helperMark = "_$AssimpFbx$_";

/// What a helper node is for, or nothing for one of the file's own.
std::string_view helperRole(const aiNode& node) {
    const std::string_view name = node.mName.C_Str();
    const std::size_t mark = name.find(helperMark);
    return mark == std::string_view::npos ? "" : name.substr(mark + helperMark.size());
}

template <class T>
T fbxSetting(const aiScene& scene, const char* key, T absent) {
    if (scene.mMetaData) {
        scene.mMetaData->Get(key, absent);
    }
    return absent;
}

/// From the axes that an FBX declares to Y up with Z to the front.
Affine fbxAxes(const aiScene& scene) {
    Affine turn = Affine::Identity();
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const int axis = std::clamp(fbxSetting(scene, name.c_str(), row), 0, 2);
        const float sign = fbxSetting(scene, (name + "Sign").c_str(), 1) < 0 ? -1 : 1;
        turn.linear().row(row++) = sign * Vec3::Unit(axis);
    }
    return turn.linear().determinant() == 0 ? Affine::Identity() : turn;
}

/// Several takes are pieces cut from one timeline, and each starts at zero. A lone take is that timeline, and keeps
/// the frame numbers that its author saw. Assimp moves it to zero and does not say how far, so that is read here.
double takeStart(const aiScene& scene, std::string_view bytes) {
    constexpr double ticksPerSecond = 46'186'158'000;
    constexpr std::string_view name = "LocalStart";
    const std::size_t found = bytes.rfind(name); // An earlier one is the template for all takes.
    if (scene.mNumAnimations != 1 || found == std::string_view::npos) {
        return 0;
    }
    // The name is followed by the strings "KTime", "Time" and "", and then the value.
    constexpr std::size_t binaryValueAt = 25;
    const std::string_view rest = bytes.substr(found + name.size(), 64);
    std::int64_t ticks = 0;
    if (rest.starts_with('"')) {
        const std::string_view digits = rest.substr(std::min(rest.find_first_of("-0123456789"), rest.size()));
        std::from_chars(digits.data(), digits.data() + digits.size(), ticks);
    } else if (rest.size() >= binaryValueAt + sizeof ticks) {
        std::memcpy(&ticks, &rest[binaryValueAt], sizeof ticks);
    }
    return static_cast<double>(ticks) / ticksPerSecond;
}

Rate fbxRate(const aiScene& scene) {
    constexpr std::array byMode{24.0, 120.0, 100.0, 60.0, 50.0, 48.0,   30.0,
                                30.0, 29.97, 29.97, 25.0, 24.0, 1000.0, 23.976};
    const auto mode = static_cast<std::size_t>(fbxSetting(scene, "FrameRate", 0));
    const double custom = fbxSetting(scene, "CustomFrameRate", 0.0F);
    if (mode < byMode.size()) {
        return Rate::near(byMode[mode]);
    }
    return custom > 0 ? Rate::near(custom) : Rate();
}

void addAssimpNode(AssimpSource& source, const aiNode& node, NodeChain chain, std::optional<std::size_t> parent,
                   SceneDraft& draft) {
    const std::string_view role = helperRole(node);
    if (!role.starts_with("Geometric")) {
        chain.links.push_back(&node);
    } else if (!role.ends_with("Inverse")) {
        chain.geometric = chain.geometric * source.matrix(node.mTransformation);
    }
    if (role == "RotationPivot") {
        chain.pivot = source.matrix(node.mTransformation).translation();
    }
    if (role.empty()) {
        std::vector<Trs> poses;
        std::ranges::transform(chain.links, std::back_inserter(poses),
                               [&](const aiNode* link) { return linkPose(source, *link); });
        DraftNode made{node.mName.length > 0 ? node.mName.C_Str() : source.path.stem().string(), parent};
        made.place(foldLinks(poses), chain.pivot);
        if (const Affine matrix = source.matrix(node.mTransformation); poses.size() == 1 && !isTrs(matrix)) {
            made.offset = matrix * safeInverse(made.transform.matrix());
        }
        parent = draft.nodes.size();
        source.places.emplace(node.mName.C_Str(), draft.nodes.size());
        source.chains.push_back(std::exchange(chain, {}));
        draft.nodes.push_back(std::move(made));
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        addAssimpNode(source, *child, chain, parent, draft);
    }
}

/// Assimp's root is kept only if it carries a mesh. Otherwise its change of axes goes to the nodes under it.
void addAssimpNodes(AssimpSource& source, const Affine& axes, SceneDraft& draft) {
    const aiNode& root = *source.scene.mRootNode;
    if (root.mNumMeshes > 0) {
        addAssimpNode(source, root, {}, std::nullopt, draft);
        draft.nodes.front().name = source.path.stem();
        return;
    }
    for (const aiNode* child : std::span(root.mChildren, root.mNumChildren)) {
        addAssimpNode(source, *child, {}, std::nullopt, draft);
    }
    for (DraftNode& node : draft.nodes) {
        node.offset = node.parent ? node.offset : axes * node.offset;
    }
    if (draft.nodes.size() == 1 && draft.nodes.front().name == "defaultobject") {
        draft.nodes.front().name = source.path.stem();
    }
}

void addCamerasAndLights(const AssimpSource& source, bool fbx, SceneDraft& draft, Warnings& warnings) {
    for (const aiCamera* given : std::span(source.scene.mCameras, source.scene.mNumCameras)) {
        if (const auto place = source.places.find(given->mName.C_Str()); place != source.places.end()) {
            DraftNode& node = draft.nodes[place->second];
            // Assimp gives half the angle for FBX before its version 6, and all of it otherwise.
            const float half = given->mHorizontalFOV / (fbx && aiGetVersionMajor() < 6 ? 1.0F : 2.0F);
            node.camera.emplace().setVerticalAngle(
                2 * std::atan(std::tan(half) / (given->mAspect > 0 ? given->mAspect : 1.5F)));
            // An FBX camera looks along its X axis.
            node.aim.linear() = lookRotation(fbx ? Vec3(Vec3::UnitX()) : toVec3(given->mLookAt)).toRotationMatrix();
        }
    }
    for (const aiLight* given : std::span(source.scene.mLights, source.scene.mNumLights)) {
        const auto place = source.places.find(given->mName.C_Str());
        const std::map<aiLightSourceType, LightType> types{{aiLightSource_POINT, LightType::Point},
                                                           {aiLightSource_SPOT, LightType::Spot},
                                                           {aiLightSource_DIRECTIONAL, LightType::Sun}};
        if (place == source.places.end() || !types.contains(given->mType)) {
            warnOnce(warnings, "The ambient or area light " + inQuotes(given->mName.C_Str()) + " was left out.");
            continue;
        }
        const Vec3 colour(given->mColorDiffuse.r, given->mColorDiffuse.g, given->mColorDiffuse.b);
        const float strength = std::max(colour.maxCoeff(), 1e-6F);
        Light light{types.at(given->mType), {colour / strength}};
        // These formats have no unit of light: full strength becomes that of a new light.
        light.intensity = strength * (light.isSun() ? pi : light.intensity);
        light.coneAngle = light.isSpot() ? given->mAngleOuterCone : light.coneAngle;
        draft.nodes[place->second].light = light;
        if (light.type != LightType::Point) {
            draft.nodes[place->second].aim.linear() = lookRotation(toVec3(given->mDirection)).toRotationMatrix();
        }
    }
}

} // namespace

Affine AssimpSource::matrix(const aiMatrix4x4& rows) const {
    Affine made = Affine::Identity();
    for (unsigned row = 0; row < 3; ++row) {
        for (unsigned column = 0; column < 4; ++column) {
            made(row, column) = rows[row][column];
        }
    }
    made.translation() *= metres;
    return made;
}

Trs linkPose(const AssimpSource& source, const aiNode& node) {
    const Affine matrix = source.matrix(node.mTransformation);
    return helperRole(node) == "Scaling" ? Trs{.scale = matrix.linear().diagonal()} : decompose(matrix);
}

Trs foldLinks(std::span<const Trs> links) {
    Trs folded;
    for (const Trs& link : links) {
        folded = {compose(folded) * link.translation, folded.rotation * link.rotation,
                  folded.scale.cwiseProduct(link.scale)};
    }
    return folded;
}

Document importWithAssimp(const SourceFile& file, Warnings& warnings, const std::function<void(double)>& report) {
    const std::unique_ptr<aiScene> read = readWithAssimp(file, report);
    AssimpSource source{*read, file.path};
    const aiScene& scene = source.scene;
    const bool fbx = extensionOf(file.path) == ".fbx";
    SceneDraft draft{.materials = readAssimpMaterials(source, warnings)};
    Affine axes = Affine::Identity();
    if (fbx) {
        source.metres = static_cast<float>(fbxSetting(scene, "UnitScaleFactor", 1.0) *
                                           fbxSetting(scene, "UnitScaleFactor", 1.0F) / 100);
        axes = fbxAxes(scene);
        draft.rate = fbxRate(scene);
    } else if (scene.mRootNode->mNumMeshes == 0) {
        const Trs root = decompose(source.matrix(scene.mRootNode->mTransformation));
        source.metres = root.scale.x();
        axes = compose({.rotation = root.rotation});
    }
    addAssimpNodes(source, axes, draft);
    for (std::size_t place = 0; place < draft.nodes.size(); ++place) {
        addAssimpMesh(source, place, draft, warnings);
    }
    // What hangs bare from a joint is the end of its bone.
    for (DraftNode& node : draft.nodes) {
        node.joint = node.joint || (node.parent && draft.nodes[*node.parent].joint && !node.mesh);
    }
    addCamerasAndLights(source, fbx, draft, warnings);
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
        draft.clips.push_back(readAssimpClip(source, *animation, draft));
        if (fbx) {
            fitToTake(draft.clips.back(), *animation, takeStart(scene, file.bytes));
        }
    }
    if (fbx && std::ranges::any_of(draft.clips, [](const DraftClip& clip) { return !clip.tracks.empty(); })) {
        warnOnce(warnings, "FBX keys come in without their tangents or steps, joined by straight lines. "
                           "Bake the animation when you export it, or use glTF, to keep the motion between keys.");
    }
    if (fbx && aiGetVersionMajor() < 6) {
        warnOnce(warnings, "Poses may be wrong: this build reads FBX with a version of Assimp older than 6.");
    }
    return buildDocument(std::move(draft), warnings);
}

} // namespace inbetween
