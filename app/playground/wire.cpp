#include "app/playground/wire.hpp"

#include <QDataStream>

namespace mandelscope {
namespace {

auto fieldsOf(Trial& trial) {
    return std::tie(trial.definition, trial.code.kernel, trial.code.launch, trial.baseline, trial.platform,
                    trial.model, trial.simulated);
}

auto fieldsOf(Finding& finding) {
    return std::tie(finding.line, finding.kind, finding.message);
}

auto fieldsOf(TrialResult& result) {
    return std::tie(result.outcome, result.detail, result.findings, result.output, result.times,
                    result.kernelGroupLimit, result.deviceGroupLimit, result.resultBytes, result.width,
                    result.got, result.expected, result.owners);
}

/// Writes or reads, as the stream was opened, so that the two cannot disagree.
template <typename T>
void transfer(QDataStream& stream, T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        auto* bytes = reinterpret_cast<char*>(&value);
        const int moved = stream.device()->isWritable() ? stream.writeRawData(bytes, sizeof value)
                                                        : stream.readRawData(bytes, sizeof value);
        if (moved != sizeof value) stream.setStatus(QDataStream::ReadPastEnd);
    } else if constexpr (std::ranges::range<T>) {
        std::size_t count = value.size();
        transfer(stream, count);
        if (stream.device()->isReadable() && std::cmp_greater(count, stream.device()->bytesAvailable()))
            return stream.setStatus(QDataStream::ReadPastEnd);
        value.resize(count);
        for (auto& element : value) transfer(stream, element);
    } else {
        std::apply([&](auto&... field) { (transfer(stream, field), ...); }, fieldsOf(value));
    }
}

template <typename T>
QByteArray encode(T& value) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    transfer(stream, value);
    return bytes;
}

template <typename T>
std::optional<T> decode(const QByteArray& bytes) {
    QDataStream stream(bytes);
    T value;
    transfer(stream, value);
    if (stream.status() != QDataStream::Ok) return std::nullopt;
    return value;
}

}  // namespace

QByteArray encoded(Trial trial) {
    return encode(trial);
}

QByteArray encoded(TrialResult result) {
    return encode(result);
}

std::optional<Trial> decodedTrial(const QByteArray& bytes) {
    return decode<Trial>(bytes);
}

std::optional<TrialResult> decodedResult(const QByteArray& bytes) {
    return decode<TrialResult>(bytes);
}

}  // namespace mandelscope
