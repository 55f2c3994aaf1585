#include "ui/viewport/drawing/instances.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DRender/QGeometryRenderer>

namespace inbetween {

using Qt3DCore::QAttribute;

Instances::Instances(Stages& stages, Stage stage, Primitive primitive, const ShaderVariant& variant)
    : effect_(stages.effect(stage, variant)), entity_(new Qt3DCore::QEntity(stages.root())),
      geometry_(new Qt3DCore::QGeometry(entity_)), buffer_(new Qt3DCore::QBuffer(entity_)),
      view_(new Qt3DCore::QGeometryView), material_(new Qt3DRender::QMaterial) {
    buffer_->setUsage(Qt3DCore::QBuffer::DynamicDraw);
    view_->setGeometry(geometry_);
    view_->setPrimitiveType(primitive);
    // Nothing is culled or picked here. A view with given bounds spares Qt3D from reading every point to find them.
    auto* renderer = new Qt3DRender::QGeometryRenderer;
    renderer->setView(view_);
    renderer->setMinPoint({-1, -1, -1});
    renderer->setMaxPoint({1, 1, 1});
    material_->setEffect(effect_->data());
    entity_->addComponent(renderer);
    entity_->addComponent(material_);
    stages.unsettle();
}

void Instances::addAttribute(const QString& name, Qt3DCore::QBuffer* buffer, unsigned size, unsigned offset,
                             unsigned stride, unsigned divisor) {
    constexpr unsigned bytes = sizeof(float);
    auto* attribute = new QAttribute(buffer, name, QAttribute::Float, size, 0, offset * bytes, stride * bytes);
    attribute->setDivisor(divisor);
    geometry_->addAttribute(attribute);
}

void Instances::describeInstances(std::initializer_list<std::pair<const char*, unsigned>> fields, std::size_t bytes) {
    unsigned offset = 0;
    for (const auto& [name, size] : fields) {
        addAttribute(name, buffer_, size, offset, bytes / sizeof(float), 1);
        offset += size;
    }
}

void Instances::setIndices(Qt3DCore::QBuffer* buffer, std::size_t first, std::size_t count) {
    if (!indices_) {
        indices_ = new QAttribute(buffer, QAttribute::UnsignedInt, 1, count);
        indices_->setAttributeType(QAttribute::IndexAttribute);
        geometry_->addAttribute(indices_);
    }
    view_->setIndexBufferByteOffset(static_cast<int>(first * sizeof(std::uint32_t)));
    view_->setVertexCount(static_cast<int>(count));
}

void Instances::setVertexRange(std::size_t first, std::size_t count) {
    view_->setFirstVertex(static_cast<int>(first));
    view_->setVertexCount(static_cast<int>(count));
}

void Instances::set(const QString& name, const QVariant& value) {
    Qt3DRender::QParameter*& uniform = uniforms_[name];
    if (!uniform) {
        uniform = new Qt3DRender::QParameter(name, value);
        material_->addParameter(uniform);
    }
    uniform->setValue(value);
}

} // namespace inbetween
