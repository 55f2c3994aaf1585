#pragma once

#include "core/math/types.h"

#include <QPointer>
#include <QRenderCapture>
#include <QSize>
#include <QSubtreeEnabler>
#include <QVariant>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QTechniqueFilter>

#include <array>
#include <map>
#include <memory>

class QWindow;

namespace inbetween {

/// Deletes a node, unless the scene that it is in has gone first.
template <class T>
struct OwnedNode : QPointer<T> {
    explicit OwnedNode(T* node) : QPointer<T>(node) {}
    ~OwnedNode() { delete this->data(); }
    OwnedNode(const OwnedNode&) = delete;
    OwnedNode& operator=(const OwnedNode&) = delete;
};

/// In the order that they are drawn. The first three go to textures: Outline reads Mask, and Shape's normals and depths
/// serve Ink and all that works from the screen. In scene lighting, Lit stands in for Opaque and Cutout, and casts
/// shadows; LitBlended and Glass stand in for Blended.
enum class Stage : std::uint8_t {
    Mask,
    Shape,
    Ambience,
    Opaque,
    Cutout,
    Lit,
    Sky,
    Plate,
    Ink,
    Defocus,
    SceneStrokes,
    Glass,
    Blended,
    LitBlended,
    Wire,
    Outline,
    Overlay
};

/// The pictures that are drawn beside the view, each only while something needs it.
struct ScreenMaps {
    enum class Shapes : std::uint8_t { None, Half, Whole };

    Shapes shapes = Shapes::None;
    bool ambience = false; ///< Contact shadows, and the light of fog.
    bool echo = false;     ///< The light of Lit and Sky, before the tone curve.
};

/// Which faces are not drawn. A mirrored object has its backs in front.
enum class Culling : std::uint8_t { None, Backs, Fronts };

/// What sets a draw call's shaders apart from others of its stage.
struct ShaderVariant {
    QByteArray pattern{}; ///< The code of a material's pattern, if it has one.
    QByteArray defines{}; ///< With spaces between them.
    Culling culling = Culling::None;

    bool operator<(const ShaderVariant& other) const {
        return std::tie(pattern, defines, culling) < std::tie(other.pattern, other.defines, other.culling);
    }
};

/// The shaders of a stage, for as long as some draw call holds them.
using Effect = std::shared_ptr<const OwnedNode<Qt3DRender::QEffect>>;

/// The Qt3D scene and frame graph of one window: a shader and a set of render states for each stage.
class Stages {
public:
    static constexpr std::size_t mostShadows = 4;

    explicit Stages(QWindow& window);

    /// It is handed to the engine that draws it, which must be the one to delete it.
    Qt3DCore::QEntity* root() const { return root_; }
    Effect effect(Stage stage, const ShaderVariant& variant);
    /// Defines names in all the shaders of scene lighting, which are compiled again if those differ.
    void define(const QByteArray& names);
    void draw(const ScreenMaps& maps);
    void setGround(const QColor& colour) { ground_->setClearColor(colour); }
    Qt3DRender::QAbstractTexture* mask() const { return mask_; }
    /// The corners of the unit square, as a strip.
    Qt3DCore::QBuffer* quadCorners() const { return quadCorners_; }

    Qt3DRender::QRenderCapture* capture() const { return capture_; }
    /// Fills a quarter of the shadow map through each projection, for the first so many lights.
    void castShadows(std::span<const Mat4> projections);
    /// Sets a uniform of every shader.
    void set(const QString& name, const QVariant& value);
    void resize(const QSize& size, double pixelRatio);

    /// Qt3D takes more than one frame to load a shader or a texture. Call this on adding any node.
    void unsettle() { framesToSettle_ = 2; }
    /// Counts a frame, and says whether another is needed.
    bool settling();

private:
    /// A branch of the frame graph that draws into a texture, which shaders know by a name.
    struct ScreenMap {
        Qt3DRender::QSubtreeEnabler* enabler = nullptr;
        Qt3DRender::QAbstractTexture* colours = nullptr;
        Qt3DRender::QAbstractTexture* depths = nullptr;
    };

    void addShadowBranches();
    Qt3DRender::QFrameGraphNode* addBranch(ScreenMap& map, const QString& name,
                                           Qt3DRender::QAbstractTexture::TextureFormat format);
    /// At a share of the view's size, or not at all for 0.
    void draw(const ScreenMap& map, double share);

    Qt3DCore::QEntity* root_;
    Qt3DRender::QAbstractTexture* mask_;
    Qt3DCore::QBuffer* quadCorners_;
    Qt3DRender::QTechniqueFilter* common_ = nullptr;
    Qt3DRender::QClearBuffers* ground_ = nullptr;
    Qt3DRender::QRenderCapture* capture_ = nullptr;
    Qt3DRender::QAbstractTexture* shadowMap_ = nullptr;
    ScreenMap shapes_;
    ScreenMap ambience_;
    ScreenMap echo_;
    std::array<Qt3DRender::QSubtreeEnabler*, mostShadows> shadows_{};
    std::map<std::pair<Stage, ShaderVariant>, Effect> effects_;
    QByteArray defined_;
    std::map<QString, Qt3DRender::QParameter*> uniforms_;
    int framesToSettle_ = 0;
};

QVariant toVariant(const Vec3& vector);
QVariant toVariant(const Vec3& vector, float w);
QVariant toVariant(const Vec4& vector);
QVariant toVariant(const Mat4& matrix);

template <class T>
QByteArray bytesIn(std::span<const T> items) {
    return {reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(items.size_bytes())};
}

} // namespace inbetween
