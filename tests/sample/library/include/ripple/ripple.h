/// @file
/// Includes the whole library.
#ifndef RIPPLE_H
#define RIPPLE_H

#include "ripple/core/pipeline.h"
#include "ripple/stages/filters.h"
#include "ripple/stages/gain.h"

/// @defgroup core Core
/// Buffers, and the pipeline that moves them through stages.

/// @defgroup stages Ready-made stages
/// Amplifiers and filters.

#endif
