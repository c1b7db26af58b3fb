// All that the checks can ask about a program.

#ifndef GPUTIDY_MODEL_EVENTS_H
#define GPUTIDY_MODEL_EVENTS_H

#include "Model/CallEvents.h"
#include "Model/DeviceEvents.h"
#include "Model/OrderEvents.h"
#include "Model/ReachEvents.h"
#include "Model/ThreadEvents.h"

#endif
