#include "ui/viewport/drawing/canvas.h"

#include "ui/viewport/drawing/mesh_pool.h"
#include "ui/widgets/theme.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QPlatformSurfaceEvent>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DRender/QRenderAspect>

namespace inbetween {
namespace {

/// The name of the OpenGL renderer, or nothing if there is none that is new enough.
const std::optional<QString>& rendererName() {
    static const std::optional<QString> name = []() -> std::optional<QString> {
        QOffscreenSurface surface;
        surface.create();
        QOpenGLContext context;
        if (!context.create() || !context.makeCurrent(&surface) || context.format().version() < std::pair(3, 3)) {
            return std::nullopt;
        }
        return QString(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    }();
    return name;
}

/// Multisampling is nearly free on a graphics card, and halves the frame rate without one.
QSurfaceFormat chosenFormat() {
    QSurfaceFormat format = QSurfaceFormat::defaultFormat();
    const QString name = rendererName().value_or("");
    format.setSamples(name.contains("llvmpipe") || name.contains("softpipe") ? 0 : 4);
    QSurfaceFormat::setDefaultFormat(format); // Qt3D makes its context from it.
    return format;
}

/// Any number of strokes, in one draw call.
class StrokeSheet {
public:
    StrokeSheet(Stages& stages, Stage stage) : instances_(stages, stage, Primitive::TriangleStrip) {
        instances_.addAttribute("corner", stages.quadCorners(), 2, 0, 0);
        instances_.describeInstances({{"start", 4}, {"end", 4}, {"colour", 4}, {"style", 2}}, sizeof(Stroke));
        instances_.setVertexRange(0, 4);
    }

    void show(const Strokes& strokes, const Mat4& projection) {
        instances_.set("strokeProjection", toVariant(projection));
        instances_.show(std::span(strokes));
    }

private:
    Instances instances_;
};

/// The part of the view, in clip space, that the selection's outline may touch.
Vec4 outlineBox(const Drawing& drawing, const QSizeF& size) {
    Eigen::AlignedBox2f box;
    for (const DrawnMesh& mesh : drawing.meshes) {
        for (int corner = 0; mesh.selected && corner < 8; ++corner) {
            const Vec3 point = mesh.object->world * mesh.object->bounds.corner(static_cast<Box::CornerType>(corner));
            const Vec4 clip = drawing.viewProjection * point.homogeneous();
            if (clip.w() <= 0) {
                return {-1, -1, 1, 1};
            }
            box.extend(clip.head<2>() / clip.w());
        }
    }
    if (box.isEmpty() || drawing.wireframe) {
        return Vec4::Zero();
    }
    const Vec2 margin(10 / size.width(), 10 / size.height());
    return (Vec4() << box.min() - margin, box.max() + margin).finished().cwiseMax(-1).cwiseMin(1);
}

void setLighting(Stages& stages, const Lighting& lighting) {
    constexpr std::size_t mostLights = 8;
    QVariantList places;
    QVariantList colours;
    QVariantList aims;
    for (std::size_t index = 0; index < mostLights; ++index) {
        const PlacedLight lamp = index < lighting.lamps.size() ? lighting.lamps[index] : PlacedLight();
        const Light& light = lamp.light;
        const Vec2 cone = light.isSpot() ? Vec2(light.innerCosine() + 1e-4F, light.outerCosine()) : Vec2(-2, -3);
        places << (light.isSun() ? toVariant(-lamp.direction, 0) : toVariant(lamp.position, 1));
        colours << toVariant(light.colour.rgb * light.intensity / pi, cone.x());
        aims << toVariant(lamp.direction, cone.y());
    }
    stages.set("lightCount", static_cast<int>(std::min(mostLights, lighting.lamps.size())));
    stages.set("lightPlaces[0]", places);
    stages.set("lightColours[0]", colours);
    stages.set("lightAims[0]", aims);
    stages.set("floorLight", toVariant(lighting.floor));
    stages.set("ceilingLight", toVariant(lighting.ceiling));
}

} // namespace

struct Canvas::Engine {
    explicit Engine(QWindow& window) : stages(window) {
        outline.addAttribute("corner", stages.quadCorners(), 2, 0, 0);
        outline.setVertexRange(0, 4);
        outline.set("mask", QVariant::fromValue(stages.mask()));
        outline.set("outlineColour", toVariant(Vec3(inkOf(theme::selection).head<3>())));
        // Left to itself, Qt3D runs a frame loop even when nothing changes.
        aspects.setRunMode(Qt3DCore::QAspectEngine::Manual);
        aspects.registerAspect(new Qt3DRender::QRenderAspect);
        aspects.setRootEntity(Qt3DCore::QEntityPtr(stages.root()));
    }

    Stages stages;
    MeshPool meshes{stages};
    StrokeSheet inScene{stages, Stage::SceneStrokes};
    StrokeSheet overlay{stages, Stage::Overlay};
    Instances outline{stages, Stage::Outline, Primitive::TriangleStrip};
    Qt3DCore::QAspectEngine aspects;
};

Canvas::Canvas(std::function<Drawing()> compose) : compose_(std::move(compose)) {
    setSurfaceType(QSurface::OpenGLSurface);
    setFormat(chosenFormat());
    setFlags(Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus);
}

Canvas::~Canvas() = default;

bool Canvas::event(QEvent* event) {
    if ((event->type() == QEvent::UpdateRequest || event->type() == QEvent::Expose) && isExposed() && rendererName()) {
        draw();
    } else if (event->type() == QEvent::Resize) {
        requestUpdate();
    } else if (event->type() == QEvent::PlatformSurface &&
               static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
                   QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed) {
        engine_.reset();
    }
    return QWindow::event(event);
}

void Canvas::draw() {
    if (!engine_) {
        engine_ = std::make_unique<Engine>(*this);
    }
    const Drawing drawing = compose_();
    const PlacedCamera& camera = drawing.camera;
    Stages& stages = engine_->stages;
    stages.resize(size(), devicePixelRatio());
    stages.set("viewProjection", toVariant(drawing.viewProjection));
    stages.set("eye", camera.lens.isPerspective() ? toVariant(camera.world.translation(), 1)
                                                  : toVariant(-camera.forward(), 0));
    setLighting(stages, drawing.lighting);
    engine_->meshes.show(drawing);
    engine_->outline.set("outlineBox", toVariant(outlineBox(drawing, size())));
    engine_->inScene.show(drawing.inScene, drawing.viewProjection);
    const Vec3 perPixel(2.0F / static_cast<float>(width()), -2.0F / static_cast<float>(height()), 0);
    engine_->overlay.show(drawing.overlay, Affine(Eigen::Translation3f(-1, 1, 0) * Eigen::Scaling(perPixel)).matrix());

    engine_->aspects.processFrame();
    ++framesDrawn_;
    if (stages.settling()) {
        requestUpdate();
    }
}

void prepareDrawing() {
    qputenv("QT3D_RENDERER", "opengl");
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setSwapInterval(0); // Two views would each wait for the display in turn.
    QSurfaceFormat::setDefaultFormat(format);
}

QString drawingProblem() {
    return rendererName() ? "" : "The viewport needs OpenGL 3.3. Install your graphics driver, or Mesa.";
}

} // namespace inbetween
