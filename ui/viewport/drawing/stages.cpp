#include "ui/viewport/drawing/stages.h"

#include "ui/widgets/theme.h"

#include <QFile>
#include <QMatrix4x4>
#include <QNoDraw>
#include <QWindow>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QNoPicking>
#include <Qt3DRender/QPointSize>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

#include <utility>

namespace inbetween {
namespace {

namespace render = Qt3DRender;

struct StageStyle {
    const char* vertexShader;
    const char* fragmentShader;
    const char* defines;
    bool hidden;  ///< By what is in front of it.
    bool blended; ///< And then it hides nothing.
};

constexpr auto stageStyles = std::to_array<StageStyle>({
    {"mesh.vert", "plain.frag", "", false, false},
    {"mesh.vert", "shape.frag", "", true, false},
    {"mesh.vert", "shaded.frag", "", true, false},
    {"mesh.vert", "shaded.frag", "#define CUT\n", true, false},
    {"mesh.vert", "shaded.frag", "#define CUT\n#define FULL\n", true, false},
    {"outline.vert", "ink.frag", "", false, true},
    {"stroke.vert", "stroke.frag", "", true, true},
    {"mesh.vert", "shaded.frag", "#define BLENDED\n", true, true},
    {"mesh.vert", "plain.frag", "", true, true},
    {"outline.vert", "outline.frag", "", false, true},
    {"stroke.vert", "stroke.frag", "", false, true},
});

constexpr StageStyle shadowStyle{"mesh.vert", "shaded.frag", "#define CUT\n#define SHADOW\n", true, false};
constexpr int shadowKey = -1;

QByteArray shaderText(const QString& name) {
    QFile file(":/shaders/" + name);
    file.open(QFile::ReadOnly);
    return file.readAll();
}

/// The preamble goes after the line that gives the version.
QByteArray shaderSource(const QString& name, const QByteArray& preamble) {
    QByteArray text = shaderText(name);
    return text.insert(text.indexOf('\n') + 1, preamble);
}

render::QFilterKey* keyOf(int stage) {
    auto* key = new render::QFilterKey;
    key->setName("stage");
    key->setValue(stage);
    return key;
}

void addStates(render::QRenderPass& pass, const StageStyle& style, Culling culled) {
    auto* culling = new render::QCullFace;
    using render::QCullFace;
    culling->setMode(
        std::array{QCullFace::NoCulling, QCullFace::Back, QCullFace::Front}.at(static_cast<std::size_t>(culled)));
    pass.addRenderState(culling);
    auto* depth = new render::QDepthTest;
    depth->setDepthFunction(style.hidden ? render::QDepthTest::Less : render::QDepthTest::Always);
    pass.addRenderState(depth);
    auto* points = new render::QPointSize;
    points->setSizeMode(render::QPointSize::Programmable);
    pass.addRenderState(points);
    if (style.blended) {
        auto* factors = new render::QBlendEquationArguments;
        factors->setSourceRgb(render::QBlendEquationArguments::SourceAlpha);
        factors->setDestinationRgb(render::QBlendEquationArguments::OneMinusSourceAlpha);
        factors->setSourceAlpha(render::QBlendEquationArguments::Zero);
        factors->setDestinationAlpha(render::QBlendEquationArguments::One);
        pass.addRenderState(factors);
        pass.addRenderState(new render::QBlendEquation);
        pass.addRenderState(new render::QNoDepthMask);
    }
}

render::QRenderPass* passOf(const StageStyle& style, int key, const QByteArray& pattern, Culling culling) {
    auto* program = new render::QShaderProgram;
    const QByteArray defines = QByteArray(style.defines) + (pattern.isEmpty() ? "" : "#define PATTERN\n");
    program->setVertexShaderCode(shaderSource(style.vertexShader, defines));
    program->setFragmentShaderCode(shaderSource(
        style.fragmentShader, pattern.isEmpty() ? defines : defines + shaderText("pattern.glsl") + pattern));
    auto* pass = new render::QRenderPass;
    pass->setShaderProgram(program);
    pass->addFilterKey(keyOf(key));
    addStates(*pass, style, culling);
    return pass;
}

render::QClearBuffers* cleared(render::QFrameGraphNode* parent, const QColor& colour) {
    auto* clear = new render::QClearBuffers(parent);
    clear->setBuffers(render::QClearBuffers::ColorDepthBuffer);
    clear->setClearColor(colour);
    return clear;
}

/// Either texture may be null.
render::QFrameGraphNode* into(render::QFrameGraphNode* parent, render::QAbstractTexture* colours,
                              render::QAbstractTexture* depths) {
    auto* target = new render::QRenderTarget;
    for (const auto& [texture, point] :
         {std::pair(colours, render::QRenderTargetOutput::Color0), {depths, render::QRenderTargetOutput::Depth}}) {
        if (texture) {
            auto* output = new render::QRenderTargetOutput;
            output->setAttachmentPoint(point);
            output->setTexture(texture);
            target->addOutput(output);
        }
    }
    auto* selector = new render::QRenderTargetSelector(parent);
    selector->setTarget(target);
    return selector;
}

} // namespace

Stages::Stages(QWindow& window)
    : root_(new Qt3DCore::QEntity), mask_(new render::QTexture2D(root_)), quadCorners_(new Qt3DCore::QBuffer(root_)) {
    constexpr std::array<float, 8> corners{0, 0, 1, 0, 0, 1, 1, 1};
    quadCorners_->setData(bytesIn<float>(corners));
    mask_->setFormat(render::QAbstractTexture::RGBA8_UNorm);
    mask_->setMinificationFilter(render::QAbstractTexture::Linear);
    mask_->setMagnificationFilter(render::QAbstractTexture::Linear);

    auto* surface = new render::QRenderSurfaceSelector;
    surface->setSurface(&window);
    common_ = new render::QTechniqueFilter(new render::QViewport(new render::QNoPicking(surface)));
    addShadowBranches();
    for (int stage = 0; std::cmp_less(stage, stageStyles.size()); ++stage) {
        render::QFrameGraphNode* parent = common_;
        if (static_cast<Stage>(stage) == Stage::Mask) {
            parent = cleared(into(parent, mask_, nullptr), Qt::black);
        } else if (static_cast<Stage>(stage) == Stage::Shape) {
            parent = addShapeBranch();
        } else if (static_cast<Stage>(stage) == Stage::Opaque) {
            parent = ground_ = cleared(parent, theme::sky);
        } else if (static_cast<Stage>(stage) == Stage::Overlay) {
            parent = capture_ = new render::QRenderCapture(parent);
        }
        (new render::QRenderPassFilter(parent))->addMatch(keyOf(stage));
    }
    auto* settings = new render::QRenderSettings;
    settings->setActiveFrameGraph(surface);
    root_->addComponent(settings);
}

void Stages::addShadowBranches() {
    shadowMap_ = new render::QTexture2D(root_);
    shadowMap_->setFormat(render::QAbstractTexture::D24);
    shadowMap_->setMinificationFilter(render::QAbstractTexture::Linear);
    shadowMap_->setMagnificationFilter(render::QAbstractTexture::Linear);
    shadowMap_->setComparisonFunction(render::QAbstractTexture::CompareLessEqual);
    shadowMap_->setComparisonMode(render::QAbstractTexture::CompareRefToTexture);
    set("shadowMap", QVariant::fromValue(shadowMap_));
    render::QFrameGraphNode* target = into(common_, nullptr, shadowMap_);
    for (int index = 0; std::cmp_less(index, mostShadows); ++index) {
        render::QFrameGraphNode* parent = shadows_[index] = new render::QSubtreeEnabler(target);
        parent->setEnabled(false);
        if (index == 0) {
            new render::QNoDraw(cleared(parent, Qt::black));
        }
        auto* quarter = new render::QViewport(parent);
        quarter->setNormalizedRect({index % 2 == 0 ? 0 : 0.5, index < 2 ? 0.5 : 0, 0.5, 0.5});
        auto* filter = new render::QRenderPassFilter(quarter);
        filter->addMatch(keyOf(shadowKey));
        filter->addParameter(new render::QParameter("caster", index));
    }
}

render::QFrameGraphNode* Stages::addShapeBranch() {
    shapeMaps_ = {new render::QTexture2D(root_), new render::QTexture2D(root_)};
    shapeMaps_[0]->setFormat(render::QAbstractTexture::RGBA32F);
    shapeMaps_[1]->setFormat(render::QAbstractTexture::D24);
    set("shapeMap", QVariant::fromValue(shapeMaps_[0]));
    shapes_ = new render::QSubtreeEnabler(common_);
    shapes_->setEnabled(false);
    return cleared(into(shapes_, shapeMaps_[0], shapeMaps_[1]), Qt::transparent);
}

void Stages::showInk(bool shown) {
    const QSize size = shown ? QSize(mask_->width(), mask_->height()) : QSize(1, 1);
    if (shapes_->isEnabled() != shown || size != QSize(shapeMaps_[0]->width(), shapeMaps_[0]->height())) {
        shapes_->setEnabled(shown);
        std::ranges::for_each(shapeMaps_,
                              [&](render::QAbstractTexture* map) { map->setSize(size.width(), size.height()); });
        unsettle();
    }
}

void Stages::castShadows(std::span<const Mat4> projections) {
    for (std::size_t index = 0; index < mostShadows; ++index) {
        const bool casts = index < projections.size();
        set(QString("shadow%1").arg(index), toVariant(casts ? projections[index] : Mat4::Identity().eval()));
        if (shadows_[index]->isEnabled() != casts) {
            shadows_[index]->setEnabled(casts);
            shadowMap_->setSize(2048, 2048);
            unsettle();
        }
    }
    set("shadowCount", static_cast<int>(projections.size()));
}

Effect Stages::effect(Stage stage, const QByteArray& pattern, Culling culling) {
    constexpr std::size_t mostKept = 32;
    if (const auto found = effects_.find({stage, pattern, culling}); found != effects_.end()) {
        return found->second;
    }
    if (effects_.size() > mostKept) {
        std::erase_if(effects_, [](const auto& entry) { return entry.second.use_count() == 1; });
    }
    auto* technique = new render::QTechnique;
    technique->graphicsApiFilter()->setApi(render::QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(render::QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    technique->addRenderPass(
        passOf(stageStyles.at(static_cast<std::size_t>(stage)), static_cast<int>(stage), pattern, culling));
    if (stage == Stage::Lit) {
        technique->addRenderPass(passOf(shadowStyle, shadowKey, {}, culling));
    }
    auto* made = new render::QEffect(root_);
    made->addTechnique(technique);
    return effects_[{stage, pattern, culling}] = std::make_shared<const OwnedNode<render::QEffect>>(made);
}

void Stages::set(const QString& name, const QVariant& value) {
    render::QParameter*& uniform = uniforms_[name];
    if (!uniform) {
        uniform = new render::QParameter(name, value);
        common_->addParameter(uniform);
    }
    uniform->setValue(value);
}

void Stages::resize(const QSize& size, double pixelRatio) {
    const QSize pixels = size * pixelRatio;
    if (pixels != QSize(mask_->width(), mask_->height())) {
        mask_->setSize(pixels.width(), pixels.height());
        unsettle();
    }
    set("viewSize", QVector2D(static_cast<float>(size.width()), static_cast<float>(size.height())));
    set("pixelRatio", static_cast<float>(pixelRatio));
}

bool Stages::settling() {
    return std::exchange(framesToSettle_, std::max(0, framesToSettle_ - 1)) > 0;
}

QVariant toVariant(const Vec3& vector) {
    return QVector3D(vector.x(), vector.y(), vector.z());
}

QVariant toVariant(const Vec3& vector, float w) {
    return QVector4D(vector.x(), vector.y(), vector.z(), w);
}

QVariant toVariant(const Vec4& vector) {
    return toVariant(vector.head<3>(), vector.w());
}

QVariant toVariant(const Mat4& matrix) {
    return QMatrix4x4(matrix.data(), 4, 4);
}

} // namespace inbetween
