#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include <QByteArrayList>
#include <QDeadlineTimer>
#include <QFile>

namespace mandelscope {

/// Keeps a long poster's encoded strips in a file beside it, so that a run that is killed can be resumed.
/// It is a courtesy: where it cannot be read or written, the poster is simply computed without it.
class Journal {
public:
    /// One strip, as each of the poster's writers encoded it.
    using Entry = QByteArrayList;

    /// `identity` is all that decides the strips' bytes. It names the file, so that no other request touches
    /// it. Nothing is written until `patience` has passed, so a quick picture never has a file.
    Journal(const QString& output, const QByteArray& identity, std::chrono::milliseconds patience);

    /// Passes on the sound entries of earlier runs, up to `most`, and returns their number. Call it first.
    int replay(int most, const std::function<void(const Entry&)>& take);
    void add(const Entry& entry);
    /// For a poster that is complete. A long one also supersedes what other requests left under its name.
    void discard();

private:
    void open(bool create);
    [[nodiscard]] quint64 checksumOf(const Entry& entry) const;
    bool read(Entry& entry);
    void write(const Entry& entry);

    QString output_;
    QString path_;
    QFile file_;
    QDeadlineTimer patience_;
    std::vector<Entry> waiting_;
    qsizetype waitingBytes_ = 0;
    quint64 checksum_ = 0;  ///< Of the identity and all entries so far, so that none can be moved or missed.
    bool givenUp_ = false;
};

}  // namespace mandelscope
