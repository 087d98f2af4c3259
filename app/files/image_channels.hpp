#pragma once

#include <QColorSpace>
#include <QImage>

#include "core/convolution/image.hpp"

namespace mandelscope::convolution {

// Between pictures and channels of floats, which keep the picture's own units: 0 to 255, or 0 to 65535.
// Errors are InputError. None of this is quick enough for the GUI thread.

/// An image, and what must survive from its file to its result's.
struct SourceImage {
    Image image;
    QColorSpace colourSpace;
    bool hasChannelAxis = false;  ///< It was an array of shape (H, W, C), even if C is 1.
};

SourceImage channelsOf(const QImage& picture);
/// 16 bits deep if the image is, and `deep` allows it.
QImage pictureOf(const Image& image, bool deep = false);

/// Whatever Qt reads, or a TIFF of floats, turned as its EXIF data say; or a .npy array of shape (H, W) or
/// (H, W, C).
SourceImage readChannels(const QString& path);

/// Throws unless the suffix is .npy or that of a picture that Qt writes, and the folder can be written.
void checkChannelsPath(const QString& path);
/// An array keeps the numbers as they are; a picture shows them, over black if it cannot have alpha.
void writeChannels(const QString& path, const Image& result, const SourceImage& source);

}  // namespace mandelscope::convolution
