#include "core/schedule/scheduler.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace mandelscope {
namespace {

// Below this a lease is mostly launch overhead.
constexpr double shortestLeaseSeconds = 0.0005;
// Measured speeds wobble, so devices closer than this count as equals.
constexpr double clearlyFaster = 1.6;

}  // namespace

std::vector<double> sliceEndsFor(Strategy strategy, const std::vector<double>& speeds) {
    const bool inProportion =
        strategy == Strategy::Weighted && std::ranges::all_of(speeds, [](double speed) { return speed > 0; });
    std::vector<double> ends = inProportion ? speeds : std::vector<double>(speeds.size(), 1);
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (double& end : ends) end /= ends.back();
    return ends;
}

Scheduler::Scheduler(std::vector<Piece> pieces, SplitPlan plan)
    : pieces_(std::move(pieces)),
      plan_(std::move(plan)),
      workers_(plan_.sliceEnds.size()),
      piecesLeft_(pieces_.size()) {
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
        const Piece& piece = pieces_[index];
        totalWeight_ += piece.weight;
        if (cutsSlices(plan_.strategy)) {
            const auto slice =
                std::upper_bound(plan_.sliceEnds.begin(), plan_.sliceEnds.end() - 1, piece.position);
            workers_[static_cast<std::size_t>(slice - plan_.sliceEnds.begin())].slice.push_back(index);
        } else if (plan_.strategy == Strategy::Interleaved) {
            workers_[piece.turn % workers_.size()].slice.push_back(index);
        } else {
            shared_.push_back(index);
            sharedWeight_ += piece.weight;
        }
    }
}

void Scheduler::setSpeed(std::size_t device, double speed) {
    workers_[device].ready = true;
    workers_[device].speed = speed;
}

bool Scheduler::hasDevices() const {
    return !std::ranges::all_of(workers_, &Worker::retired);
}

double Scheduler::workPerWeight() const {
    return doneWork_ > 0 ? doneWork_ / doneWeight_ : plan_.workPerWeight;
}

double Scheduler::weightOf(const std::vector<std::size_t>& pieces) const {
    double weight = 0;
    for (const std::size_t piece : pieces) weight += pieces_[piece].weight;
    return weight;
}

double Scheduler::speedOfAll() const {
    double sum = 0;
    for (const Worker& worker : workers_) sum += worker.ready && !worker.retired ? worker.speed : 0;
    return sum;
}

// Leases shrink as the work runs out, so that all devices finish together. A device takes only part
// of its fair share, to leave room for wrong guesses; the more it dominates, the less that matters.
double Scheduler::secondsToAimFor(std::size_t device) const {
    const Worker& worker = workers_[device];
    const auto alone = std::ranges::count(workers_, false, &Worker::retired) == 1;
    const double target = inSeconds(leaseTarget) * (alone && plan_.longLeases ? 4 : 1);
    if (plan_.strategy != Strategy::Adaptive || worker.speed <= 0) return target;
    const double secondsLeft = sharedWeight_ * workPerWeight() / speedOfAll();
    const double dominance = worker.speed / speedOfAll();
    const bool othersAreUnknown = dominance >= 1;
    // Each lease ends with a wait for its slowest pixel, so a long last one beats two.
    if (alone || (dominance > 0.9 && !othersAreUnknown))
        return secondsLeft < 1.8 * target ? 2 * target : target;
    const double part = othersAreUnknown || dominance < 0.8 ? 0.5 : 1 / dominance;
    return std::clamp(secondsLeft * part, shortestLeaseSeconds, target);
}

bool Scheduler::wouldHoldUpTheEnd(std::size_t device) const {
    const double speed = workers_[device].speed;
    const bool outpaced = std::ranges::any_of(workers_, [&](const Worker& other) {
        return other.ready && !other.retired && other.speed > speed * clearlyFaster;
    });
    if (speed <= 0 || !outpaced) return false;
    return pieces_[shared_.front()].weight / speed > sharedWeight_ / (speedOfAll() - speed);
}

std::optional<Loan> Scheduler::lend(std::size_t device, std::size_t mostPieces, double mostWeight) {
    Worker& worker = workers_[device];
    if (worker.retired || !worker.loan.empty()) return std::nullopt;
    const bool adaptive = plan_.strategy == Strategy::Adaptive;
    const bool fromShared = worker.slice.empty();
    std::deque<std::size_t>& source = fromShared ? shared_ : worker.slice;
    if (source.empty()) return adaptive ? overtake(device, mostPieces, mostWeight) : std::nullopt;
    if (adaptive && wouldHoldUpTheEnd(device)) return std::nullopt;

    const double seconds = secondsToAimFor(device);
    const double wantedWeight = std::min(mostWeight, seconds * worker.speed / workPerWeight());
    const std::size_t wantedPieces = plan_.strategy == Strategy::Queue ? 1 : mostPieces;
    double weight = 0;
    do {
        weight += pieces_[source.front()].weight;
        worker.loan.push_back(source.front());
        source.pop_front();
    } while (!source.empty() && worker.loan.size() < wantedPieces &&
             weight + pieces_[source.front()].weight <= wantedWeight);
    if (fromShared) sharedWeight_ -= weight;
    return Loan{worker.loan, fromSeconds(seconds)};
}

// A piece may cost far more than it seemed to. So a device with nothing left to do starts on a copy
// of a slower one's loan, and whichever finishes first delivers.
std::optional<Loan> Scheduler::overtake(std::size_t device, std::size_t mostPieces, double mostWeight) {
    Worker& worker = workers_[device];
    Worker* slowest = nullptr;
    for (Worker& other : workers_) {
        const bool open = !other.loan.empty() && !other.claimed && !other.rival;
        const bool fits =
            other.loan.size() <= mostPieces && (other.loan.size() == 1 || weightOf(other.loan) <= mostWeight);
        if (open && fits && other.speed * clearlyFaster < worker.speed &&
            (slowest == nullptr || other.speed < slowest->speed)) {
            slowest = &other;
        }
    }
    if (slowest == nullptr) return std::nullopt;
    worker.loan = slowest->loan;
    worker.rival = static_cast<std::size_t>(slowest - workers_.data());
    slowest->rival = device;
    return Loan{worker.loan, leaseTarget};
}

void Scheduler::requeueFrom(Worker& worker, std::size_t first) {
    const bool ownsASlice = plan_.strategy != Strategy::Adaptive && plan_.strategy != Strategy::Queue;
    for (; worker.loan.size() > first; worker.loan.pop_back()) {
        (ownsASlice ? worker.slice : shared_).push_front(worker.loan.back());
        if (!ownsASlice) sharedWeight_ += pieces_[worker.loan.back()].weight;
    }
}

bool Scheduler::claim(std::size_t device, std::size_t count) {
    Worker& worker = workers_[device];
    if (worker.loan.empty()) return false;
    if (const auto rival = std::exchange(worker.rival, std::nullopt)) {
        workers_[*rival].loan.clear();
        workers_[*rival].rival.reset();
    }
    requeueFrom(worker, count);
    worker.claimed = true;
    return true;
}

void Scheduler::complete(std::size_t device, double work) {
    Worker& worker = workers_[device];
    piecesLeft_ -= worker.loan.size();
    doneWeight_ += weightOf(worker.loan);
    doneWork_ += work;
    worker.loan.clear();
    worker.claimed = false;
}

void Scheduler::giveBack(std::size_t device) {
    Worker& worker = workers_[device];
    if (const auto rival = std::exchange(worker.rival, std::nullopt)) {
        workers_[*rival].rival.reset();
        worker.loan.clear();
    }
    requeueFrom(worker, 0);
    worker.claimed = false;
}

void Scheduler::retire(std::size_t device) {
    giveBack(device);
    Worker& worker = workers_[device];
    worker.retired = true;
    for (const std::size_t piece : std::exchange(worker.slice, {})) {
        shared_.push_back(piece);
        sharedWeight_ += pieces_[piece].weight;
    }
}

}  // namespace mandelscope
