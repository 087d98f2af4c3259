#include "app/files/output_file.hpp"

#include <cerrno>
#include <system_error>

#include <fmt/core.h>

#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

// After a partial write, as on a disk that fills up, Qt says only "Unknown error".
[[noreturn]] void throwWriteError(const QSaveFile& file) {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(),
                            fmt::format("cannot write '{}'", file.fileName().toStdString()));
}

}  // namespace

OutputFile::OutputFile(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::WriteOnly)) throw InputError(failure());
}

std::string OutputFile::failure() const {
    return fmt::format("cannot write '{}': {}", file_.fileName().toStdString(),
                       file_.errorString().toStdString());
}

void OutputFile::write(std::span<const std::byte> bytes) {
    const auto size = static_cast<qint64>(bytes.size());
    if (file_.write(reinterpret_cast<const char*>(bytes.data()), size) != size) throwWriteError(file_);
}

void OutputFile::seek(qint64 position) {
    if (position != file_.pos() && !file_.seek(position)) throwWriteError(file_);
}

void OutputFile::flush() {
    if (!file_.flush()) throwWriteError(file_);
}

void OutputFile::commit() {
    flush();  // QSaveFile::commit does not notice when its own last flush fails.
    if (!file_.commit()) throw std::runtime_error(failure());
}

void writeWholeFile(const QString& path, const QByteArray& bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace mandelscope
