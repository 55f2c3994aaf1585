#include "core/edit/procedural/image_morphs.h"

#include "core/base/error.h"
#include "core/edit/objects.h"
#include "core/edit/paths/points.h"
#include "core/edit/values.h"
#include "core/features/scene/surface.h"

namespace inbetween {

std::optional<MorphPlace> imageMorphOf(const Document& document, ObjectId mesh) {
    const Object* object = document.objects.find(mesh);
    const Surface* surface = object ? object->find<Surface>() : nullptr;
    for (const ObjectId id : surface ? surface->materials : ObjectList()) {
        if (const Object* material = document.objects.find(id); material && material->find<ImageMorph>()) {
            return MorphPlace{id, material->featureOf<ImageMorph>()->id};
        }
    }
    return std::nullopt;
}

MorphPlace addImageMorph(Document& document, ObjectId mesh, MorphUse use) {
    if (const std::optional<MorphPlace> known = imageMorphOf(document, mesh)) {
        return *known;
    }
    const auto* surface = document.object(mesh).find<Surface>();
    const bool hasMaterial = surface && !surface->materials.empty() && document.objects.find(surface->materials[0]);
    const ObjectId id = hasMaterial ? surface->materials[0] : addMaterial(document, mesh, 0);
    document.update(id, [use](Object& object) {
        const Feature own = *object.featureOf<Material>();
        Material material = *own.settings.as<Material>();
        material.colour = Colour::grey(1);
        object.set(own.id, Settings::of(use == MorphUse::Colour ? material
                                                                : Material{.colour = {},
                                                                           .emission = Colour::grey(1),
                                                                           .model = MaterialModel::Lambert}));
    });
    return {id, addFeature(document, id, ImageMorph{.use = use})};
}

int addLinePair(Document& document, const MorphPlace& morph, const Vec2& from, const Vec2& to) {
    const ImageMorph own = *document.findFeature(morph.picture(0))->settings.as<ImageMorph>();
    std::array lists{own.firstLines, own.secondLines};
    int line = 0;
    for (const Vectors& list : lists) {
        std::ranges::for_each(list, [&](const Element& end) { line = std::max(line, end.id / 2 + 1); });
    }
    for (int side = 0; side < 2; ++side) {
        lists[side].insert(lists[side].end(),
                           {{2 * line, {from.x(), from.y(), 0}}, {2 * line + 1, {to.x(), to.y(), 0}}});
        setStored(document, morph.lineEnd(side, 0), lists[side]);
    }
    return line;
}

void removeLinePair(Document& document, const MorphPlace& morph, int line) {
    for (int side = 0; side < 2; ++side) {
        clearElements(document, std::array{morph.lineEnd(side, 2 * line), morph.lineEnd(side, 2 * line + 1)},
                      morph.lineEnd(side, 0).property);
    }
}

} // namespace inbetween
