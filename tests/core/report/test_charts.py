"""The axes and paths of the reports' charts."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spectracover.core.report.charts import Axis, axis, band_path, line_path

SQUARE = Axis(0, 10, 0, 100, [])


@given(st.lists(st.floats(-1e9, 1e9).map(lambda value: round(value, 6)), max_size=5))
def test_an_axis_holds_its_values_between_distinct_round_ticks(values):
    found = axis([values, [np.nan]], 0, 100)
    slack = 1e-6 * (found.high - found.low)
    assert all(found.low - slack <= value <= found.high + slack for value in values)
    assert 2 <= len({text for _, text in found.ticks}) == len(found.ticks) <= 8
    assert [found.at(found.ticks[end][0]) for end in (0, -1)] == [0, 100]


def test_years_get_whole_ticks_without_a_separator():
    assert [text for _, text in axis([[2000, 2002]], 0, 1, True).ticks] == ["2000", "2001", "2002"]


def test_lines_and_bands_break_at_gaps():
    xs, ys = [0, 1, 2, 3], [1, 2, np.nan, 4]
    assert line_path(SQUARE, SQUARE, xs, ys) == "M0.0 10.0L10.0 20.0M30.0 40.0"
    assert band_path(SQUARE, SQUARE, xs, ys, [2, 3, 4, np.nan]) == (
        "M0.0 10.0L10.0 20.0L10.0 30.0L0.0 20.0Z"
    )


def test_labels_that_would_collide_are_thinned():
    labelled = SQUARE.labelled([0, 1, 5, 10], ["2000", "2001", "2005", "2010"])
    assert [text for _, text in labelled.ticks] == ["2000", "2005", "2010"]
