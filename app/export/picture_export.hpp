#pragma once

#include <optional>
#include <string>

#include "app/files/npy_writer.hpp"
#include "core/fractal/plan/poster.hpp"

namespace mandelscope {

/// Any of them may be empty.
struct ExportPaths {
    QString image;  ///< Its extension names the format.
    QString counts;
    QString owners;
    QString location;
    QString distances;
};

/// Throws InputError if the poster is past a limit, or too large for these files.
void checkExport(const Poster& poster, const ExportPaths& paths);

/// Draws a poster into files, which appear only once all of it is done. Not for the GUI thread.
class PictureExport {
public:
    /// Opens the files, so that a bad path or a size past a limit is found before any work.
    PictureExport(Poster poster, ExportPaths paths, std::string name = {});

    /// The first pass, if these files need one.
    [[nodiscard]] Resolved resolve(Job& job, Renderer& renderer) const;
    /// The devices' part of `write`, for timing.
    FrameReport rehearse(Job& job, Renderer& renderer, const Resolved& resolved) const;
    /// Call once. The fractions are the stretch of the job's progress to cover.
    FrameReport write(Job& job, Renderer& renderer, const Resolved& resolved, double progressFrom = 0,
                      double progressTo = 1);

private:
    [[nodiscard]] PosterOutput emptyOutput() const;
    void writeWholeImage(const PixelGrid& pixels);

    Poster poster_;
    ExportPaths paths_;
    std::string name_;
    std::optional<OutputFile> image_;
    std::optional<NpyWriter<double>> counts_;
    std::optional<NpyWriter<std::int32_t>> owners_;
    std::optional<OutputFile> location_;
    std::optional<NpyWriter<double>> distances_;
};

}  // namespace mandelscope
