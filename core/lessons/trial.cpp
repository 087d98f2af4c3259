#include "core/lessons/trial.hpp"

#include <atomic>
#include <cmath>
#include <future>
#include <random>
#include <thread>

#include <fmt/format.h>

#include "core/lessons/baselines.hpp"
#include "core/lessons/rig.hpp"

namespace mandelscope {
namespace {

constexpr std::size_t mostSlices = 4096;
constexpr std::size_t mostShown = std::size_t{1} << 20U;

FoundDevice deviceFor(const Trial& trial) {
    for (FoundDevice& device : findDevices(1)) {
        if (trial.simulated ? device.info.platform == "Oclgrind"
                            : device.info.platform == trial.platform && device.info.model == trial.model)
            return std::move(device);
    }
    throw std::runtime_error(
        fmt::format("the device {} is not there", trial.simulated ? "of Oclgrind" : trial.model));
}

/// Fills in a result as it goes, so that what was learnt before a failure is kept.
class Experiment {
public:
    Experiment(const Trial& trial, FoundDevice device, KernelWatch watch, TrialResult& result)
        : trial_(trial),
          device_(std::move(device)),
          watch_(std::move(watch)),
          result_(result),
          problem_(parseProblem(trial.definition)),
          launch_(trial.baseline.empty() ? Launch::parse(trial.code.launch) : Launch()),
          resultName_(launch_.result.empty() ? problem_.result : launch_.result) {}

    void run() {
        result_.deviceGroupLimit = device_.info.maxGroupSize;
        if (trial_.baseline.empty()) rigs_ = makeRigs(device_, launch_.devices, !trial_.simulated);
        if (trial_.simulated) return runRounds(sizes({}), 1);
        if (problem_.sweep.empty()) return runRounds(sizes({}), problem_.rounds);
        for (const std::string& value : problem_.sweep) {
            if (result_.correct()) runRounds(sizes(value), problem_.rounds);
        }
    }

private:
    [[nodiscard]] Scope sizes(const std::string& swept) const {
        Scope scope;
        const auto add = [&](const std::map<std::string, std::string>& more) {
            for (const auto& [name, formula] : more) scope.names[name] = formula;
        };
        add(problem_.sizes);
        add(launch_.sizes);
        if (!swept.empty()) scope.names[problem_.sweptSize] = swept;
        if (trial_.simulated) add(problem_.smallSizes);
        scope.set("devices", launch_.devices);
        scope.set("deviceLimit", device_.info.maxGroupSize);
        scope.set("cpu", device_.info.isCpu() ? 1 : 0);
        scope.names["slices"] = launch_.slices;
        return scope;
    }

    void runRounds(Scope scope, int rounds) {
        if (!trial_.baseline.empty())
            return runBaseline(valueNamed(baselineNames, trial_.baseline), problem_, scope, device_, result_);
        build(scope);
        int failures = 0;
        for (int round = 0; round < rounds; ++round) {
            scope.seed = std::random_device()();
            const HostData data(problem_, scope);
            prepare(data);
            runSlices(false);
            const bool measured = problem_.timed && !trial_.simulated && round + 1 == rounds && failures == 0;
            bool right = judge(data, failures == 0);
            if (right && measured) right = measure(data);
            failures += right ? 0 : 1;
        }
        if (rounds > 1 && failures > 0)
            result_.detail += fmt::format(" It failed in {} of {} runs.", failures, rounds);
        if (rounds > 1 && failures == 0) result_.detail += fmt::format(" It did in all {} runs.", rounds);
    }

    void build(Scope& scope) {
        // In optimised code Oclgrind loses line numbers, and takes some values that were set for unset.
        std::string options = trial_.simulated ? "-cl-std=CL1.2 -cl-opt-disable" : "-cl-std=CL1.2";
        for (const auto& [name, formula] : launch_.defines)
            options += fmt::format(" -D{}={}", name, scope.count(formula));
        for (Rig& rig : rigs_) {
            const std::string log = rig.build(trial_.code.kernel, options, launch_.kernel);
            if (log.find("warning") != std::string::npos) result_.output = log;
        }
        result_.kernelGroupLimit = rigs_.front().kernelGroupLimit();
        scope.set("kernelLimit", result_.kernelGroupLimit);
    }

    void prepare(const HostData& data) {
        const Scope& scope = data.scope();
        const HostArray& whole = data.array(resultName_);
        const std::size_t onHost = whole.words.size();
        const std::size_t onDevice = launch_.deviceCount.empty() ? onHost : scope.count(launch_.deviceCount);
        if (onDevice > onHost)
            throw InputError(
                fmt::format("'device_buffer' is larger than the result, of {} elements", onHost));
        const std::size_t slices = scope.count("slices");
        if (slices < 1 || slices > mostSlices)
            throw InputError(fmt::format("'slices' must be from 1 to {}", mostSlices));
        steps_.clear();
        for (std::size_t slice = 0; slice < slices; ++slice)
            steps_.push_back(launch_.step(scope, slice, onDevice, onHost));
        takenBy_.assign(slices, 0);
        for (Rig& rig : rigs_) rig.load(data, resultName_, onDevice, launch_.readCall);
        result_.resultBytes = rigs_.size() * onDevice * sizeof(std::uint32_t);
        got_ = {whole.type, std::vector(onHost, HostArray::unwritten)};
    }

    /// The first pass is never a race: some drivers crash if devices compile one program at once.
    Duration runSlices(bool race) {
        std::atomic<std::size_t> next = 0;
        const auto work = [&](std::size_t device) {
            const bool queued = race && launch_.deal == Deal::Queue;
            const std::size_t end = queued ? steps_.size() : steps_.size() * (device + 1) / rigs_.size();
            std::size_t own = steps_.size() * device / rigs_.size();
            for (std::size_t slice = 0; (slice = queued ? next++ : own++) < end;) {
                const Instant start = Clock::now();
                rigs_[device].launch(steps_[slice]);
                rigs_[device].readResult(steps_[slice].read, got_);
                takenBy_[slice] = device;
                if (race && device + 1 == rigs_.size())
                    std::this_thread::sleep_for((Clock::now() - start) * (launch_.slowdown - 1));
            }
        };
        watch_(true);
        const Instant start = Clock::now();
        std::vector<std::future<void>> workers;
        workers.reserve(rigs_.size());
        for (std::size_t device = 0; device < rigs_.size(); ++device)
            workers.push_back(std::async(race ? std::launch::async : std::launch::deferred, work, device));
        for (auto& worker : workers) worker.get();
        const Duration time = Clock::now() - start;
        watch_(false);
        return time;
    }

    bool measure(const HostData& data) {
        const bool sliced = steps_.size() > 1;
        const Duration time = fastestRun([&] {
            if (sliced) return runSlices(true);
            watch_(true);
            const Duration kernel = rigs_.front().launch(steps_.front());
            watch_(false);
            return kernel;
        });
        result_.times.push_back(measurementOf(problem_, data.scope(), time));
        return !sliced || judge(data, true);
    }

    /// `keep` makes this round the one that is reported.
    bool judge(const HostData& data, bool keep) {
        const std::string differences = data.differences(got_);
        std::string overrun;
        for (Rig& rig : rigs_) {
            if (overrun.empty()) overrun = rig.overruns();
        }
        if (keep) {
            result_.outcome = !differences.empty() ? Outcome::Wrong
                              : !overrun.empty()   ? Outcome::Overrun
                                                   : Outcome::Right;
            result_.detail = differences.empty() ? "The result matches the host's." : differences;
            if (!overrun.empty()) result_.detail += " " + overrun;
            if (!trial_.simulated) show(data);
        }
        return differences.empty() && overrun.empty();
    }

    void show(const HostData& data) {
        const Scope& scope = data.scope();
        const bool isResult = problem_.shown.empty() || problem_.shown == resultName_;
        const HostArray other =
            isResult ? HostArray() : rigs_.front().readWhole(problem_.shown, data.array(problem_.shown).type);
        const HostArray& shown = isResult ? got_ : other;
        const std::size_t first = scope.count(problem_.shownFirst);
        const std::size_t width = scope.count(problem_.shownWidth);
        const std::size_t count = width * scope.count(problem_.shownHeight);
        if (count > mostShown || first + count > shown.words.size()) {
            throw InputError(fmt::format(
                "the lesson shows {} elements from {} on, but the buffer has {} and the limit is {}", count,
                first, shown.words.size(), mostShown));
        }
        const Formula expect = scope.compile(problem_.expect);
        result_.width = static_cast<int>(width);
        result_.got.resize(count);
        result_.expected.resize(isResult ? count : 0);
        for (std::size_t i = 0; i < count; ++i) result_.got[i] = shown.at(first + i);
        for (std::size_t i = 0; i < result_.expected.size(); ++i) result_.expected[i] = expect(first + i);
        if (isResult && rigs_.size() > 1) showOwners(first, count);
    }

    void showOwners(std::size_t first, std::size_t count) {
        result_.owners.assign(count, std::nan(""));
        for (std::size_t slice = 0; slice < steps_.size(); ++slice) {
            const ReadBack& read = steps_[slice].read;
            for (std::size_t i = 0; i < read.rows * read.width; ++i) {
                const std::size_t at = read.to + i / read.width * read.toPitch + i % read.width;
                if (at >= first && at < first + count)
                    result_.owners[at - first] = static_cast<double>(takenBy_[slice]);
            }
        }
    }

    const Trial& trial_;
    FoundDevice device_;
    KernelWatch watch_;
    TrialResult& result_;
    Problem problem_;
    Launch launch_;
    std::string resultName_;
    std::vector<Rig> rigs_;
    std::vector<Step> steps_;
    std::vector<std::size_t> takenBy_;
    HostArray got_;
};

}  // namespace

TrialResult runTrial(const Trial& trial, const KernelWatch& watch) {
    FoundDevice device = deviceFor(trial);
    TrialResult result;
    const auto fail = [&](Outcome outcome, std::string detail) {
        result.outcome = outcome;
        result.detail = std::move(detail);
    };
    try {
        Experiment(trial, std::move(device), watch, result).run();
    } catch (const DeviceError& error) {
        result.output = error.buildLog();
        result.findings = findingsInBuildLog(error.buildLog());
        fail(Outcome::BuildError,
             result.findings.empty()
                 ? fmt::format("{}.", error.what())
                 : fmt::format("Line {}: {}", result.findings[0].line, result.findings[0].message));
    } catch (const cl::Error& error) {
        fail(Outcome::Refused, describe(error) + ".");
    } catch (const InputError& error) {
        fail(Outcome::BadLaunch, fmt::format("The launch cannot be made: {}.", error.what()));
    } catch (const std::bad_alloc&) {
        fail(Outcome::OutOfMemory, "The host ran out of memory.");
    }
    return result;
}

}  // namespace mandelscope
