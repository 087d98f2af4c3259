#include "app/files/png_file.hpp"

#include <utility>
#include <vector>

#include <fmt/core.h>
#include <png.h>

#include <QBuffer>
#include <QtEndian>

#include "core/base/errors.hpp"

namespace mandelscope {
namespace {

// libpng allows its error handler any way out but returning.
[[noreturn]] void throwPngReadError(png_structp /*png*/, png_const_charp message) {
    throw InputError(std::string("the PNG is damaged: ") + message);
}

[[noreturn]] void throwPngWriteError(png_structp /*png*/, png_const_charp message) {
    throw std::runtime_error(std::string("cannot write a PNG: ") + message);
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

struct PngWriter::Library {
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throwPngWriteError, ignorePngWarning);
    png_infop info = png_create_info_struct(png);

    ~Library() { png_destroy_write_struct(&png, &info); }
};

PngWriter::PngWriter(OutputFile& file, Size size, const PngTexts& texts)
    : library_(std::make_unique<Library>()) {
    png_structp png = library_->png;
    const auto write = [](png_structp writing, png_bytep bytes, std::size_t count) {
        static_cast<OutputFile*>(png_get_io_ptr(writing))->write(std::as_bytes(std::span(bytes, count)));
    };
    png_set_write_fn(png, &file, write, [](png_structp) {});
    png_set_IHDR(png, library_->info, static_cast<png_uint_32>(size.width),
                 static_cast<png_uint_32>(size.height), 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, library_->info, PNG_sRGB_INTENT_PERCEPTUAL);
    // Compressing takes longer than computing, and libpng's defaults would take several times as long again.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 3);
    png_set_compression_buffer_size(png, std::size_t{1} << 16U);
    for (const auto& [key, text] : texts) {
        const bool ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 128; });
        const png_text chunk{.compression = ascii ? PNG_TEXT_COMPRESSION_NONE : PNG_ITXT_COMPRESSION_NONE,
                             .key = const_cast<char*>(key.c_str()),
                             .text = const_cast<char*>(text.c_str())};
        png_set_text(png, library_->info, &chunk, 1);
    }
    png_write_info(png, library_->info);
}

PngWriter::~PngWriter() = default;

void PngWriter::append(GridView<Pixel> rows) {
    std::vector<png_byte> bytes(3 * static_cast<std::size_t>(rows.size.width));
    for (int y = 0; y < rows.size.height; ++y) {
        for (auto next = bytes.begin(); const Pixel pixel : rows.row(y)) {
            for (const unsigned shift : {16U, 8U, 0U}) *next++ = static_cast<png_byte>(pixel >> shift);
        }
        png_write_row(library_->png, bytes.data());
    }
}

void PngWriter::finish() {
    png_write_end(library_->png, nullptr);
}

bool isPng(QIODevice& file) {
    return file.peek(4) == "\x89PNG";
}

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

}  // namespace mandelscope
