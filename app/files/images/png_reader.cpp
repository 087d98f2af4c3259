#include "app/files/images/png_reader.hpp"

#include <span>
#include <utility>

#include <fmt/core.h>
#include <png.h>

#include <QBuffer>
#include <QtEndian>

#include "app/files/images/readers.hpp"
#include "app/files/locations/location_file.hpp"
#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

// libpng allows its error handler any way out but returning.
[[noreturn]] void throwPngReadError(png_structp /*png*/, png_const_charp message) {
    throw InputError(std::string("the PNG is damaged: ") + message);
}

void ignorePngWarning(png_structp /*png*/, png_const_charp /*message*/) {}

struct PngReading {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throwPngReadError, ignorePngWarning);
    png_infop info = png_create_info_struct(png);

    ~PngReading() { png_destroy_read_struct(&png, &info, nullptr); }

    [[nodiscard]] PngTexts texts() const {
        png_textp first = nullptr;
        const auto count = static_cast<std::size_t>(png_get_text(png, info, &first, nullptr));
        PngTexts found;
        for (const png_text& text : std::span(first, count))
            found.emplace(QByteArray(text.key).toLower().toStdString(), text.text);
        return found;
    }
};

// Texts may follow the pixels, and libpng would inflate gigabytes to get there. So it gets a copy in which
// they come first.
QByteArray withoutPixels(QIODevice& file, std::size_t longestText) {
    constexpr qint64 headBytes = 8;
    constexpr qint64 checksumBytes = 4;
    QByteArray kept = file.read(8);
    for (QByteArray head = file.read(headBytes); head.size() == headBytes; head = file.read(headBytes)) {
        const qint64 rest = qFromBigEndian<quint32>(head.constData()) + checksumBytes;
        if (!QByteArrayList{"IHDR", "PLTE", "tEXt", "zTXt", "iTXt"}.contains(head.right(4))) {
            file.skip(rest);
        } else if (std::cmp_less_equal(kept.size() + rest, 2 * longestText)) {
            kept += head + file.read(rest);
        } else {
            throw InputError(fmt::format("the PNG's text is above the limit of {} MB", longestText >> 20U));
        }
    }
    return kept + QByteArray("\0\0\0\0IDAT", headBytes);
}

}  // namespace

PngInfo readPngInfo(QIODevice& file, std::size_t longestText) {
    QBuffer header;
    header.setData(withoutPixels(file, longestText));
    header.open(QIODevice::ReadOnly);

    const PngReading reading;
    png_structp png = reading.png;
    png_set_read_fn(png, &header, [](png_structp from, png_bytep bytes, std::size_t count) {
        auto* device = static_cast<QBuffer*>(png_get_io_ptr(from));
        if (std::cmp_not_equal(device->read(reinterpret_cast<char*>(bytes), static_cast<qint64>(count)),
                               count))
            png_error(from, "it is cut short");
    });
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_malloc_max(png, longestText);
    png_set_chunk_cache_max(png, 64);
    png_read_info(png, reading.info);
    return {{static_cast<int>(png_get_image_width(png, reading.info)),
             static_cast<int>(png_get_image_height(png, reading.info))},
            reading.texts(),
            file.atEnd() && file.seek(file.size() - 8) && file.read(4) == "IEND"};
}

ImageNotes readPngNotes(QIODevice& file) {
    PngInfo png = readPngInfo(file, longestLocationText);
    // Ours; XaoS's; Fractadyne's; and that of Kalles Fraktaler and Fraktaler 3.
    return {{png.texts["mandelscope"], png.texts["metadata"], png.texts["fractadyne"], png.texts["comment"]},
            png.size};
}

}  // namespace mandelscope
