#include "app/panels/lessons/notebook.hpp"

#include <QDir>

#include "app/files/bookmarks.hpp"
#include "app/files/output_file.hpp"

namespace mandelscope {
namespace {

QDir notebookFolder() {
    return {userDataPath("playground")};
}

[[noreturn]] void failOn(const QFile& file) {
    throw std::runtime_error((file.fileName() + ": " + file.errorString()).toStdString());
}

QMap<QString, std::string> readPages() {
    QMap<QString, std::string> pages;
    for (const QFileInfo& entry : notebookFolder().entryInfoList(QDir::Files)) {
        QFile file(entry.filePath());
        if (!file.open(QIODevice::ReadOnly)) failOn(file);
        pages[entry.fileName()] = file.readAll().toStdString();
    }
    return pages;
}

void writePage(const QString& name, const std::optional<std::string>& text) {
    const QDir folder = notebookFolder();
    if (text) {
        folder.mkpath(".");
        writeWholeFile(folder.filePath(name), QByteArray::fromStdString(*text));
    } else if (QFile file(folder.filePath(name)); file.exists() && !file.remove()) {
        failOn(file);
    }
}

}  // namespace

Notebook::Notebook(Workspace& workspace)
    : disk_(workspace.engine(), "notebook", Priority::Background, nullptr) {
    const auto open = [this](const QMap<QString, std::string>& pages) {
        pages_ = pages;
        loaded_ = true;
        emit loaded();
    };
    connect(&disk_, &Bridge::failed, this, [this, open, &workspace](const QString& message) {
        const QString text =
            loaded_ ? tr("Your edits cannot be saved: %1") : tr("Your edits cannot be read: %1");
        workspace.notify({text.arg(message), true, "notebook"});
        if (!loaded_) open({});
    });
    disk_.enqueue([](Job&) { return readPages(); }, open);
    pause_.setSingleShot(true);
    pause_.setInterval(300);
    connect(&pause_, &QTimer::timeout, this, &Notebook::save);
}

Notebook::~Notebook() {
    save();
}

std::optional<std::string> Notebook::page(const QString& name) const {
    return pages_.contains(name) ? std::optional(pages_[name]) : std::nullopt;
}

void Notebook::setPage(const QString& name, const std::optional<std::string>& text) {
    if (page(name) == text) return;
    if (text) {
        pages_[name] = *text;
    } else {
        pages_.remove(name);
    }
    unsaved_.insert(name);
    if (!pause_.isActive()) pause_.start();
}

void Notebook::save() {
    for (const QString& name : std::exchange(unsaved_, {}))
        disk_.enqueue([name, text = page(name)](Job&) { writePage(name, text); }, [] {});
}

}  // namespace mandelscope
