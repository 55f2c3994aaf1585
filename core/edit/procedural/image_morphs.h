#pragma once

#include "core/edit/context.h"
#include "core/features/shapes/image_morph.h"

namespace inbetween {

/// Where an image morph is. A side is 0 for its first picture, and 1 for its second.
struct MorphPlace {
    ObjectId material;
    FeatureId feature;

    Channel channel(std::string property, int element = 0) const {
        return {material, feature, std::move(property), element};
    }
    Channel picture(int side) const { return channel(side == 0 ? "first" : "second"); }
    Channel lineEnd(int side, int end) const { return channel(side == 0 ? "firstLines" : "secondLines", end); }
    Channel netPoint(int side, int point) const { return channel(side == 0 ? "firstNet" : "secondNet", point); }
    bool operator==(const MorphPlace&) const = default;
};

/// The first among a mesh's materials.
std::optional<MorphPlace> imageMorphOf(const Document& document, ObjectId mesh);

/// To the mesh's first material, which is made white so that the pictures show as they are.
MorphPlace addImageMorph(Document& document, ObjectId mesh, MorphUse use);

/// It starts at the same place in both pictures. Gives its number.
int addLinePair(Document& document, const MorphPlace& morph, const Vec2& from, const Vec2& to);
void removeLinePair(Document& document, const MorphPlace& morph, int line);

} // namespace inbetween
