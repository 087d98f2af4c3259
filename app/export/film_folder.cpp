#include "app/export/film_folder.hpp"

#include <fmt/core.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>

#include "app/files/images/png_reader.hpp"
#include "app/files/locations/location_file.hpp"
#include "app/files/output_file.hpp"

namespace mandelscope {
namespace {

constexpr const char* planName = "film.json";
constexpr const char* anyFrame = "frame-[0-9][0-9][0-9][0-9][0-9][0-9].png";
constexpr int planVersion = 1;

// Without what the plan decides, and what the first release did not write.
std::string identityText(Scene scene, std::string_view name = {}) {
    scene.resolvedLimit.reset();
    scene.view = scene.view.withPeriod(0);
    if (scene.range) scene.range->quantiles = {};
    return locationText(scene, name);
}

QJsonObject identityOf(const Film& film) {
    const Poster& last = film.last;
    QJsonObject identity{{"location", QString::fromStdString(identityText(last.scene))},
                         {"frames", film.frames},
                         {"width", last.size.width},
                         {"height", last.size.height},
                         {"supersample", last.sampling.grid},
                         {"overlay", last.overlay}};
    if (last.sampling.jittered > 1) identity["samples"] = last.sampling.jittered;
    return identity;
}

QJsonObject planFileIn(const QDir& folder) {
    QFile file(folder.filePath(planName));
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
}

QJsonArray keysJson(const FilmPlan& plan, bool histogram) {
    QJsonArray keys;
    for (const Resolved& key : plan.keys) {
        const Quantiles& quantiles = key.range.quantiles;
        QJsonArray counts;
        if (histogram) {
            std::ranges::copy(quantiles.counts, std::back_inserter(counts));
        } else if (!quantiles.counts.empty()) {
            counts.append(quantiles.at(0.5));
        }
        keys.append(QJsonObject{{"iterations", static_cast<qint64>(key.limit)},
                                {"low", key.range.low},
                                {"scale", key.range.scale},
                                {"phase", key.range.phase},
                                {"quantiles", counts}});
    }
    return keys;
}

}  // namespace

bool FilmFolder::holdsAnotherFilm(const QString& path, const Film& film) {
    const QDir folder(path);
    const QJsonObject stored = planFileIn(folder);
    return (!stored.isEmpty() || folder.exists(planName)) &&
           (stored["version"] != planVersion || stored["film"] != identityOf(film));
}

FilmFolder::FilmFolder(const QString& path, const Film& film, bool replace) : folder_(path), film_(film) {
    if (holdsAnotherFilm(path, film)) {
        if (!replace) {
            throw InputError(
                fmt::format("'{}' holds another film, or one with other settings; choose another place, or "
                            "replace it with --overwrite",
                            path.toStdString()));
        }
        remove();
    }
    if (!folder_.mkpath(".") || !QFileInfo(path).isWritable())
        throw InputError(fmt::format("cannot write to the folder '{}'", path.toStdString()));
}

QString FilmFolder::pathOfFrame(int frame) const {
    return folder_.filePath(QString::asprintf(qPrintable(framePattern()), frame));
}

bool FilmFolder::hasFrame(int frame, const Poster& poster, const std::string& name) const {
    QFile file(pathOfFrame(frame));
    try {
        if (!file.open(QIODevice::ReadOnly)) return false;
        PngInfo png = readPngInfo(file, longestLocationText);
        const Place shown = parsePlace(png.texts["mandelscope"]);
        return png.complete && png.size == poster.size &&
               identityText(shown.scene, shown.name) == identityText(poster.scene, name);
    } catch (const InputError&) {
        return false;
    }
}

std::optional<FilmPlan> FilmFolder::storedPlan() const {
    if (!folder_.exists(planName)) return std::nullopt;
    FilmPlan plan;
    for (const auto& entry : planFileIn(folder_)["keys"].toArray()) {
        const QJsonObject key = entry.toObject();
        Resolved& resolved = plan.keys.emplace_back(
            static_cast<std::uint32_t>(key["iterations"].toInteger()),
            ColourRange{key["low"].toDouble(), key["scale"].toDouble(), key["phase"].toDouble()});
        for (const auto& count : key["quantiles"].toArray())
            resolved.range.quantiles.counts.push_back(count.toDouble());
    }
    const bool sound = plan.keys.size() >= 2 && std::ranges::all_of(plan.keys, [](const Resolved& key) {
                           return key.range.scale > 0;
                       });
    if (!sound || holdsAnotherFilm(path(), film_))
        throw InputError(
            fmt::format("'{}' is not this film's plan", folder_.filePath(planName).toStdString()));
    return plan;
}

FilmPlan FilmFolder::plan(Job& job) const {
    if (std::optional<FilmPlan> stored = storedPlan()) return *stored;
    const QJsonObject file{{"version", planVersion},
                           {"film", identityOf(film_)},
                           {"keys", keysJson(planFilm(job, film_), film_.last.scene.look.usesHistogram())}};
    QLockFile lock(folder_.filePath("film.lock"));
    if (!lock.lock())
        throw std::runtime_error(fmt::format("cannot write to the folder '{}'", path().toStdString()));
    if (!folder_.exists(planName)) writeWholeFile(folder_.filePath(planName), QJsonDocument(file).toJson());
    return storedPlan().value();
}

qsizetype FilmFolder::frameCount() const {
    return folder_.entryList({anyFrame}, QDir::Files).size();
}

void FilmFolder::remove() const {
    for (const QFileInfo& file : folder_.entryInfoList({anyFrame, planName}, QDir::Files))
        QFile::remove(file.filePath());
    QDir().rmdir(path());
}

}  // namespace mandelscope
