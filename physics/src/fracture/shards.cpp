#include "fracture/shards.h"

#include "colliders/hull_access.h"
#include "core/disjoint_sets.h"
#include "geometry/hull_builder.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <stdexcept>

namespace cairn::detail {
namespace {

// Of a shard's length. Floats give a narrower face no true normal, and a shorter edge no direction.
constexpr double kFinestDetail = 1e-4;

// With all its detail, if floats can hold that.
std::optional<Polyhedron> AsItIs(const Polytope& shape, std::vector<Vec3> vertices, std::vector<Shard::Cut>& cuts) {
    const double finest = kFinestDetail * Largest(SidesOf(BoundsOf(vertices)));
    Polyhedron polyhedron{std::move(vertices), {}};
    polyhedron.faces.reserve(polyhedron.vertices.size() / 2 + 2);
    cuts.reserve(polyhedron.faces.capacity());
    bool coarse = true;
    shape.ForEachFace([&](const Polytope::Face& face) {
        double longestSquared = 0;
        ForEachEdge(polyhedron.faces.emplace_back(face.corners.begin(), face.corners.end()), [&](uint from, uint to) {
            const double squared = LengthSquared(shape.Points()[to] - shape.Points()[from]);
            longestSquared = std::max(longestSquared, squared);
            coarse = coarse && squared > finest * finest;
        });
        coarse = coarse && LengthSquared(face.span) > finest * finest * longestSquared;
        cuts.push_back({face.label, static_cast<float>(Length(face.span))});
    });
    return coarse ? std::optional(std::move(polyhedron)) : std::nullopt;
}

// Each face of the hull takes the label of the true face that most nearly looks the same way.
std::vector<Shard::Cut> MatchFaces(const Polytope& shape, const Polyhedron& hull) {
    const std::vector<FacePlane> planes = PlanesOf(hull);
    std::vector<Shard::Cut> cuts(planes.size());
    std::vector<double> cosines(planes.size(), -2);
    shape.ForEachFace([&](const Polytope::Face& face) {
        const double area = Length(face.span);
        for (std::size_t i = 0; i < planes.size() && area > 0; ++i) {
            const double cosine = Dot(face.span, Widened(planes[i].normal)) / area;
            if (cosine <= cosines[i]) continue;
            cosines[i] = cosine;
            cuts[i] = {face.label, planes[i].area};
        }
    });
    return cuts;
}

std::optional<Shard> MakeShard(const Polytope& shape, uint part, float least) {
    const Polytope::Bulk bulk = shape.Measure();
    if (2 * bulk.volume <= least * bulk.area) return std::nullopt;  // which is a plate's thickness
    Shard shard{nullptr, Narrowed(bulk.center), {}, part};
    std::vector<Vec3> vertices;
    vertices.reserve(shape.Points().size());
    for (const Double3& point : shape.Points()) vertices.push_back(Narrowed(point - Widened(shard.center)));

    std::optional<Polyhedron> polyhedron = AsItIs(shape, vertices, shard.faces);
    if (!polyhedron) {
        try {
            polyhedron = BuildHull(vertices);
        } catch (const std::invalid_argument&) {
            return std::nullopt;  // it is too thin after all
        }
        shard.faces = MatchFaces(shape, *polyhedron);
    }
    shard.hull = std::make_shared<const HullGeometry>(*polyhedron);
    return shard;
}

void AppendTriangles(const Shard& shard, uint firstVertex, bool outer, std::vector<uint>& indices) {
    for (std::size_t face = 0; face < shard.faces.size(); ++face) {
        if ((shard.faces[face].label == kNone) != outer) continue;
        const std::span<const uint> corners = shard.hull->CornersOf(face);
        for (std::size_t i = 2; i < corners.size(); ++i) {
            for (const uint corner : {corners[0], corners[i - 1], corners[i]}) indices.push_back(firstVertex + corner);
        }
    }
}

}  // namespace

std::vector<Clump> CutClumps(const Polytope& cell, std::span<const ConvexPart> parts, float least) {
    const Aabb bounds = cell.Bounds();
    std::vector<Shard> shards;
    std::vector<Polytope> shapes;
    for (uint part = 0; part < parts.size(); ++part) {
        if (!Overlap(bounds, parts[part].bounds)) continue;
        Polytope shape = cell;
        parts[part].Trim(shape);
        std::optional<Shard> shard = MakeShard(shape, part, least);
        if (!shard) continue;
        shards.push_back(std::move(*shard));
        shapes.push_back(std::move(shape));
    }

    const double gap = 2.0 * least;
    DisjointSets sets(shards.size());
    for (uint a = 0; a < shards.size(); ++a) {
        for (uint b = 0; b < a; ++b) {
            const ConvexPart& other = parts[shards[b].part];
            if (sets.Find(a) == sets.Find(b) || !Overlap(parts[shards[a].part].bounds, other.bounds)) continue;
            Polytope common = shapes[a];
            other.Trim(common, gap);
            if (FindAbutment(common, kNarrowestPerGap * gap)) sets.Join(a, b);
        }
    }
    std::vector<Clump> clumps;
    for (const std::vector<uint>& members : sets.List()) {
        Clump& clump = clumps.emplace_back();
        for (const uint member : members) clump.push_back(std::move(shards[member]));
    }
    return clumps;
}

float VolumeOf(const Clump& clump) {
    float volume = 0;
    for (const Shard& shard : clump) volume += shard.hull->Mass().volume;
    return volume;
}

Piece MakePiece(const Clump& clump, std::span<const ConvexPart> parts) {
    const float volume = VolumeOf(clump);
    Vec3 center = clump[0].center;
    for (const Shard& shard : clump) center += (shard.center - clump[0].center) * (shard.hull->Mass().volume / volume);

    Piece piece{nullptr, ToGlm(center), volume, {}, 0};
    std::vector<CompoundChild> children;
    for (const Shard& shard : clump) {
        children.push_back({HullAccess::Make(shard.hull, true), ToGlm(shard.center - center)});
        children.back().collider->SetMaterial(parts[shard.part].material);
        piece.mesh.vertices.reserve(piece.mesh.vertices.size() + shard.hull->Vertices().size());
        for (const Vec3& vertex : shard.hull->Vertices())
            piece.mesh.vertices.push_back(ToGlm(vertex + (shard.center - center)));
    }
    piece.collider = clump.size() == 1 ? children[0].collider : std::make_shared<CompoundCollider>(children);

    piece.mesh.indices.reserve(6 * piece.mesh.vertices.size());
    for (const bool outer : {true, false}) {
        uint firstVertex = 0;
        for (const Shard& shard : clump) {
            AppendTriangles(shard, firstVertex, outer, piece.mesh.indices);
            firstVertex += static_cast<uint>(shard.hull->Vertices().size());
        }
        if (outer) piece.outerTriangles = piece.mesh.indices.size() / 3;
    }
    return piece;
}

}  // namespace cairn::detail
