#include "core/io/import/gltf/gltf_parts.h"

#include <cstring>

namespace inbetween {
namespace {

template <class T>
double componentAt(const unsigned char* bytes, bool normalised) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    const auto number = static_cast<double>(value);
    return normalised && std::is_integral_v<T> ? std::max(number / std::numeric_limits<T>::max(), -1.0) : number;
}

auto componentReader(int type) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return componentAt<std::int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return componentAt<std::uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return componentAt<std::int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return componentAt<std::uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return componentAt<std::uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return componentAt<float>;
    default:
        throw Error("An accessor holds an unknown type of number.");
    }
}

struct AccessorLayout {
    int view;
    std::size_t offset;
    std::size_t count;
    int components;
    int type;
    bool normalised;
};

Eigen::MatrixXd readElements(const tinygltf::Model& model, const AccessorLayout& layout) {
    const auto read = componentReader(layout.type);
    const tinygltf::BufferView& view =
        gltfItem(model.bufferViews, layout.view, "It refers to a buffer view that does not exist.");
    const std::vector<unsigned char>& bytes =
        gltfItem(model.buffers, view.buffer, "It refers to a buffer that does not exist.").data;
    const std::size_t size = tinygltf::GetComponentSizeInBytes(layout.type);
    const std::size_t stride = view.byteStride == 0 ? size * layout.components : view.byteStride;
    const std::size_t start = view.byteOffset + layout.offset;
    if (std::max({view.byteOffset, layout.offset, layout.count}) > bytes.size() ||
        (layout.count > 0 && start + (layout.count - 1) * stride + size * layout.components > bytes.size())) {
        throw Error("An accessor reaches past the end of its buffer.");
    }
    Eigen::MatrixXd numbers(layout.components, layout.count);
    for (Eigen::Index element = 0; element < numbers.cols(); ++element) {
        for (int component = 0; component < layout.components; ++component) {
            numbers(component, element) = read(&bytes[start + element * stride + component * size], layout.normalised);
        }
    }
    return numbers;
}

} // namespace

Eigen::MatrixXd readAccessor(const tinygltf::Model& model, int index, int fewest, int most) {
    const tinygltf::Accessor& accessor =
        gltfItem(model.accessors, index, "It refers to an accessor that does not exist.");
    const int components = tinygltf::GetNumComponentsInType(accessor.type);
    // An accessor with no view may claim any count. In a sound file some buffer has a byte for each element.
    const auto couldFill = [&](const tinygltf::Buffer& buffer) { return buffer.data.size() >= accessor.count; };
    if (components < fewest || components > most || std::ranges::none_of(model.buffers, couldFill)) {
        throw Error("An accessor has the wrong shape for its use, or reaches past the end of its buffer.");
    }
    Eigen::MatrixXd numbers = accessor.bufferView < 0
                                  ? Eigen::MatrixXd::Zero(components, static_cast<Eigen::Index>(accessor.count))
                                  : readElements(model, {accessor.bufferView, accessor.byteOffset, accessor.count,
                                                         components, accessor.componentType, accessor.normalized});
    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        const auto count = static_cast<std::size_t>(sparse.count);
        const Eigen::MatrixXd places =
            readElements(model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count,
                                 1, sparse.indices.componentType, false});
        const Eigen::MatrixXd values =
            readElements(model, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
                                 components, accessor.componentType, accessor.normalized});
        for (Eigen::Index item = 0; item < places.cols(); ++item) {
            if (!(places(item) >= 0) || places(item) >= static_cast<double>(numbers.cols())) {
                throw Error("A sparse accessor reaches past its end.");
            }
            numbers.col(static_cast<Eigen::Index>(places(item))) = values.col(item);
        }
    }
    return numbers;
}

} // namespace inbetween
