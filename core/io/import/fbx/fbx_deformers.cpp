#include "core/io/import/fbx/fbx_source.h"

#include <numeric>

namespace inbetween {

// Skins and blend shapes.

namespace {

/// Calls `visit(point, place)` for each entry of a record's list of points that names one which exists.
template <class Visit>
void forListedPoints(const FbxRecord& record, std::size_t entries, std::size_t points, Visit&& visit) {
    const std::vector<std::int32_t> listed = record["Indexes"].indices();
    for (std::size_t place = 0; place < std::min(listed.size(), entries); ++place) {
        if (static_cast<std::size_t>(listed[place]) < points) {
            visit(static_cast<Index>(listed[place]), place);
        }
    }
}

/// A cluster's Transform goes from the space of the mesh's model to that of its joint.
Affine inverseBindOf(const FbxRecord& cluster, double metres) {
    const std::vector<double> numbers = cluster["Transform"].numbers();
    Affine bind = Affine::Identity();
    if (numbers.size() == 16) {
        const Eigen::Matrix4d given(numbers.data());
        bind.linear() = given.topLeftCorner<3, 3>().cast<float>();
        bind.translation() = (metres * given.topRightCorner<3, 1>()).cast<float>();
    }
    return bind.matrix().allFinite() ? bind : throw Error("It is damaged: a joint's bind pose is not finite.");
}

void readSkinMethod(const FbxRecord& skin, Mesh& mesh, FbxMesh& made) {
    const std::string_view type = skin["SkinningType"].text();
    const std::vector<double> given = skin["BlendWeights"].numbers();
    std::vector<float> shares(mesh.points.size(), type == "DualQuaternion" ? 1 : 0);
    forListedPoints(skin, type == "Blend" ? given.size() : 0, shares.size(), [&](Index point, std::size_t place) {
        shares[point] = given[place] > 0 ? static_cast<float>(std::min(given[place], 1.0)) : 0;
    });
    const auto [least, most] = std::ranges::minmax(shares);
    made.skinMethod = most > 0 ? SkinMethod::DualQuaternion : SkinMethod::Linear;
    mesh.dualShares = most > 0 && least < 1 ? Buffer(std::move(shares)) : Buffer<float>();
}

void readSkin(FbxSource& source, const FbxObject& skin, Mesh& mesh, FbxMesh& made) {
    std::vector<Index> points;
    std::vector<Influence> influences;
    for (const FbxObject* cluster : skin.sourcesOf("Deformer", "Cluster")) {
        const std::vector<const FbxObject*> joints = cluster->sourcesOf("Model");
        if (joints.empty() || !source.places.contains(joints.front())) {
            warnOnce(*source.warnings, "Skin weights for a joint that is not in the file were left out.");
            continue;
        }
        const std::vector<double> weights = (*cluster->record)["Weights"].numbers();
        forListedPoints(*cluster->record, weights.size(), mesh.points.size(), [&](Index point, std::size_t place) {
            points.push_back(point);
            influences.push_back({static_cast<Index>(made.joints.size()), static_cast<float>(weights[place])});
        });
        made.joints.push_back(joints.front());
        made.inverseBinds.push_back(inverseBindOf(*cluster->record, source.metres));
    }
    if (made.joints.empty()) {
        return;
    }
    const Groups byPoint = groupsOf(points, mesh.points.size());
    SkinBuilder builder;
    for (std::size_t point = 0; point < mesh.points.size(); ++point) {
        std::ranges::for_each(byPoint.of(point),
                              [&](Index own) { builder.add(influences[own].joint, influences[own].weight); });
        builder.endPoint();
    }
    mesh.skin = builder.take();
    readSkinMethod(*skin.record, mesh, made);
}

/// `scaling` takes the file's offsets to ours. `percents` scales each of them, or is empty.
Buffer<Vec3> offsetsOf(const FbxRecord& shape, std::size_t points, const Eigen::Matrix3d& scaling,
                       std::span<const double> percents = {}) {
    const std::vector<double> numbers = shape["Vertices"].numbers();
    std::vector<Vec3> offsets(points, Vec3::Zero());
    forListedPoints(shape, numbers.size() / 3, points, [&](Index point, std::size_t place) {
        offsets[point] = (scaling * Vec3d(&numbers[3 * place]) * (place < percents.size() ? percents[place] / 100 : 1))
                             .cast<float>();
    });
    return Buffer(std::move(offsets));
}

/// Its weight of 1 is where the last of its targets is reached.
void addShapeOf(const FbxAddress& weight, double percent, std::string name, std::map<double, Buffer<Vec3>> targets,
                Mesh& mesh, FbxMesh& made) {
    targets.erase(0);
    if (targets.empty()) {
        return;
    }
    const double full = targets.rbegin()->first > 0 ? targets.rbegin()->first : targets.begin()->first;
    Shape shape{std::move(name), targets.at(full)};
    std::map<float, Buffer<Vec3>> stops;
    std::ranges::for_each(targets,
                          [&](const auto& target) { stops[static_cast<float>(target.first / full)] = target.second; });
    for (const auto& [share, offsets] : stops) {
        if (share != 1 && share != 0) {
            shape.inBetweens.push_back({share, offsets});
        }
    }
    made.shapeWeights.push_back({weight,
                                 {0, "weights", static_cast<int>(mesh.shapes.size()), {}, DraftPart::Shapes},
                                 {percent, 0, 0},
                                 1,
                                 Vec3d::Constant(1 / full)});
    mesh.shapes.push_back(std::move(shape));
}

void addChannel(const FbxFile& file, const FbxObject& channel, const std::string& prefix,
                const Eigen::Matrix3d& scaling, Mesh& mesh, FbxMesh& made) {
    const std::vector<double> fullWeights = (*channel.record)["FullWeights"].numbers();
    const std::vector<const FbxObject*> shapes = channel.sourcesOf("Geometry", "Shape");
    // Blender has no in-betweens, and lists here how much of the shape each of its points takes.
    const bool areOfPoints = file.author == FbxAuthor::Blender || (shapes.size() == 1 && fullWeights.size() > 1);
    std::map<double, Buffer<Vec3>> targets;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const bool isGiven = !areOfPoints && index < fullWeights.size() && std::isfinite(fullWeights[index]);
        targets[isGiven ? fullWeights[index] : 100] =
            offsetsOf(*shapes[index]->record, mesh.points.size(), scaling,
                      areOfPoints ? std::span(fullWeights) : std::span<const double>());
    }
    const double listed = (*channel.record)["DeformPercent"].number();
    addShapeOf({&channel, "DeformPercent"}, channel.findOwn("DeformPercent") ? channel.number("DeformPercent") : listed,
               channel.name.substr(channel.name.starts_with(prefix) ? prefix.size() : 0), std::move(targets), mesh,
               made);
}

} // namespace

void readFbxDeformers(FbxSource& source, const FbxObject& geometry, const Affine& placing, Mesh& mesh, FbxMesh& made) {
    const std::vector<const FbxObject*> skins = geometry.sourcesOf("Deformer", "Skin");
    if (!skins.empty()) {
        readSkin(source, *skins.front(), mesh, made);
    }
    if (skins.size() > 1) {
        warnOnce(*source.warnings, "A mesh keeps one skin. Its further skin %1 was left out.",
                 inQuotes(skins[1]->name));
    }
    const Eigen::Matrix3d scaling = source.metres * placing.linear().cast<double>();
    for (const FbxObject* deformer : geometry.sourcesOf("Deformer", "BlendShape")) {
        for (const FbxObject* channel : deformer->sourcesOf("Deformer", "BlendShapeChannel")) {
            addChannel(source.file, *channel, deformer->name + ".", scaling, mesh, made);
        }
    }
    // Up to version 7.1 a mesh holds its shapes, and the weight of each is its property of the same name.
    for (const FbxRecord& shape : geometry.record->children) {
        if (const std::string name(shape.text()); shape.name == "Shape") {
            addShapeOf({&geometry, name}, geometry.number(name), name,
                       {{100, offsetsOf(shape, mesh.points.size(), scaling)}}, mesh, made);
        }
    }
}

} // namespace inbetween
