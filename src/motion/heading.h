/* Which way up a follower is. */
#pragma once

#include "geom/curve.h"

/* +x is along the curve. On a flat curve +y is to the left. On any other +z is level and +y up,
 * except in a climb or dive that comes within 12° of the vertical: there the frame is carried
 * along without twist, and rolled smoothly so as to come out upright. */
Quat heading_on_curve(const Curve *curve, CurvePlace place);
