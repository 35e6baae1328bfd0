#pragma once

/// Marks what libdevir exports.
#define DEVIR_API [[gnu::visibility("default")]]
