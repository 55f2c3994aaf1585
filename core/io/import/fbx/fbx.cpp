#include "core/io/import/fbx/fbx_source.h"

namespace inbetween {

namespace {

/// Blender keeps its metres within a file of centimetres, by scaling each object at the top by 100.
double metresWithinModels(const FbxFile& file) {
    const std::vector<const FbxObject*> tops = file.root.sourcesOf("Model");
    const auto enlarged = std::ranges::count_if(tops, [&](const FbxObject* model) {
        return model->vector("Lcl Scaling", Vec3d::Ones()).cwiseAbs().maxCoeff() * file.metres() > 0.1;
    });
    return file.author == FbxAuthor::Blender && 2 * enlarged > std::ssize(tops) ? 1 : file.metres();
}

void addMesh(FbxSource& source, const FbxObject& model, const FbxMesh& mesh, std::size_t place) {
    DraftNode& node = source.draft.nodes[place];
    node.mesh = mesh.mesh;
    addFbxMaterials(source, model, mesh, node);
    node.inverseBinds = mesh.inverseBinds;
    node.skinMethod = mesh.skinMethod;
    for (const FbxObject* joint : mesh.joints) {
        node.skinJoints.push_back(source.places.at(joint));
        source.draft.nodes[source.places.at(joint)].joint = true;
    }
    for (FbxBinding weight : mesh.shapeWeights) {
        node.shapeWeights.push_back(static_cast<float>(weight.stored[0] * weight.factor[0]));
        weight.target.node = place;
        source.bindings.push_back(std::move(weight));
    }
}

void noteWhatIsNotRead(const FbxFile& file, Warnings& warnings) {
    const char* surface = translatable("The NURBS surface %1 was left out.");
    const std::map<std::string_view, const char*> bySubtype{
        {"NurbsCurve", translatable("The curve %1 was left out.")},
        {"Line", translatable("The line %1 was left out.")},
        {"NurbsSurface", surface},
        {"Nurb", surface},
        {"TrimNurbsSurface", surface},
        {"Patch", translatable("The patch %1 was left out.")},
        {"VertexCacheDeformer", translatable("The point cache %1 was left out.")}};
    for (const FbxObject& object : file.objects) {
        if (object.kind() == "Constraint") {
            warnOnce(warnings, "The constraint %1 was left out. Bake it to keys when you export.",
                     inQuotes(object.name));
        } else if (bySubtype.contains(object.subtype) && (object.kind() == "Model" || object.kind() == "Deformer")) {
            warnOnce(warnings, bySubtype.at(object.subtype), inQuotes(object.name));
        }
    }
}

} // namespace

FbxSource::FbxSource(const SourceFile& source, Warnings& notes)
    : file(source.bytes), warnings(&notes), pictures(source.path.parent_path(), notes),
      takes(readFbxTakes(file, source.path.parent_path(), notes)), metres(metresWithinModels(file)),
      draft{.rate = file.rate(), .isFbx = true} {}

bool FbxSource::isAnimated(const FbxAddress& address, const Vec3d& stored) const {
    return std::ranges::any_of(takes, [&](const FbxTake& take) {
        return std::ranges::any_of(take.layers, [&](const FbxLayer& layer) {
            const auto channel = layer.channels.find(address);
            return channel != layer.channels.end() &&
                   (&layer != take.layers.data() || channel->second.departsFrom(stored, 3));
        });
    });
}

const FbxObject* attributeOf(const FbxObject& model, std::string_view subtype) {
    const std::vector<const FbxObject*> attributes =
        model.sourcesOf(subtype == "Mesh" ? "Geometry" : "NodeAttribute", subtype);
    if (!attributes.empty()) {
        return attributes.front();
    }
    return model.subtype == subtype ? &model : nullptr;
}

Document importFbx(const SourceFile& file, Warnings& warnings, const ShareReport& report) {
    FbxSource source(file, warnings);
    const auto models = addFbxNodes(source);
    std::multimap<const FbxObject*, std::pair<Affine, FbxMesh>> meshes;
    for (std::size_t done = 0; const auto& [model, node, placing] : models) {
        report(0.3 + 0.6 * static_cast<double>(done++) / static_cast<double>(models.size()));
        if (const FbxObject* geometry = attributeOf(*model, "Mesh")) {
            const auto [first, end] = meshes.equal_range(geometry);
            auto same = std::find_if(first, end, [&own = placing](const auto& entry) {
                return entry.second.first.matrix() == own.matrix();
            });
            same = same != end ? same
                               : meshes.insert({geometry, {placing, readFbxMesh(source, *model, *geometry, placing)}});
            if (same->second.second.mesh) {
                addMesh(source, *model, same->second.second, node);
            }
        }
        if (const FbxObject* camera = attributeOf(*model, "Camera")) {
            addFbxCamera(source, *model, *camera, node);
        }
        if (const FbxObject* light = attributeOf(*model, "Light")) {
            addFbxLight(source, *model, *light, node);
        }
    }
    addFbxClips(source);
    noteWhatIsNotRead(source.file, warnings);
    return buildDocument(std::move(source.draft), warnings);
}

} // namespace inbetween
