#include "app/playground/grading.hpp"

#include <fmt/format.h>

#include <QDirIterator>
#include <QTextStream>

#include "app/files/csv_text.hpp"
#include "app/widgets/text.hpp"

namespace mandelscope {

QString Mark::findingsText() const {
    QStringList all;
    for (const Finding& finding : result.findings) all << qString(finding.inWords());
    return all.join(' ');
}

std::string readCodeFile(const QString& path) {
    return QTextStream(QByteArray::fromStdString(readLessonFile(path.toStdString()))).readAll().toStdString();
}

QStringList submissionsIn(const QStringList& paths) {
    QStringList files;
    for (const QString& path : paths) {
        if (!QFileInfo(path).isDir()) {
            files << path;
            continue;
        }
        QStringList found;
        QDirIterator walk(path, {"*.cl"}, QDir::Files | QDir::System, QDirIterator::Subdirectories);
        while (walk.hasNext() && found.size() <= mostSubmissions) found << walk.next();
        if (found.isEmpty()) throw InputError(fmt::format("'{}' holds no file NAME.cl", path.toStdString()));
        found.sort(Qt::CaseInsensitive);
        files << found;
    }
    if (files.size() > mostSubmissions)
        throw InputError(fmt::format("there are more submissions than the limit of {}", mostSubmissions));
    return files;
}

void grade(const LessonRun& run, const QStringList& files, const std::function<void(const Mark&)>& onMark,
           const std::stop_token& stop) {
    LessonRun one{run.lesson, run.attempts, run.device, false, run.lesson.comparesTimes() ? 1 : 0};
    Attempt& attempt = one.attempts.front();
    attempt.handedIn = true;
    for (double done = 0; const QString& file : files) {
        run.onStage(QFileInfo(file).fileName().toStdString(), done++ / static_cast<double>(files.size()));
        Mark mark{file};
        try {
            attempt.code.kernel = readCodeFile(file);
            mark.result = runAttempts(one, stop).at(attempt.form.name);
            mark.result.shown = {};
            mark.result.events = {};
        } catch (const InputError& error) {
            mark.result = {.outcome = Outcome::Unreadable, .detail = error.what()};
        } catch (const std::runtime_error& error) {
            mark.result = {.outcome = Outcome::Unverified, .detail = error.what()};
        }
        onMark(mark);
    }
}

QByteArray marksTable(const std::vector<Mark>& marks) {
    // Without the byte order mark, Excel garbles names that are not ASCII.
    std::string table =
        "\xEF\xBB\xBF"
        "file,outcome,correct,inputs,checked,median_ms,detail,findings\r\n";
    for (const auto& mark : marks) {
        const TrialResult& result = mark.result;
        table +=
            fmt::format("{},{},{:d},{},{:d},{},{},{}\r\n", csvText(mark.file),
                        nameOf(outcomeNames, result.outcome), result.correct(), result.inputs, result.checked,
                        result.isTimed() ? fmt::format("{:.4f}", 1000 * result.times.back().typical()) : "",
                        csvText(qString(result.detail)), csvText(mark.findingsText()));
    }
    return QByteArray::fromStdString(table);
}

}  // namespace mandelscope
