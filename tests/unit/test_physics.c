/* Bodies and joints, against textbook mechanics. */
#include "support.h"

#define WEIGHTLESS "physics: {gravity: [0, 0]}\n"
#define BALL(id, x, y, body) \
    "{type: sphere, id: " #id ", radius: 5, position: [" #x ", " #y "], body: {" body "}}"
static const double G = 981;

/* When `expression` first rises through 0 after `from`. */
static double next_rise(const char *expression, double from)
{
    double before = at(from, "%s", expression);
    for (int step = 1; step < 20000; step++) {
        double now = at(from + step / 1000.0, "%s", expression);
        if (before < 0 && now >= 0)
            return from + (step - now / (now - before)) / 1000;
        before = now;
    }
    return NAN;
}

static double period(const char *expression)
{
    double first = next_rise(expression, 0);
    return next_rise(expression, first + 0.01) - first;
}

static double highest(const char *expression, double from, double to)
{
    double most = -INFINITY;
    for (int step = 0; from + step / 2000.0 < to; step++)
        most = greatest(most, at(from + step / 2000.0, "%s", expression));
    return most;
}

START_TEST(a_wide_pendulum_has_its_elliptic_period_in_any_unit)
{
    double a = 1,
           b = cos(radians(60)); /* their arithmetic-geometric mean gives the period from 120° */
    for (int k = 0; k < 8; k++) {
        double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    for (int metre = 1; metre <= 1000; metre *= 1000) {
        play("{params: {m: %d}, physics: {gravity: [0, -9.81 * m]}, nodes: [{type: sphere, id: b, "
             "radius: m / 30, position: [m * sind(120), m / 2], body: {mass: 3 * m}}, {type: "
             "distance_joint, a: [0, 0], b: b}]}",
             metre);
        NEAR(period("b.x") / (2 * PI * sqrt(1 / 9.81) / a), 1, 1e-3);
        NEAR(at(10, "b.energy / (3 * m * 9.81 * m * m)"), 0.5, 1e-3);
    }
}
END_TEST

START_TEST(a_thrown_body_flies_a_parabola)
{
    play("nodes: [" BALL(b, 0, 0, "velocity: [30, 200], spin: 90") "]");
    NEAR(at(0.7313, "b.y"), 200 * 0.7313 - G * 0.7313 * 0.7313 / 2, 1e-4);
    NEAR(at(1, "b.vy"), 200 - G, 1e-6);
    NEAR(at(1, "b.angle"), 90, 1e-6);
}
END_TEST

START_TEST(ropes_struts_and_winches_act_only_at_their_limits)
{
    play("nodes: [" BALL(
        b, 0, -20,
        "mass: 3") ", {type: distance_joint, id: j, a: [0, 0], b: b, max: 80, tolerance: 10}]");
    NEAR(at(0.3, "j.distance + j.force"), 20 + G * 0.045, 1e-6);
    NEAR(highest("abs(j.distance - 90)", 0.4, 1), 0, 1e-3);
    NEAR(at(1, "j.force / 3"), G, 1e-3);
    play("nodes: [" BALL(b, 0, 90,
                         "mass: 1") ", {type: distance_joint, id: j, a: [0, 0], b: b, min: 40}]");
    NEAR(at(1, "b.y"), 40, 1e-3);
    play("nodes: [" BALL(
        b, 0, -90,
        "mass: 1") ", {type: distance_joint, id: j, a: [0, 0], b: b, length: 90 - 20 * t^2}]");
    NEAR(at(1.5, "b.y"), -45, 1e-3);
    NEAR(at(1.5, "j.force"), G + 40, 0.01);
}
END_TEST

START_TEST(a_spring_is_a_damped_oscillator)
{
    play(WEIGHTLESS
         "nodes: [" BALL(b, 130, 0, "mass: 2") ", {type: distance_joint, a: [0, 0], b: b, length: "
                                               "100, spring: {stiffness: 200, damping: 4}}]");
    double omega = sqrt(99);
    for (int k = 1; k < 20; k++)
        NEAR(at(k / 7.0, "b.x"),
             100 + 30 * exp(-k / 7.0) * (cos(omega * k / 7) + sin(omega * k / 7) / omega), 0.01);
}
END_TEST

START_TEST(a_weld_bears_its_load_until_it_breaks)
{
    for (int weak = 0; weak < 2; weak++) {
        play("nodes: [" BALL(
                 b, 40, 0,
                 "mass: 2") ", {type: fixed_joint, id: j, a: [0, 0], b: b, break_torque: %g}]",
             80 * G * (weak ? 0.95 : 1.05));
        NEAR(at(0.5, "j.broken"), weak, 0);
        NEAR(at(0.5, "j.torque / 80 + j.force / 2"), weak ? 0 : 2 * G, 0.01);
        NEAR(at(0.5, "b.y"), weak ? -G * 0.49 * 0.49 / 2 : 0, weak ? 0.5 : 1e-3);
    }
}
END_TEST

START_TEST(a_beam_welded_at_both_ends_shares_its_load_evenly)
{
    play("nodes: [{type: rect, id: p, repeat: 8, position: [15 + 30 * i, 0], size: [30, 6], body: "
         "free}, {type: fixed_joint, repeat: 7, a: p(i), b: p(i + 1)},"
         " {type: fixed_joint, id: l, a: [0, 0], b: p(0)}, {type: fixed_joint, id: r, a: [240, 0], "
         "b: p(7)}]");
    NEAR(at(0.3, "l.force"), 4 * G, 4);
    NEAR(at(0.3, "r.torque / l.torque"), 1, 1e-3);
}
END_TEST

START_TEST(hinges_swing_stop_and_drive)
{
    play("nodes: [{type: rect, id: p, position: [0, -30], size: [10, 60], body: {velocity: [1, "
         "0]}}, {type: hinge_joint, a: [0, 0], b: p}]");
    NEAR(period("p.x") / (2 * PI * sqrt((3700.0 / 12 + 900) / (G * 30))), 1, 1e-3);
    play("nodes: [{type: segment, id: s, body: free}, {type: hinge_joint, id: j, a: [0, 0], b: s, "
         "limits: [-50, 5]}]");
    NEAR(highest("abs(j.turn + 50)", 0.5, 1), 0, 0.01);
    play("nodes: [{type: segment, id: s, body: free}, {type: hinge_joint, id: j, a: [0, 0], b: s, "
         "motor: {speed: 300}}]");
    NEAR(at(2, "j.turn"), 600, 0.1);
    play(WEIGHTLESS "nodes: [{type: circle, id: c, radius: 10, body: {mass: 2}}, {type: "
                    "hinge_joint, id: j, a: [0, 0], b: c, motor: {speed: 1e4, max_torque: 300}}]");
    NEAR(radians(at(1, "j.turn")), 300.0 / 100 / 2, 1e-3);
}
END_TEST

START_TEST(sliders_and_ball_joints)
{
    play("nodes: [" BALL(b, 0, 0, "mass: 1") ", {type: slider_joint, id: j, a: [0, 0], b: b, axis: "
                                             "[12, -5], limits: [0, 100]}]");
    NEAR(at(0.5, "j.travel"), G * 5 / 13 / 8, 1e-3);
    NEAR(at(2, "j.travel"), 100, 1e-3);
    /* A conical pendulum keeps its height. The bob is small, so that its own inertia is nothing. */
    play("nodes: [{type: sphere, id: b, radius: 0.5, position: [60, -80], body: {velocity: [0, 0, "
         "sqrt(981 * 45)], spin: [0, -deg(sqrt(981 / 80)), 0]}}, {type: ball_joint, a: [0, 0], b: "
         "b}]");
    NEAR(highest("abs(b.y + 80)", 0, 2), 0, 0.1);
}
END_TEST

START_TEST(friction_rolls_a_ball_and_holds_a_block)
{
    play("nodes: [{type: ground}, " BALL(b, 0, 5, "velocity: [84, 0, 112], friction: 0.2") "]");
    NEAR(at(0.1, "b.speed"), 140 - 0.02 * G, 0.1);
    NEAR(at(1, "b.speed"), 100, 0.01);
    for (int slippery = 0; slippery < 2; slippery++) {
        play("nodes: [{type: path, points: [[0, 0], [900, 0]], rotation: -20, body: kinematic, "
             "children: [{type: rect, id: r, position: [50, 5], size: [30, 10], body: {friction: "
             "%g}}]}]",
             slippery ? 0.2 : 0.4);
        NEAR(at(1, "r.speed"), slippery * G * (sin(radians(20)) - 0.2 * cos(radians(20))), 0.1);
    }
}
END_TEST

START_TEST(a_disc_rolls_in_a_bowl_with_no_loss)
{
    play("nodes: [{type: path, d: M -100 0 A 100 100 0 0 1 100 0, body: kinematic}, {type: circle, "
         "id: c, radius: 10, position: [90 * sind(3), -90 * cosd(3)], body: free}]");
    NEAR(period("c.x") / (2 * PI * sqrt(1.5 * 90 / G)), 1, 1e-3);
    NEAR(highest("c.x", 4, 7) / (90 * sin(radians(3))), 1, 0.01);
}
END_TEST

START_TEST(impacts_keep_momentum_and_pass_down_a_row)
{
    play(WEIGHTLESS
         "nodes: [" BALL(a, 0, 0, "mass: 3, velocity: [80, 0], restitution: 0.5") ", " BALL(
             b, 30, 0, "mass: 1") "]");
    NEAR(at(1, "abs(a.vx - 50) + abs(b.vx - 90)"), 0, 0.01);
    play(WEIGHTLESS "nodes: [" BALL(
        a, -20, 0,
        "velocity: [100, 0], restitution: 1") ", {type: sphere, id: b, repeat: 4, radius: 5, "
                                              "position: [10 * i, 0], body: {restitution: 1}}]");
    NEAR(highest("b(0).speed + b(1).speed + b(2).speed + b(3).speed", 0, 0.2), 100, 0.01);
    NEAR(at(0.5, "b(3).vx"), 100, 0.01);
    /* A light ball on a heavy one leaves at (3 M - m) / (M + m) of their speed. */
    play("nodes: [{type: ground}, " BALL(a, 0, 105, "mass: 100, restitution: 1") ", " BALL(
        b, 0, 115, "restitution: 1") "]");
    NEAR(highest("b.y", 1.5, 2), 15 + 100 * pow(299.0 / 101, 2), 5);
}
END_TEST

START_TEST(overlaps_are_mended_gently_and_things_come_to_rest)
{
    play("nodes: [{type: ground}, " BALL(
        b, 0, 3, "mass: 1") ", {type: rect, id: r, repeat: 3, position: [50, 11 + 21 * i], size: "
                            "[30, 20], body: free},"
                            " {type: segment, id: s, position: [40, 70], length: 20, width: 6, "
                            "body: free}]");
    NEAR(highest("b.y", 0, 1.5), 5, 0.05);
    NEAR(at(2, "r(2).y + s.y"), 50 + 63, 0.01);
    play("nodes: [{type: ground}, {type: circle, id: c, radius: 20, position: [0, 30], rotation: "
         "[80, 0, 0], body: free}]");
    NEAR(at(2, "c.y"), 0, 0.1);
}
END_TEST

START_TEST(animated_things_push_and_carry)
{
    play(WEIGHTLESS
         "nodes: [{type: rect, position: [40 * t - 20, 0], size: [10, 50], body: kinematic}, " BALL(
             b, 0, 0, "mass: 1") "]");
    NEAR(at(1, "b.x"), 30, 0.01);
    play("nodes: [{type: ground, id: g}, {type: walker, id: w, gait: natural, ground: g}, {type: "
         "sphere, id: b, radius: 5, position: 'w - [0, 60]', body: free}, {type: distance_joint, "
         "id: j, a: w, b: b}]");
    NEAR(highest("abs(j.distance - 60)", 0, 2), 0, 0.01);
    ck_assert(at(2, "b.x") > 400);
}
END_TEST

START_TEST(a_tumbling_box_keeps_its_energy)
{
    play(WEIGHTLESS "nodes: [{type: rect, id: r, size: [40, 20], body: {spin: [900, 900, 900]}}]");
    NEAR(at(0, "r.kinetic_energy") / at(3, "r.kinetic_energy"), 1, 1e-6);
}
END_TEST

START_TEST(a_light_chain_holds_a_heavy_load)
{
    play("nodes: [{type: sphere, id: b, repeat: 20, radius: 2, position: [10 + 10 * i, 0], body: "
         "{mass: 'if(i == 19, 100, 1)', collide: false}},"
         " {type: distance_joint, id: j, repeat: 20, a: 'if(i, b(i - 1), [0, 0])', b: b(i), max: "
         "10}]");
    NEAR(highest("dist(b(19), [0, 0])", 0, 1.5), 200, 0.2);
}
END_TEST

START_TEST(what_cannot_be_simulated_is_an_error)
{
    refused("nodes: [" BALL(b, 0, 0, "velocity: [1e200, 0]") "]", "blew up: 'b'");
    refused("nodes: [" BALL(a, 0, 0, "mass: 1e-12") ", " BALL(b, 30, 0, "mass: 1") "]",
            "too light");
    refused(
        "nodes: [" BALL(b, 50, 0, "mass: 1") ", {type: distance_joint, a: [0, 0], b: b, max: 40}]",
        "starts outside");
    refused("nodes: [" BALL(b, 50, 0, "mass: 1") ", {type: distance_joint, a: [0, 0], b: b, min: "
                                                 "60, max: 40, spring: {stiffness: 1}}]",
            "above 'max'");
    refused("nodes: [" BALL(b, 50, 0, "mass: 1") ", {type: ball_joint, a: [b.x, 9], b: b}]",
            "cannot depend on a free body");
    refused("nodes: [{type: circle, radius: 5 + t, body: free}]", "cannot vary");
    refused("nodes: [{type: ball_joint, a: [0, 0], b: [1, 1]}]", "neither end");
    warned("nodes: [{type: ground}, {type: rect, repeat: 60, size: [10, 10], position: [0, 5 + 10 "
           "* i], body: free}]",
           "iterative");
}
END_TEST

TESTS(a_wide_pendulum_has_its_elliptic_period_in_any_unit, a_thrown_body_flies_a_parabola,
      ropes_struts_and_winches_act_only_at_their_limits, a_spring_is_a_damped_oscillator,
      a_weld_bears_its_load_until_it_breaks, a_beam_welded_at_both_ends_shares_its_load_evenly,
      hinges_swing_stop_and_drive, sliders_and_ball_joints, friction_rolls_a_ball_and_holds_a_block,
      a_disc_rolls_in_a_bowl_with_no_loss, impacts_keep_momentum_and_pass_down_a_row,
      overlaps_are_mended_gently_and_things_come_to_rest, animated_things_push_and_carry,
      a_tumbling_box_keeps_its_energy, a_light_chain_holds_a_heavy_load,
      what_cannot_be_simulated_is_an_error)
