#include "importers/gltf/accessors.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string>
#include "text/wording.hpp"

namespace bake::importers::gltf {
namespace {

/// How one number is stored.
struct Encoding {
    std::size_t size;
    double (*load)(const char*);
    double one;  ///< The stored value that means 1 in a normalized accessor.
};

template <class Number>
Encoding encoding_of() {
    const auto load = [](const char* bytes) {
        Number number{};
        std::memcpy(&number, bytes, sizeof number);
        return static_cast<double>(number);
    };
    return {sizeof(Number), load, std::numeric_limits<Number>::is_integer ? std::numeric_limits<Number>::max() : 1.0};
}

Encoding read_encoding(const Part& part) {
    switch (part.size("componentType")) {
        case 5120: return encoding_of<std::int8_t>();
        case 5121: return encoding_of<std::uint8_t>();
        case 5122: return encoding_of<std::int16_t>();
        case 5123: return encoding_of<std::uint16_t>();
        case 5125: return encoding_of<std::uint32_t>();
        case 5126: return encoding_of<float>();
        default: part.fail("componentType " + part["componentType"].text + " is unknown");
    }
}

struct Layout {
    Encoding encoding;
    std::size_t count;
    std::size_t width;
};

/// `source` has a `bufferView` and may have a `byteOffset`.
Result<std::vector<double>> read_numbers(const Part& root, const Part& source, const Layout& layout, Buffers& buffers) {
    const Part view = source.follow("bufferView", root.list("bufferViews"), "buffer view");
    const Result<std::string_view> bytes = buffers.view_bytes(root, view);
    if (!bytes) return bytes.error();
    const std::size_t element_size = layout.encoding.size * layout.width;
    const std::size_t written_stride = view.size("byteStride", 0);
    const std::size_t stride = written_stride == 0 ? element_size : written_stride;
    if (stride < element_size || stride > 252) view.fail("byteStride " + std::to_string(stride) + " is out of range");
    const std::size_t offset = source.size("byteOffset", 0);
    if (layout.count != 0 && offset + (layout.count - 1) * stride + element_size > bytes->size()) {
        source.fail("its " + counted(layout.count, "element") + " run out of range of the buffer view");
    }
    std::vector<double> numbers(layout.count * layout.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::size_t at = offset + i / layout.width * stride + i % layout.width * layout.encoding.size;
        numbers[i] = layout.encoding.load(bytes->data() + at);
    }
    return numbers;
}

Result<void> apply_sparse(const Part& root, const Part& sparse, const Layout& dense, Buffers& buffers,
                          std::vector<double>& numbers) {
    const std::size_t count = sparse.size("count");
    if (count > dense.count) sparse.fail("the sparse count is out of range");
    const Part index_source = sparse.part("indices");
    const auto indices = read_numbers(root, index_source, {read_encoding(index_source), count, 1}, buffers);
    if (!indices) return indices.error();
    const auto values = read_numbers(root, sparse.part("values"), {dense.encoding, count, dense.width}, buffers);
    if (!values) return values.error();
    for (std::size_t i = 0; i < count; ++i) {
        const double index = (*indices)[i];
        const bool in_range = index >= 0 && index < static_cast<double>(dense.count);
        if (!in_range) sparse.fail("a sparse index is out of range");
        std::copy_n(&(*values)[i * dense.width], dense.width, &numbers[static_cast<std::size_t>(index) * dense.width]);
    }
    return {};
}

}  // namespace

Result<std::vector<double>> read_vectors(const Part& root, const Part& accessor, std::size_t width, Buffers& buffers) {
    const std::string type = "VEC" + std::to_string(width);
    if (accessor.text("type") != type) accessor.fail("its type must be " + type);
    const Layout layout{read_encoding(accessor), accessor.size("count"), width};
    Result<std::vector<double>> numbers = accessor.has("bufferView") ? read_numbers(root, accessor, layout, buffers)
                                                                     : std::vector<double>(layout.count * width);
    if (!numbers) return numbers;
    if (accessor.has("sparse")) {
        const Result<void> applied = apply_sparse(root, accessor.part("sparse"), layout, buffers, *numbers);
        if (!applied) return applied.error();
    }
    if (accessor["normalized"].text == "true") {
        for (double& number : *numbers) number = std::max(number / layout.encoding.one, -1.0);
    }
    return numbers;
}

}  // namespace bake::importers::gltf
