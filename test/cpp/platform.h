#pragma once

#include <devir/platform.h>

/// The one platform that all tests share.
devir::Platform& test_platform();
