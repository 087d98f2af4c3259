#include "app/files/output_file.hpp"

#include <fmt/core.h>

#include "core/base/errors.hpp"

namespace mandelscope {

OutputFile::OutputFile(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::WriteOnly)) throw InputError(failure());
}

std::string OutputFile::failure() const {
    return fmt::format("cannot write '{}': {}", file_.fileName().toStdString(),
                       file_.errorString().toStdString());
}

void OutputFile::write(std::span<const std::byte> bytes) {
    const auto size = static_cast<qint64>(bytes.size());
    if (file_.write(reinterpret_cast<const char*>(bytes.data()), size) != size)
        throw std::runtime_error(failure());
}

void OutputFile::commit() {
    // QSaveFile::commit does not notice when its own last flush fails.
    if (!file_.flush() || !file_.commit()) throw std::runtime_error(failure());
}

void writeWholeFile(const QString& path, const QByteArray& bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace mandelscope
