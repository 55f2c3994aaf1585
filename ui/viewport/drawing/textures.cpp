#include "ui/viewport/drawing/textures.h"

#include "core/image/texture_pixels.h"

#include <QImage>
#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureImageDataGenerator>

namespace inbetween {
namespace {

/// Runs on one of Qt3D's threads.
struct PictureDecoder : Qt3DRender::QTextureImageDataGenerator {
    PictureDecoder(Texture source, Encoding own) : texture(std::move(source)), encoding(own) {}

    Qt3DRender::QTextureImageDataPtr operator()() override {
        const Pixels pixels = texture.picture ? pixelsOf(texture, encoding) : Pixels(1, 1, {255, 255, 255, 255});
        auto data = Qt3DRender::QTextureImageDataPtr::create();
        data->setImage(QImage(pixels.pixels.front().data(), pixels.width, pixels.height, QImage::Format_RGBA8888));
        data->setFormat(encoding == Encoding::Srgb ? QOpenGLTexture::SRGB8_Alpha8 : QOpenGLTexture::RGBA8_UNorm);
        return data;
    }

    bool operator==(const QTextureImageDataGenerator& other) const override {
        return other.id() == id() && static_cast<const PictureDecoder&>(other).texture == texture &&
               static_cast<const PictureDecoder&>(other).encoding == encoding;
    }

    qintptr id() const override { return Qt3DCore::functorTypeId<PictureDecoder>(); }

    Texture texture;
    Encoding encoding;
};

struct PictureImage : Qt3DRender::QAbstractTextureImage {
    PictureImage(const Texture& texture, Encoding encoding)
        : decoder(QSharedPointer<PictureDecoder>::create(texture, encoding)) {}
    Qt3DRender::QTextureImageDataGeneratorPtr dataGenerator() const override { return decoder; }

    Qt3DRender::QTextureImageDataGeneratorPtr decoder;
};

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
    made->addTextureImage(new PictureImage(texture, encoding));
    stages_->unsettle();
    Handle handle = std::make_shared<OwnedNode<QAbstractTexture>>(made);
    known = handle;
    return handle;
}

} // namespace inbetween
