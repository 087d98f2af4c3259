#pragma once

#include <QByteArray>

namespace mandelscope {

// These favour speed, and always give the same bytes for the same input.

/// A whole zlib stream.
QByteArray zlibStream(QByteArrayView bytes);

/// Deflate blocks that refer to nothing before them and end on a byte, so that more can follow.
QByteArray deflateBlocks(QByteArrayView bytes);

}  // namespace mandelscope
