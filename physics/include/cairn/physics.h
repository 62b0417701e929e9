// Everything in cairn::physics.
#pragma once

#include <cairn/physics/body_id.h>
#include <cairn/physics/box_collider.h>
#include <cairn/physics/capsule_collider.h>
#include <cairn/physics/collider.h>
#include <cairn/physics/compound_collider.h>
#include <cairn/physics/concave_collider.h>
#include <cairn/physics/contact_event.h>
#include <cairn/physics/height_field_collider.h>
#include <cairn/physics/log.h>
#include <cairn/physics/mesh_collider.h>
#include <cairn/physics/physics_settings.h>
#include <cairn/physics/physics_stats.h>
#include <cairn/physics/physics_system.h>
#include <cairn/physics/query.h>
#include <cairn/physics/plane_collider.h>
#include <cairn/physics/raycast_hit.h>
#include <cairn/physics/result.h>
#include <cairn/physics/rigid_body.h>
#include <cairn/physics/sphere_collider.h>
