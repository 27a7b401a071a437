"""Samples for a rare class, for zones and by class probabilities, and topping them up."""

import re
import struct
from collections import Counter

import numpy as np
import pytest
from helpers import NORTH, WEST, box, read_rows, write_raster, write_vector
from scipy import ndimage

from spectracover.api import InputError, assess, sampling_design
from spectracover.core.accuracy import frame

RNG = np.random.default_rng(0)
FIELD = ndimage.gaussian_filter(RNG.normal(size=(300, 300)), 3)
MAP = np.where(np.quantile(FIELD, 0.98) < FIELD, 3, 1 + (np.arange(300) > 200)).astype("u1")
NEAR = ndimage.maximum_filter(MAP == 3, 5) & (MAP != 3)
TRUTH = np.where(RNG.random(MAP.shape) < np.select([MAP == 3, NEAR], [0.8, 0.1], 0.001), 3, MAP % 3)
TRUTH[TRUTH == 0] = 1
ZONES = {"zones": "zones.gpkg", "zone_field": "class"}


@pytest.fixture(autouse=True)
def world(monkeypatch):
    monkeypatch.setattr(frame, "WINDOW_PIXELS", 8192)
    write_raster("map.tif", MAP)
    write_vector("zones.gpkg", [(box(0, 0, 300, 20), "north"), (box(0, 20, 300, 280), "south")])


def labelled(path, **options):
    """Draws a sample, and gives its points with their pixels."""
    table = sampling_design(input="map.tif", **options).output
    places = [struct.unpack("<dd", wkb[5:]) for wkb in table.geometries]
    pixels = [(int(NORTH - y) // 10, int(x - WEST) // 10) for x, y in places]
    points = [p | {"reference": str(TRUTH[at]), "note": 0.5} for p, at in zip(table, pixels)]
    rows = [(f"POINT({x} {y})", *p.values()) for (x, y), p in zip(places, points)]
    write_vector(path, rows, fields=list(points[0]))
    return points, pixels


def margin(found):
    _, _, low, high = found.classes[2].share
    return (high - low) / 2 / (TRUTH == 3).mean()


def test_a_buffer_is_a_stratum_and_the_wanted_precision_is_reached(log):
    wanted = {"target_class": "3", "target_margin": 0.2, "job": log.job}
    plain, _ = labelled("plain.gpkg", **wanted)
    points, pixels = labelled("buffer.gpkg", buffer=2, **wanted)
    assert ["near" in p["stratum"] for p in points] == [NEAR[at] for at in pixels]
    sizes = {p["stratum"]: p["stratum_size"] for p in points}
    assert sum(n for name, n in sizes.items() if "near" in name) == NEAR.sum()
    assert len(points) < len(plain) and log.text.count("known to about ± 20%") == 2
    found = assess("map.tif", "buffer.gpkg", "reference")
    assert 0.12 < margin(found) < 0.25 and not found.warnings
    # Only the class's own stratum can hold its commission errors.
    users, count = found.classes[2].users, found.classes[2].map_count
    assert users.high - users.low < 2 / count**0.5


def test_zones_as_strata_get_their_points_and_add_up_to_their_own_area():
    points, pixels = labelled("s.gpkg", **ZONES)
    assert [p["stratum"].endswith("in north") for p in points] == [row < 20 for row, _ in pixels]
    for zone in assess("map.tif", "s.gpkg", "reference", **ZONES).zones:
        assert zone.points >= 50
        assert sum(c.hectares.value for c in zone.classes) == pytest.approx(zone.mapped_hectares)


def test_doubtful_pixels_get_more_of_the_points():
    top = np.where(NEAR | (FIELD < -0.1), 60, 98)
    write_raster("p.tif", np.uint8([np.where(k == MAP, top, 50 - top // 2) for k in (1, 2, 3)]))
    points, pixels = labelled("s.gpkg", probabilities="p.tif", sample_size=600)
    assert [p["stratum"].endswith("doubtful") for p in points] == [top[at] == 60 for at in pixels]
    weights = {p["stratum"]: p["weight"] for p in points}
    assert weights["1, sure"] > 1.3 * weights["1, doubtful"]


@pytest.mark.parametrize(
    "options", [{}, {"design": "simple random"}, {"target_class": "3", "buffer": 2, **ZONES}]
)
def test_a_topped_up_sample_keeps_its_points_and_is_one_sample(options):
    first, pixels = labelled("first.gpkg", sample_size=200, **options)
    sampling_design(
        input="map.tif", top_up="first.gpkg", sample_size=500, output="b.gpkg", **options
    )
    rows, kept = read_rows("b.gpkg"), ("unit", "reference", "note", "stratum")
    assert [[r[k] for k in kept] for r in rows[:200]] == [[p[k] for k in kept] for p in first]
    assert [r["unit"] for r in rows] == list(range(1, 501))
    assert {r["reference"] for r in rows[200:]} == {None}
    assert {r["stratum"]: r["drawn"] for r in rows} == Counter(r["stratum"] for r in rows)
    before, after = (assess("map.tif", f, "reference") for f in ("first.gpkg", "b.gpkg"))
    assert after.overall == pytest.approx(before.overall)
    _, more = labelled("all.gpkg", top_up="first.gpkg", sample_size=500, **options)
    assert more[:200] == pixels and len(set(more)) == 500
    assert margin(assess("map.tif", "all.gpkg", "reference")) < margin(before)


def test_plans_that_cannot_be():
    labelled("first.gpkg", sample_size=200)
    for options, words in [
        ({"top_up": "first.gpkg", **ZONES}, "Points 1, 2, 3"),
        ({"top_up": "first.gpkg", "sample_size": 100}, "has 200 points already"),
        ({"top_up": "zones.gpkg"}, "cannot be topped up"),
        ({"top_up": "first.gpkg", "design": "systematic"}, "systematic"),
        ({"buffer": 2}, "Name one class"),
        ({"target_class": "lava"}, "no class 'lava'"),
        ({"design": "simple random", **ZONES}, "need a stratified sample"),
        ({"probabilities": "map.tif"}, "each of the 3 classes"),
    ]:
        with pytest.raises(InputError, match=re.escape(words)):
            sampling_design(input="map.tif", **options)
