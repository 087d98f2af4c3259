#pragma once

// What Qt's picture readers lack or get wrong. Errors are InputError, without the file's name.

#include <optional>

#include <QFile>

#include "core/convolution/image.hpp"

namespace mandelscope::convolution {

/// A PGM or PPM file of more than 8 bits, which Qt would cut down to 8. Nothing for any other.
std::optional<Image> readDeepNetpbm(QFile& file);

/// A TIFF file of floats, or of signed or 32-bit integers, as an array. Nothing for any other.
std::optional<Image> readTiffOfNumbers(const QString& path);

/// Qt fills in the missing part of a JPEG, BMP or GIF file, and says nothing.
void checkJpegIsWhole(const QByteArray& bytes);
void checkBmpIsWhole(QFile& file);
void checkGifIsWhole(const QByteArray& bytes);

/// From 1 to 8, as EXIF and TIFF count; 1 is upright.
int exifOrientationOf(const QString& path);
Image turnedUpright(const Image& image, int orientation);

}  // namespace mandelscope::convolution
