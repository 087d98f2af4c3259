#include "app/workspace/bridge.hpp"

#include <QCoreApplication>
#include <QPointer>

namespace mandelscope {

struct Mailbox::Shared {
    QPointer<QObject> receiver;  ///< Read on the GUI thread only.
    std::mutex mutex;
    std::vector<std::function<void()>> calls;
};

Mailbox::Mailbox(QObject* receiver) : shared_(std::make_shared<Shared>()) {
    shared_->receiver = receiver;
}

void Mailbox::post(std::function<void()> call) const {
    const std::scoped_lock lock(shared_->mutex);
    shared_->calls.push_back(std::move(call));
    if (shared_->calls.size() > 1) return;  // A delivery is already on its way.
    const auto deliver = [shared = shared_] {
        std::unique_lock taking(shared->mutex);
        const auto calls = std::exchange(shared->calls, {});
        taking.unlock();
        for (const auto& waiting : calls) {
            if (shared->receiver) waiting();
        }
    };
    QMetaObject::invokeMethod(QCoreApplication::instance(), deliver, Qt::QueuedConnection);
}

Bridge::Bridge(Engine& engine, std::string channel, Priority priority, QObject* parent)
    : QObject(parent), engine_(engine), channel_(std::move(channel)), priority_(priority) {}

Bridge::~Bridge() {
    engine_.cancel(channel_);
}

JobOptions Bridge::optionsFor(std::uint64_t ticket, std::function<void()> collect) {
    if (ticket != neverStale) setBusy(true);
    const auto onProgress = [this, mailbox = mailbox_, ticket, last = Progress(),
                             due = Instant()](const Progress& progress) mutable {
        if (Clock::now() < due && progress.stage == last.stage) return;
        due = Clock::now() + std::chrono::milliseconds(40);
        last = progress;
        mailbox.post([this, ticket, progress] {
            if (ticket == newest_) emit progressed(progress.fraction, QString::fromStdString(progress.stage));
        });
    };
    const auto onEnd = [this, mailbox = mailbox_, ticket, collect = std::move(collect)] {
        mailbox.post([this, ticket, collect] { end(ticket, collect); });
    };
    return {.channel = channel_,
            .priority = priority_,
            .cancelsEarlier = ticket != neverStale,
            .onProgress = onProgress,
            .onEnd = onEnd};
}

void Bridge::end(std::uint64_t ticket, const std::function<void()>& collect) {
    if (ticket != neverStale) {
        if (ticket != newest_) return;
        setBusy(false);
    }
    try {
        collect();
    } catch (const Cancelled&) {
        return;  // The devices were cut anew; the owner hears of that from the workspace.
    } catch (const std::bad_alloc&) {
        emit failed(tr("There is not enough memory for this."));
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
}

void Bridge::cancel() {
    ++newest_;
    engine_.cancel(channel_);
    setBusy(false);
}

void Bridge::setBusy(bool busy) {
    if (std::exchange(busy_, busy) != busy) emit busyChanged(busy);
}

}  // namespace mandelscope
