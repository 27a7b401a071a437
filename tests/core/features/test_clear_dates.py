import warnings
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from series_helpers import days_of

from spectracover.core.days import days_in
from spectracover.core.errors import InputError
from spectracover.core.features.clear_dates import SortedDates, interpolated
from spectracover.core.features.season import Season
from spectracover.core.raster.series import DATES


def cloudy(dates, seed, dtype, bands=1):
    random = np.random.default_rng(seed)
    values = random.integers(0, 250, (dates, 2, 40)).astype(dtype)
    return values, random.random((dates, bands, 40)) < random.random()


@given(
    st.integers(1, 70),
    st.integers(0, 999),
    st.sampled_from(["u1", "i2", "f4"]),
    st.integers(1, 2),
    st.sampled_from([0, 10, 33.3, 50, 100]),
)
def test_percentiles_are_numpys(dates, seed, dtype, bands, percent):
    values, gaps = cloudy(dates, seed, dtype, bands)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        expected = np.nanpercentile(np.where(gaps, np.nan, values.astype(float)), percent, axis=0)
    found, known = (
        SortedDates(values, gaps).percentile(percent, np.dtype(float)),
        ~np.isnan(expected),
    )
    np.testing.assert_allclose(found[known], expected[known], rtol=1e-12, atol=1e-12)


@given(st.integers(1, 30), st.integers(0, 999))
def test_gaps_are_filled_as_by_numpys_interpolation(dates, seed):
    values, gaps = cloudy(dates, seed, "f4")
    times = np.sort(np.random.default_rng(seed).choice(365, dates, replace=False))
    wanted = sorted([-20, 400, int(times[0]), *range(0, 365, 40)])
    found = np.array(
        list(interpolated(np.where(gaps, np.nan, values), gaps, times.tolist(), wanted))
    )
    for pixel in np.flatnonzero(~gaps.all(axis=0)):
        clear = ~gaps[:, 0, pixel]
        expected = np.interp(wanted, times[clear], values[clear, 1, pixel])
        np.testing.assert_allclose(found[:, 1, pixel], expected, atol=1e-3)


@given(st.integers(0, 730), st.integers(2, 24), st.integers(3, 14), st.integers(-9, 9))
def test_a_season_takes_the_same_dates_of_any_year(start, count, step, years):
    days = days_of(str(date(2015, 1, 1) + timedelta(start)), count, step)
    season = Season.of(days)
    other = [day + timedelta(round(365.25 * years)) for day in days]
    timeline = season.timeline(other)
    assert season.years == 1 and timeline.acquisitions == list(range(count))
    assert np.abs(np.subtract(timeline.times, season.times)).max() <= 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2023-05-01, 2023-06-13", ["2023-05-01", "2023-06-13"]),
        ("20230501;20230613\n", ["2023-05-01", "2023-06-13"]),
        ("2023/5/1 2023/6/13", ["2023-05-01", "2023-06-13"]),
        ("2023-05-01T10:00:08Z, 2023-06-13 09:30", ["2023-05-01", "2023-06-13"]),
        ("1.5.2023, 13.6.2023", ["2023-05-01", "2023-06-13"]),
        ("05/01/2023, 06/13/2023", ["2023-05-01", "2023-06-13"]),
        ("2023-05, 2023-06", ["2023-05-15", "2023-06-15"]),
        ([date(2023, 5, 1), np.datetime64("2023-06-13T10:00")], ["2023-05-01", "2023-06-13"]),
    ],
)
def test_dates_as_people_type_them(text, expected):
    assert DATES.clean(text) == expected


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("01/05/2023, 02/06/2023", "day or the month"),
        ("13/05/2023, 06/13/2023", "day or the month"),
        ("2023-05-01, 2023-02-30", "2023-02-30"),
        ("2023-05-01, spring", "spring"),
    ],
)
def test_dates_in_doubt_are_refused(text, fault):
    with pytest.raises(InputError, match=fault):
        DATES.clean(text)


def test_wavelengths_and_resolutions_are_no_months():
    assert days_in(["2012.05 Nanometers", "2010_05 nm", "dem_2020_10m"]) == [None] * 3
