#include "app/files/npy_writer.hpp"

#include <bit>

#include <fmt/ranges.h>

namespace mandelscope {

void writeNpyHeader(OutputFile& file, std::string_view type, const std::vector<std::size_t>& shape) {
    constexpr std::size_t preambleBytes = 10;
    constexpr std::size_t alignment = 64;
    std::string header = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                     std::endian::native == std::endian::little ? '<' : '>', type,
                                     fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
    header.append(alignment - 1 - (preambleBytes + header.size()) % alignment, ' ').push_back('\n');
    QByteArray bytes("\x93NUMPY\x01\x00", 8);
    bytes.append(static_cast<char>(header.size() % 256)).append(static_cast<char>(header.size() / 256));
    file.write(bytes + QByteArray::fromStdString(header));
}

}  // namespace mandelscope
