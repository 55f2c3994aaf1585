#include "ui/viewport/view/scene_drawing.h"

#include "core/features/scene/scene.h"
#include "core/render/scene/sky.h"
#include "ui/session/display.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/viewport/view/path_strokes.h"
#include "ui/viewport/view/splats.h"
#include "ui/widgets/theme.h"

#include <unordered_set>

namespace inbetween {
namespace {

const PlacedCamera* plateCameraFor(const Frame& frame, ObjectId viewCamera) {
    return viewCamera ? frame.findCamera(viewCamera) : frame.activeCamera();
}

/// From a few of the plate's pixels.
PlateLight lightOfPlate(const PlacedCamera& camera) {
    constexpr int side = 48;
    const Pixels& pixels = *camera.plate.picture->pixels;
    Raster<Vec3> light(side, side, Vec3::Zero());
    for (int index = 0; index < side * side; ++index) {
        const Rgba8& own = pixels.at((2 * (index % side) + 1) * pixels.width / (2 * side),
                                     (2 * (index / side) + 1) * pixels.height / (2 * side));
        light.pixels[index] = Vec3(Vec3(own[0], own[1], own[2]) / 255).unaryExpr(&decodeSrgb);
    }
    return {camera, std::make_shared<const Pyramid>(std::move(light))};
}

Lighting lightingOf(const Frame& frame, const ViewOptions& options, const View& view, const PlacedCamera& plateCamera) {
    if (options.shading != Shading::Lit) {
        // A lamp over the artist's shoulder, so that the side being worked on is never dark.
        const Vec3 aim = view.camera().world.linear() * Vec3(0.4F, -0.55F, -0.75F).normalized();
        return {Vec3::Constant(0.16F),
                Vec3::Constant(0.42F),
                {{.direction = aim, .light = {.type = LightType::Sun, .intensity = 2.3F}}}};
    }
    const Sky sky(frame, plateCamera.plate.picture ? std::optional(lightOfPlate(plateCamera)) : std::nullopt);
    const auto [floor, ceiling, sun] = sky.summary();
    Lighting lighting{floor, ceiling, frame.lights, true, frame.output.look(), sky.panorama()};
    if (sun) {
        lighting.lamps.push_back(*sun);
    }
    return lighting;
}

/// The share of the widget's height that the rendered picture takes.
float pictureShare(float outputAspect, float widgetAspect) {
    return 0.94F * std::min(1.0F, widgetAspect / outputAspect);
}

} // namespace

bool isFloor(const PlacedObject& object) {
    const Vec3 sizes = worldBounds(object).sizes();
    return sizes.y() < 0.02F * sizes.norm();
}

Shared<Picture> plateFor(const Frame& frame, ObjectId viewCamera) {
    const PlacedCamera* camera = plateCameraFor(frame, viewCamera);
    return camera && (viewCamera || !frame.standIns.empty()) ? camera->plate.picture : Shared<Picture>();
}

Drawing drawMeshes(const Frame& frame, const ViewOptions& options, const View& view, const Shared<Picture>& plate) {
    PlacedCamera plateCamera;
    if (plate && options.shading != Shading::Silhouette) {
        plateCamera = *plateCameraFor(frame, view.camera().id);
        plateCamera.plate.picture = plate;
    }
    Drawing drawing{&frame,
                    view.camera(),
                    view.viewProjection(),
                    lightingOf(frame, options, view, plateCamera),
                    options.shading == Shading::Wireframe,
                    options.xray,
                    options.shading == Shading::Silhouette};
    drawing.plateCamera = plateCamera;
    for (const PlacedObject& object : frame.objects) {
        // A black floor would swallow the feet.
        if ((object.geometry.pointCount() > 0 || object.geometry.as<Volume>()) && options.shows(object) &&
            (!drawing.silhouette || !isFloor(object))) {
            object.geometry.match(
                [&](const Shared<Mesh>&) { drawing.meshes.push_back({&object}); },
                [&](const Shared<ParticleCloud>& cloud) { addParticles(drawing.inScene, object, *cloud, view); },
                [&](const Shared<Strands>& strands) {
                    addStrands(drawing.inScene, object, *strands, frame.materialOf(object, 0), view);
                },
                [&](const Shared<Volume>& volume) { addVolume(drawing.inScene, object, *volume, view); },
                [&](const Shared<InstancedMesh>&) { drawing.meshes.push_back({&object}); });
        }
    }
    for (const PlacedObject& copy : frame.copies) {
        if (options.shows(copy)) {
            drawing.meshes.push_back({&copy});
        }
    }
    return drawing;
}

Drawing drawScene(const EditorSession& session, const ViewOptions& options, const View& view,
                  const Shared<Picture>& plate) {
    const Frame& frame = session.frame();
    const std::unordered_set<ObjectId> selected(session.selection().begin(), session.selection().end());
    Drawing drawing = drawMeshes(frame, options, view, plate);
    for (DrawnMesh& mesh : drawing.meshes) {
        mesh.selected = selected.contains(mesh.object->id) && mesh.object->id != session.focus().work.object;
    }
    const auto inkFor = [&](const PlacedObject& object) -> std::optional<Vec4> {
        // A film's other cameras often stand in this one's way.
        const bool isInTheWay = view.camera().id && object.kind == ObjectKind::Camera && !selected.contains(object.id);
        if (!options.shows(object) || object.id == view.camera().id || isInTheWay) {
            return std::nullopt;
        }
        if (selected.contains(object.id) || object.id == session.focus().work.joint) {
            return inkOf(object.wireColour ? Qt::white : theme::selection);
        }
        if (object.wireColour) {
            return inkOf(toDisplayColour(*object.wireColour));
        }
        return object.kind == ObjectKind::Joint ? inkOf(theme::focus.lighter(140), 0.85F) : inkOf(theme::text, 0.75F);
    };
    drawing.overlay = glyphsOf(frame, view, outputOf(session.document()).aspect(), inkFor).strokes;
    for (const PlacedObject& object : frame.objects) {
        if (const std::optional<Vec4> ink = object.wires ? inkFor(object) : std::nullopt) {
            addWires(drawing.inScene, *object.wires, object.world, *ink, object.wireColour ? 2.25F : 1.25F);
        }
        if (const std::optional<Vec4> ink = object.course ? inkFor(object) : std::nullopt) {
            const std::size_t first = drawing.inScene.size();
            addRail(drawing.inScene, *object.course->rail, inkOf(theme::well, 0.6F), 4);
            addRail(drawing.inScene, *object.course->rail, *ink, 2);
            view.bringForward(std::span(drawing.inScene).subspan(first));
            addArrowhead(drawing.overlay, view, *object.course->rail, *ink);
        }
    }
    return drawing;
}

View viewThrough(PlacedCamera camera, float outputAspect, const QSizeF& size, const Loupe& loupe) {
    const float share = loupe.scale * pictureShare(outputAspect, View(camera, size).aspect());
    camera.lens.focalLength *= share;
    camera.lens.fStop *= share; // The aperture stays as wide.
    camera.lens.height /= share;
    return {camera, size, loupe};
}

QRectF pictureRect(const View& view, float outputAspect) {
    const Vec2 half = Vec2(outputAspect, 1) * view.size().y() *
                      (view.camera().id ? view.loupe().scale * pictureShare(outputAspect, view.aspect()) : 1) / 2;
    const Vec2 low = view.size() / 2 + view.loupe().shift - half;
    return {low.x(), low.y(), 2 * half.x(), 2 * half.y()};
}

void addPictureFrame(Strokes& overlay, const View& view, float outputAspect, const ViewOptions& options) {
    const Vec2& size = view.size();
    const QRectF picture = pictureRect(view, outputAspect);
    const Vec2 middle = toVec2(picture.center());
    const Vec2 half = middle - toVec2(picture.topLeft());
    const Vec2 low = (middle - half).array().round();
    const Vec2 high = (middle + half).array().round();
    const Vec4 dim = inkOf(theme::well, 0.7F);
    const Vec2 first = low.cwiseMax(0).cwiseMin(size);
    const Vec2 last = high.cwiseMax(0).cwiseMin(size);
    overlay.insert(overlay.end(), {block({0, 0}, {size.x(), first.y()}, dim), block({0, last.y()}, size, dim),
                                   block({0, first.y()}, {first.x(), last.y()}, dim),
                                   block({last.x(), first.y()}, {size.x(), last.y()}, dim)});
    addRectangle(overlay, low, high, inkOf(theme::dimText));
    const Vec4 faint = inkOf(options.shading == Shading::Silhouette ? theme::dimText : theme::text, 0.4F);
    for (const float safe : options.safeFrames ? std::vector{0.93F, 0.9F} : std::vector<float>()) { // SMPTE ST 2046-1.
        addRectangle(overlay, middle - safe * half, middle + safe * half, faint);
    }
    if (options.frameGuide) {
        for (const float third : {1.0F / 3, 2.0F / 3}) {
            const Vec2 at = low + third * (high - low);
            overlay.push_back(line({at.x(), low.y(), 0}, {at.x(), high.y(), 0}, faint, 1));
            overlay.push_back(line({low.x(), at.y(), 0}, {high.x(), at.y(), 0}, faint, 1));
        }
        for (const Vec2& arm : {Vec2(8, 0), Vec2(0, 8)}) {
            overlay.push_back(line(onScreen(middle - arm), onScreen(middle + arm), faint, 1));
        }
    }
}

} // namespace inbetween
