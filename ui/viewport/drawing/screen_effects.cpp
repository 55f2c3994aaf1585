#include "ui/viewport/drawing/screen_effects.h"

#include <QVector2D>

namespace inbetween {

Sheet::Sheet(Stages& stages, Stage stage) : Instances(stages, stage, Primitive::TriangleStrip) {
    addAttribute("corner", stages.quadCorners(), 2, 0, 0);
    setVertexRange(0, 4);
    set("sheetBox", toVariant(Vec4(-1, -1, 1, 1)));
}

bool ScreenEffects::mirrors(const Material& material) {
    constexpr float roughestMirror = 0.35F; // As shaded.frag has it.
    return material.isPhysical() && (material.roughness < roughestMirror || material.roughnessMap.picture);
}

ScreenEffects::Needs ScreenEffects::needsOf(const Drawing& drawing) {
    Needs needs{drawing.isToon({})};
    for (const auto& [id, material] : drawing.frame->materials) {
        needs.ink = needs.ink || drawing.isToon(material);
        needs.echo = needs.echo || material.isGlass() || mirrors(material);
    }
    needs.ink = needs.ink && drawing.frame->output.inkWidth > 0;
    return needs;
}

void ScreenEffects::show(const Drawing& drawing, const Needs& needs, const Textures::Handle& plate) {
    const bool isFull = drawing.lighting.isFull;
    const Camera& lens = drawing.camera.lens;
    const Output& output = drawing.frame->output;
    const bool defocuses = isFull && lens.blurs() && !drawing.camera.plate.picture;
    const ScreenMaps::Shapes forLight = isFull ? ScreenMaps::Shapes::Half : ScreenMaps::Shapes::None;
    stages_->draw({needs.ink ? ScreenMaps::Shapes::Whole : forLight, isFull, isFull && (needs.echo || defocuses)});
    keep(Stage::Ambience, isFull);
    keep(Stage::Sky, isFull && !output.transparent);
    const bool isOverPlate = plate && drawing.plateCamera.id == drawing.camera.id;
    keep(Stage::Plate, isOverPlate);
    if (isOverPlate) {
        setPhoto(sheets_.at(Stage::Plate), drawing.plateCamera, plate);
    }
    keep(Stage::Defocus, defocuses);
    keep(Stage::Ink, needs.ink);
    loadPanorama(drawing.lighting.panorama);
    stages_->set("unprojection", toVariant(Mat4(drawing.viewProjection.cast<double>().inverse().cast<float>())));
    stages_->set("forward", toVariant(drawing.camera.forward()));
    stages_->set("viewHeight", lens.height);
    stages_->set("focus",
                 QVector2D(lens.focusDistance, lens.apertureRadius() / (2 * lens.halfHeightAt(lens.focusDistance))));
    stages_->set("inkShare", output.inkShare());
    stages_->set("ink", toVariant(Vec3(output.ink.rgb.unaryExpr(&encodeSrgb))));
}

void ScreenEffects::keep(Stage stage, bool isShown) {
    if (isShown) {
        sheets_.try_emplace(stage, *stages_, stage);
    } else {
        sheets_.erase(stage);
    }
}

void ScreenEffects::loadPanorama(const std::shared_ptr<const Panorama>& panorama) {
    if (panorama == panorama_ && panoramaMaps_[0]) {
        return;
    }
    const auto black = [] { return Raster<Vec3>(1, 1, Vec3::Zero()); };
    const std::array maps{panoramaTexture(*stages_, [=] { return panorama ? panorama->light() : black(); }),
                          panoramaTexture(*stages_, [=] { return panorama ? panorama->prefiltered() : black(); })};
    stages_->set("panoramaMap", QVariant::fromValue(maps[0]->data()));
    stages_->set("prefilteredMap", QVariant::fromValue(maps[1]->data()));
    panorama_ = panorama;
    panoramaMaps_ = maps;
}

} // namespace inbetween
