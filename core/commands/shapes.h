#pragma once

#include "core/commands/framework/draft.h"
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

/// Of an image morph. Places in a picture run from 0 to 1, and have no Z.
struct AddMorphLine {
    Component morph{};
    Vec3 from = Vec3::Zero();
    Vec3 to = Vec3::Zero();

    void run(Draft& draft) const;
};

struct DeleteMorphLine {
    Component morph{};
    int line = 0;

    void run(Draft& draft) const;
};

} // namespace inbetween
