"""Points on the map. Inside China, Amap and WeChat use GCJ-02, which lies some hundreds of metres from GPS's WGS-84."""

from itertools import pairwise
from math import asin, cos, pi, radians, sin, sqrt
from typing import NamedTuple, Self

KRASOVSKY_RADIUS, KRASOVSKY_E2 = 6378245.0, 0.006693421622965943
"""The semi-major axis and the squared eccentricity of the ellipsoid that GCJ-02 is defined on."""
EARTH_RADIUS = 6371000
OUTLINE = (
    *((39.5, 73.3), (41.3, 76), (42.4, 79.8), (45.3, 79.7), (49.4, 86.8), (47.9, 90.6), (43, 97), (42.5, 107)),
    *((45.5, 112), (50, 116.3), (53.8, 121), (53.4, 126), (48.4, 135.2), (45, 133.3), (42.4, 131), (39.6, 124.3)),
    *((30, 124), (21.5, 122), (17.5, 110), (18.5, 108), (21.4, 107.6), (22.4, 103.8), (21, 101.5), (22, 99)),
    *((24, 97.3), (27.8, 97.3), (27.2, 89), (28, 85.8), (31, 78.5), (35.5, 76)),
)
"""Where the shift applies, as latitude and longitude. It is no statement of borders."""


class Point(NamedTuple):
    """Always WGS-84. GCJ-02 is converted where it comes in and where it goes out."""

    latitude: float
    longitude: float

    @classmethod
    def of(cls, latitude: float, longitude: float, datum: str) -> Self:
        point = cls(latitude, longitude)
        for _ in range(3 if datum == "gcj02" else 0):  # there is no closed inverse, and this comes within a centimetre
            north, east = point.gcj02()
            point = cls(point.latitude + latitude - north, point.longitude + longitude - east)
        return point

    @property
    def in_china(self) -> bool:
        """By a coarse outline, which takes in a strip of each neighbour."""
        crossings = sum(
            self.longitude < x + (next_x - x) * (self.latitude - y) / (next_y - y)
            for (y, x), (next_y, next_x) in pairwise([*OUTLINE, OUTLINE[0]])
            if (y > self.latitude) != (next_y > self.latitude)
        )
        return crossings % 2 == 1

    def gcj02(self) -> tuple[float, float]:
        if not self.in_china:
            return self
        x, y = self.longitude - 105, self.latitude - 35
        ripple = _waves(x, (20, 6), (20, 2))
        north = -100 + 2 * x + 3 * y + 0.2 * y * y + 0.1 * x * y + 0.2 * sqrt(abs(x)) + ripple
        north += _waves(y, (20, 1), (40, 1 / 3), (160, 1 / 12), (320, 1 / 30))
        east = 300 + x + 2 * y + 0.1 * x * x + 0.1 * x * y + 0.1 * sqrt(abs(x)) + ripple
        east += _waves(x, (20, 1), (40, 1 / 3), (150, 1 / 12), (300, 1 / 30))
        squeeze = 1 - KRASOVSKY_E2 * sin(radians(self.latitude)) ** 2
        meridian = KRASOVSKY_RADIUS * (1 - KRASOVSKY_E2) / squeeze**1.5
        parallel = KRASOVSKY_RADIUS / sqrt(squeeze) * cos(radians(self.latitude))
        return self.latitude + north / radians(meridian), self.longitude + east / radians(parallel)

    def metres_to(self, other: "Point") -> float:
        north, east = radians(other.latitude - self.latitude), radians(other.longitude - self.longitude)
        arc = sin(north / 2) ** 2 + cos(radians(self.latitude)) * cos(radians(other.latitude)) * sin(east / 2) ** 2
        return 2 * EARTH_RADIUS * asin(sqrt(min(arc, 1)))


def _waves(at: float, *waves: tuple[float, float]) -> float:
    return sum(height * sin(at * pi * frequency) for height, frequency in waves) * 2 / 3
