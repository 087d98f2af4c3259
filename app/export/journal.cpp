#include "app/export/journal.hpp"

#include <fcntl.h>
#include <isa-l/crc64.h>
#include <sys/file.h>
#include <unistd.h>

#include <QCryptographicHash>
#include <QDataStream>
#include <QDir>
#include <QRegularExpression>
#include <QtEndian>

namespace mandelscope {
namespace {

constexpr qsizetype mostBytesWaiting = qsizetype{256} << 20U;
// Far above any poster's, so that a damaged number takes no memory.
constexpr quint32 mostPartsOfAnEntry = 8;
constexpr quint32 longestPartOfAnEntry = quint32{256} << 20U;

}  // namespace

Journal::Journal(const QString& output, const QByteArray& identity, std::chrono::milliseconds patience)
    : output_(output), patience_(patience) {
    const QByteArray digest = QCryptographicHash::hash(identity, QCryptographicHash::Sha256);
    path_ = output + '.' + digest.first(4).toHex() + ".resume";
    checksum_ = qFromLittleEndian<quint64>(digest.constData() + 4);
}

// Of two runs of one request, the second goes without.
void Journal::open(bool create) {
    const int handle = ::open(QFile::encodeName(path_).constData(),
                              O_RDWR | O_NOFOLLOW | O_CLOEXEC | (create ? O_CREAT : 0), 0666);
    if (handle >= 0 && flock(handle, LOCK_EX | LOCK_NB) == 0 &&
        file_.open(handle, QIODevice::ReadWrite, QFile::AutoCloseHandle) && !file_.isSequential())
        return;
    givenUp_ = create || handle >= 0;
    if (file_.isOpen()) {
        file_.close();
    } else if (handle >= 0) {
        close(handle);
    }
}

quint64 Journal::checksumOf(const Entry& entry) const {
    quint64 checksum = checksum_;
    for (const QByteArray& part : entry) {
        const auto length = static_cast<quint64>(part.size());
        checksum =
            crc64_ecma_refl(checksum + length, reinterpret_cast<const uchar*>(part.constData()), length);
    }
    return checksum;
}

// An entry is the number of its parts, the length and the bytes of each, and the checksum.
bool Journal::read(Entry& entry) {
    QDataStream stream(&file_);
    quint32 parts = 0;
    stream >> parts;
    if (parts == 0 || parts > mostPartsOfAnEntry) return false;
    for (entry.clear(); parts > 0; --parts) {
        quint32 length = 0;
        stream >> length;
        if (length > longestPartOfAnEntry) return false;
        entry << file_.read(length);
    }
    quint64 checksum = 0;
    stream >> checksum;
    if (stream.status() != QDataStream::Ok || checksum != checksumOf(entry)) return false;
    checksum_ = checksum;
    return true;
}

void Journal::write(const Entry& entry) {
    checksum_ = checksumOf(entry);
    QDataStream stream(&file_);
    stream << static_cast<quint32>(entry.size());
    for (const QByteArray& part : entry) stream.writeBytes(part.constData(), static_cast<uint>(part.size()));
    stream << checksum_;
    if (stream.status() != QDataStream::Ok || !file_.flush()) givenUp_ = true;
}

int Journal::replay(int most, const std::function<void(const Entry&)>& take) {
    open(false);
    if (!file_.isOpen()) return 0;
    int count = 0;
    qint64 soundBytes = 0;
    for (Entry entry; count < most && read(entry); ++count) {
        take(entry);
        soundBytes = file_.pos();
    }
    givenUp_ = !file_.resize(soundBytes) || !file_.seek(soundBytes);
    return count;
}

void Journal::add(const Entry& entry) {
    if (givenUp_) return;
    waiting_.push_back(entry);
    if (!file_.isOpen()) {
        for (const QByteArray& part : entry) waitingBytes_ += part.capacity();
        if (!patience_.hasExpired() && waitingBytes_ < mostBytesWaiting) return;
        open(true);
    }
    for (const Entry& next : std::exchange(waiting_, {})) {
        if (!givenUp_) write(next);
    }
}

void Journal::discard() {
    if (!file_.isOpen()) return;
    const QFileInfo output(output_);
    const QRegularExpression anyOfOurs(QRegularExpression::anchoredPattern(
        QRegularExpression::escape(output.fileName()) + R"(\.[0-9a-f]{8}\.resume)"));
    QDir folder = output.dir();
    for (const QString& name : folder.entryList(QDir::Files | QDir::Hidden).filter(anyOfOurs))
        folder.remove(name);
    file_.close();
}

}  // namespace mandelscope
