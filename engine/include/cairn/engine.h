// Everything in cairn::engine, and the physics and drawing types that it uses.
#pragma once

#include <cairn/engine/body_component.h>
#include <cairn/engine/component.h>
#include <cairn/engine/engine.h>
#include <cairn/engine/entity.h>
#include <cairn/engine/input.h>
#include <cairn/engine/mesh_component.h>
#include <cairn/physics.h>
