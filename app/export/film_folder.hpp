#pragma once

#include <optional>

#include <QDir>

#include "core/fractal/plan/film_plan.hpp"

namespace mandelscope {

/// A film's numbered frames, and beside them film.json: which film it is, and its plan. Runs that share
/// the folder, now or later and on whatever devices, all follow the one plan. Not for the GUI thread.
class FilmFolder {
public:
    /// Makes the folder. Throws InputError if it cannot, or if it holds another film and `replace` is off.
    FilmFolder(const QString& path, const Film& film, bool replace);

    /// Whether a folder of this path would need `replace`.
    static bool holdsAnotherFilm(const QString& path, const Film& film);

    [[nodiscard]] QString path() const { return folder_.absolutePath(); }
    /// As printf and ffmpeg spell it.
    static QString framePattern() { return "frame-%06d.png"; }
    [[nodiscard]] QString pathOfFrame(int frame) const;
    [[nodiscard]] qsizetype frameCount() const;
    /// Whether the frame is there, whole, and shows this.
    [[nodiscard]] bool hasFrame(int frame, const Poster& poster, const std::string& name) const;

    /// The plan that is there; or else a new one, unless another run stores its own first.
    FilmPlan plan(Job& job) const;
    /// Removes the frames and the plan, and the folder if nothing else is in it.
    void remove() const;

private:
    [[nodiscard]] std::optional<FilmPlan> storedPlan() const;

    QDir folder_;
    Film film_;
};

}  // namespace mandelscope
