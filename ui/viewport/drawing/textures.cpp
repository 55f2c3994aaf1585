#include "ui/viewport/drawing/textures.h"

#include "core/image/texture_pixels.h"
#include "core/image/tone.h"

#include <QVector2D>
#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QTextureImageDataGenerator>

namespace inbetween {
namespace {

/// Runs on one of Qt3D's threads.
struct TexelMaker : Qt3DRender::QTextureImageDataGenerator {
    explicit TexelMaker(std::function<void(Qt3DRender::QTextureImageData&)> own) : fill(std::move(own)) {}

    Qt3DRender::QTextureImageDataPtr operator()() override {
        auto data = Qt3DRender::QTextureImageDataPtr::create();
        fill(*data);
        return data;
    }

    bool operator==(const QTextureImageDataGenerator& other) const override { return &other == this; }
    qintptr id() const override { return Qt3DCore::functorTypeId<TexelMaker>(); }

    std::function<void(Qt3DRender::QTextureImageData&)> fill;
};

struct MadeImage : Qt3DRender::QAbstractTextureImage {
    explicit MadeImage(const std::function<void(Qt3DRender::QTextureImageData&)>& fill)
        : maker(QSharedPointer<TexelMaker>::create(fill)) {}
    Qt3DRender::QTextureImageDataGeneratorPtr dataGenerator() const override { return maker; }

    Qt3DRender::QTextureImageDataGeneratorPtr maker;
};

template <class Texel>
void setTexels(Qt3DRender::QTextureImageData& data, const Raster<Texel>& raster, QOpenGLTexture::TextureFormat format,
               QOpenGLTexture::PixelType type) {
    data.setTarget(QOpenGLTexture::Target2D);
    data.setWidth(raster.width);
    data.setHeight(raster.height);
    data.setDepth(1);
    data.setFaces(1);
    data.setLayers(1);
    data.setMipLevels(1);
    data.setFormat(format);
    data.setPixelFormat(QOpenGLTexture::RGBA);
    data.setPixelType(type);
    data.setData(bytesIn<Texel>(raster.pixels), sizeof(Texel));
}

Qt3DRender::QTextureWrapMode::WrapMode wrapModeOf(Wrap wrap) {
    using Mode = Qt3DRender::QTextureWrapMode;
    return std::array{Mode::Repeat, Mode::ClampToEdge, Mode::MirroredRepeat}.at(static_cast<std::size_t>(wrap));
}

} // namespace

Textures::Handle Textures::get(const Texture& texture, Encoding encoding) {
    using Qt3DRender::QAbstractTexture;
    std::erase_if(loaded_, [](const auto& entry) { return entry.second.expired(); });
    Handle::weak_type& known =
        loaded_[{texture.picture.revision(), texture.wrapU, texture.wrapV, texture.smooth, texture.reading, encoding}];
    if (Handle held = known.lock()) {
        return held;
    }
    auto* made = new Qt3DRender::QTexture2D(stages_->root());
    made->setFormat(encoding == Encoding::Srgb ? QAbstractTexture::SRGB8_Alpha8 : QAbstractTexture::RGBA8_UNorm);
    made->setGenerateMipMaps(true);
    made->setMinificationFilter(QAbstractTexture::LinearMipMapNearest);
    made->setMagnificationFilter(texture.smooth ? QAbstractTexture::Linear : QAbstractTexture::Nearest);
    made->wrapMode()->setX(wrapModeOf(texture.wrapU));
    made->wrapMode()->setY(wrapModeOf(texture.wrapV));
    made->addTextureImage(new MadeImage([texture, encoding, largest = largest_](Qt3DRender::QTextureImageData& data) {
        Pixels pixels = texture.picture ? pixelsOf(texture, encoding) : Pixels(1, 1, {255, 255, 255, 255});
        while (std::max(pixels.width, pixels.height) > largest) {
            pixels = halved(pixels, encoding);
        }
        setTexels(data, pixels, encoding == Encoding::Srgb ? QOpenGLTexture::SRGB8_Alpha8 : QOpenGLTexture::RGBA8_UNorm,
                  QOpenGLTexture::UInt8);
    }));
    stages_->unsettle();
    Handle handle = std::make_shared<OwnedNode<QAbstractTexture>>(made);
    known = handle;
    return handle;
}

const Textures::Handle& PlateTexture::show(const Shared<Picture>& picture) {
    using Qt3DRender::QAbstractTexture;
    if (std::exchange(shown_, picture) == picture) {
        return texture_;
    }
    const Pixels& pixels = *picture->pixels;
    const auto fill = [picture](Qt3DRender::QTextureImageData& data) {
        setTexels(data, *picture->pixels, QOpenGLTexture::SRGB8_Alpha8, QOpenGLTexture::UInt8);
    };
    if (texture_ && QSize((*texture_)->width(), (*texture_)->height()) == QSize(pixels.width, pixels.height)) {
        Qt3DRender::QTextureDataUpdate update;
        update.setData(TexelMaker(fill)());
        (*texture_)->updateData(update);
        return texture_;
    }
    auto* made = new Qt3DRender::QTexture2D(stages_->root());
    made->setFormat(QAbstractTexture::SRGB8_Alpha8);
    made->setSize(pixels.width, pixels.height);
    made->setMinificationFilter(QAbstractTexture::Linear);
    made->setMagnificationFilter(QAbstractTexture::Linear);
    made->addTextureImage(new MadeImage(fill));
    stages_->unsettle();
    return texture_ = std::make_shared<OwnedNode<QAbstractTexture>>(made);
}

void setPhoto(Instances& node, const PlacedCamera& camera, const Textures::Handle& texture) {
    const LensDistortion bend = camera.lens.lensDistortion();
    const float focalLength = camera.lens.focalLength / Camera::sensorHeight;
    node.set("photoMap", QVariant::fromValue(texture->data()));
    node.set("photoView", toVariant(Mat4(camera.world.inverse(Eigen::Isometry).matrix())));
    node.set("photoBend", toVariant(Vec3(bend.first, bend.second, bend.squaredReach())));
    node.set("photoScale", QVector2D(focalLength / camera.plate.aspect, -focalLength));
}

Textures::Handle panoramaTexture(Stages& stages, std::function<Raster<Vec3>()> make) {
    using Qt3DRender::QAbstractTexture;
    auto* made = new Qt3DRender::QTexture2D(stages.root());
    made->setFormat(QAbstractTexture::RGBA16F);
    made->setMinificationFilter(QAbstractTexture::Linear);
    made->setMagnificationFilter(QAbstractTexture::Linear);
    made->wrapMode()->setX(wrapModeOf(Wrap::Repeat));
    made->addTextureImage(new MadeImage([make = std::move(make)](Qt3DRender::QTextureImageData& data) {
        const Raster<Vec3> light = make();
        setTexels(data, lightImageOf(light, {light.width, light.height, 1}), QOpenGLTexture::RGBA16F,
                  QOpenGLTexture::Float16);
    }));
    stages.unsettle();
    return std::make_shared<OwnedNode<QAbstractTexture>>(made);
}

} // namespace inbetween
