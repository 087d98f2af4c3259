#pragma once

#include <cstddef>
#include <span>

#include <QByteArray>
#include <QSaveFile>
#include <QString>

namespace mandelscope {

/// A file that appears whole or not at all: until `commit`, whatever was at the path stays untouched.
/// Open it before long work, so that a bad path is found first. Not for the GUI thread.
class OutputFile {
public:
    /// Throws InputError if nothing can be written there.
    explicit OutputFile(const QString& path);

    /// These throw std::runtime_error, naming the file and the cause, such as a full disk.
    void write(std::span<const std::byte> bytes);
    void write(const QByteArray& bytes) {
        write(std::as_bytes(std::span(bytes.data(), static_cast<std::size_t>(bytes.size()))));
    }
    void seek(qint64 position);
    void flush();
    void commit();

    /// For Qt's own writers. `commit` reports their failures.
    [[nodiscard]] QIODevice& device() { return file_; }

private:
    [[nodiscard]] std::string failure() const;

    QSaveFile file_;
};

void writeWholeFile(const QString& path, const QByteArray& bytes);

}  // namespace mandelscope
