/* Legs that swing by sines, and the planted foot that carries them over the ground. */
#pragma once

#include "motion/legs.h"

typedef struct {
    double thigh, calf, foot_radius;
    double thigh_lean, thigh_range, calf_range, calf_offset, phase; /* degrees */
} SineGait;

/* With the hip at the origin. */
Stance sine_gait_stance(const SineGait *gait);

/* The legs on the spot, and what is under them, at one time. */
typedef struct {
    Stance stance;
    Terrain terrain;
} Footing;

typedef struct {
    double since;
    int leg; /* -1 while it falls */
    double x;
} Plant;

/* The feet that were planted during the latest tick. */
typedef struct {
    Plant plants[6];
    int count;
    double gravity;
} Planting;

typedef Footing FootingFunction(void *context, double time);

/* With `gravity` above 0, a walker that starts above the ground falls to it. */
void planting_start(Planting *planting, Footing footing, double gravity);
/* Returns false if a foot met a wall. */
bool planting_advance(Planting *planting, FootingFunction *footing, void *context, double from,
                      double to);
Stance planting_stance(const Planting *planting, Footing footing, double time);
void planting_shift(Planting *planting, double distance);
