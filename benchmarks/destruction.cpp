// Times fracture and decomposition, on one core.
#include <cairn/physics.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <vector>

#include "meshes/props.h"

namespace {

constexpr double kFrame = 1000.0 / 60;  // ms

template <class Work>
double Milliseconds(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double Median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

bool Report(const char* name, double time, double limit, bool sound) {
    std::printf("| %s%s | %.2f | %.1f |\n", name, sound && time < limit ? "" : " ✗", time, limit);
    return sound && time < limit;
}

// The two counts take turns, so that the machine's moods touch both.
bool MeasureFracture() {
    const cairn::BoxCollider box(glm::vec3(0.5f));
    bool sound = true;
    const auto time = [&](std::size_t count, std::uint32_t seed) {
        std::vector<cairn::Piece> pieces;
        const double taken = Milliseconds([&] { pieces = cairn::Fracture(box, {.count = count, .seed = seed}); });
        sound = sound && pieces.size() == count && std::abs(Assemble(pieces)->GetMassProperties().volume - 1) < 1e-3f;
        return taken;
    };
    std::vector<double> few, many;
    for (std::uint32_t seed = 0; seed < 41; ++seed) {
        few.push_back(time(100, seed));
        many.push_back(time(1000, seed));
    }
    const bool quick = Report("A box into 100 pieces", Median(few), kFrame / 4, sound);
    return Report("A box into 1,000 pieces", Median(many), 15 * Median(few), sound) && quick;
}

bool MeasureDecomposition(const char* name, const cairn::TriangleMesh& mesh) {
    cairn::Decomposition result;
    std::vector<double> times(3);
    for (double& time : times) time = Milliseconds([&] { result = cairn::Decompose(mesh); });
    const float added = result.collider->GetMassProperties().volume / cairn::MeasureMesh(mesh).volume - 1;
    std::array<char, 200> label{};
    std::snprintf(label.data(), label.size(), "%s of %zu triangles into %zu hulls, which add %.1f%%", name,
                  mesh.indices.size() / 3, result.collider->GetChildren().size(), 100.0 * added);
    return Report(label.data(), Median(times), 5000, added < 0.1f);
}

}  // namespace

int main() {
    std::puts("| Case | ms | Limit |");
    std::puts("| --- | --- | --- |");
    bool sound = MeasureFracture();
    sound = MeasureDecomposition("A torus", cairn::samples::Torus(1, 0.3f, 125, 40)) && sound;
    sound = MeasureDecomposition("A cup", cairn::samples::Cup(1, 2, 0.1f, 0.8f, 1250)) && sound;
    return sound ? 0 : 1;
}
