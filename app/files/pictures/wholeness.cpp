#include <array>
#include <cstdio>  // jpeglib.h needs it first.

#include <jpeglib.h>

#include <QScopeGuard>
#include <QtEndian>

#include "app/files/pictures/decoders.hpp"
#include "core/base/errors.hpp"
// It needs jpeglib.h first.
#include <jerror.h>

namespace mandelscope::convolution {
namespace {

[[noreturn]] void throwJpegError(j_common_ptr decoder) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    decoder->err->format_message(decoder, message.data());
    throw InputError(std::string("it is damaged or cut short: ") + message.data());
}

// Cameras leave stray bytes between segments, so only the warnings that mean lost pixels count.
void throwIfPixelsAreLost(j_common_ptr decoder, int /*level*/) {
    const int code = decoder->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC)
        throwJpegError(decoder);
}

}  // namespace

void checkJpegIsWhole(const QByteArray& bytes) {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct decoder{.err = jpeg_std_error(&errors)};
    errors.error_exit = throwJpegError;
    errors.emit_message = throwIfPixelsAreLost;
    jpeg_create_decompress(&decoder);
    const auto destroy = qScopeGuard([&] { jpeg_destroy_decompress(&decoder); });
    jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bytes.constData()),
                 static_cast<std::size_t>(bytes.size()));
    jpeg_read_header(&decoder, TRUE);
    decoder.scale_denom = 8;  // Every bit is still read.
    jpeg_start_decompress(&decoder);
    std::vector<JSAMPLE> row(std::size_t{decoder.output_width} *
                             static_cast<std::size_t>(decoder.output_components));
    for (JSAMPROW into = row.data(); decoder.output_scanline < decoder.output_height;)
        jpeg_read_scanlines(&decoder, &into, 1);
}

void checkBmpIsWhole(QFile& file) {
    const QByteArray header = file.peek(6).leftJustified(6, 0);
    if (qFromLittleEndian<quint32>(header.constData() + 2) > file.size()) throw InputError("it is cut short");
}

void checkGifIsWhole(const QByteArray& bytes) {
    qsizetype end = bytes.size();
    while (end > 0 && bytes[end - 1] == 0) --end;  // Padding may follow the semicolon that ends it.
    if (!bytes.first(end).endsWith(';')) throw InputError("it is cut short");
}

}  // namespace mandelscope::convolution
