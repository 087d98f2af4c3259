#include "app/workspace/exports.hpp"

namespace mandelscope {

void Exports::watch(Bridge& bridge, const QString& path) {
    paths_[&bridge] = path;
    const auto end = [this, watched = &bridge] { forget(watched); };
    connect(&bridge, &Bridge::busyChanged, this, end, Qt::SingleShotConnection);
    connect(&bridge, &QObject::destroyed, this, end);
}

void Exports::start(const QString& path, std::function<void(Job&)> work) {
    // One for each file: only a newer version of the same file replaces a job.
    auto* bridge = findChild<Bridge*>(path);
    if (bridge == nullptr) {
        bridge = new Bridge(engine_, "save " + path.toStdString(), Priority::Background, this);
        bridge->setObjectName(path);
        connect(bridge, &Bridge::failed, this, &Exports::failed);
    }
    bridge->submit(std::move(work), [this, path] { emit saved(path); });
    watch(*bridge, path);
}

QStringList Exports::running() const {
    QStringList paths;
    for (const auto& [bridge, path] : paths_) paths << path;
    paths.sort();
    return paths;
}

void Exports::setFrame(const QObject* dialog, std::optional<Size> size) {
    std::erase_if(frames_, [&](const auto& frame) { return frame.first == dialog; });
    if (size) frames_.emplace_back(dialog, *size);
    emit frameChanged();
}

std::optional<Size> Exports::frame() const {
    return frames_.empty() ? std::nullopt : std::optional(frames_.back().second);
}

void Exports::forget(const Bridge* bridge) {
    if (paths_.erase(bridge) > 0 && paths_.empty()) emit allEnded();
}

}  // namespace mandelscope
