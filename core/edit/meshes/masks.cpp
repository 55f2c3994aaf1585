#include "core/edit/meshes/masks.h"

#include "core/edit/meshes.h"
#include "core/edit/values.h"
#include "core/evaluate/stack.h"
#include "core/features/framework/deformer.h"

namespace inbetween {

void addMask(Document& document, const EditContext& context, ObjectId object, FeatureId deformer) {
    if (!paintedWeights(document.object(object), {object, deformer}).empty()) {
        return;
    }
    Mesh mesh = *makeEditable(document, context, object);
    const std::vector<Feature>& features = document.object(object).features;
    int number = 1;
    while (std::cmp_less_equal(number, mesh.masks.size()) &&
           std::ranges::find(features, number, [](const Feature& feature) { return maskNumberOf(feature.settings); }) !=
               features.end()) {
        ++number;
    }
    mesh.masks.resize(std::max<std::size_t>(mesh.masks.size(), number));
    mesh.masks[number - 1] = Buffer(std::vector<float>(mesh.points.size()));
    setMesh(document, object, std::move(mesh));
    setStored(document, {object, deformer, std::string(maskKey)}, number);
}

void setMask(Document& document, ObjectId object, FeatureId deformer, std::vector<float> weights) {
    Mesh mesh = *storedMeshOf(document.object(object));
    if (Buffer<float>& mask = mesh.masks.at(maskNumberOf(document.object(object).feature(deformer)->settings) - 1);
        !std::ranges::equal(mask, weights)) {
        mask = Buffer(std::move(weights));
        setMesh(document, object, std::move(mesh));
    }
}

} // namespace inbetween
