#include "ui/viewport/drawing/canvas.h"

#include "core/base/parallel.h"
#include "ui/viewport/drawing/lighting.h"
#include "ui/viewport/drawing/mesh_pool.h"
#include "ui/viewport/drawing/screen_effects.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QElapsedTimer>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QPlatformSurfaceEvent>
#include <QRenderCapture>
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

bool isSoftware() {
    const QString name = rendererName().value_or("");
    return name.contains("llvmpipe") || name.contains("softpipe");
}

/// Multisampling is nearly free on a graphics card, and halves the frame rate without one.
QSurfaceFormat chosenFormat() {
    QSurfaceFormat format = QSurfaceFormat::defaultFormat();
    format.setSamples(isSoftware() ? 0 : 4);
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

} // namespace

struct Canvas::Engine {
    explicit Engine(QWindow& window) : stages(window) {
        outline.set("mask", QVariant::fromValue(stages.mask()));
        outline.set("outlineColour", toVariant(Vec3(inkOf(theme::selection).head<3>())));
        // Left to itself, Qt3D runs a frame loop even when nothing changes.
        aspects.setRunMode(Qt3DCore::QAspectEngine::Manual);
        aspects.registerAspect(new Qt3DRender::QRenderAspect);
        aspects.setRootEntity(Qt3DCore::QEntityPtr(stages.root()));
    }

    Stages stages;
    // Without a graphics card, textures take the computer's own memory.
    MeshPool meshes{stages, isSoftware() ? 2048 : 8192};
    StrokeSheet inScene{stages, Stage::SceneStrokes};
    StrokeSheet overlay{stages, Stage::Overlay};
    Sheet outline{stages, Stage::Outline};
    ScreenEffects effects{stages};
    PlateTexture plate{stages};
    Qt3DCore::QAspectEngine aspects;
};

Canvas::Canvas(std::function<Drawing()> compose) : compose_(std::move(compose)) {
    setSurfaceType(QSurface::OpenGLSurface);
    setFormat(chosenFormat());
    letInputThrough(*this);
    connect(&waiting_, &QTimer::timeout, this, [this] { giveWay(0); });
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

void Canvas::giveWay(int milliseconds) {
    if (milliseconds == 0) {
        waiting_.stop();
        if (owesFrame_) {
            requestUpdate();
        }
    } else if (isSoftware() && !owesFrame_) {
        waiting_.start(milliseconds);
    }
}

void Canvas::draw() {
    owesFrame_ = waiting_.isActive();
    if (owesFrame_) {
        return;
    }
    if (!engine_) {
        engine_ = std::make_unique<Engine>(*this);
    }
    QElapsedTimer clock;
    clock.start();
    const Drawing drawing = compose_();
    const PlacedCamera& camera = drawing.camera;
    Stages& stages = engine_->stages;
    stages.resize(size(), devicePixelRatio());
    stages.set("viewProjection", toVariant(drawing.viewProjection));
    stages.set("eye", camera.lens.isPerspective() ? toVariant(camera.world.translation(), 1)
                                                  : toVariant(-camera.forward(), 0));
    stages.setGround(drawing.silhouette ? theme::text.darker(115) : theme::sky);
    setLighting(stages, drawing);
    const ScreenEffects::Needs needs = ScreenEffects::needsOf(drawing);
    const Shared<Picture>& picture = drawing.plateCamera.plate.picture;
    const Textures::Handle plate = picture ? engine_->plate.show(picture) : nullptr;
    engine_->meshes.show(drawing, needs.ink || drawing.lighting.isFull, plate);
    engine_->effects.show(drawing, needs, plate);
    engine_->outline.set("sheetBox", toVariant(outlineBox(drawing, size())));
    engine_->inScene.show(drawing.inScene, drawing.viewProjection);
    const Vec3 perPixel(2.0F / static_cast<float>(width()), -2.0F / static_cast<float>(height()), 0);
    engine_->overlay.show(drawing.overlay, Affine(Eigen::Translation3f(-1, 1, 0) * Eigen::Scaling(perPixel)).matrix());

    const bool settling = stages.settling();
    if (onImage_ && !settling) {
        capturing_ = true;
        Qt3DRender::QRenderCaptureReply* reply = stages.capture()->requestCapture();
        const auto deliver = [this, reply, onImage = std::exchange(onImage_, {})] {
            capturing_ = false;
            reply->deleteLater();
            onImage(reply->image());
        };
        connect(reply, &Qt3DRender::QRenderCaptureReply::completed, this, deliver, Qt::QueuedConnection);
    }
    const double before = threadSeconds();
    engine_->aspects.processFrame();
    secondsDrawing_ += threadSeconds() - before;
    ++framesDrawn_;
    if (onDrawn && !settling) {
        onDrawn(static_cast<double>(clock.nsecsElapsed()) * 1e-9);
    }
    if (settling || capturing_) {
        requestUpdate();
    }
}

void Canvas::capture(std::function<void(QImage)> onImage) {
    onImage_ = std::move(onImage);
    requestUpdate();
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
    return rendererName() ? QString()
                          : QString::fromStdString(
                                translate("The viewport needs OpenGL 3.3. Install your graphics driver, or Mesa."));
}

} // namespace inbetween
