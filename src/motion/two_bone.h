/* The joint between two bones whose far ends are given. */
#pragma once

#include "geom/vec.h"

/* Finds the point `a` from `from` and `b` from `to`: to the left of the way between them, seen
 * from +z, for side 1, and to the right for -1. Where there is none it returns false, and gives
 * the point on the line through them at `a` from `from`. */
bool two_bone_joint(Vec3 from, Vec3 to, double a, double b, double side, Vec3 *joint);

/* The distance between the far ends when the joint is bent by `bend` radians from straight. */
double two_bone_reach(double a, double b, double bend);
