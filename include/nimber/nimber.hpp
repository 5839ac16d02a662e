#pragma once

#include "nimber/game.hpp"
#include "nimber/limits.hpp"
#include "nimber/nim.hpp"
#include "nimber/solver.hpp"
#include "nimber/value.hpp"
