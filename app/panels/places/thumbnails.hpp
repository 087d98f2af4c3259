#pragma once

#include <QImage>
#include <QString>

#include "core/mandelbrot/location.hpp"
#include "core/schedule/job.hpp"

namespace mandelscope {

/// On screen; thumbnails have twice the pixels, for sharp displays.
inline constexpr QSize thumbnailSize(120, 75);

/// The same for locations that look the same.
QString thumbnailKey(const Location& location);

/// From resources/thumbnails, so that the panel is full as soon as it opens.
QImage builtInThumbnail(std::string_view placeName);

// Not for the GUI thread.

/// Null if there is none yet.
QImage storedThumbnail(const Location& location);
QImage renderAndStoreThumbnail(Job& job, const Location& location);

}  // namespace mandelscope
