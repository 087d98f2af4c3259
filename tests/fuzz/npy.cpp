#include <cstdint>
#include <cstdlib>
#include <numeric>

#include <QBuffer>

#include "app/files/npy_reader.hpp"
#include "core/base/errors.hpp"

// Any bytes are either refused, or give as many values as their shape says and the file can hold.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace mandelscope;
    QBuffer file;
    file.setData(reinterpret_cast<const char*>(data), static_cast<int>(size));
    file.open(QIODevice::ReadOnly);
    try {
        const auto [shape, values] = readNpy(file, std::size_t{1} << 31);
        const std::size_t count =
            std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
        if (lengthOf(values) != count || count > size) std::abort();
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
