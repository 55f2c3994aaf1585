#pragma once

#include "ui/viewport/drawing/stages.h"

#include <Qt3DCore/QGeometry>
#include <Qt3DCore/QGeometryView>
#include <Qt3DRender/QMaterial>

namespace inbetween {

using Primitive = Qt3DCore::QGeometryView::PrimitiveType;

/// One draw call: copies of some geometry, in one stage.
class Instances {
public:
    Instances(Stages& stages, Stage stage, Primitive primitive, const ShaderVariant& variant = {});

    /// Sizes and offsets count floats.
    void addAttribute(const QString& name, Qt3DCore::QBuffer* buffer, unsigned size, unsigned offset, unsigned stride,
                      unsigned divisor = 0);
    /// The floats at the start of each instance, in order.
    void describeInstances(std::initializer_list<std::pair<const char*, unsigned>> fields, std::size_t bytes);
    /// A later call may choose another range of the same buffer.
    void setIndices(Qt3DCore::QBuffer* buffer, std::size_t first, std::size_t count);
    void setVertexRange(std::size_t first, std::size_t count);
    /// Sets a uniform of this call alone.
    void set(const QString& name, const QVariant& value);

    template <class T>
    void show(std::span<const T> instances) {
        buffer_->setData(bytesIn(instances));
        view_->setInstanceCount(static_cast<int>(instances.size()));
    }

private:
    Effect effect_;
    OwnedNode<Qt3DCore::QEntity> entity_;
    Qt3DCore::QGeometry* geometry_;
    Qt3DCore::QBuffer* buffer_;
    Qt3DCore::QAttribute* indices_ = nullptr;
    Qt3DCore::QGeometryView* view_;
    Qt3DRender::QMaterial* material_;
    std::map<QString, Qt3DRender::QParameter*> uniforms_;
};

} // namespace inbetween
