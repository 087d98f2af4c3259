#include <QRegularExpression>
#include <QTextStream>
#include <QtEndian>

#include "app/files/pictures/decoders.hpp"
#include "core/base/errors.hpp"

namespace mandelscope::convolution {

std::optional<Image> readDeepNetpbm(QFile& file) {
    static const QRegularExpression pattern(
        QString(R"(^P([2356])_(\d{1,9})_(\d{1,9})_(\d{1,9})\s)").replace('_', R"((?:\s|#[^\r\n]*+)++)"));
    const QRegularExpressionMatch header = pattern.match(QString::fromLatin1(file.peek(1 << 16)));
    const unsigned white = header.captured(4).toUInt();
    if (white <= 255) return std::nullopt;
    if (white > 65535) throw InputError("its samples are above the format's limit of 65535");
    const int kind = header.captured(1).toInt();
    const bool isText = kind <= 3;
    const Size size{header.captured(2).toInt(), header.captured(3).toInt()};
    checkPictureSize(static_cast<std::size_t>(size.width), static_cast<std::size_t>(size.height));
    const auto colours = std::make_shared<Planes>(kind == 3 || kind == 6 ? 3 : 1);
    std::vector<quint16> row(static_cast<std::size_t>(size.width) * colours->size());
    const qint64 rowBytes = 2 * std::ssize(row);
    file.skip(header.capturedLength());
    if (file.bytesAvailable() + (isText ? 1 : 0) < rowBytes * size.height)
        throw InputError("it is cut short");

    for (Plane& plane : *colours) plane = Plane(size);
    QTextStream text(&file);
    for (int y = 0; y < size.height; ++y) {
        if (isText) {
            text.setIntegerBase(10);
            for (quint16& sample : row) text >> sample;
            if (text.status() != QTextStream::Ok)
                throw InputError("it is cut short, or has a sample that is no number");
        } else {
            if (file.read(reinterpret_cast<char*>(row.data()), rowBytes) != rowBytes)
                throw InputError(file.errorString().toStdString());
            qFromBigEndian<quint16>(row.data(), std::ssize(row), row.data());
        }
        auto sample = row.begin();
        for (int x = 0; x < size.width; ++x) {
            for (Plane& plane : *colours) plane.at(x, y) = *sample++;
        }
    }
    return Image{.colours = colours, .white = static_cast<float>(white)};
}

}  // namespace mandelscope::convolution
