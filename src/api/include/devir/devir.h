#pragma once

#include <devir/command_line.h>
#include <devir/error.h>
#include <devir/options.h>
#include <devir/platform.h>
#include <devir/runtime.h>
