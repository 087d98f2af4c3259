#include "app/export/film_frames.hpp"

#include <isa-l/crc.h>

#include <QImageReader>
#include <QtEndian>

#include "app/files/images/png_reader.hpp"
#include "app/files/images/writers.hpp"
#include "app/files/locations/location_file.hpp"

namespace mandelscope {
namespace {

bool chunksAreIntact(QFile& png) {
    constexpr qint64 signatureBytes = 8;
    for (png.seek(signatureBytes); png.bytesAvailable() >= 12;) {
        const qint64 length = qFromBigEndian<quint32>(png.read(4).constData());
        if (length + 8 > png.bytesAvailable()) return false;
        const QByteArray typeAndData = png.read(4 + length);
        const QByteArray stored = png.read(4);
        const auto checksum =
            crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(typeAndData.constData()),
                            static_cast<std::uint64_t>(typeAndData.size()));
        if (stored.size() < 4 || checksum != qFromBigEndian<quint32>(stored.constData())) return false;
        if (typeAndData == "IEND") return true;
    }
    return false;
}

}  // namespace

void writeFrameFile(const QString& path, const PixelGrid& pixels, const std::string& location) {
    const Size size = pixels.size();
    const ImageHeader header{.size = size, .stripHeight = stripHeight(size), .location = location};
    OutputFile file(path);
    const StripWriterPtr writer = pngWriter(file, header);
    for (int top = 0; top < size.height; top += header.stripHeight) {
        const Rect rows{0, top, size.width, std::min(header.stripHeight, size.height - top)};
        writer->append(writer->encode({top, rows.size(), PixelGrid(pixels.view().part(rows))}));
    }
    writer->finish();
    file.commit();
}

std::optional<FrameFile> examineFrameFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) return std::nullopt;
    try {
        PngInfo png = readPngInfo(file, longestLocationText);
        return FrameFile{png.size, png.texts["mandelscope"], chunksAreIntact(file)};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

FramePixels readFrameFile(const QString& path) {
    QImageReader reader(path, "png");
    const QImage image = reader.read().convertToFormat(QImage::Format_RGB32);
    if (image.isNull()) return nullptr;
    return std::make_shared<PixelGrid>(GridView<Pixel>{reinterpret_cast<const Pixel*>(image.constBits()),
                                                       {image.width(), image.height()},
                                                       image.bytesPerLine() / 4});
}

}  // namespace mandelscope
