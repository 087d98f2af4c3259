#include "app/export/film_export.hpp"

#include <fmt/core.h>

#include "app/export/picture_export.hpp"

namespace mandelscope {

void FilmExport::check() const {
    checkLimits(film);
    if (path.isEmpty()) throw InputError("the film needs a folder or a video to go to");
    if (range && (range->first < 0 || range->count() < 1 || range->end > film.frames)) {
        throw InputError(fmt::format("range {}:{} is empty or outside 0:{}; A:B means the frames A to B - 1",
                                     range->first, range->end, film.frames));
    }
    if (isVideoPath(path)) checkVideo(path, film.last.size, framesPerSecond);
}

FilmReport exportFilm(Job& job, const FilmExport& order) {
    order.check();
    const Film& film = order.film;
    const FrameRange frames = order.range.value_or(FrameRange{0, film.frames});
    const bool video = isVideoPath(order.path);
    const FilmFolder folder(order.framesPath(), film, order.replace);
    const FilmPlan plan = folder.plan(job);

    FilmReport report;
    FilmRenderers renderers(film, plan);
    const double progressPerFrame = (video ? 0.95 : 1) / frames.count();
    for (int frame = frames.first; frame < frames.end; ++frame) {
        job.throwIfStopped();
        const Resolved resolved = plan.at(film.progressOf(frame));
        Poster poster = film.last;
        poster.scene = {film.viewAt(film.progressOf(frame)), resolved.limit, film.last.scene.look,
                        resolved.range};
        if (folder.hasFrame(frame, poster, order.name)) {
            ++report.kept;
            continue;
        }
        Renderer& renderer = renderers.forView(job, poster.scene.view);
        const double done = (frame - frames.first) * progressPerFrame;
        job.setProgress(done);
        job.setStage(fmt::format("Frame {} of {}", frame + 1, film.frames));
        PictureExport file(poster, {.image = folder.pathOfFrame(frame), .resumable = false}, order.name);
        report.run.append(file.write(job, renderer, resolved, done, done + progressPerFrame).run);
        ++report.rendered;
    }
    if (video) {
        encodeVideo(job, folder, frames, order.framesPerSecond, order.path);
        // Frames outside the range are other runs' work.
        if (folder.frameCount() == frames.count()) folder.remove();
    }
    return report;
}

}  // namespace mandelscope
