"""Three of the benchmark's pictures in Manim Community. Shapes are made once and then moved, and a
backdrop that stands still has no updater, so that Manim can cache it. Its ball is unshaded."""
from math import cos, radians, sin
from typing import Any

import manim
import numpy

UNIT = 8 / 1080  # Manim's, in a pixel
INK = "#1f2430"
manim.config.background_color = "#ffffff"


def at(x: float, y: float) -> Any:
    return numpy.array([(x - 960) * UNIT, (y - 540) * UNIT, 0])


def arms(hips: list[tuple[float, float]], length: float, width: float, outline: float) -> Any:
    bar = manim.RoundedRectangle(width=(length + width) * UNIT, height=width * UNIT, corner_radius=0.499 * width * UNIT, fill_color="#97b7db",
                                 fill_opacity=1, stroke_color=INK, stroke_width=100 * outline * UNIT).shift([length * UNIT / 2, 0, 0])
    clock = [0.0]

    def pose(group: Any, dt: float) -> None:
        clock[0] += dt
        for index, hip in enumerate(hips):
            start, angle = at(*hip), -90.0
            for link, (swing, rate) in enumerate([(50, 3), (60, 4)]):
                angle += swing * sin(rate * clock[0] + index)
                turn = numpy.array([[cos(radians(angle)), sin(radians(angle)), 0], [-sin(radians(angle)), cos(radians(angle)), 0], [0, 0, 1]])
                group.submobjects[2 * index + link].points = bar.points @ turn + start
                start = start + length * UNIT * turn[0]

    return manim.VGroup(*(bar.copy() for _ in range(2 * len(hips)))).add_updater(pose, call_updater=True)


def add_mechanism(scene: Any) -> None:
    ends = [(at(48 * k, -100), at(48 * k, 1200)) for k in range(44)] + [(at(-100, 48 * k), at(2200, 48 * k)) for k in range(26)]
    scene.add(*(manim.Line(*pair, color="#dde1e6", stroke_width=100 * UNIT) for pair in ends))
    scene.add(*(manim.Text(f"Linkage number {k + 1}", font="DejaVu Sans", font_size=19, color=INK).move_to(at(460 + 560 * k, 970)) for k in range(3)))
    ball = manim.Circle(90 * UNIT, fill_color="#c93c3c", fill_opacity=1, stroke_color=INK, stroke_width=300 * UNIT).move_to(at(300, 200))
    scene.add(arms([(420 + 560 * k, 800) for k in range(3)], 150, 44, 3), ball.add_updater(lambda shape, dt: shape.shift([500 * UNIT * dt, 0, 0])))


class Mechanism(manim.Scene):  # type: ignore[misc]
    def construct(self) -> None:
        add_mechanism(self)
        self.wait(2)


class Travelling(manim.MovingCameraScene):  # type: ignore[misc]
    def construct(self) -> None:
        add_mechanism(self)
        self.add(self.camera.frame.add_updater(lambda frame, dt: frame.shift([70 * UNIT * dt, 25 * UNIT * dt, 0])))
        self.wait(2)


class Swarm(manim.Scene):  # type: ignore[misc]
    def construct(self) -> None:
        self.add(arms([(24 + 48 * (k % 40), 1070 - 43 * (k // 40)) for k in range(1000)], 17, 8, 1))
        self.wait(2)
