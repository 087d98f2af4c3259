#pragma once

#include <optional>
#include <string>

#include "app/export/video.hpp"

namespace mandelscope {

struct FilmExport {
    Film film;
    std::string name;
    QString path;                     ///< A folder for numbered frames, or a video.
    std::optional<FrameRange> range;  ///< All frames if empty.
    double framesPerSecond = 30;
    bool replace = false;  ///< Another film's frames, if the folder holds some.

    /// Throws for anything that can be known to be wrong before the work.
    void check() const;
    /// A video's frames wait in a folder beside it, so that an interrupted run resumes.
    [[nodiscard]] QString framesPath() const { return isVideoPath(path) ? path + ".frames" : path; }
};

struct FilmReport {
    RunReport run;  ///< Of all rendered frames together.
    int rendered = 0;
    int kept = 0;  ///< From an earlier run.
};

FilmReport exportFilm(Job& job, const FilmExport& order);

}  // namespace mandelscope
