#pragma once

#include "support/url.h"
