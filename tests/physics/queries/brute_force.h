#pragma once

#include "support/zoo.h"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace cairn::test {

/// A placed collider as the triangles that it is drawn with. It answers by trying each one, in double precision.
class BruteForce {
public:
    using Point = glm::dvec3;

    struct Crossing {
        double distance;
        Point normal;  ///< Against the ray.
    };

    BruteForce(const Species& species, const Collider& collider, const glm::vec3& position, const glm::quat& rotation)
        : m_Form(species.form) {
        const auto place = [&](const Point& local) {
            const Point turned = glm::dquat{collider.GetRotation()} * (local * Point{collider.GetScale()});
            return Point{position} + glm::normalize(glm::dquat{rotation}) * (turned + Point{collider.GetOffset()});
        };
        // From a solid's centre, an axis would meet an edge.
        m_Out = place(m_Form == Species::Form::Ground ? Point{0, 1, 0} : Point{0.31, 1, 0.17}) - place({0, 0, 0});
        const std::shared_ptr<const TriangleMesh> mesh = collider.GetMesh();
        std::vector<Point> vertices;
        vertices.reserve(mesh->vertices.size());
        for (const glm::vec3& vertex : mesh->vertices) vertices.push_back(place(vertex));
        for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
            const Point a = vertices[mesh->indices[i]], b = vertices[mesh->indices[i + 1]],
                        c = vertices[mesh->indices[i + 2]];
            const Point span = glm::cross(b - a, c - a), center = (a + b + c) / 3.0;
            const double reach =
                std::max({glm::distance(a, center), glm::distance(b, center), glm::distance(c, center)});
            if (glm::length(span) > 1e-12) m_Triangles.push_back({{a, b, c}, glm::normalize(span), center, reach});
        }
    }

    [[nodiscard]] std::optional<Crossing> Raycast(const Point& origin, const Point& direction) const {
        std::optional<Crossing> first;
        for (const Triangle& triangle : m_Triangles) {
            const std::optional<double> distance = triangle.Raycast(origin, direction);
            if (!distance || (first && first->distance < *distance)) continue;
            first = {*distance, glm::dot(triangle.normal, direction) < 0 ? triangle.normal : -triangle.normal};
        }
        return first;
    }

    /// To the surface, from either side.
    [[nodiscard]] double Distance(const Point& point) const {
        double least = INFINITY;
        for (const Triangle& triangle : m_Triangles) {
            if (triangle.IsWithin(least, point)) least = std::min(least, triangle.Distance(point));
        }
        return least;
    }

    /// A point is inside if a ray from it leaves more often than it enters.
    [[nodiscard]] bool Holds(const Point& point) const {
        if (m_Form == Species::Form::Sheet) return false;
        int winding = 0;
        for (const Triangle& triangle : m_Triangles) {
            if (triangle.Raycast(point, m_Out)) winding += glm::dot(triangle.normal, m_Out) > 0 ? 1 : -1;
        }
        return winding != 0;
    }

    /// Whether an edge of either passes through a triangle of the other.
    [[nodiscard]] bool Crosses(const BruteForce& other) const {
        for (const Triangle& mine : m_Triangles) {
            for (const Triangle& theirs : other.m_Triangles) {
                if (!theirs.IsWithin(mine.reach, mine.center)) continue;
                if (mine.Pierces(theirs) || theirs.Pierces(mine)) return true;
            }
        }
        return false;
    }

    /// Whether it holds each of a sample of the other's triangles.
    [[nodiscard]] bool Encloses(const BruteForce& other) const {
        for (std::size_t i = 0; i < other.m_Triangles.size(); i += 1 + other.m_Triangles.size() / 50) {
            if (!Holds(other.m_Triangles[i].center)) return false;
        }
        return true;
    }

    /// How far it reaches along a unit vector.
    [[nodiscard]] double Extent(const Point& direction) const {
        double most = -HUGE_VAL;
        for (const Triangle& triangle : m_Triangles) {
            for (const Point& corner : triangle.corners) most = std::max(most, glm::dot(corner, direction));
        }
        return most;
    }

private:
    struct Triangle {
        Point corners[3];
        Point normal;
        Point center;
        double reach;

        [[nodiscard]] Point Edge(int i) const { return corners[(i + 1) % 3] - corners[i]; }

        [[nodiscard]] bool IsWithin(double distance, const Point& point) const {
            const double x = point.x - center.x, y = point.y - center.y, z = point.z - center.z;
            return x * x + y * y + z * z <= (distance + reach) * (distance + reach);
        }

        [[nodiscard]] bool Covers(const Point& point) const {
            for (int i = 0; i < 3; ++i) {
                if (glm::dot(glm::cross(Edge(i), point - corners[i]), normal) < 0) return false;
            }
            return true;
        }

        [[nodiscard]] std::optional<double> Raycast(const Point& origin, const Point& direction) const {
            const double distance = glm::dot(center - origin, normal) / glm::dot(direction, normal);
            const Point point = origin + distance * direction;
            return distance >= 0 && IsWithin(0, point) && Covers(point) ? std::optional(distance) : std::nullopt;
        }

        [[nodiscard]] bool Pierces(const Triangle& other) const {
            for (int i = 0; i < 3; ++i) {
                if (other.Raycast(corners[i], Edge(i)).value_or(2) <= 1) return true;
            }
            return false;
        }

        [[nodiscard]] double Distance(const Point& point) const {
            if (Covers(point)) return std::abs(glm::dot(point - center, normal));
            double least = INFINITY;
            for (int i = 0; i < 3; ++i) {
                const double along = glm::dot(point - corners[i], Edge(i)) / glm::dot(Edge(i), Edge(i));
                least = std::min(least, glm::distance(point, corners[i] + std::clamp(along, 0.0, 1.0) * Edge(i)));
            }
            return least;
        }
    };

    Species::Form m_Form;
    Point m_Out{0};
    std::vector<Triangle> m_Triangles;
};

}  // namespace cairn::test
