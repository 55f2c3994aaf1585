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
    const char* defines; ///< With spaces between them.
    bool hidden;         ///< By what is in front of it.
    bool blended;        ///< And then it hides nothing.
};

constexpr auto stageStyles = std::to_array<StageStyle>({
    {"mesh.vert", "plain.frag", "", false, false},
    {"mesh.vert", "shape.frag", "", true, false},
    {"sheet.vert", "ambience.frag", "FULL", false, false},
    {"mesh.vert", "shaded.frag", "", true, false},
    {"mesh.vert", "shaded.frag", "CUT", true, false},
    {"mesh.vert", "shaded.frag", "CUT FULL", true, false},
    {"sheet.vert", "sky.frag", "FULL", true, false},
    {"sheet.vert", "plate.frag", "FULL PHOTO", true, false},
    {"sheet.vert", "ink.frag", "", false, true},
    {"sheet.vert", "defocus.frag", "FULL", false, true},
    {"stroke.vert", "stroke.frag", "", true, true},
    {"mesh.vert", "shaded.frag", "CUT FULL GLASS", true, false},
    {"mesh.vert", "shaded.frag", "BLENDED", true, true},
    {"mesh.vert", "shaded.frag", "BLENDED FULL", true, true},
    {"mesh.vert", "plain.frag", "", true, true},
    {"sheet.vert", "outline.frag", "", false, true},
    {"stroke.vert", "stroke.frag", "", false, true},
});

constexpr StageStyle shadowStyle{"mesh.vert", "shaded.frag", "CUT SHADOW", true, false};
constexpr int shadowKey = -1;
constexpr int echoKey = -2;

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
    depth->setDepthFunction(style.hidden ? render::QDepthTest::LessOrEqual : render::QDepthTest::Always);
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

/// `ofScene` are the names that scene lighting defines.
void setShaders(render::QRenderPass& pass, const StageStyle& style, const ShaderVariant& variant,
                const QByteArray& ofScene) {
    const bool isFull = QByteArray(style.defines).contains("FULL");
    const bool hasPattern = !variant.pattern.isEmpty() && &style != &shadowStyle;
    QByteArrayList names{style.defines, variant.defines, isFull ? ofScene : "", hasPattern ? "PATTERN" : "",
                         pass.filterKeys().front()->value() == echoKey ? "ECHO" : ""};
    QByteArray defines;
    for (const QByteArray& name : names.join(' ').simplified().split(' ')) {
        defines += name.isEmpty() ? QByteArray() : QByteArray("#define " + name + "\n");
    }
    QByteArray preamble = defines;
    preamble += isFull || QByteArray(style.fragmentShader) == "shaded.frag" ? shaderText("lighting.glsl") : "";
    preamble += hasPattern ? QByteArray(shaderText("pattern.glsl") + variant.pattern) : "";
    pass.shaderProgram()->setVertexShaderCode(shaderSource(style.vertexShader, defines));
    pass.shaderProgram()->setFragmentShaderCode(shaderSource(style.fragmentShader, preamble));
}

const StageStyle& styleOf(Stage stage, int key) {
    return key == shadowKey ? shadowStyle : stageStyles.at(static_cast<std::size_t>(stage));
}

/// Those of the passes that a stage's meshes are drawn in.
std::vector<int> keysOf(Stage stage) {
    std::vector<int> keys{static_cast<int>(stage)};
    if (stage == Stage::Lit || stage == Stage::Glass) {
        keys.push_back(shadowKey);
    }
    if (stage == Stage::Lit || stage == Stage::Sky || stage == Stage::Plate) {
        keys.push_back(echoKey);
    }
    return keys;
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
            parent = addBranch(shapes_, "shapeMap", render::QAbstractTexture::RGBA32F);
        } else if (static_cast<Stage>(stage) == Stage::Ambience) {
            parent = addBranch(ambience_, "ambienceMap", render::QAbstractTexture::RGBA16F);
        } else if (static_cast<Stage>(stage) == Stage::Opaque) {
            (new render::QRenderPassFilter(addBranch(echo_, "echoMap", render::QAbstractTexture::RGBA16F)))
                ->addMatch(keyOf(echoKey));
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

render::QFrameGraphNode* Stages::addBranch(ScreenMap& map, const QString& name,
                                           render::QAbstractTexture::TextureFormat format) {
    map = {new render::QSubtreeEnabler(common_), new render::QTexture2D(root_), new render::QTexture2D(root_)};
    map.enabler->setEnabled(false);
    map.colours->setFormat(format);
    map.depths->setFormat(render::QAbstractTexture::D24);
    if (&map != &shapes_) {
        map.colours->setMinificationFilter(render::QAbstractTexture::Linear);
        map.colours->setMagnificationFilter(render::QAbstractTexture::Linear);
    }
    set(name, QVariant::fromValue(map.colours));
    return cleared(into(map.enabler, map.colours, map.depths), Qt::transparent);
}

void Stages::draw(const ScreenMap& map, double share) {
    const QSize size = (QSize(mask_->width(), mask_->height()) * share).expandedTo({1, 1});
    if (map.enabler->isEnabled() != (share > 0) || size != QSize(map.colours->width(), map.colours->height())) {
        map.enabler->setEnabled(share > 0);
        map.colours->setSize(size.width(), size.height());
        map.depths->setSize(size.width(), size.height());
        unsettle();
    }
}

void Stages::draw(const ScreenMaps& maps) {
    draw(shapes_, static_cast<int>(maps.shapes) / 2.0);
    draw(ambience_, maps.ambience ? 0.5 : 0);
    draw(echo_, maps.echo ? 0.5 : 0);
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

void Stages::define(const QByteArray& names) {
    if (std::exchange(defined_, names) == names) {
        return;
    }
    for (const auto& [own, effect] : effects_) {
        for (render::QRenderPass* pass : (*effect)->techniques().front()->renderPasses()) {
            setShaders(*pass, styleOf(own.first, pass->filterKeys().front()->value().toInt()), own.second, names);
        }
    }
    unsettle();
}

Effect Stages::effect(Stage stage, const ShaderVariant& variant) {
    constexpr std::size_t mostKept = 32;
    if (const auto found = effects_.find({stage, variant}); found != effects_.end()) {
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
    for (const int key : keysOf(stage)) {
        auto* pass = new render::QRenderPass;
        pass->setShaderProgram(new render::QShaderProgram);
        pass->addFilterKey(keyOf(key));
        setShaders(*pass, styleOf(stage, key), variant, defined_);
        addStates(*pass, styleOf(stage, key), variant.culling);
        technique->addRenderPass(pass);
    }
    auto* made = new render::QEffect(root_);
    made->addTechnique(technique);
    return effects_[{stage, variant}] = std::make_shared<const OwnedNode<render::QEffect>>(made);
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
