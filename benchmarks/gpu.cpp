// Runs the referee's timed cases on the device, and prints what a step and each of its passes cost.
#include "cases/case.h"
#include "engines/cairn_world.h"
#include "instruments.h"

#include <algorithm>
#include <cstdio>
#include <exception>
#include <numeric>
#include <span>
#include <thread>

namespace {

using cairn::detail::vulkan::Instruments;
using cairn::detail::vulkan::kPasses;
using cairn::detail::vulkan::PassCost;
using cairn::detail::vulkan::StepCost;

constexpr double kMebibyte = 1 << 20;

struct Run {
    referee::Result result;
    bool passes;
};

Run RunCase(const referee::Case& chosen, Instruments& instruments) {
    const auto backend = CreateBackendWith(instruments);
    const auto threads = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
    referee::Trial trial([&](referee::Trial& asking) { return MakeCairnWorld(asking, backend); },
                         {.threads = threads, .gpu = true});
    referee::Result result = chosen.run(trial);
    const bool passes = trial.GetUnmet().empty() && result.error <= result.limit;
    return {std::move(result), passes};
}

// The mean of what `of` gives, over the second half of the steps.
template <class Measure>
double Mean(std::span<const StepCost> steps, const Measure& of) {
    steps = steps.subspan(steps.size() / 2);
    double sum = 0;
    for (const StepCost& step : steps) sum += static_cast<double>(of(step));
    return sum / static_cast<double>(steps.size());
}

void PrintPasses(std::span<const StepCost> steps) {
    std::printf("| Pass | Dispatches | Budget, MiB | ms |\n| --- | --- | --- | --- |\n");
    std::array<double, 3> totals{};
    for (std::size_t pass = 0; pass < kPasses.size(); ++pass) {
        const auto mean = [&](auto PassCost::* field) {
            return Mean(steps, [&](const StepCost& step) { return step.passes[pass].*field; });
        };
        const std::array row{mean(&PassCost::dispatches), mean(&PassCost::bytes) / kMebibyte,
                             mean(&PassCost::milliseconds)};
        if (row[0] == 0) continue;
        std::printf("| %s | %.0f | %.1f | %.3f |\n", std::string(kPasses[pass].name).c_str(), row[0], row[1], row[2]);
        std::ranges::transform(totals, row, totals.begin(), std::plus());
    }
    std::printf("| All | %.0f | %.1f | %.3f |\n\n", totals[0], totals[1], totals[2]);
}

// The timestamps would slow the step that is timed as a whole, so they get a run of their own.
bool Report(const referee::Case& chosen, bool timesPasses) {
    Instruments plain;
    const auto [result, passes] = RunCase(chosen, plain);
    const double ms = std::reduce(result.stepMs.begin(), result.stepMs.end()) /
                      std::max(static_cast<double>(result.stepMs.size()), 1.0);
    std::printf("## %s, on %s\n\n%s: %g, and the limit is %g%s\n", chosen.name, plain.deviceName.c_str(),
                result.meaning, result.error, result.limit, passes ? "" : "; IT FAILS");
    std::printf("%.2f ms a step, in %.1f MiB of the device's memory\n", ms,
                static_cast<double>(plain.deviceBytes) / kMebibyte);
    const auto mean = [&](auto StepCost::* field) {
        return Mean(plain.steps, [&](const StepCost& step) { return step.*field; });
    };
    std::printf("%.2f submissions, %.0f bytes of edits up and %.0f bytes down\n\n", mean(&StepCost::submissions),
                mean(&StepCost::uploaded), mean(&StepCost::downloaded));

    Instruments timed{.timesPasses = true};
    if (timesPasses) RunCase(chosen, timed);
    PrintPasses(timesPasses ? timed.steps : plain.steps);
    std::fflush(stdout);
    return passes;
}

}  // namespace

int main(int argc, char** argv) try {
    std::vector<std::string> names(argv + 1, argv + argc);
    const bool timesPasses = std::erase(names, "--no-pass-times") == 0;
    if (names.empty()) names = {"avalanche", "city", "metropolis", "stacks", "marbles", "rocks", "terrain", "net"};
    std::vector<referee::Case> cases(names.size());
    std::ranges::transform(names, cases.begin(), referee::FindCase);
    bool allPass = true;
    for (const referee::Case& chosen : cases) allPass = Report(chosen, timesPasses) && allPass;
    return allPass ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\nUsage: gpu-cairn [--no-pass-times] [CASE...]\n", error.what());
    return 2;
}
