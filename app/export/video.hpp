#pragma once

#include "app/export/film_folder.hpp"

namespace mandelscope {

/// The frames from `first` up to, and without, `end`.
struct FrameRange {
    int first = 0;
    int end = 0;

    [[nodiscard]] int count() const { return end - first; }
};

/// Whether the extension is one of a video.
bool isVideoPath(const QString& path);
/// Empty if it is not installed.
QString ffmpegPath();

/// Tries the encoder, so call it before any frame is rendered. Throws InputError for what it cannot take or
/// players cannot show, and std::runtime_error without ffmpeg.
void checkVideo(const QString& path, Size size, double framesPerSecond);

/// Joins the frames with ffmpeg. The video appears whole or not at all.
void encodeVideo(Job& job, const FilmFolder& folder, FrameRange frames, double framesPerSecond,
                 const QString& path);

}  // namespace mandelscope
