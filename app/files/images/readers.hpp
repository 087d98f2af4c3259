#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <QIODevice>

#include "core/base/geometry.hpp"

namespace mandelscope {

/// A location must lie within this many bytes of a JPEG's, an EXR's or a PPM's start, and no part of a TIFF's
/// or a WebP's description may be larger.
inline constexpr qint64 longestImageHeader = qint64{32} << 20U;

inline QByteArray readImageHead(QIODevice& file) {
    return file.read(file.isSequential() ? longestImageHeader : std::min(longestImageHeader, file.size()));
}

/// Names our location among a PNG's texts and an EXR's attributes.
inline constexpr const char* locationKeyword = "Mandelscope";

/// What a picture file says besides its pixels.
struct ImageNotes {
    std::vector<std::string> texts;  ///< Those that may be a location, the likeliest first.
    Size size;                       ///< Only of a PNG, since XaoS frames its places by it.
};

// These decode no pixels, and throw InputError.

ImageNotes readPngNotes(QIODevice& file);
ImageNotes readJpegNotes(QIODevice& file);
ImageNotes readWebpNotes(QIODevice& file);
ImageNotes readTiffNotes(QIODevice& file);
ImageNotes readPpmNotes(QIODevice& file);
ImageNotes readExrNotes(QIODevice& file);

}  // namespace mandelscope
